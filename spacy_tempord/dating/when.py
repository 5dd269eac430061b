"""Say when an event is, no finer than is known. "Between" is doubt, and "to" is a stretch."""

import re
from math import inf
from typing import NamedTuple

from ..bounds import CALENDAR, Bounds
from ..timex import bounds_of_value
from ..timex.gregorian import DAY, civil, enclosing, format_offset, format_seconds
from .time_words import between, length_words, stretch, value_words

#: Each unit, the doubt from which no finer one is worth saying, and how much of a value it drops.
_UNITS = (("year", 360 * DAY, 15), ("month", 27 * DAY, 12), ("day", DAY, 9), ("minute", 60, 3))


class Edge(NamedTuple):
    """The words for the time that limits a start on one side, and whether it lies outside."""

    words: str
    excluded: bool = False
    bounds: Bounds | None = None


def width(bounds: Bounds | None) -> float:
    if bounds is None or bounds.earliest is None or bounds.latest is None:
        return inf
    return bounds.latest + 1 - bounds.earliest


def _value_at(second: int, cut: int, clock: int | None) -> str:
    year = civil(second)[0]
    value = (f"{year:04}" if year > 0 else f"BC{1 - year:04}") + format_seconds(second)[-15:]
    value = value[: len(value) - cut]
    return value + (format_offset(clock) if clock is not None and "T" in value else "")


def edge_words(bounds: Bounds | None, end: int, clock: int | None = None) -> str:
    """Name the largest unit that begins with the first end (0), or ends with the last (1).

    An end that arithmetic has put within a unit is rounded outward, as far as the doubt goes.
    """
    if bounds is None or bounds.frame != CALENDAR:
        return ""
    second, doubt = bounds.on_clock(clock)[:2][end], width(bounds) if bounds.closed else 0
    if second is None:
        return ""
    for unit, enough, cut in _UNITS:
        whole = enclosing(second, unit)
        is_aligned = whole[end] == second and (not bounds.closed or doubt > whole[1] - whole[0])
        if is_aligned or (doubt >= enough and not _is_whole(bounds, end)):
            return value_words(_value_at(second, cut, clock))
    return value_words(_value_at(second, 0, clock))


def _is_whole(bounds: Bounds, end: int) -> bool:
    """Say whether an end is that of a month, or of a day within a short stretch."""
    second = bounds[:2][end] or 0
    return enclosing(second, "month" if width(bounds) >= 27 * DAY else "day")[end] == second


def named_words(
    value: str | None, mod: str | None, bounds: Bounds | None, clock: int | None = None
) -> str:
    """Say a resolved time. With a `clock`, a time of day is read on that one and says so."""
    own = width(bounds_of_value(value or ""))
    if mod is None and own < width(bounds) < inf and "/" not in (value or ""):
        mod = "APPROX"
    is_timed = re.search(r"T\d\d:\d\d", value or "") and "/" not in (value or "")
    if is_timed and clock is not None and bounds and width(bounds) < inf and own < inf:
        first, last = (end or 0 for end in bounds.on_clock(clock)[:2])
        value = _value_at((first + last + 1) // 2, 0 if own == 1 else 3, clock)
    return value_words(value, mod)


def _holds(outer: Edge, inner: Edge) -> bool:
    a, b = outer.bounds, inner.bounds
    if outer.excluded or inner.excluded or not (a and b and width(b) < width(a) < inf):
        return False
    a_first, a_last, b_first, b_last = (end or 0 for end in (*a[:2], *b.on_clock(a.offset)[:2]))
    return a_first <= b_first and b_last <= a_last and outer.words != inner.words


def _within(inner: str, outer: str) -> str:
    """Leave out the day or year that has just been said."""
    day, _, time = inner.rpartition(", ")
    if day and outer.endswith(day):
        return time
    return re.sub(r" \d{4}$", "", inner) if inner[-5:] == f" {outer[-4:]}" else inner


def limit_words(first: Edge | None, last: Edge | None) -> str:
    """Say that a start lies within two limits, either of which may be missing."""
    first, last = (edge if edge and edge.words else None for edge in (first, last))
    if first and last:
        if _holds(first, last):
            return f"{first.words}, by {_within(last.words, first.words)}"
        if _holds(last, first):
            return f"{last.words}, not before {_within(first.words, last.words)}"
        return between(first.words, last.words)
    if first:
        return f"after {first.words}" if first.excluded else f"{first.words} or later"
    return f"{'before' if last.excluded else 'by'} {last.words}" if last else ""


def bounds_words(bounds: Bounds | None, clock: int | None = None) -> str:
    """Say bare bounds, where nothing tells which words gave them."""
    return limit_words(Edge(edge_words(bounds, 0, clock)), Edge(edge_words(bounds, 1, clock)))


def with_end(start: str, end: str, duration: str | None = None) -> str:
    """Add to the words for a start those for its end or, failing that, its length."""
    if not end:
        length = length_words(duration)
        return f"{start}, for {length}" if start and length else start
    if not start or start == f"by {end}":
        return f"until {end}"
    is_plain = not re.search(r"\b(?:between|by|before|after|later|earlier)\b", f"{start} {end}")
    return stretch(start, end) if is_plain or start == end else f"{start}, until {end}"
