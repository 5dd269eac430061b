"""Say TIMEX3 values, lengths and counts in words for people."""

import re

from ..timex.gregorian import DAY, civil, format_offset, week_start

_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_SEASONS = {"SP": "spring", "SU": "summer", "FA": "autumn", "WI": "winter"}
_DAY_PARTS = {"MO": "morning", "AF": "afternoon", "EV": "evening", "NI": "night"}
_DAY_PARTS |= {"MI": "middle of the day", "DT": "daytime"}
_UNITS = {"Y": "year", "Q": "quarter", "M": "month", "W": "week", "D": "day", "DE": "decade"}
_UNITS |= {"C": "century", "CE": "century", "L": "millennium", "ML": "millennium"}
_CLOCK_UNITS = {"H": "hour", "M": "minute", "S": "second"}
_PLURALS = {"century": "centuries", "millennium": "millennia"}
_PARTS = {
    "START": ("early", "early on"),
    "MID": ("mid", "the middle of"),
    "END": ("late", "late on"),
}
_LIMITS = {"APPROX": "about {}", "BEFORE": "before {}", "AFTER": "after {}"}
_LIMITS |= {"ON_OR_BEFORE": "by {}", "ON_OR_AFTER": "{} or later"}
_VALUE = re.compile(
    r"(?:(?P<bc>BC)?(?P<year>[\dX]+)"
    r"(?:-(?:(?P<season>SP|SU|FA|WI)|(?P<period>[QH])(?P<nth>[1-4X])"
    r"|W(?P<week>[\dX]{1,2})(?:-(?P<weekday>[1-7X]|WE))?"
    r"|(?P<month>0[1-9]|1[0-2]|XX)(?:-(?P<day>[\dX]{2}))?))?)?"
    r"(?:T(?:(?P<part>[A-W]{2})|(?P<clock>[\dX]{2}(?::[\dX]{2}){0,2})(?:\.\d+)?"
    r"(?P<zone>Z|[+-]\d\d(?::?\d\d)?)?))?",
    re.ASCII,
)


def value_words(value: str | None, mod: str | None = None) -> str:
    """Return words such as "the late 1920s"; none for a value that names no stretch of time."""
    if value and value.count("/") == 1:
        first, last = map(value_words, value.split("/"))
        return between(first, last) if first and last else ""
    found = _VALUE.fullmatch(value or "")
    if found is None:
        return ""
    date, is_day = _date(found)
    if part := _DAY_PARTS.get(found["part"]):
        part = f"{_PARTS[mod][0]} {part}" if mod in _PARTS else part
        words = f"the {part} of {date}" if date else f"the {part}"
        words = f"{date} {part}" if date in _WEEKDAYS else words
    elif clock := _clock(found["clock"], found["zone"]):
        words = f"{date}, {clock}" if date else clock
    else:
        words = _part_of(date, mod, is_day) if date and mod in _PARTS else date
    if mod == "APPROX" and words.startswith("the "):
        return f"around {words}"
    return words and _LIMITS.get(mod or "", "{}").format(words)


def _part_of(date: str, mod: str, is_day: bool) -> str:
    part, of_day = _PARTS[mod]
    if is_day:
        return f"{of_day} {date}"
    if re.match(r"the (?:'?\d)", date):
        return f"the {part} {date[4:]}".replace("mid ", "mid-")
    if date.startswith("the "):
        return f"{of_day.replace(' on', ' in')} {date}"
    return f"{part} {date}".replace("mid ", "mid-")


def _date(found: re.Match[str]) -> tuple[str, bool]:
    """Return the words for all but the time of day, and whether they name one day."""
    year = _year(found["year"] or "", bool(found["bc"]))
    if found["week"]:
        return _week(found, year)
    if found["season"]:
        return f"{_SEASONS[found['season']]} {year}".strip(), False
    if found["period"] and found["nth"] != "X":
        nth = ("first", "second", "third", "fourth")[int(found["nth"]) - 1]
        period = f"the {nth} {'quarter' if found['period'] == 'Q' else 'half'}"
        return f"{period} of {year or 'the year'}", False
    month = _MONTHS.split()[int(found["month"]) - 1] if _is_known(found["month"]) else ""
    if _is_known(found["day"]) and month:
        return f"{int(found['day'])} {month[:3]} {year}".strip(), True
    if _is_known(found["day"]) and not year:
        return f"the {_ordinal(int(found['day']))}", True
    return f"{month} {year}".strip(), False


def _is_known(digits: str | None) -> bool:
    return bool(digits and digits.isdigit())


def _year(digits: str, is_bc: bool) -> str:
    digits, era = digits.rstrip("X"), " BC" * is_bc
    if re.fullmatch(r"XX\d\d?", digits):
        return f"'{digits[2:]}" if len(digits) == 4 else f"the '{digits[2]}0s"
    if not digits.isdigit():
        return ""
    number = int(digits)
    if len(digits) < 3:
        return f"the {_ordinal(number + 1)} {'century' if digits[1:] else 'millennium'}{era}"
    if len(digits) == 3:
        return f"the {'' if number % 10 else 'first decade of the '}{number * 10}s{era}"
    if number < 1000 and not is_bc:
        return f"AD {number}"
    return f"{number:,}{era}" if number > 9999 else f"{number}{era}"


def _week(found: re.Match[str], year: str) -> tuple[str, bool]:
    week, weekday = found["week"], found["weekday"]
    is_day = _is_known(weekday)
    is_placed = _is_known(week) and year.isdigit()
    monday = week_start(int(year), int(week)) if is_placed else None
    if monday is None:
        if is_day:
            return _WEEKDAYS[int(weekday) - 1], True
        if _is_known(week):
            return f"week {int(week)} of {year or 'the year'}", False
        return year or ("the weekend" if weekday == "WE" else ""), False
    days = int(weekday) - 1 if is_day else 5 * (weekday == "WE")
    day = value_words("{:04}-{:02}-{:02}".format(*civil(monday + days * DAY)))
    return day if is_day else f"the {'weekend' if days else 'week'} of {day}", is_day


def _clock(clock: str | None, zone: str | None) -> str:
    known = re.match(r"\d\d(?::\d\d)*", clock or "")
    if known is None:
        return ""
    time = known[0] if ":" in known[0] else f"{known[0]}:00"
    time = time[:5] if time[5:] == ":00" else time
    if zone is None:
        return time
    digits = zone[1:].replace(":", "").ljust(4, "0")
    minutes = (int(digits[:2]) * 60 + int(digits[2:])) * (-1 if zone[0] == "-" else 1)
    return f"{time} UTC{format_offset(minutes) if minutes else ''}"


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return f"{number}{ending}"


def between(first: str, last: str) -> str:
    """Say that one moment lies somewhere from `first` to `last`."""
    return first if first == last else "between {} and {}".format(*_shortened(first, last))


def stretch(first: str, last: str) -> str:
    """Say that something lasts from `first` to `last`."""
    return first if first == last else "{} to {}".format(*_shortened(first, last))


def _shortened(first: str, last: str) -> tuple[str, str]:
    """Say only once the day, month or year that two ends share."""
    for shape in (
        r"(?P<shared>.+, )(?P<own>\d\d:.*)",
        r"(?P<own>\d+)(?P<shared> [A-Z][a-z]{2}(?: \d{4})?)",
        r"(?P<own>(?:\d+ )?[A-Z][a-z]+)(?P<shared> \d{4})",
    ):
        a, b = re.fullmatch(shape, first), re.fullmatch(shape, last)
        if a and b and a["shared"] == b["shared"]:
            return (a["own"], last) if a.start("own") == 0 else (first, b["own"])
    return first, last


def length_words(length: str | None) -> str:
    """Return words such as "2 weeks and 3 days" for an ISO 8601 length, whatever its sign."""
    days, _, clock = (length or "").partition("T")
    pieces = []
    for part, units in ((days, _UNITS), (clock, _CLOCK_UNITS)):
        for amount, letters in re.findall(r"([\d.]+|X+)([A-WYZ]+)", part):
            if (unit := units.get(letters)) and amount.strip("0."):
                name = unit if amount == "1" else _PLURALS.get(unit, f"{unit}s")
                pieces.append(f"{'some' if 'X' in amount else amount} {name}")
    return " and ".join(pieces)


def count_words(offset: str, origin: str = "") -> str:
    """Say a signed length from an event, as in "3 days before admission" or "at age 23"."""
    length, is_back = length_words(offset), offset.startswith("-")
    if not length:
        unit = {"Y": "year", "M": "month", "W": "week", "D": "day"}.get(offset[-1], "time")
        unit = "time" if "T" in offset else unit
        return f"the {unit} of {origin}" if origin else f"the same {unit}"
    if origin == "birth" and not is_back:
        return "at age " + re.sub(r"^(\d+) years?$", r"\1", length)
    if origin:
        return f"{length} {'before' if is_back else 'after'} {origin}"
    return f"{length} {'earlier' if is_back else 'later'}"
