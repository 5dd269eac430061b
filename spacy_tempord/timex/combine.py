"""Join neighbours that are pieces of one expression, such as "10 p.m." and "Tuesday"."""

from .moment import clock_value
from .partial import CLOCK_UNITS, FIELDS, Fixed, Meaning, Mention, PartialDate, Shift
from .parts import FULL_YEAR, MONTH, THROUGH, WEEKDAY, pattern
from .rules.clock import in_half_of_day
from .text import PlainText

#: After a date, these show that it belongs to a noun or starts a range.
_NO_ORIGIN = rf"'s|{THROUGH}(?:the )?(?:\d|{MONTH}|{WEEKDAY})"


def _only_time(date: PartialDate) -> bool:
    return date.has_time and not date.has_day


def _fit(first: PartialDate, gap: str, second: PartialDate) -> bool:
    """Say whether two neighbours are pieces of one expression."""
    if second.shift and second.shift.anchor == "event" and not second.shift.vague:
        return False  # Its origin may yet follow.
    if (first.clock and second.clock) or (first.day_part and second.day_part):
        return False
    if _only_time(first) and second.has_day:
        return gap in (" ", ", ", " on ", " of ", ", on ", " on the ")
    if first.has_day and _only_time(second):
        if second.day_part:
            return gap in (" ", " in ", " at ", ", in ")
        return gap in (" ", ", ", " at ", ", at ", ":", ",", " - ", " @ ", "-")
    if first.clock and _only_time(second):
        return gap in (" ", " in ")
    if first.weekday and not (first.day or first.shift) and second.day:
        return gap in (" ", ", ", " of ")
    if second.shift and not (second.shift.counted or first.has_year or second.has_time):
        unit = second.shift.unit
        if unit == "year" and (first.month or first.holiday or first.period not in (None, "WE")):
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


def _count_from(text: PlainText, left: Mention, right: Mention) -> PartialDate | None:
    """Read "two weeks after 3 May", "the day after Christmas" or "the Friday before Easter"."""
    gap, origin, first = text.lower[left.end : right.start], right.date, left.meaning
    if origin is None or origin.origin or origin.span or text.after(right.end, _NO_ORIGIN):
        return None
    if origin.shift and origin.shift.anchor == "event":
        return None
    if isinstance(first, PartialDate) and first.weekday and not (first.day or first.shift):
        if gap not in (" before ", " after ") or not origin.has_day or origin.has_time:
            return None
        shift = Shift(1 if gap == " after " else -1, "day", "event")
        return PartialDate(weekday=first.weekday, shift=shift, origin=origin)
    if isinstance(first, Fixed) and gap == " on " and origin.weekday and not origin.day:
        # "A week on Friday", but not "for a week on Friday".
        weeks = first.type == "DURATION" and pattern(r"P([1-4])W").fullmatch(first.value or "")
        if weeks and text.word_before(left.start) not in ("for", "of", "times", "days", "hours"):
            return PartialDate(
                shift=Shift(int(weeks[1]), "week", "event", counted=True), origin=origin
            )
    count = first.shift
    if not count or count.anchor != "event" or count.vague or gap not in (" ", " to ", " of "):
        return None
    if not (origin.clock if count.unit in CLOCK_UNITS else origin.has_day or not origin.has_time):
        return None
    day_part = first.day_part if isinstance(first, PartialDate) else None
    return PartialDate(shift=count, origin=origin, day_part=day_part)


def join_origins(text: PlainText, mentions: list[Mention]) -> list[Mention]:
    """Join a count to the date that it starts from."""
    joined: list[Mention] = []
    for mention in mentions:
        near = joined and mention.start - joined[-1].end < 9
        if near and (date := _count_from(text, joined[-1], mention)):
            joined[-1].meaning, joined[-1].end = date, mention.end
            if date.weekday and text.before(joined[-1].start, r"\bthe ", 4):
                joined[-1].start -= len("the ")
        else:
            joined.append(mention)
    return joined


def merge_neighbours(text: PlainText, mentions: list[Mention]) -> list[Mention]:
    """Join a time to its day, a weekday to its date and a month to "last year"."""
    merged: list[Mention] = []
    for mention in mentions:
        merged.append(mention)
        while len(merged) > 1 and merged[-1].start - merged[-2].end < 9:
            left, right = merged[-2:]
            first, second, gap = left.date, right.date, text.lower[left.end : right.start]
            if not (first and second):
                if recurring := _recurring_time(left.meaning, gap, right.meaning):
                    left.meaning, left.end = recurring, merged.pop().end
                break
            is_year = pattern(FULL_YEAR).fullmatch(text.lower, right.start, right.end)
            if not ((is_year and gap == " " and _awaits_year(first)) or _fit(first, gap, second)):
                break
            _absorb(left, merged.pop(), first, second)
    return merged
