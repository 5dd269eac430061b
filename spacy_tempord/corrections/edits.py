"""What a user has done to a table of ours, whatever kind of file it is."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .changes import Change, Words


class Edit(NamedTuple):
    #: For messages: "Chronology, row 7".
    where: str
    #: What `Quoter.row` gave; None for a row that the user typed in.
    row: Change | None
    #: The cells that have changed: date (in words), value (the same as TIMEX3), earliest, latest,
    #: end, event, sources, note, status and checked. "" is an emptied one.
    cells: Mapping[str, str]
    #: The row's cells as we wrote them.
    written: Mapping[str, str] = {}
    deleted: bool = False
    #: The events of the rows that it is to be merged with.
    merge: Sequence[Words] = ()
    #: What the user should know of it, such as an edit that no change can say.
    warnings: Sequence[str] = ()


class EditedTable(NamedTuple):
    edits: Sequence[Edit]
    #: The marks of all the rows that we wrote, from `Quoter.marks`.
    seen: Sequence[str]
    #: How many rows that was.
    size: int
    #: The order of day and month in which a spreadsheet has rewritten our dates, if that shows.
    day_first: bool | None = None
    #: How many rows are gone without a trace of which they were.
    missing: int = 0
