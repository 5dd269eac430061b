"""Join a count to the date that it starts from: "two weeks after 3 May", "Friday after next"."""

from dataclasses import replace

from .gregorian import SECONDS_IN
from .partial import CLOCK_UNITS, Clock, Fixed, Mention, PartialDate, Shift
from .parts import CLOSES, MONTH, THROUGH, WEEKDAY, pattern
from .text import PlainText

#: After a date, these show that it belongs to a noun or starts a range.
_NO_ORIGIN = rf"'s|{THROUGH}(?:the )?(?:\d|{MONTH}|{WEEKDAY})"
_ONE_FURTHER = rf" (?:(?P<back>before last)|after next|(?P<week>week))(?={CLOSES})"


def _moved_clock(clock: Clock, count: Shift) -> PartialDate | None:
    """Read "20 minutes after 3 pm", unless that is on another day."""
    minutes = clock.hour * 60 + clock.minute + count.amount * SECONDS_IN[count.unit] / 60
    if minutes % 1 or not 0 <= minutes < (13 if clock.ambiguous else 24) * 60:
        return None
    return PartialDate(clock=clock._replace(hour=int(minutes // 60), minute=int(minutes % 60)))


def _one_further(text: PlainText, mention: Mention, date: PartialDate) -> None:
    """Read "the Friday after next", "the summer before last" or "Friday week"."""
    found = text.after(mention.end, _ONE_FURTHER)
    if not found or date.has_year or date.day or date.has_time or date.direction is not None:
        return
    if found["week"] and not date.weekday:
        return
    steps = -1 if found["back"] else 1
    origin = replace(date, direction=steps, anchor="reference")
    if date.weekday:
        date = PartialDate(shift=Shift(steps, "week", "event", counted=True))
    elif date.period == "WE":
        return
    else:
        date = replace(date, shift=Shift(steps, "year", "event"))
    mention.meaning, mention.end = replace(date, origin=origin), found.end()
    mention.start -= len("the ") if text.before(mention.start, r"\bthe ", 4) else 0


def _restates(text: PlainText, left: Mention, right: Mention) -> bool:
    """Say whether a count only tells the day before it again: "3 May, the day after the vote"."""
    day, count = left.date, right.date
    if not (day and count and count.shift) or count.origin or count.has_time or day.has_time:
        return False
    if day.shift and day.shift.anchor != "reference":
        return False
    gap = text.lower[left.end : right.start]
    return count.shift[1:3] == ("day", "event") and day.has_day and gap in (", ", "-", " - ", " (")


def _count_from(text: PlainText, left: Mention, right: Mention) -> PartialDate | None:
    """Read "two weeks after 3 May", "the day after Christmas" or "the Friday before Easter"."""
    gap, origin, first = text.lower[left.end : right.start], right.date, left.meaning
    if (
        origin is None
        or origin.origin
        or origin.span
        or origin.nth
        or text.after(right.end, _NO_ORIGIN)
    ):
        return None
    if origin.shift and origin.shift.anchor == "event":
        return None
    if isinstance(first, PartialDate) and first.weekday and not (first.day or first.shift):
        if gap not in (" before ", " after ") or not origin.has_day or origin.has_time:
            return None
        shift = Shift(1 if gap == " after " else -1, "day", "event")
        return PartialDate(weekday=first.weekday, shift=shift, origin=origin)
    is_near_day = origin.shift in (Shift(0, "day", "reference"), Shift(1, "day", "reference"))
    is_weekday = origin.weekday and not origin.day
    if isinstance(first, Fixed) and (
        (gap == " on " and is_weekday) or (gap == " " and is_near_day)
    ):
        # "A week on Friday" and "a week today", but not "for a week on Friday".
        weeks = first.type == "DURATION" and pattern(r"P([1-4])W").fullmatch(first.value or "")
        if weeks and text.word_before(left.start) not in ("for", "of", "times", "days", "hours"):
            return PartialDate(
                shift=Shift(int(weeks[1]), "week", "event", counted=True), origin=origin
            )
    if origin.holiday and text.after(right.end, CLOSES):
        gap = gap.removesuffix("the ")
    count = first.shift
    if not count or count.anchor != "event" or count.vague or gap not in (" ", " to ", " of "):
        return None
    if not (origin.clock if count.unit in CLOCK_UNITS else origin.has_day or not origin.has_time):
        return None
    if origin.clock and not origin.has_day:
        return _moved_clock(origin.clock, count)
    day_part = first.day_part if isinstance(first, PartialDate) else None
    return PartialDate(shift=count, origin=origin, day_part=day_part)


def join_origins(text: PlainText, mentions: list[Mention]) -> list[Mention]:
    """Join a count to the date that it starts from."""
    joined: list[Mention] = []
    for mention in mentions:
        if joined and mention.start < joined[-1].end:
            continue  # It began at the "last" of a "before last".
        if mention.date:
            _one_further(text, mention, mention.date)
        near = joined and mention.start - joined[-1].end < 9
        if near and (date := _count_from(text, joined[-1], mention)):
            joined[-1].meaning, joined[-1].end = date, mention.end
            if date.weekday and text.before(joined[-1].start, r"\bthe ", 4):
                joined[-1].start -= len("the ")
        elif near and _restates(text, joined[-1], mention) and (day := joined[-1].date):
            joined.append(replace(mention, meaning=replace(day)))
        else:
            joined.append(mention)
    return joined
