"""`spacy-tempord documents`."""

from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from ..errors import TempordError
from ..files import replacing
from ..inputs.items import Item, ReadOptions, UserText
from . import inputs as shared


def documents(
    inputs: shared.Inputs = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="PATH", help="The CSV file to write.")
    ] = None,
    listing: shared.Listing = None,
    date: shared.Date = None,
    day_first: shared.DayFirst = None,
    text_field: shared.TextField = "text",
    id_field: shared.IdField = None,
    date_field: shared.DateField = None,
    input_format: shared.InputFormat = None,
) -> None:
    """List what is read, with each document's date, as a CSV to edit and give to --listing."""
    path, is_folder = shared.output_path(output)
    if is_folder:
        raise TempordError(f"{output} is a folder, and the listing is one file. Name that file.")
    shared.require_some_input(inputs)

    from ..inputs.listing import listing_lines, read_listing
    from ..inputs.user_files import read_user_files

    options = ReadOptions(
        date,
        day_first,
        text_field,
        id_field,
        date_field,
        input_format,
        path,
        listing=listing,
        overrides=read_listing(listing, day_first) if listing else {},
    )
    reporter = shared.Reporter()

    def noted(items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if not isinstance(item, UserText):
                reporter.note(item)
            yield item

    with shared.with_stdin(inputs, options) as (paths, options):
        lines = listing_lines(noted(read_user_files(paths, options)))
        if path is None:
            for line in lines:
                typer.echo(line.encode(), nl=False)
        elif shared.is_device(path):
            with path.open("w", encoding="utf-8") as file:
                file.writelines(lines)
        else:
            # Without the byte-order mark, Excel would damage the ids that are not ASCII.
            with (
                replacing(path.resolve()) as partial,
                partial.open("w", encoding="utf-8-sig") as file,
            ):
                file.writelines(lines)
    reporter.conclude()
