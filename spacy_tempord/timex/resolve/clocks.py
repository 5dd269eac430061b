"""Put resolved dates on a clock, as finished timexes."""

from collections.abc import Iterator
from datetime import datetime

from ...bounds import CALENDAR, Bounds
from ...errors import TempordError
from ..gregorian import DAY, format_offset, format_seconds
from ..moment import Moment, stretch_of, value_of
from ..partial import CLOCK_UNITS, Clock, Mention, PartialDate
from ..value import Timex
from .story import Placed, Unplaced


def read_reference(reference: str | None) -> Moment | None:
    """Read an ISO 8601 date, or date and time."""
    if reference is None:
        return None
    try:
        when = datetime.fromisoformat(reference)
    except (TypeError, ValueError):
        raise TempordError(
            f"The reference date {reference!r} is not an ISO 8601 string. "
            "Write it like '2013-03-22' or '2013-03-22T09:30:00'."
        ) from None
    day = Moment((when.toordinal() - 1) * DAY, "day")
    if len(reference) <= len("2013-03-22"):
        return day
    offset = when.utcoffset()
    minutes = None if offset is None else round(offset.total_seconds() / 60)
    return day.at_time(Clock(when.hour, when.minute, when.second, offset=minutes))


def make_timex(
    mention: Mention, date: PartialDate, placed: Placed, clock_offset: int | None
) -> Timex:
    timed = date.has_time or (
        date.shift and date.shift.unit in CLOCK_UNITS and not date.shift.vague
    )
    kind = "TIME" if timed else "DATE"
    if isinstance(placed, Unplaced):
        return Timex(kind, placed.value, mention.mod, bounds=placed.bounds)
    first, last = stretch_of(placed, mention.mod)
    offset = placed.clock.offset if placed.clock else None
    change = 0 if offset is None or clock_offset is None else (clock_offset - offset) * 60
    bounds = Bounds(first + change, last + change, placed.frame)
    if placed.frame != CALENDAR:
        return Timex(kind, value_of(placed), mention.mod, bounds=bounds)
    if date.clock and offset is not None:
        ends = [format_seconds(end) + format_offset(offset) for end in (first, last)]
    else:
        ends = [format_seconds(end + change) for end in (first, last)]
    return Timex(kind, value_of(placed), mention.mod, ends[0], ends[1], bounds)


def stated_offsets(mentions: list[Mention], places: dict[int, Placed]) -> Iterator[int]:
    """Yield the offsets that will show in `earliest`, where `document_offset` looks for them."""
    for index, placed in places.items():
        date = mentions[index].date
        shown = isinstance(placed, Moment) and not (placed.unknown or mentions[index].is_context)
        if shown and date and date.clock and date.clock.offset is not None:
            yield date.clock.offset
