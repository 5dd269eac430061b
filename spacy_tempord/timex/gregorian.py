"""Arithmetic on the proleptic Gregorian calendar, for any year. Times are `CALENDAR` seconds."""

from datetime import date

from .lexicon import EASTER_HOLIDAYS, FIXED_HOLIDAYS, WEEKDAY_HOLIDAYS

HOUR, DAY, WEEK = 3600, 86400, 604800
SECONDS_IN = {"second": 1, "minute": 60, "hour": HOUR, "day": DAY, "week": WEEK}
MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12, "decade": 120, "century": 1200}
#: The calendar repeats every 400 years, weekdays too, which extends `datetime` to any year.
_CYCLE = 146097 * DAY


def month_start(year: int, month: int) -> int:
    """Return the first second of a month; months past 12 run into later years."""
    years, month = divmod(month - 1, 12)
    cycles, year = divmod(year + years - 1, 400)
    return cycles * _CYCLE + (date(year + 1, month + 1, 1).toordinal() - 1) * DAY


def day_start(year: int, month: int, day: int) -> int | None:
    """Return the first second of a day, or `None` if there is no such day."""
    if not 1 <= month <= 12 or day < 1:
        return None
    start = month_start(year, month) + (day - 1) * DAY
    return start if day <= 28 or start < month_start(year, month + 1) else None


def civil(seconds: int) -> tuple[int, int, int]:
    """Return the year, month and day."""
    cycles, seconds = divmod(seconds, _CYCLE)
    day = date.fromordinal(seconds // DAY + 1)
    return day.year + cycles * 400, day.month, day.day


def computer_year(digits: int) -> int:
    """Return the year that a program means by two digits."""
    return 1970 + (digits - 70) % 100


def weekday(seconds: int) -> int:
    """Return 1 for Monday to 7 for Sunday."""
    return seconds // DAY % 7 + 1


def week_start(year: int, week: int) -> int | None:
    """Return the first second of an ISO week, or `None` if the year has no such week."""
    start = (month_start(year, 1) + 3 * DAY) // WEEK * WEEK + (week - 1) * WEEK
    return start if iso_week(start) == (year, week) else None


def iso_week(seconds: int) -> tuple[int, int]:
    """Return the ISO year and week, which are those of the week's Thursday."""
    thursday = seconds // WEEK * WEEK + 3 * DAY
    year = civil(thursday)[0]
    return year, (thursday - month_start(year, 1)) // WEEK + 1


def add(seconds: int, amount: float, unit: str) -> int:
    """Move by a number of units. A month after 31 January is the last day of February."""
    if unit in SECONDS_IN:
        return seconds + round(amount * SECONDS_IN[unit])
    year, month, day = civil(seconds)
    month += round(amount * MONTHS_IN[unit])
    start = min(month_start(year, month) + (day - 1) * DAY, month_start(year, month + 1) - DAY)
    return start + seconds % DAY


def enclosing(seconds: int, unit: str) -> tuple[int, int]:
    """Return the first and last second of the unit that holds a time."""
    if size := SECONDS_IN.get(unit):
        return seconds // size * size, seconds // size * size + size - 1
    year, month, _ = civil(seconds)
    size = MONTHS_IN[unit]
    # Decades and centuries BC are named by their own count: the 470s BC are 479 to 470 BC.
    origin = 24 if year <= 0 and size > 12 else 0
    first = (year * 12 + month - 1 - origin) // size * size + origin
    start, stop = month_start(0, first + 1), month_start(0, first + size + 1)
    return (start, min(stop, 0) - 1) if year <= 0 else (max(start, 0), stop - 1)


def weekday_from(seconds: int, wanted: int) -> int:
    """Return the first such weekday on or after a day."""
    return seconds + (wanted - weekday(seconds)) % 7 * DAY


def _easter(year: int) -> int:
    """Find the Sunday after the Paschal full moon, from the year's epact."""
    golden, century = year % 19 + 1, year // 100 + 1
    epact = (11 * golden + 20 + (8 * century + 5) // 25 - 5 - (3 * century // 4 - 12)) % 30
    epact += epact == 24 or (epact == 25 and golden > 11)
    full_moon = 44 - epact if epact <= 23 else 74 - epact
    return weekday_from(month_start(year, 3) + full_moon * DAY, 7)


def holiday_start(name: str, year: int) -> int:
    """Return the first second of a holiday."""
    if name in EASTER_HOLIDAYS:
        return _easter(year) + EASTER_HOLIDAYS[name] * DAY
    month, day = FIXED_HOLIDAYS.get(name) or WEEKDAY_HOLIDAYS[name][1:]
    start = month_start(year, month) + (day - 1) * DAY
    return start if name in FIXED_HOLIDAYS else weekday_from(start, WEEKDAY_HOLIDAYS[name][0])


def format_seconds(seconds: int) -> str:
    """Spell `CALENDAR` seconds as YYYY-MM-DDTHH:MM:SS. Year 0000 is 1 BC and -0043 is 44 BC."""
    year, month, day = civil(seconds)
    minutes, second = divmod(seconds % DAY, 60)
    time = f"{minutes // 60:02}:{minutes % 60:02}:{second:02}"
    return f"{'-' if year < 0 else ''}{abs(year):04}-{month:02}-{day:02}T{time}"


def format_offset(minutes: int) -> str:
    """Spell minutes east of UTC as +HH:MM."""
    return f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"
