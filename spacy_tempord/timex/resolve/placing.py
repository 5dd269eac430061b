"""Place a partial date in a given year, and choose among such places."""

from dataclasses import replace

from ...bounds import CALENDAR
from .. import gregorian
from ..gregorian import DAY, MONTHS_IN, WEEK, month_start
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
    return bool(date.nth or (date.holiday and date.holiday not in FIXED_HOLIDAYS))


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
    elif date.month and date.nth and date.weekday:
        origin = month_start(year, date.month + (date.nth < 0))
        start = gregorian.weekday_from(origin + (date.nth - (date.nth > 0)) * WEEK, date.weekday)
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
    return Moment(start, unit, frame, slack=(_YEAR, _YEAR) if date.fiscal else (0, 0))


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
