"""A resolved date or time: its TIMEX3 value and the stretch that it covers."""

from typing import NamedTuple

from ..bounds import CALENDAR
from . import gregorian
from .gregorian import DAY, HOUR, MONTHS_IN, SECONDS_IN, add, civil, enclosing, month_start
from .partial import Clock

#: Units from the finest to the coarsest.
UNITS = (
    "second minute hour day_part day weekend week month season quarter half year decade century"
).split()
RANK = {unit: rank for rank, unit in enumerate(UNITS)}

#: Hours from the start of the day. They overlap, because people draw the lines differently.
DAY_PART_HOURS = {"MO": (0, 12), "AF": (12, 19), "EV": (16, 24), "NI": (18, 30), "DT": (5, 21)}
#: The middle month of each northern season.
SEASON_MONTHS = {"WI": 1, "SP": 4, "SU": 7, "FA": 10}
_SMALLER = {"day": "hour", "week": "day", "weekend": "day", "month": "day", "season": "day"}
_SMALLER |= {"quarter": "day", "half": "month", "year": "month", "decade": "year"}
_SMALLER |= {"century": "decade", "day_part": "hour"}
_APPROXIMATE = {"second": 60, "minute": 15, "day": 2, "year": 5}


class Moment(NamedTuple):
    """The `unit` of time that holds the second `at`.

    Outside `CALENDAR`, `at` lies in a stand-in for what the frame's first word leaves unknown: the
    "century", the "year", the "week" or the "day". The stand-in never shows in a value.
    """

    at: int
    unit: str
    frame: str = CALENDAR
    #: The season or part of the day.
    name: str | None = None
    clock: Clock | None = None
    #: Seconds by which the stretch may start earlier, and end later, than its unit does.
    slack: tuple[int, int] = (0, 0)

    @property
    def unknown(self) -> str:
        return "" if self.frame == CALENDAR else self.frame.split()[0]

    @property
    def has_month_names(self) -> bool:
        """Whether the frame knows which month is which."""
        return self.unknown not in ("week", "day")

    @property
    def day(self) -> int:
        """The start of the day that this belongs to; 24:00 belongs to the day that it ends."""
        return (self.at - (HOUR if self.clock and self.clock.hour == 24 else 0)) // DAY * DAY

    @property
    def year(self) -> int:
        return civil(self.at)[0]

    def within(self, unit: str) -> bool:
        """Say whether this is as precise as `unit`."""
        return RANK[self.unit] <= RANK[unit]

    def at_time(self, clock: Clock) -> "Moment":
        """Return a time on this day."""
        seconds = clock.hour * HOUR + clock.minute * 60 + min(clock.second or 0, 59)
        unit = "minute" if clock.second is None else "second"
        return Moment(self.day + seconds, unit, self.frame, clock=clock)

    def in_part(self, day_part: str) -> "Moment":
        """Return a part of this day."""
        return Moment(
            self.day + DAY_PART_HOURS[day_part][0] * HOUR, "day_part", self.frame, day_part
        )


def _year_value(year: int, unknown: str) -> str:
    if unknown:
        return f"XX{year % 100:02}" if unknown == "century" else "XXXX"
    return f"{year:04}" if year > 0 else f"BC{1 - year:04}"


def clock_value(clock: Clock) -> str:
    """Spell a time of day as precisely as it was written."""
    second = "" if clock.second is None else f":{clock.second:02}"
    fraction = f".{clock.fraction}" if clock.fraction else ""
    return f"T{clock.hour:02}:{clock.minute:02}{second}{fraction}{clock.suffix}"


def value_of(moment: Moment) -> str:
    """Spell the TIMEX3 value."""
    unit, unknown = moment.unit, moment.unknown
    dated = moment.has_month_names
    if unit in ("week", "weekend"):
        year, week = gregorian.iso_week(moment.at)
        value = "XXXX-WXX" if unknown else f"{_year_value(year, '')}-W{week:02}"
        return value + ("-WE" if unit == "weekend" else "")
    year, month, day = civil(moment.day)
    value = _year_value(year, unknown)
    if RANK[unit] >= RANK["year"]:
        return value[: len(value) - (RANK[unit] - RANK["year"])]
    if unit in ("quarter", "half"):
        return f"{value}-{unit[0].upper()}{(month - 1) // MONTHS_IN[unit] + 1 if dated else 'X'}"
    if unit in ("season", "month"):
        return f"{value}-{moment.name or (format(month, '02') if dated else 'XX')}"
    if unknown == "week":
        value = f"XXXX-WXX-{gregorian.weekday(moment.day)}"
    else:
        value += f"-{month:02}-{day:02}" if dated else "-XX-XX"
    if moment.clock:
        return value + clock_value(moment.clock)
    if unit == "day_part":
        return f"{value}T{moment.name}"
    return value if unit == "day" else f"{value}TXX:XX"


def _whole(moment: Moment) -> tuple[int, int]:
    if moment.unit == "day_part":
        first, last = DAY_PART_HOURS[moment.name or "DT"]
        return moment.day + first * HOUR, moment.day + last * HOUR - 1
    if moment.unit == "weekend":
        last = enclosing(moment.at, "week")[1]
        return last + 1 - 2 * DAY, last
    if moment.unit == "season":
        # From the start of the meteorological season to the end of the astronomical one.
        year, middle = moment.year, SEASON_MONTHS[moment.name or "SU"]
        return month_start(year, middle - 1), month_start(year, middle + 2) + 22 * DAY - 1
    return enclosing(moment.at, "minute" if moment.clock and moment.unit == "hour" else moment.unit)


def stretch_of(moment: Moment, mod: str | None = None) -> tuple[int, int]:
    """Return the first and last second. Early, mid and late each keep a half."""
    first, last = _whole(moment)
    if mod in ("START", "MID", "END") and moment.unit in _SMALLER and not any(moment.slack):
        quarter, smaller = (last + 1 - first) // 4, _SMALLER[moment.unit]
        if smaller in MONTHS_IN:
            # Count in months, whose lengths differ.
            months = MONTHS_IN[moment.unit] / 4
            low, high = {"START": (0, 2), "MID": (1, 3), "END": (2, 4)}[mod]
            start, stop = (
                add(first, int(low * months), "month"),
                add(first, -(-high * months // 1), "month"),
            )
        else:
            start = first + {"START": 0, "MID": quarter, "END": 2 * quarter}[mod]
            stop = start + 2 * quarter
        return max(first, enclosing(start, smaller)[0]), min(last, enclosing(stop - 1, smaller)[1])
    if (
        mod == "APPROX"
        and not any(moment.slack)
        and (moment.unit in SECONDS_IN or moment.unit in MONTHS_IN)
    ):
        units = _APPROXIMATE.get(moment.unit, 1)
        return add(first, -units, moment.unit), add(last + 1, units, moment.unit) - 1
    return first - moment.slack[0], last + moment.slack[1]
