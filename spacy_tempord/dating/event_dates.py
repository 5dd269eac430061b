"""Work out when each event starts and ends, from the times that were chosen for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from ..bounds import CALENDAR, Bounds
from ..timex import Timex, bounds_of_value
from ..timex.counted import Count, resolve_count
from ..timex.gregorian import DAY, HOUR, civil, enclosing
from .start_bounds import dating_anchor, start_bounds

STATED, CONTEXT, COUNTED, BOUNDED, GIVEN = "stated", "context", "counted", "bounded", "given"
#: Where an event without a date stands in the frame of those that are counted from it.
_ZERO = 2000 * 365 * DAY + 12 * HOUR


class Counting(NamedTuple):
    """A count from another event, by its number, or else from a day."""

    how: Count
    event: int | None
    day: str | None = None


class Tie(NamedTuple):
    """A time that bounds an event, and the kind of anchor that says how."""

    kind: str
    timex: Timex
    counting: Counting | None = None


class Facts(NamedTuple):
    """All that is stored about one event's time."""

    ties: Sequence[Tie] = ()
    #: The day on which the text was written, if that dates it.
    today: str | None = None
    #: The chance that the right times were chosen. Rules give none.
    score: float | None = None
    given_start: str | None = None
    given_end: str | None = None


@dataclass(frozen=True)
class EventDate:
    """What an event's own times say. `start` may be open, or lie in a frame of its own."""

    start: Bounds | None = None
    #: The TIMEX3 value and modifier of the time that it starts in.
    value: str | None = None
    mod: str | None = None
    basis: str | None = None
    score: float | None = None
    end: Bounds | None = None
    end_value: str | None = None
    duration: str | None = None
    #: The number of the event that it is counted from, and by how much.
    origin: int | None = None
    offset: str | None = None


def date_events(events: Sequence[Facts]) -> list[EventDate]:
    """Date each event after those that it is counted from."""
    dates = [EventDate()] * len(events)
    for i in _origins_first(events):
        dates[i] = _date(events[i], dates)
    for date in list(dates):
        if date.origin is not None and date.start and dates[date.origin].start is None:
            dates[date.origin] = replace(dates[date.origin], start=_own_frame(date.origin))
    return dates


def _origins_first(events: Sequence[Facts]) -> list[int]:
    origins = {
        i: {tie.counting.event for tie in facts.ties if tie.counting} - {None, i}
        for i, facts in enumerate(events)
    }
    while True:
        try:
            return list(TopologicalSorter(origins).static_order())  # type: ignore[arg-type]
        except CycleError as error:  # Only edited annotations have one.
            first, second = error.args[1][:2]
            origins[second].remove(first)


def _own_frame(event: int) -> Bounds:
    return Bounds(_ZERO, _ZERO, f"day of event {event}")


def _date(facts: Facts, dates: list[EventDate]) -> EventDate:
    ties = [_counted(tie, dates) for tie in facts.ties]
    length = next((tie.timex.value for tie in ties if tie.kind == "for"), None)
    ties = _split_ranges([tie for tie in ties if tie.kind != "for"])
    if facts.given_start:
        start = bounds_of_value(facts.given_start)
        date = EventDate(start, facts.given_start, None, GIVEN, 1.0)
    else:
        date = _start(ties, facts, dates)
    end_value = facts.given_end
    if end_value:
        end = bounds_of_value(end_value)
    else:
        last = next((tie.timex for tie in reversed(ties) if tie.kind == "until"), Timex("", None))
        end, end_value = last.bounds, last.value
    if end is None and length and date.start and date.start.closed:
        end = resolve_count(Count(f"+{length}", vague="X" in length), date.start)
        end = end if end and end.closed else None
    if not facts.given_end and _precedes(end, date.start):
        end = end_value = None
    return replace(date, end=end, end_value=end_value, duration=length)


def _start(ties: list[Tie], facts: Facts, dates: list[EventDate]) -> EventDate:
    if facts.today:
        ties = [Tie("then", Timex("DATE", facts.today, bounds=bounds_of_value(facts.today))), *ties]
    is_learned = facts.score is not None
    by_context = any(tie.kind == "then" or (is_learned and tie.kind == "between") for tie in ties)
    if by_context:
        ties = [tie if tie.kind == "until" else _whole_day(tie) for tie in ties]
    if is_learned and any(tie.kind != "until" for tie in ties):  # The score is the start's alone.
        ties = [tie for tie in ties if tie.kind != "until"]
    anchors = [(tie.kind, tie.timex.bounds) for tie in ties]
    start, number = start_bounds(anchors), dating_anchor(anchors)
    if start is None and number is None:
        return EventDate()
    date = EventDate(start, basis=CONTEXT if by_context else STATED, score=facts.score)
    if number is not None:
        date = replace(date, value=ties[number].timex.value, mod=ties[number].timex.mod)
    counting = ties[number or 0].counting
    if counting is None or counting.event is None:
        return date
    known = dates[counting.event]
    if date.score is not None and known.score is not None and known.start and known.start.closed:
        date = replace(date, score=date.score * known.score)
    if number is None:  # A limit, such as "within 30 days of service", fixes no offset.
        return replace(date, basis=COUNTED)
    return replace(date, basis=COUNTED, origin=counting.event, offset=counting.how.offset)


def _counted(tie: Tie, dates: list[EventDate]) -> Tie:
    """Give a counted time the value that follows from its origin's."""
    if tie.counting is None:
        return tie
    count, event, day = tie.counting
    origin = bounds_of_value(day or "") if event is None else dates[event].start
    if event is not None and not (origin and origin.closed):
        origin = _own_frame(event)
    bounds = origin and resolve_count(count, origin)
    return tie._replace(timex=Timex("DATE", value_of_bounds(bounds), bounds=bounds))


def _split_ranges(ties: list[Tie]) -> list[Tie]:
    """An event that starts and ends in "1998-2002" starts in the first year."""
    ended = {tie.timex.value for tie in ties if tie.kind == "until"}

    def own_part(tie: Tie) -> Tie:
        parts = (tie.timex.value or "").split("/")
        if len(parts) != 2 or tie.timex.value not in ended:
            return tie
        value, whole = parts[tie.kind == "until"], tie.timex.bounds
        bounds = bounds_of_value(value)
        if not (bounds and whole):
            return tie
        return tie._replace(
            timex=Timex(tie.timex.type, value, bounds=bounds.on_clock(whole.offset))
        )

    return [own_part(tie) for tie in ties]


def whole_days(bounds: Bounds) -> Bounds:
    first, last = (end if end is None else enclosing(end, "day") for end in bounds[:2])
    return bounds._replace(earliest=first and first[0], latest=last and last[1])


def _whole_day(tie: Tie) -> Tie:
    """Context gives the day of a clock time, and no more."""
    timex = tie.timex
    if timex.bounds is None or "T" not in (timex.value or "") or timex.type != "TIME":
        return tie
    day = (timex.value or "").partition("T")[0] or None
    return tie._replace(timex=Timex("DATE", day, bounds=whole_days(timex.bounds)))


def _precedes(a: Bounds | None, b: Bounds | None) -> bool:
    if not (a and b and a.frame == b.frame) or a.latest is None:
        return False
    first = b.on_clock(a.offset).earliest
    return first is not None and a.latest < first


def value_of_bounds(bounds: Bounds | None) -> str | None:
    """Return the TIMEX3 value of a stretch that is exactly one minute, day, month or year."""
    if not (bounds and bounds.frame == CALENDAR and bounds.earliest and bounds.earliest > 0):
        return None
    year, month, day = civil(bounds.earliest)
    hour, minute = divmod(bounds.earliest % DAY // 60, 60)
    value = f"{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}"
    for unit, length in (("minute", 16), ("day", 10), ("month", 7), ("year", 4)):
        if enclosing(bounds.earliest, unit) == bounds[:2]:
            return value[:length]
    return None
