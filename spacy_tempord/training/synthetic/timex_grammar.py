"""A template grammar of time expressions whose order is known by construction."""

import calendar
from datetime import date
from random import Random
from typing import NamedTuple

from ...bounds import CALENDAR, Bounds
from ...timex.lexicon import MONTH_NAMES

FIRST_YEAR, LAST_YEAR = 1800, 2100
_DAY = 86400
_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
).split()
#: Days in a unit, and the largest number of it that a phrase counts.
_UNITS = {"day": (1, 30), "week": (7, 12), "month": (30.5, 18), "year": (366, 30)}
_NAMED = {
    0: ["now", "today", "right now", "currently", "at present"],
    -1: ["yesterday", "the day before", "the previous day"],
    1: ["tomorrow", "the next day", "the following day"],
}
_FORMS = {
    "year": ["{y}", "{y}", "{y}", "the year {y}", "'{yy}"],
    "month": ["{month} {y}", "{month} {y}", "{month}, {y}", "{month} of {y}", "{m}/{y}"],
    "day": [
        "{month} {d}, {y}",
        "{month} {d}, {y}",
        "{month} {nth}, {y}",
        "{d} {month} {y}",
        "{nth} {month} {y}",
        "{mm}-{dd}-{y}",
        "{m}/{d}/{y}",
        "{y}-{mm}-{dd}",
    ],
    "no year": ["{nth} {month}", "{month} {d}", "{d} {month}", "{month} {nth}", "{nth} of {month}"],
}
#: Three quarters of the expressions are explicit, as in the paper.
KINDS = {"dated": 0.65, "no year": 0.10, "relative": 0.25}


class Expression(NamedTuple):
    text: str
    bounds: Bounds


def sample_kind(rng: Random) -> str:
    return rng.choices(list(KINDS), list(KINDS.values()))[0]


def sample_group(rng: Random, kind: str, size: int) -> list[Expression]:
    """Return expressions of one kind. Each is new, or a near or exact repeat of an earlier one."""
    if kind == "relative":
        offsets = [_offset(rng)]
        while len(offsets) < size:
            offsets.append(rng.choice(offsets) if rng.random() < 0.2 else _offset(rng))
        return [_relative(rng, *offset) for offset in offsets]
    dates = [(_date(rng), _precision(rng, kind))]
    while len(dates) < size:
        day, precision = rng.choice(dates)
        change = rng.choices(["all", "none", "day", "month", "year"], [30, 20, 17, 17, 16])[0]
        if change == "all":
            day, precision = _date(rng), _precision(rng, kind)
        elif change != "none":
            day = _nearby(rng, day, change)
        dates.append((day, precision))
    return [_explicit(rng, *one) for one in dates]


def _precision(rng: Random, kind: str) -> str:
    return kind if kind == "no year" else rng.choices(["year", "month", "day"], [15, 20, 65])[0]


def _clamped(year: int, month: int, day: int) -> date:
    year = min(max(year, FIRST_YEAR), LAST_YEAR)
    return date(year, month, min(day, calendar.monthrange(year, month)[1]))


def _date(rng: Random) -> date:
    return _clamped(rng.randint(FIRST_YEAR, LAST_YEAR), rng.randint(1, 12), rng.randint(1, 31))


def _nearby(rng: Random, day: date, field: str) -> date:
    if field == "day":
        return _clamped(day.year, day.month, rng.randint(1, 31))
    if field == "month":
        return _clamped(day.year, rng.randint(1, 12), day.day)
    other = rng.choice([day, _date(rng)])
    return _clamped(day.year + rng.choice([-1, 1]) * rng.randint(1, 10), other.month, other.day)


def _explicit(rng: Random, day: date, precision: str) -> Expression:
    frame = CALENDAR
    if precision == "no year":
        day, frame = day.replace(year=2000), "year"
    name = MONTH_NAMES[day.month - 1]
    short = "Sept" if name == "September" and rng.random() < 0.5 else name[:3]
    suffix = "th" if 10 < day.day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    # Two digits stand for a year only within one hundred-year span.
    forms = [form for form in _FORMS[precision] if "{yy}" not in form or 1940 <= day.year < 2040]
    text = rng.choice(forms).format(
        y=day.year,
        yy=f"{day.year % 100:02}",
        month=rng.choice([name, name, short, name if short == name else short + "."]),
        m=day.month,
        mm=f"{day.month:02}",
        d=day.day,
        dd=f"{day.day:02}",
        nth=f"{day.day}{suffix}",
    )
    first = last = day
    if precision == "year":
        first, last = date(day.year, 1, 1), date(day.year, 12, 31)
    elif precision == "month":
        first, last = day.replace(day=1), _clamped(day.year, day.month, 31)
    bounds = Bounds((first.toordinal() - 1) * _DAY, last.toordinal() * _DAY - 1, frame)
    return Expression(text, bounds)


def _offset(rng: Random) -> tuple[int, str]:
    if rng.random() < 0.06:
        return 0, "day"
    unit = rng.choice(list(_UNITS))
    count = rng.randint(1, rng.choice([3, _UNITS[unit][1], _UNITS[unit][1]]))
    return rng.choice([-1, 1]) * count, unit


def _relative(rng: Random, count: int, unit: str) -> Expression:
    size = abs(count)
    spelled = _ONES[size] if size < len(_ONES) else str(size)
    number = rng.choice([str(size), spelled, "a" if size == 1 else spelled])
    amount = f"{number} {unit}{'s' * (size > 1)}"
    forms = (
        [f"{amount} ago", f"{amount} ago", f"{amount} earlier", f"{amount} before"]
        if count < 0
        else [f"{amount} later", f"{amount} later", f"in {amount}", f"{amount} from now"]
    )
    if size > 1:
        forms.append(f"{'past' if count < 0 else 'next'} {amount}")
    elif unit == "day":
        forms = _NAMED[count] + (forms if count else [])
    else:
        forms += [f"{'last' if count < 0 else 'next'} {unit}"] * 2
    # Months and years vary in length, so phrases within a few percent have no sure order.
    seconds = count * _UNITS[unit][0] * _DAY
    slack = abs(seconds) * 0.04
    return Expression(rng.choice(forms), Bounds(int(seconds - slack), int(seconds + slack), "day"))
