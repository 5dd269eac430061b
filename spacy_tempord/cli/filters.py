"""The options that choose which events a timeline shows."""

from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import TempordError

if TYPE_CHECKING:
    from ..annotations.timeline_filters import Filter

_PANEL = "Filters"
Start = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="DATE",
        help='Only events that may lie in or after this time, such as "May 2022".',
        rich_help_panel=_PANEL,
    ),
]
End = Annotated[
    str | None,
    typer.Option(
        "--to",
        metavar="DATE",
        help="Only events that may lie in or before this time.",
        rich_help_panel=_PANEL,
    ),
]
Match = Annotated[
    list[str] | None,
    typer.Option(
        metavar="WORDS",
        help="Only events with all these words in a sentence or its author. Repeat it for either.",
        rich_help_panel=_PANEL,
    ),
]
Source = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        help="Only events of documents with this in their id; * is wild. Repeatable.",
        rich_help_panel=_PANEL,
    ),
]
Status = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        help="Only happened, planned, negated or possible events. Repeatable.",
        rich_help_panel=_PANEL,
    ),
]
MinScore = Annotated[
    float | None,
    typer.Option(
        min=0, max=1, help="Only events whose date has this chance.", rich_help_panel=_PANEL
    ),
]
Dated = Annotated[
    bool,
    typer.Option(
        "--dated",
        "--dated-only",
        help="Only events with a calendar date of their own.",
        rich_help_panel=_PANEL,
    ),
]


def read_filter(
    period: tuple[str | None, str | None],
    day_first: bool | None,
    match: list[str] | None,
    sources: list[str] | None,
    statuses: list[str] | None,
    min_score: float | None,
    dated: bool,
) -> "Filter | None":
    from ..annotations.timeline_filters import Filter, read_period
    from ..dating.statuses import parse_status

    for option, values in (("--match", match), ("--source", sources)):
        if not all(value.strip(' "') for value in values or ()):
            raise TempordError(f"{option} is empty. Give it some words, or leave it out.")
    wanted = Filter(
        read_period(*period, day_first),
        tuple(match or ()),
        tuple(sources or ()),
        tuple(parse_status(name) for names in statuses or () for name in names.split(",")),
        min_score or None,
        dated,
    )
    return None if wanted == Filter() else wanted
