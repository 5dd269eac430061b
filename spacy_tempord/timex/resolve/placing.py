"""Place a partial date in a given year, and choose among such places."""

from dataclasses import replace

from ...bounds import CALENDAR
from .. import gregorian
from ..gregorian import DAY, MONTHS_IN, enclosing, month_start
from ..lexicon import FIXED_HOLIDAYS
from ..moment import SEASON_MONTHS, Moment, stretch_of
from ..partial import PartialDate

_YEAR = 366 * DAY


def in_order(date: PartialDate, day_first: bool) -> PartialDate:
    """Settle which number is the month. A date that can be read only one way is read that way."""
    if not (date.numeric and date.month and date.day):
        return date
    swapped = date.month > 12 or (day_first and date.day <= 12)
    return replace(date, month=date.day, day=date.month) if swapped else date


def needs_weekdays(date: PartialDate) -> bool:
    """Say whether the day depends on which year it is, as Easter does."""
    movable = date.holiday and date.holiday not in FIXED_HOLIDAYS
    return bool(movable or date.week or (date.nth and date.weekday))


def in_year(date: PartialDate, year: int, frame: str = CALENDAR) -> Moment | None:
    """Return the date in that year, less its time of day, or `None` if there is no such date."""
    start: int | None
    unit = "day"
    if date.holiday:
        start = gregorian.holiday_start(date.holiday, year)
    elif date.week is not None:
        start, unit = gregorian.week_start(year, date.week), "day" if date.weekday else "week"
        if start is not None and date.weekday:
            start += (date.weekday - 1) * DAY
    elif date.month is not None:
        start = gregorian.day_start(year, date.month, 1 if date.day is None else date.day)
        unit = "month" if date.day is None else "day"
    elif date.period in SEASON_MONTHS:
        middle = month_start(year, SEASON_MONTHS[date.period]) + 14 * DAY
        # "The winter of 1941" may be the one that begins that year or the one that ends it.
        slack = 365 * DAY if date.period == "WI" and date.has_year else 0
        return Moment(middle, "season", frame, date.period, slack=(0, slack))
    elif date.period and date.period[1].isdigit():
        unit = "quarter" if date.period[0] == "Q" else "half"
        start = month_start(year, (int(date.period[1]) - 1) * MONTHS_IN[unit] + 1)
    else:
        start, unit = month_start(year, 1), date.span or "year"
    if start is None:
        return None
    unit = "week" if date.span == "week" else unit
    # Fiscal years start in any month, and are named for their start or for their end.
    moment = Moment(start, unit, frame, slack=(_YEAR, _YEAR) if date.fiscal else (0, 0))
    return nth_part(date, moment) if date.nth and not date.fiscal else moment


def nth_part(date: PartialDate, period: Moment) -> Moment | None:
    """Return "the last day" or "the second week" of a period, or `None` if it has no such part.

    A week belongs to the period that holds its Thursday, as in ISO 8601.
    """
    nth, unit = date.nth or 1, date.nth_unit or "day"
    first, last = enclosing(period.at, period.unit)
    wanted = date.weekday or {"week": 4, "weekend": 6}.get(unit)
    if wanted and period.unknown:
        return period
    edge, steps = (first, nth - 1) if nth > 0 else (last + 1, nth)
    start = gregorian.add(edge, steps, "week" if wanted else unit)
    at = gregorian.weekday_from(start, wanted) if wanted else start
    if not first <= at <= last:
        return None
    # "The first week" may as well be the first seven days.
    early = enclosing(at, "week")[0] - start if unit == "week" else 0
    return Moment(at, unit, period.frame, slack=(max(0, early), max(0, -early)))


def _bare(moment: Moment) -> tuple[int, int]:
    return stretch_of(moment._replace(slack=(0, 0)))


def next_towards(
    options: list[Moment], anchor: Moment, direction: int, *, strict: bool = False
) -> Moment:
    """Pick the first option met going from the anchor; `strict` skips one that overlaps it."""
    first, last = _bare(anchor)
    for moment in options if direction > 0 else reversed(options):
        start, end = _bare(moment)
        if direction > 0 and (start > last if strict else end >= first):
            return moment
        if direction < 0 and (end < first if strict else start <= last):
            return moment
    return options[-1 if direction > 0 else 0]


def nearest(options: list[Moment], anchor: Moment, ahead: float = 1) -> Moment:
    """Pick the option nearest the anchor, with distances into the future multiplied by `ahead`."""
    first, last = _bare(anchor)

    def distance(moment: Moment) -> float:
        start, end = _bare(moment)
        return max(0, first - end, (start - last) * ahead)

    return min(options, key=distance)
