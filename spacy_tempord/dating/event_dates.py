"""Work out when each event starts and ends, from the times that were chosen for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from ..bounds import CALENDAR, Bounds
from ..timex import Timex, bounds_of_value
from ..timex.counted import Count, resolve_count
from ..timex.gregorian import DAY, HOUR, civil, enclosing
from .given_dates import NO_DATE, given_time
from .start_bounds import dating_anchor, start_bounds
from .when import width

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
    #: Its characters in the text. A given date and the date written have none.
    where: tuple[int, int] | None = None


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
    #: The times that gave `value`, the two ends of `start`, `end` and `duration`.
    named: Tie | None = None
    edges: tuple[Tie | None, Tie | None] = (None, None)
    ending: Tie | None = None
    length: Tie | None = None


def date_events(events: Sequence[Facts]) -> list[EventDate]:
    """Date each event after those that it is counted from."""
    started: dict[int, EventDate] = {}
    for i in _origins_first(events):
        started[i] = _start(events[i], started)
    dates = [_with_end(started[i], facts, started) for i, facts in enumerate(events)]
    for date in list(dates):
        if date.origin is not None and date.start and dates[date.origin].start is None:
            dates[date.origin] = replace(dates[date.origin], start=_own_frame(date.origin))
    return dates


def _start_ties(facts: Facts) -> list[Tie]:
    """A learned score is the start's alone, so an end bounds it only if nothing else does."""
    ties = _split_ranges([tie for tie in facts.ties if tie.kind != "for"])
    ties = [tie for tie in ties if tie.kind != "until" or not facts.given_end]
    if facts.today:
        ties.insert(0, _bare_tie("then", facts.today))
    own = [tie for tie in ties if tie.kind != "until"]
    if own and facts.score is not None:
        return own
    return [tie for tie in ties if tie.kind != "until" or not (own and tie.counting)]


def _bare_tie(kind: str, value: str) -> Tie:
    return Tie(kind, Timex("DATE", value, bounds=bounds_of_value(value)))


def _origins_first(events: Sequence[Facts]) -> list[int]:
    if not any(tie.counting for facts in events for tie in facts.ties):
        return list(range(len(events)))
    origins = {
        i: {tie.counting.event for tie in _start_ties(facts) if tie.counting} - {None, i}
        for i, facts in enumerate(events)
    }
    origins |= {i: set() for i, facts in enumerate(events) if facts.given_start}
    while True:
        try:
            return list(TopologicalSorter(origins).static_order())  # type: ignore[arg-type]
        except CycleError as error:
            first, second = error.args[1][:2]
            origins[second].remove(first)


def _own_frame(event: int) -> Bounds:
    return Bounds(_ZERO, _ZERO, f"day of event {event}")


def _with_end(date: EventDate, facts: Facts, dates: dict[int, EventDate]) -> EventDate:
    if not facts.given_end and all(tie.kind not in ("until", "for") for tie in facts.ties):
        return date
    is_overruled = NO_DATE in (facts.given_start, facts.given_end)
    ties = [] if is_overruled else _split_ranges(list(facts.ties))
    length = next((tie for tie in ties if tie.kind == "for"), None)
    duration = length.timex.value if length else None
    ending = next((_counted(tie, dates) for tie in reversed(ties) if tie.kind == "until"), None)
    if given := given_time(facts.given_end or ""):
        ending = Tie("until", given[1])
    end = ending.timex.bounds if ending else None
    if _precedes(end, date.start):
        if facts.given_end:
            date = EventDate()
        else:
            ending = end = None
    if end is None and duration and date.start and date.start.closed:
        end = resolve_count(Count(f"+{duration}", vague="X" in duration), date.start)
        end = end if end and end.closed else None
    value = ending.timex.value if ending else None
    return replace(date, end=end, end_value=value, duration=duration, ending=ending, length=length)


def _edge(ties: list[Tie], start: Bounds | None, end: int) -> Tie | None:
    """Return the narrowest time that sets one end of a start."""
    if start is None or start[end] is None:
        return None
    if len(ties) == 1:
        return ties[0]
    setting = [
        tie
        for tie in ties
        if (own := start_bounds([(tie.kind, tie.timex.bounds)]))
        and (own.frame, own.on_clock(start.offset)[end]) == (start.frame, start[end])
    ]
    return min(setting, key=lambda tie: width(tie.timex.bounds), default=None)


def _given_start(given: str) -> EventDate:
    if (found := given_time(given)) is None:
        return EventDate(basis=GIVEN)
    tie = Tie(*found)
    start = start_bounds([(tie.kind, tie.timex.bounds)])
    edges = _edge([tie], start, 0), _edge([tie], start, 1)
    date = EventDate(start, basis=GIVEN, score=1.0, edges=edges)
    if tie.kind != "in":
        return date
    return replace(date, value=tie.timex.value, mod=tie.timex.mod, named=tie)


def _start(facts: Facts, dates: dict[int, EventDate]) -> EventDate:
    """A count from an event that is not in `dates` would close a cycle, and is left out."""
    if facts.given_start:
        return _given_start(facts.given_start)
    if not (facts.ties or facts.today):
        return EventDate()
    ties = [
        _counted(tie, dates)
        for tie in _start_ties(facts)
        if not tie.counting or tie.counting.event is None or tie.counting.event in dates
    ]
    is_learned = facts.score is not None
    by_context = any(tie.kind == "then" or (is_learned and tie.kind == "between") for tie in ties)
    if by_context:
        ties = [tie if tie.kind == "until" else _whole_day(tie) for tie in ties]
    anchors = [(tie.kind, tie.timex.bounds) for tie in ties]
    start, number = start_bounds(anchors), dating_anchor(anchors)
    if start is None and number is None:
        return EventDate()
    edges = _edge(ties, start, 0), _edge(ties, start, 1)
    named = None if number is None else ties[number]
    value, mod = (named.timex.value, named.timex.mod) if named else (None, None)
    basis = CONTEXT if by_context else STATED
    date = EventDate(start, value, mod, basis, facts.score, named=named, edges=edges)
    counting = ties[number or 0].counting
    if counting is None or counting.event is None:
        return date
    known = dates[counting.event]
    if date.score is not None and known.score is not None and known.start and known.start.closed:
        date = replace(date, score=date.score * known.score)
    if number is None:  # A limit, such as "within 30 days of service", fixes no offset.
        return replace(date, basis=COUNTED)
    return replace(date, basis=COUNTED, origin=counting.event, offset=counting.how.offset)


def _counted(tie: Tie, dates: dict[int, EventDate]) -> Tie:
    """Give a counted time the value that follows from its origin's."""
    if tie.counting is None:
        return tie
    count, event, day = tie.counting
    origin = bounds_of_value(day or "") if event is None else dates[event].start
    if event is not None and not (origin and origin.closed):
        origin = _own_frame(event)
    bounds = origin and resolve_count(count, origin)
    value = value_of_bounds(bounds)
    return tie._replace(
        timex=Timex("TIME" if "T" in (value or "") else "DATE", value, bounds=bounds)
    )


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
    if not (bounds and bounds.frame == CALENDAR and bounds.earliest is not None):
        return None
    year, month, day = civil(bounds.earliest)
    if year > 9999:
        return None
    era, year = ("", year) if year > 0 else ("BC", 1 - year)
    hour, minute = divmod(bounds.earliest % DAY // 60, 60)
    value = f"{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}"
    for unit, length in (("minute", 16), ("day", 10), ("month", 7), ("year", 4)):
        if enclosing(bounds.earliest, unit) == bounds[:2]:
            return era + value[:length]
    return None
