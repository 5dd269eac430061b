"""The words of the table, which all three formats share."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...annotations.source import get_source
from ...annotations.timeline import Timeline
from ...annotations.timeline_views import TimelineEntry
from ...corrections.untold import is_untold
from ..labels import one_line
from .sources import SourceNames, shared_length

TITLE, UNDATED = "Chronology", "Undated"
HEADER_FILL, DISPUTED_FILL = "E7E6E6", "FFF2CC"
#: Every system has it, or a font of the same widths.
FONT = "Arial"


class Row(NamedTuple):
    entry: TimelineEntry
    #: From 1, through the whole table.
    number: int
    date: str
    event: str
    #: Where `event` has the word for it, since one sentence can tell several.
    word: tuple[int, int] | None
    sources: tuple[str, ...]
    disputed: tuple[str, ...]
    note: str
    #: The numbers of the rows that are likely to be the same event.
    similar: tuple[int, ...]


class Part(NamedTuple):
    """One timeline's rows. `name` is its document's, if the table has other parts."""

    name: str
    dated: list[Row]
    undated: list[Row]


def table_parts(timelines: Sequence[Timeline], name: str) -> list[Part]:
    """`name` is what to call a single document, instead of its source."""
    ids = [[get_source(doc) for doc in timeline.docs] for timeline in timelines]
    told = (doc for timeline in timelines for doc in timeline.docs if not is_untold(doc))
    names = SourceNames(map(get_source, told), name)
    parts, count = [], 0
    for position, (timeline, own) in enumerate(zip(timelines, ids, strict=True), 1):
        entries = sorted(timeline, key=lambda entry: not _is_dated(entry))
        numbers = {entry.id: number for number, entry in enumerate(entries, count + 1)}
        rows = [_row(one, number, numbers, names) for number, one in enumerate(entries, count + 1)]
        heading = ", ".join(filter(None, map(names.name, own))) or f"Document {position}"
        dated = sum(map(_is_dated, entries))
        parts.append(Part(heading if len(timelines) > 1 else "", rows[:dated], rows[dated:]))
        count += len(rows)
    return parts


def _is_dated(entry: TimelineEntry) -> bool:
    return bool(entry.earliest or entry.latest)


def _row(entry: TimelineEntry, number: int, numbers: dict[str, int], names: SourceNames) -> Row:
    event = one_line(entry.context) or one_line(entry.event.text)
    versions = names.dispute(entry) if entry.disputed else {}
    dispute = [f"{when}: {', '.join(own)}" if own else when for when, own in versions.items()]
    return Row(
        entry,
        number,
        " or ".join(versions) or one_line(entry.when),
        event,
        find_word(entry, event),
        names.cite(entry.citations),
        tuple(dispute or ["The sources disagree."] * entry.disputed),
        "\n".join(filter(None, map(one_line, entry.note.splitlines()))),
        () if entry.checked else tuple(numbers[one] for one in entry.likely if one in numbers),
    )


def find_word(entry: TimelineEntry, text: str) -> tuple[int, int] | None:
    """Where a sentence has the word twice, the words before it tell which is meant."""
    span = entry.event
    before = one_line(span.doc[max(span.start - 8, 0) : span.start].text)[::-1]
    places = re.finditer(rf"(?<!\w){re.escape(one_line(span.text))}(?!\w)", text)
    return max(
        (place.span() for place in places if place[0] not in ("", text)),
        key=lambda at: shared_length(text[: at[0]].rstrip()[::-1], before),
        default=None,
    )


def cut_at(text: str, words: Iterable[tuple[int, int] | None]) -> list[tuple[str, bool]]:
    """Return a text in pieces, and for each whether it is one of the words."""
    pieces, position = [], 0
    for start, end in sorted(filter(None, words)):
        if start >= position:
            pieces += [(text[position:start], False), (text[start:end], True)]
            position = end
    return [piece for piece in [*pieces, (text[position:], False)] if piece[0]]
