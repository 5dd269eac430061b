"""The table as it is read on a page, in Word or Markdown."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from ...annotations.timeline import Timeline
from ...corrections.untold import is_untold
from ...dating.statuses import NEGATED, PLANNED, POSSIBLE
from .rows import TITLE, UNDATED, Row, cut_at, table_parts

COLUMNS = ("No.", "Date", "Event", "Sources", "Disputed", "Note")
_STATUS = {PLANNED: "Planned:", NEGATED: "Did not happen:", POSSIBLE: "Possible:"}
_INFERRED = ("context", "counted", "bounded")


class Run(NamedTuple):
    text: str
    style: Literal["plain", "bold", "italic"] = "plain"


#: A cell is lines of runs.
Cell = list[list[Run]]


class Heading(NamedTuple):
    text: str
    level: int


class Table(NamedTuple):
    rows: list[list[Cell]]


def printed_blocks(timelines: Sequence[Timeline], name: str) -> Iterator[Heading | Table | str]:
    """Yield the headings, paragraphs and tables, from the top."""
    parts = table_parts(timelines, name)
    rows = [row for part in parts for row in part.dated + part.undated]
    yield Heading(TITLE, 1)
    yield _summary(rows, timelines)
    for heading, dated, undated in parts:
        if heading:
            yield Heading(heading, 2)
        if heading and not dated and not undated:
            yield "No events."
        if dated:
            yield _table(dated)
        if undated:
            yield Heading(UNDATED, 3 if heading else 2)
            yield _table(undated)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _summary(rows: list[Row], timelines: Sequence[Timeline]) -> str:
    documents = _count(sum(not is_untold(x) for one in timelines for x in one.docs), "document")
    is_selection = any(timeline.is_filtered for timeline in timelines)
    text = f"{'A selection of ' * is_selection}{_count(len(rows), 'event')} from {documents}."
    if disputed := sum(bool(row.disputed) for row in rows):
        text += f" The sources disagree on {_count(disputed, 'date')}."
    if any(row.word for row in rows):
        text += " The word in bold is what a row dates."
    if any(len(row.sources) > 1 for row in rows):
        text += " “I” and “you” are those of the first source."
    if any(_date(row).endswith("†") for row in rows):
        text += " † marks a date inferred from the surrounding text."
    return text


def _date(row: Row) -> str:
    is_inferred = row.date and row.entry.date_basis in _INFERRED and not row.disputed
    return row.date + "\N{NO-BREAK SPACE}†" * bool(is_inferred)


def _table(rows: list[Row]) -> Table:
    """Events that would read alike share a row, as in "The valve burst and flooded the hall"."""

    def reading(row: Row) -> tuple[object, ...]:
        return row.event, row.date, row.entry.status, row.sources, row.disputed, row.note

    return Table([_cells(list(alike)) for _, alike in groupby(rows, reading)])


def _cells(rows: list[Row]) -> list[Cell]:
    first, last = rows[0], rows[-1]
    pieces = cut_at(first.event, (row.word for row in rows))
    event = [Run(text, "bold" if is_word else "plain") for text, is_word in pieces]
    if status := _STATUS.get(first.entry.status):
        event = [Run(status, "italic"), Run(" "), *event]
    note = [[Run(line)] for line in first.note.splitlines()]
    if similar := sorted({x for row in rows for x in row.similar} - {row.number for row in rows}):
        note.append([Run(f"May be the same as no. {', '.join(map(str, similar))}", "italic")])
    return [
        [[Run(str(first.number) if first is last else f"{first.number}–{last.number}")]],
        [[Run(max(map(_date, rows), key=len))]] if first.date else [],
        [event],
        [[Run(line)] for line in first.sources],
        [[Run(line)] for line in first.disputed],
        note,
    ]
