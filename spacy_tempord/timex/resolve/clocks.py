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


def format_time(seconds: int | None, offset: int | None) -> str | None:
    """Spell an `earliest` or `latest`."""
    if seconds is None:
        return None
    return format_seconds(seconds) + ("" if offset is None else format_offset(offset))


def make_timex(
    mention: Mention,
    date: PartialDate,
    placed: Placed,
    text_offset: int | None,
    reference: Moment | None,
) -> Timex:
    """Finish a date, with its bounds on the text's clock, or else on the reference date's."""
    timed = date.has_time or (
        date.shift and date.shift.unit in CLOCK_UNITS and not date.shift.vague
    )
    kind = "TIME" if timed else "DATE"
    home = reference.clock.offset if reference and reference.clock else None
    clock = home if text_offset is None else text_offset
    # "Yesterday" is the writer's day, whichever zone the text gives its times in.
    assumed = home if date.counts_from_reference and not date.clock else None
    if isinstance(placed, Unplaced):
        bounds = placed.bounds and placed.bounds._replace(offset=assumed).on_clock(clock)
        return Timex(kind, placed.value, mention.mod, bounds=bounds)
    first, last = stretch_of(placed, mention.mod)
    if placed.unit == "hour" and placed.slack[1]:
        # A count of hours is rounded: two hours is less than two and a half.
        last = placed.at + placed.slack[1] - 1
    offset = placed.clock.offset if placed.clock else None
    bounds = Bounds(first, last, placed.frame, assumed if offset is None else offset)
    ends = [format_time(end, offset) if placed.frame == CALENDAR else None for end in (first, last)]
    return Timex(kind, value_of(placed), mention.mod, ends[0], ends[1], bounds.on_clock(clock))


def stated_offsets(mentions: list[Mention], places: dict[int, Placed]) -> Iterator[int]:
    """Yield the offsets that the text gives to times on known days."""
    for index, placed in places.items():
        date = mentions[index].date
        shown = isinstance(placed, Moment) and not (placed.unknown or mentions[index].is_context)
        if shown and date and date.clock and date.clock.offset is not None:
            yield date.clock.offset
