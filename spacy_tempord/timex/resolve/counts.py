"""Place the dates that are counted from another: "last week", "two years later"."""

from ...bounds import CALENDAR, Bounds
from ..gregorian import (
    DAY,
    MONTHS_IN,
    SECONDS_IN,
    WEEK,
    add,
    civil,
    day_start,
    enclosing,
    month_start,
    weekday_from,
)
from ..moment import RANK, Moment, stretch_of, value_of
from ..partial import CLOCK_UNITS, Clock, Mention, PartialDate, Shift
from ..tense import FUTURE
from .days import place_named
from .placing import in_order, in_year, needs_weekdays, nth_part
from .story import YEAR, Placed, Story, Unplaced

#: Four-digit years reach no further from the year 1.
_FURTHEST = month_start(9999, 1)
_COMPARISON = r"\b(?:from|compared|than|versus|against|with)\b[^;]*"


def _size(unit: str) -> int:
    return SECONDS_IN.get(unit) or MONTHS_IN[unit] * YEAR // 12


def _slack(shift: Shift, mod: str | None) -> tuple[int, int]:
    """Say how much earlier and later than the count the time may be."""
    if not shift.counted:
        return 0, 0
    size = _size(shift.unit)
    nearer = further = max(shift.slack, 0.5 if shift.unit == "hour" else 0) * size
    loose = max(1, abs(shift.amount) // 4) * size
    if mod in ("APPROX", "LESS_THAN", "EQUAL_OR_LESS"):
        nearer = max(nearer, loose)
    if mod in ("APPROX", "MORE_THAN", "EQUAL_OR_MORE"):
        further = max(further, loose if mod == "APPROX" else 2 * loose)
    return (int(nearer), int(further)) if shift.amount > 0 else (int(further), int(nearer))


def _count(anchor: Moment, shift: Shift, mod: str | None) -> Moment:
    before, after = _slack(shift, mod)
    if not (anchor.clock and shift.unit not in CLOCK_UNITS):
        before, after = before + anchor.slack[0], after + anchor.slack[1]
    if shift.unit in CLOCK_UNITS:
        at = add(anchor.at, shift.amount, shift.unit)
        hour, seconds = divmod(at % DAY, 3600)
        second = seconds % 60 if shift.unit == "second" else None
        clock = (anchor.clock or Clock(0))._replace(
            hour=hour, minute=seconds // 60, second=second, fraction=""
        )
        return Moment(at, shift.unit, anchor.frame, clock=clock, slack=(before, after))
    at = add(anchor.day, shift.amount, shift.unit)
    if shift.to_the_day and (shift.unit == "week" or anchor.has_month_names):
        return Moment(at, "day", anchor.frame)
    if (
        anchor.unknown
        and shift.unit != "day"
        and (shift.unit == "week" or not anchor.has_month_names)
    ):
        # Nobody knows where this frame's weeks or months begin.
        (first, last), size = enclosing(at, shift.unit), _size(shift.unit)
        before, after = before + size - DAY - (at - first), after + size - 1 - (last - at)
    return Moment(at, shift.unit, anchor.frame, slack=(before, after))


def _compares_figures(story: Story, mention: Mention, shift: Shift) -> bool:
    """Say whether this is the "a year earlier" of a financial report."""
    if not (story.habits.is_news and shift.counted and shift[:2] == (-1, "year")):
        return False
    words = story.text.lower[mention.start : mention.end]
    return "year-" in words or story.text.before(mention.start, _COMPARISON, 90) is not None


def _anchor(story: Story, mention: Mention, shift: Shift) -> Moment:
    last, habits = story.last, story.habits
    if shift.anchor == "reference":
        # In a history, "this year" is the year that it has reached.
        retold = last and habits.is_chronicle and story.is_distant(last)
        return (
            last if last and retold and shift.amount == 0 and shift.unit != "day" else story.today()
        )
    if shift.anchor == "either" and last is None and habits.is_past and story.upcoming:
        return story.upcoming[0]
    if shift.anchor == "either":
        is_planned = (
            story.reference and not habits.is_past and story.tense(mention) == (FUTURE, True)
        )
        return story.today() if habits.is_news or is_planned or last is None else last
    is_ago = shift.counted and shift.amount < 0 and story.sentences_since(mention) > 1
    if is_ago and habits.is_news and (habits.is_wire or not story.looks_back(mention)):
        return story.today()
    if last and not last.has_month_names and shift.unit == "year":
        return story.last_dated or last
    return last or story.some_day()


def _roughly(anchor: Moment, shift: Shift) -> Unplaced:
    """Count in a unit finer than the anchor's: three days after some day in May."""
    margin = _size(shift.unit) if shift.counted and shift.unit != "day" else 0
    first, last = (add(end, shift.amount, shift.unit) for end in stretch_of(anchor))
    value = value_of(Moment(0, shift.unit, "day"))
    for unit in ("month", "year") if shift.unit != "week" and not anchor.unknown else ():
        known = value_of(Moment(first, unit))
        if known == value_of(Moment(last, unit)) and RANK[unit] > RANK[shift.unit]:
            value = known + value[len(known.removeprefix("BC")) :]
            break
    return Unplaced(value, Bounds(first - margin, last + margin, anchor.frame))


def _spans_leap_day(one: int, other: int) -> bool:
    """Say whether counting between two days needs the length of a February."""
    first, last = sorted((one, other))
    years = range(civil(first)[0], civil(first)[0] + 2)
    return any(first < month_start(y, 3) and last >= month_start(y, 2) + 28 * DAY for y in years)


def _narrow(story: Story, date: PartialDate, moment: Moment) -> Placed:
    """Find the May of "May last year", or the Tuesday of "Tuesday next week"."""
    if moment.unit == "year" and (date.month or date.period or date.holiday or date.week):
        year = moment if moment.has_month_names else story.some_year()
        if year.unknown == "year" and needs_weekdays(date):
            return Unplaced("XXXX-XX-XX")
        return in_year(date, year.year, year.frame) or Unplaced(None)
    if date.nth and not date.fiscal:
        if not moment.has_month_names:
            return Unplaced(value_of(Moment(0, date.nth_unit or "day", "day")))
        return nth_part(date, moment) or Unplaced(None)
    if moment.unit == "month" and date.day:
        if not moment.has_month_names:
            return Unplaced(f"XXXX-XX-{date.day:02}")
        start = day_start(*civil(moment.at)[:2], date.day)
        return Unplaced(None) if start is None else Moment(start, "day", moment.frame)
    if moment.unit == "week" and date.weekday:
        frame = story.new_frame("week") if moment.unknown else CALENDAR
        return Moment(moment.at // WEEK * WEEK + (date.weekday - 1) * DAY, "day", frame)
    return moment._replace(slack=(YEAR, YEAR)) if date.fiscal else moment


def place_counted(story: Story, mention: Mention, date: PartialDate, shift: Shift) -> Placed:
    """Place a date that is a number of units from the reference date or the story's last date."""
    if date.origin:
        return _from_origin(story, mention, date, date.origin, shift)
    if shift.anchor == "event":
        return Unplaced(value_of(Moment(0, shift.unit, "day")))
    if _compares_figures(story, mention, shift):
        if quarter := story.last_quarter:
            return quarter._replace(at=add(quarter.at, -1, "year"))
        anchor = story.today()
    else:
        anchor = _anchor(story, mention, shift)
    return _from_anchor(story, mention, date, anchor, shift)


def _from_origin(
    story: Story, mention: Mention, date: PartialDate, origin: PartialDate, shift: Shift
) -> Placed:
    """Place "two weeks after 3 May" or "the Saturday before Easter"."""
    origin = in_order(origin, story.habits.day_first)
    if origin.shift:
        anchor = place_counted(story, mention, origin, origin.shift)
    else:
        anchor = place_named(story, mention, origin)
    if isinstance(anchor, Unplaced):
        return Unplaced(anchor.value and value_of(Moment(0, shift.unit, "day")))
    if origin.clock and anchor.unit == "day":
        anchor = anchor.at_time(origin.clock)
    if date.weekday and anchor.within("day") and shift.unit == "day":
        if anchor.unknown not in ("", "week"):
            return Unplaced(f"XXXX-WXX-{date.weekday}")
        start = anchor.day + (DAY if shift.amount > 0 else -WEEK)
        return Moment(weekday_from(start, date.weekday), "day", anchor.frame)
    exact = anchor.within("day") and not date.weekday and shift.counted
    return _from_anchor(story, mention, date, anchor, shift._replace(to_the_day=exact))


def _from_anchor(
    story: Story, mention: Mention, date: PartialDate, anchor: Moment, shift: Shift
) -> Placed:
    if shift.vague or abs(add(anchor.at, shift.amount, shift.unit)) > _FURTHEST:
        first, last = stretch_of(anchor)
        if shift.amount < 0:
            return Unplaced("PAST_REF", Bounds(None, last, anchor.frame))
        return Unplaced("FUTURE_REF", Bounds(first, None, anchor.frame))
    if shift.unit == "hour" and anchor.unit == "day" and shift.amount % 24 == 0:
        shift = shift._replace(amount=shift.amount // 24, unit="day")
    if not anchor.within("hour" if shift.unit == "minute" else shift.unit):
        return _roughly(anchor, shift)
    moment = _count(anchor, shift, mention.mod)
    if anchor.unknown == "year" and shift.unit == "day" and _spans_leap_day(anchor.at, moment.at):
        return story.some_day()
    return _narrow(story, date, moment)
