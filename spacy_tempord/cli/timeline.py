"""`spacy-tempord timeline`."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

import typer
from tqdm import tqdm

from ..batch import workers
from ..batch.collection import Runner, run_collection
from ..batch.outputs import FileOutput, FolderOutput, Output
from ..errors import TempordError
from ..formats.writers import FORMATS
from ..inputs.user_files import ReadOptions, UserText, read_user_files
from . import inputs as shared


def timeline(
    inputs: shared.Inputs = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A file, or a folder for a file per document."),
    ] = None,
    format: Annotated[
        Literal["text", "html", "csv", "jsonl", "timeml", "dot"] | None,
        typer.Option("--format", "-f", help="By default, the output's suffix or else text."),
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="sm (the default), trf, or a saved or installed pipeline.")
    ] = None,
    base: shared.Base = None,
    processes: Annotated[int, typer.Option(min=1, help="How many processes to use.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    date: shared.Date = None,
    day_first: shared.DayFirst = None,
    text_field: shared.TextField = "text",
    id_field: shared.IdField = None,
    date_field: shared.DateField = None,
    input_format: shared.InputFormat = None,
) -> None:
    """Say what happened in which order, and when."""
    output = None if output == Path("-") else output
    job = workers.Job(format or _format_of(output), model, base, day_first)
    runner = _runner(processes, scheduler)
    options = ReadOptions(date, day_first, text_field, id_field, date_field, input_format, output)
    reporter = shared.Reporter()
    with shared.with_stdin(inputs, options) as (paths, options):

        def read(aloud: bool) -> Iterator[UserText]:
            items = read_user_files(paths, options)
            return reporter.texts(items) if aloud else (x for x in items if isinstance(x, UserText))

        several = len(list(islice(read(False), 2))) > 1
        hidden = not several or (output is None and sys.stdout.isatty())
        with (
            closing(_open_output(output, job.format, several)) as target,
            tqdm(unit=" documents", disable=hidden or None) as bar,
        ):
            for done in run_collection(job, read, runner, target, reporter.report):
                bar.update(done - bar.n)
    reporter.conclude()


def _format_of(output: Path | None) -> str:
    suffix = output.suffix.lower() if output and not output.is_dir() else ""
    names = [name for name, one in FORMATS.items() if suffix in one.suffixes]
    if suffix and not names:
        raise TempordError(f"{suffix} is the suffix of no format. Choose one with --format.")
    return names[0] if names else "text"


def _runner(processes: int, scheduler: str | None) -> Runner:
    if scheduler is not None and processes > 1:
        raise TempordError("--scheduler and --processes exclude each other. Give one of them.")
    if scheduler is not None:
        return partial(workers.run_on_cluster, address=scheduler)
    if processes > 1:
        return partial(workers.run_in_processes, processes=processes)
    return workers.run_here


def _open_output(path: Path | None, name: str, several: bool) -> Output:
    suffixes = FORMATS[name].suffixes
    needs_folder = several and FORMATS[name].header is None
    # A device such as /dev/null must be written to, not replaced.
    stream = path is None or (path.exists() and not path.is_file() and not path.is_dir())
    if needs_folder and (stream or (path and path.suffix.lower() in suffixes)):
        raise TempordError(
            f"A {name} file holds one document, and the input has more. Give --output a folder."
        )
    if path is None or stream:
        return Output(sys.stdout.buffer if path is None else path.open("wb"))
    path = Path(os.path.realpath(path))
    return FolderOutput(path, suffixes[0]) if needs_folder or path.is_dir() else FileOutput(path)
