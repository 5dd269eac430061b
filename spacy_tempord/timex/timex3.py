"""Work on finished timexes and on TIMEX3 values that come from elsewhere."""

from collections.abc import Iterable

from ..bounds import Bounds, first_clock
from .moment import DAY_PART_HOURS, Moment, stretch_of
from .partial import Clock, PartialDate
from .parts import pattern
from .resolve.placing import in_year
from .rules.clock import read_zone, valid
from .value import Timex

_VALUE = (
    r"(?P<bc>BC)?(?P<year>\d{4}|\d{3}X?|\d\d(?:XX)?)"
    r"(?:-(?:(?P<period>Q[1-4]|H[12]|SP|SU|FA|WI)|[QH]X"
    r"|W(?:(?P<week>\d\d?)|XX)(?:-(?:(?P<weekday>[1-7])|(?P<weekend>WE)|X))?"
    r"|(?:(?P<month>\d\d)|XX)(?:-(?:(?P<day>\d\d)|XX))?))?"
    r"(?:T(?:(?P<part>[A-W]{2})|XX(?::XX){0,2}|(?P<hour>\d\d)(?::(?P<minute>[0-5]\d)"
    r"(?::(?P<second>\d\d)(?:\.\d+)?)?)?(?P<zone>Z|[+-]\d\d(?::?\d\d)?)?))?"
)


def _read_value(value: str) -> Moment | None:
    match = pattern(_VALUE).fullmatch(value)
    if match is None:
        return None
    numbers = {key: int(text) for key, text in match.groupdict().items() if text and text.isdigit()}
    digits = match["year"].rstrip("X")
    year = int(digits.ljust(4, "5"))
    date = PartialDate(year=1 - year if match["bc"] else year, period=match["period"])
    date.span = {2: "century", 3: "decade"}.get(len(digits))
    if date.span is None:
        date.month, date.day = numbers.get("month"), numbers.get("day")
        date.week, date.weekday = numbers.get("week"), numbers.get("weekday")
    moment = in_year(date, date.year or 0)
    if moment and moment.unit == "week" and match["weekend"]:
        return moment._replace(unit="weekend")
    if moment is None or moment.unit != "day":
        return moment
    if match["hour"]:
        clock = Clock(numbers["hour"], numbers.get("minute", 0), numbers.get("second"))
        clock = clock._replace(offset=read_zone((match["zone"] or "").lower())[0])
        slack = (0, 0 if match["minute"] else 59 * 60)
        return moment.at_time(clock)._replace(slack=slack) if valid(clock) else None
    return moment.in_part(match["part"]) if match["part"] in DAY_PART_HOURS else moment


def bounds_of_value(value: str) -> Bounds | None:
    """Return the `CALENDAR` bounds of a TIMEX3 value, or `None` if it names no known stretch.

    They are on the value's own clock; a range is on that of its start.
    """
    if value.count("/") == 1:
        start, end = map(bounds_of_value, value.split("/"))
        return _from_to(start, end) if start and end else None
    moment = _read_value(value)
    if moment is None:
        return None
    return Bounds(*stretch_of(moment), offset=moment.clock.offset if moment.clock else None)


def _from_to(start: Bounds, end: Bounds) -> Bounds:
    clock = first_clock([start, end])
    return Bounds(start.earliest, end.on_clock(clock).latest, start.frame, clock)


def bounds_of_time(time: str) -> Bounds | None:
    """Return the bounds of an `earliest` or `latest`, whose years BC are astronomical."""
    return bounds_of_value(pattern(r"^-\d{4}|^0000").sub(lambda y: f"BC{1 - int(y[0]):04}", time))


def join_range(first: Timex, last: Timex) -> Timex:
    """Make one timex of the two ends of a range: 1998 and 2002 give 1998/2002."""
    if first.value is None or last.value is None:
        return Timex(first.type, None)
    value, one, other = f"{first.value}/{last.value}", first.bounds, last.bounds
    if one is None or other is None or one.frame != other.frame:
        return Timex(first.type, value)
    if None not in (one.earliest, other.earliest) and other[:1] < one[:1]:
        first, last, one, other = last, first, other, one
    return Timex(first.type, value, None, first.earliest, last.latest, _from_to(one, other))


def document_offset(times: Iterable[str | None]) -> int | None:
    """Return the first UTC offset that an `earliest` or `latest` shows, in minutes."""
    matches = (pattern(r"[+-]\d\d:\d\d$").search(time or "") for time in times)
    return next((read_zone(match[0])[0] for match in matches if match), None)
