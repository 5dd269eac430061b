"""`spacy-tempord timeline`."""

import os
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..errors import TempordError
from ..inputs.items import ReadOptions
from . import filters
from . import inputs as shared

FormatName = Literal["text", "html", "csv", "jsonl", "timeml", "dot", "xlsx", "docx", "markdown"]
_PANEL = "One chronology"


def timeline(
    inputs: shared.Inputs = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="A file, or a folder/ for a file per document."
        ),
    ] = None,
    format: Annotated[
        FormatName | None,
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
    merge: Annotated[
        bool,
        typer.Option(
            "--merge",
            help="Make one timeline of all the documents, with one row for each event.",
            rich_help_panel=_PANEL,
        ),
    ] = False,
    corrections: Annotated[
        Path | None,
        typer.Option(
            help="A file of your changes, which hold on every run.", rich_help_panel=_PANEL
        ),
    ] = None,
    cache: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            help="Where to keep the annotated documents, if not in .NAME.cache beside the output.",
            rich_help_panel=_PANEL,
        ),
    ] = None,
    no_cache: Annotated[
        bool,
        typer.Option("--no-cache", help="Keep no copy of the documents.", rich_help_panel=_PANEL),
    ] = False,
    start: filters.Start = None,
    end: filters.End = None,
    match: filters.Match = None,
    source: filters.Source = None,
    status: filters.Status = None,
    min_score: filters.MinScore = None,
    dated: filters.Dated = False,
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
    if scheduler is not None and processes > 1:
        raise TempordError("--scheduler and --processes exclude each other. Give one of them.")
    if cache and no_cache:
        raise TempordError("--cache and --no-cache exclude each other. Give one of them.")
    for what, file in (("listing", listing), ("corrections", corrections)):
        if file and path and file.resolve() == path.resolve():
            raise TempordError(
                f"{path} is both the {what} and the output. Choose another --output."
            )
    shared.require_some_input(inputs)

    from ..corrections.file import read_corrections

    changes = read_corrections(corrections) if corrections else None

    from ..batch.workers import Job, model_folder
    from ..formats.writers import check_selects
    from ..inputs.listing import read_listing
    from .timeline_run import Run, format_of, open_pool

    name = format or format_of(None if is_folder else path)
    wanted = filters.read_filter((start, end), day_first, match, source, status, min_score, dated)
    if merge or wanted:
        check_selects(name)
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
    run = Run(path, is_folder, merge, changes, cache, not no_cache)
    with shared.with_stdin(inputs, options) as (paths, options):
        job = Job(name, model, base, events, options, os.urandom(16).hex(), wanted)
        with closing(open_pool(job, processes, scheduler, run.reporter.report)) as pool:
            run.write(pool, paths)
    run.reporter.conclude()
