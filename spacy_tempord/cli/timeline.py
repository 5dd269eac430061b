"""`spacy-tempord timeline`."""

import os
import sys
import uuid
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer
from tqdm import tqdm

from ..batch.cluster import Cluster
from ..batch.collection import Collection
from ..batch.outputs import FileOutput, FolderOutput, Output
from ..batch.pools import Pool, Processes
from ..batch.workers import Job, model_folder
from ..errors import TempordError
from ..formats.writers import FORMATS
from ..inputs.items import ReadOptions
from ..inputs.listing import read_listing
from . import inputs as shared


def timeline(
    inputs: shared.Inputs = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="A file, or a folder/ for a file per document."
        ),
    ] = None,
    format: Annotated[
        Literal[*FORMATS] | None,  # type: ignore[valid-type]
        typer.Option("--format", "-f", help="By default, the output's suffix or else text."),
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="sm (the default), trf, or a saved or installed pipeline.")
    ] = None,
    base: shared.Base = None,
    events: shared.Events = None,
    processes: Annotated[int, typer.Option(min=1, help="How many processes to use.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    date: shared.Date = None,
    day_first: shared.DayFirst = None,
    text_field: shared.TextField = "text",
    id_field: shared.IdField = None,
    date_field: shared.DateField = None,
    keep_field: shared.KeepField = None,
    listing: shared.Listing = None,
    input_format: shared.InputFormat = None,
) -> None:
    """Say what happened in which order, and when."""
    path, is_folder = shared.output_path(output)
    name = format or _format_of(None if is_folder else path)
    if scheduler is not None and processes > 1:
        raise TempordError("--scheduler and --processes exclude each other. Give one of them.")
    if listing and path and listing.resolve() == path.resolve():
        raise TempordError(f"{path} is both the listing and the output. Choose another --output.")
    options = ReadOptions(
        date,
        day_first,
        text_field,
        id_field,
        date_field,
        input_format,
        path,
        keep_fields=tuple(dict.fromkeys(keep_field or ())),
        listing=listing,
        overrides=read_listing(listing, day_first) if listing else {},
    )
    # A Dask worker has a working directory of its own.
    model = str(folder) if (folder := model_folder(model)) else model
    base = os.path.abspath(base) if base and os.path.isdir(base) else base
    reporter = shared.Reporter()
    with shared.with_stdin(inputs, options) as (paths, options):
        job = Job(name, model, base, events, options, uuid.uuid4().hex)
        with closing(_open_pool(job, processes, scheduler, reporter.report)) as pool:
            collection = Collection(pool, paths)
            several = collection.has_several
            hidden = not several or (path is None and sys.stdout.isatty())
            with (
                closing(_open_output(path, is_folder, name, several)) as target,
                tqdm(unit=" documents", disable=hidden or None) as bar,
            ):
                for done in collection.write(target, reporter.note, reporter.report):
                    bar.update(done - bar.n)
    reporter.conclude()


def _format_of(file: Path | None) -> str:
    suffix = file.suffix.lower() if file else ""
    names = [name for name, one in FORMATS.items() if suffix in one.suffixes]
    if suffix and not names:
        raise TempordError(f"{suffix} is the suffix of no format. Choose one with --format.")
    return names[0] if names else "text"


def _open_pool(job: Job, processes: int, scheduler: str | None, say: Callable[[str], None]) -> Pool:
    if scheduler is not None:
        return Cluster(job, scheduler, say)
    return Processes(job, processes) if processes > 1 else Pool(job)


def _open_output(path: Path | None, is_folder: bool, name: str, several: bool) -> Output:
    suffixes = FORMATS[name].suffixes
    needs_folder = several and not FORMATS[name].appends and not is_folder
    stream = path is None or shared.is_device(path)
    if needs_folder and (stream or (path and path.suffix.lower() in suffixes)):
        raise TempordError(
            f"A {name} file holds one document, and the input has more. Give --output a folder."
        )
    if path is None or stream:
        return Output(sys.stdout.buffer if path is None else path.open("wb"))
    path = Path(os.path.realpath(path))
    return FolderOutput(path, suffixes[0]) if needs_folder or is_folder else FileOutput(path)
