"""Join neighbours that are pieces of one expression, such as "10 p.m." and "Tuesday"."""

from .moment import SEASON_MONTHS, clock_value
from .partial import FIELDS, Fixed, Meaning, Mention, PartialDate
from .parts import FULL_YEAR, pattern
from .rules.clock import in_half_of_day
from .text import PlainText

_DAY_TO_TIME = r",? (?:at )?|[-:,]| (?:- |@ ?|~|around |about |approx )"


def _only_time(date: PartialDate) -> bool:
    return date.has_time and not date.has_day


def _awaits_period(date: PartialDate) -> bool:
    """A part, such as "the last day", is nothing without its "of May"."""
    return bool(date.nth) and not (date.month or date.period or date.has_year)


def _fit(first: PartialDate, gap: str, second: PartialDate) -> bool:
    """Say whether two neighbours are pieces of one expression."""
    if second.shift and second.shift.anchor == "event" and not second.shift.vague:
        return False  # Its origin may yet follow.
    if _awaits_period(first):
        whole = second.month or second.period or second.year or second.shift
        coarser = not second.shift or second.shift.unit in ("month", "quarter", "year")
        vague = second.span or second.period in ("WE", "QX", *SEASON_MONTHS)
        return bool(whole and coarser and not (vague or second.has_day)) and gap in (" of ", " in ")
    if _awaits_period(second):
        return False
    if gap in (" in ", " of ") and second == PartialDate(year=second.year) and not first.has_year:
        return bool(first.month or first.holiday or first.week) and first.direction is None
    if (first.clock and second.clock) or (first.day_part and second.day_part):
        return False
    if _only_time(first) and second.has_day:
        return gap in (" ", ", ", " on ", " of ", ", on ", " on the ")
    if first.has_day and _only_time(second):
        if second.day_part:
            return gap in (" ", " in ", " at ", ", in ")
        return pattern(_DAY_TO_TIME).fullmatch(gap) is not None
    if first.clock and _only_time(second):
        return gap in (" ", " in ")
    if _only_time(first) and second.clock:
        return gap in (" at ", ", at ", " around ")
    if first.weekday and not (first.day or first.shift or first.nth) and second.day:
        return gap in (" ", ", ", " of ", " (", "-")
    if first.day and not first.weekday and second == PartialDate(weekday=second.weekday):
        return gap in (" (", "(")
    if first == PartialDate(weekday=first.weekday) and second.shift and second.shift.counted:
        return gap in (" ", ", ") and second.shift.unit == "week" and not second.shift.vague
    if second.shift and not (second.shift.counted or first.has_year or second.has_time):
        unit = second.shift.unit
        if unit == "year" and (
            first.month or first.holiday or first.week or first.period not in (None, "WE")
        ):
            return gap in (" ", " of ") and first.direction is None
        if (unit == "week" and first.weekday) or (
            unit == "month" and first.day and not first.month
        ):
            return gap in (" ", " of ")
    if first.shift and first.shift.unit == "week" and second.weekday and not second.day:
        return gap in (" ", " on ") and not (first.weekday or second.anchor or first.shift.vague)
    if first.shift and first.shift.unit == "year" and second.period and not second.has_year:
        return gap == "'s "
    return False


def _awaits_year(date: PartialDate) -> bool:
    """The year of "Mon May 4 10:00:00 UTC 2020" comes last."""
    return bool(date.month and date.clock and date.clock.second is not None and not date.has_year)


def _absorb(mention: Mention, other: Mention, date: PartialDate, piece: PartialDate) -> None:
    if date.weekday and date.direction and piece.day and piece.month:
        date.direction = date.anchor = None  # The "next" of "next Friday, 5 May" is the weekday's.
    for name in FIELDS:
        if getattr(date, name) is None or getattr(date, name) is False:
            setattr(date, name, getattr(piece, name))
    if date.clock and date.clock.ambiguous and date.day_part:
        date.clock = in_half_of_day(date.clock, date.day_part)
    mention.end, mention.mod = other.end, mention.mod or other.mod


def _recurring_time(first: Meaning, gap: str, second: Meaning) -> Fixed | None:
    """Read "every Monday at 9 am" or "9 am daily"."""
    days, time = (first, second) if gap == " at " else (second, first)
    if gap not in (" at ", " ") or not isinstance(days, Fixed) or not isinstance(time, PartialDate):
        return None
    value = "XXXX-XX-XX" if days.value == "P1D" else days.value or ""
    value, _, day_part = value.partition("T")
    if days.type != "SET" or len(value) != len("XXXX-XX-XX") or not time.clock or time.has_day:
        return None
    clock = (
        in_half_of_day(time.clock, day_part) if day_part and time.clock.ambiguous else time.clock
    )
    return Fixed("SET", value + clock_value(clock))


def _recurring_day(first: Meaning, gap: str, second: Meaning) -> Fixed | None:
    """Read "9 July every year", "annually in May" or "the 5th of each month"."""
    every, day = (first, second) if gap in (" on ", " in ") else (second, first)
    if gap not in (" on ", " in ", " ", " of ") or not isinstance(day, PartialDate):
        return None
    if day != PartialDate(month=day.month, day=day.day):
        return None
    if every == Fixed("SET", "P1Y") and day.month:
        return Fixed("SET", f"XXXX-{day.month:02}" + (f"-{day.day:02}" if day.day else ""))
    if every == Fixed("SET", "P1M") and day.day and not day.month:
        return Fixed("SET", f"XXXX-XX-{day.day:02}")
    return None


def merge_neighbours(text: PlainText, mentions: list[Mention]) -> list[Mention]:
    """Join a time to its day, a weekday to its date and a month to "last year"."""
    merged: list[Mention] = []
    for mention in mentions:
        merged.append(mention)
        while len(merged) > 1 and merged[-1].start - merged[-2].end < 9:
            left, right = merged[-2:]
            first, second, gap = left.date, right.date, text.lower[left.end : right.start]
            if not (first and second):
                pair = left.meaning, gap, right.meaning
                if recurring := _recurring_time(*pair) or _recurring_day(*pair):
                    left.meaning, left.end = recurring, merged.pop().end
                break
            is_year = pattern(FULL_YEAR).fullmatch(text.lower, right.start, right.end)
            if not ((is_year and gap == " " and _awaits_year(first)) or _fit(first, gap, second)):
                break
            _absorb(left, merged.pop(), first, second)
            left.end += gap.endswith("(") and text.lower.startswith(")", left.end)
    return [mention for mention in merged if not (mention.date and _awaits_period(mention.date))]
