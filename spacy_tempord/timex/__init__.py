"""Find time expressions in English text and resolve them to TIMEX3 values."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain
from typing import NamedTuple

from ..errors import TempordError
from ..layout import read_layout
from .extents import read_extent
from .find import find_mentions
from .gregorian import format_seconds
from .moment import Moment, value_of
from .resolve import Resolver, read_reference, resolve_mentions
from .text import PlainText
from .timex3 import bounds_of_value, document_offset, join_range
from .value import Timex, TimexMatch

__all__ = [
    "Timex",
    "TimexMatch",
    "bounds_of_value",
    "document_offset",
    "find_timexes",
    "format_seconds",
    "join_range",
    "message_dates",
    "own_date",
    "resolve_extents",
]


def find_timexes(
    text: str, reference: str | None = None, *, day_first: bool = False
) -> list[TimexMatch]:
    """Return the time expressions of a text, in order and without overlaps.

    `reference` is the ISO 8601 date or time at which the text was written. `day_first` says how to
    read 03/04/2020 when no other date in the text shows it.
    """
    now, plain = read_reference(reference), PlainText(text)
    mentions = find_mentions(plain)
    timexes = resolve_mentions(plain, mentions, now, day_first)
    return [
        TimexMatch(*plain.original_span(mention.start, mention.end), timex)
        for mention, timex in zip(mentions, timexes, strict=True)
    ]


class OwnDate(NamedTuple):
    """The ISO 8601 day that a text gives as its own, and the line that gives it."""

    date: str
    line: str


def message_dates(
    text: str, reference: str | None = None, *, day_first: bool = False
) -> list[str | None]:
    """Return the ISO 8601 day or time that each of `read_layout(text).messages` states.

    It is `None` where a message states none, or one whose place on the calendar is unknown.
    """
    plain = PlainText(text)
    resolver = Resolver(plain, find_mentions(plain), read_reference(reference), day_first)
    return [
        None
        if date is None or date.unknown
        else value_of(date if date.clock else Moment(date.day, "day"))
        for date in resolver.message_dates()
    ]


def own_date(text: str, day_first: bool = False) -> OwnDate | None:
    """Read a text's date line: "Date:", front matter, a letter's head or its mail header."""
    layout = read_layout(text)
    extent = layout.messages[0].date
    if extent is None or (date := message_dates(text, day_first=day_first)[0]) is None:
        return None
    line = layout.lines[layout.line_at(extent[0])]
    return OwnDate(date.partition("T")[0], text[line.body : line.end].strip())


def resolve_extents(
    text: str,
    extents: Sequence[tuple[int, int]],
    reference: str | None = None,
    *,
    day_first: bool = False,
) -> list[Timex]:
    """Return one timex for each pair of character offsets, with the value `None` if unreadable.

    Dates that are not marked still count as context.
    """
    now, plain = read_reference(reference), PlainText(text)
    found = find_mentions(plain)
    marked, covered = [], bytearray(len(plain.lower))
    for start, end in extents:
        if not 0 <= start <= end <= len(text):
            raise TempordError(
                f"The extent ({start}, {end}) does not lie in a text of {len(text)} characters. "
                "Give character offsets, the start first."
            )
        start, end = plain.plain_offset(start), plain.plain_offset(end)
        marked.append(read_extent(plain, found, start, end))
        covered[start:end] = b"\1" * (end - start)
    context = [replace(m, is_context=True) for m in found if not any(covered[m.start : m.end])]
    # Resolving an extent twice would take the story's step twice.
    mentions = {(m.start, m.end): m for m in chain(*marked, context)}
    order = sorted(mentions)
    timexes = resolve_mentions(plain, [mentions[extent] for extent in order], now, day_first)
    resolved = dict(zip(order, timexes, strict=True))
    return [reduce(join_range, (resolved[m.start, m.end] for m in ends)) for ends in marked]
