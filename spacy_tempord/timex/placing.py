"""Place a partial date in a given year or week, or a shift from a given anchor."""

from ..bounds import CALENDAR
from . import gregorian
from .gregorian import DAY, MONTHS_IN, SECONDS_IN, WEEK, add, enclosing, month_start
from .lexicon import FIXED_HOLIDAYS
from .moment import SEASON_MONTHS, Moment, stretch_of
from .partial import CLOCK_UNITS, Clock, PartialDate, Shift

_YEAR = 366 * DAY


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
    elif date.period:
        unit = "quarter" if date.period[0] == "Q" else "half"
        start = month_start(year, (int(date.period[1]) - 1) * MONTHS_IN[unit] + 1)
    else:
        start, unit = month_start(year, 1), date.span or "year"
    if start is None:
        return None
    # Fiscal years start in any month, and are named for their start or for their end.
    return Moment(start, unit, frame, slack=(_YEAR, _YEAR) if date.fiscal else (0, 0))


def choose(
    candidates: list[Moment], anchor: Moment, direction: int, strict: bool, lean: int = 0
) -> Moment:
    """Pick the candidate nearest the anchor in a direction; `strict` rules out the current one.

    With no direction, `lean` moves the point of comparison by that many seconds.
    """
    first, last = stretch_of(anchor._replace(slack=(0, 0)))
    stretches = [stretch_of(moment._replace(slack=(0, 0))) for moment in candidates]
    pairs = list(zip(stretches, candidates, strict=True))
    if direction < 0:
        earlier = [m for (start, end), m in pairs if (end < first if strict else start <= last)]
        return earlier[-1] if earlier else candidates[0]
    if direction > 0:
        later = [m for (start, end), m in pairs if (start > last if strict else end >= first)]
        return later[0] if later else candidates[-1]
    return min(pairs, key=lambda pair: abs(sum(pair[0]) - first - last - 2 * lean))[1]


def _slack(shift: Shift, mod: str | None) -> tuple[int, int]:
    """Say how much earlier and later than the count the time may be."""
    size = SECONDS_IN.get(shift.unit) or MONTHS_IN[shift.unit] * _YEAR // 12
    nearer = further = shift.slack * size
    if shift.unit == "hour":
        nearer = further = max(nearer, size // 2)
    loose = max(1, abs(shift.amount) // 4) * size
    if mod in ("APPROX", "LESS_THAN", "EQUAL_OR_LESS"):
        nearer = max(nearer, loose)
    if mod in ("APPROX", "MORE_THAN", "EQUAL_OR_MORE"):
        further = max(further, loose if mod == "APPROX" else 2 * loose)
    return (int(nearer), int(further)) if shift.amount > 0 else (int(further), int(nearer))


def shifted(anchor: Moment, shift: Shift, mod: str | None) -> Moment:
    """Count from an anchor that is at least as precise as the shift's unit."""
    slack = _slack(shift, mod) if shift.counted else (0, 0)
    if shift.unit in CLOCK_UNITS:
        slack = (slack[0] + anchor.slack[0], slack[1] + anchor.slack[1])
        at, clock = add(anchor.at, shift.amount, shift.unit), anchor.clock or Clock(0)
        hour, seconds = divmod(at % DAY, 3600)
        second = seconds % 60 if shift.unit == "second" else None
        clock = clock._replace(hour=hour, minute=seconds // 60, second=second, fraction="")
        return Moment(at, shift.unit, anchor.frame, clock=clock, slack=slack)
    at = add(anchor.day, shift.amount, shift.unit)
    if (
        anchor.unknown in ("week", "day")
        and shift.unit != "day"
        or (anchor.unknown and shift.unit == "week")
    ):
        # Nobody knows where this frame's weeks or months begin.
        size = SECONDS_IN.get(shift.unit) or MONTHS_IN[shift.unit] * _YEAR // 12
        first, last = enclosing(at, shift.unit)
        slack = (slack[0] + size - DAY - (at - first), slack[1] + size - 1 - (last - at))
    return Moment(at, shift.unit, anchor.frame, slack=slack)
