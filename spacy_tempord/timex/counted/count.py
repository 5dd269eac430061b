"""A count from an event, and its arithmetic."""

from typing import NamedTuple

from ...bounds import CALENDAR, Bounds
from ..gregorian import DAY, MONTHS_IN, SECONDS_IN, add, enclosing
from ..parts import (
    pattern,
)

_DESIGNATORS = {"Y": "year", "Q": "quarter", "M": "month", "W": "week", "D": "day"}
_CLOCK_DESIGNATORS = {"H": "hour", "M": "minute", "S": "second"}


class Count(NamedTuple):
    """How far a time lies from the event that it is counted from."""

    #: A signed ISO 8601 length, such as "-P3D". A vague amount is an X.
    offset: str
    #: The lower-case words that name the event, written or implied; empty if there are none.
    origin: str = ""
    #: "point", "since" for a length whose beginning is meant, or "within" for a deadline.
    kind: str = "point"
    #: Whether only the direction is known.
    vague: bool = False


def _read_offset(offset: str) -> list[tuple[float, str]]:
    sign, (days, _, clock) = -1 if offset[0] == "-" else 1, offset.partition("T")
    return [
        (sign * float(amount), units[letter])
        for part, units in ((days, _DESIGNATORS), (clock, _CLOCK_DESIGNATORS))
        for amount, letter in pattern(r"([\d.]+)([A-Z])").findall(part)
    ]


def _moved(seconds: int, steps: list[tuple[float, str]]) -> int:
    for amount, unit in steps:
        whole = amount if unit in SECONDS_IN else int(amount)
        part_of_month = (amount - whole) * MONTHS_IN.get(unit, 0)
        seconds = add(seconds, whole, unit) + round(part_of_month * 30) * DAY
    return seconds


def resolve_count(count: Count, origin: Bounds) -> Bounds | None:
    """Return the time that lies `count` from `origin`, or `None` if nothing is known of it.

    Counted in days or weeks it is a day, in months a month and in years a year. It is never finer
    than its origin. A deadline gives its last day, and a vague count has one open end.
    """
    first, last, frame = origin.earliest, origin.latest, origin.frame
    if count.vague:
        first, last = (None, last) if count.offset[0] == "-" else (first, None)
    elif steps := _read_offset(count.offset):
        unit = {"week": "day", "quarter": "month", "hour": "minute"}.get(steps[-1][1], steps[-1][1])
        # In a frame that has no months, nobody knows where one begins.
        loose = unit in MONTHS_IN and frame != CALENDAR and frame.split()[0] in ("day", "week")
        margin = MONTHS_IN[unit] * 31 * DAY if loose else 0
        if first is not None:
            first = enclosing(_moved(first, steps) - margin, unit)[0]
        if last is not None:
            last = enclosing(_moved(last, steps) + margin, unit)[1]
    return None if first is None and last is None else origin._replace(earliest=first, latest=last)
