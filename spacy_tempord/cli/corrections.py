"""`spacy-tempord corrections`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ..errors import TempordError
from .inputs import Reporter, require_some_input


def corrections(
    edited: Annotated[
        list[Path],
        typer.Argument(
            help="An .xlsx or .csv table of ours that you have edited, or the corrections that the "
            "page has saved.",
            show_default=False,
        ),
    ],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="The corrections file. If it exists, it is added to."),
    ] = Path("corrections.json"),
    day_first: Annotated[
        bool | None,
        typer.Option("--day-first/--month-first", help="How to read a typed date like 03/04/2020."),
    ] = None,
    keep_deleted: Annotated[
        bool, typer.Option("--keep-deleted", help="Do not drop the rows that the table has lost.")
    ] = False,
) -> None:
    """Turn your edits to a table into a file for --corrections."""
    require_some_input(edited)
    if output.is_dir() or output.suffix.lower() != ".json":
        raise TempordError(f"{output} is no name for corrections. Give --output a .json file.")

    from ..corrections.adding import added_to
    from ..corrections.changes import DEEDS, Change
    from ..corrections.file import read_corrections, write_corrections
    from ..formats.edited import read_edited

    say = Reporter().report
    whole = read_corrections(output if output.exists() and output.stat().st_size else None)
    added, found = list[Change](), 0
    for path in edited:
        own = read_edited(path, day_first, keep_deleted, lambda x: say(f"Warning: {x}"))
        whole, new = added_to(whole, own, may_extend=path.suffix.lower() == ".json")
        added, found = added + new, found + len(own.changes)
    write_corrections(whole, output)
    deeds = Counter(
        x for one in added for x in DEEDS if x in one and ("add" not in one or x == "add")
    )
    kinds = ", ".join(f"{deeds[deed]:,} {deed}" for deed in DEEDS if deeds[deed])
    news = (
        f"{len(added):,} new ({kinds})" if added else "none new" if found else "no edit was found"
    )
    count = len(whole.changes)
    typer.echo(f"{output} has {count:,} change{'s' * (count != 1)}: {news}.")
