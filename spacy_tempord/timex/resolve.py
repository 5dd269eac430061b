"""Give the mentions of one document their values and bounds."""

from dataclasses import replace
from datetime import datetime

from ..bounds import CALENDAR, Bounds
from ..errors import TempordError
from .gregorian import DAY, format_offset, format_seconds
from .habits import habits_of
from .moment import Moment, stretch_of, value_of
from .partial import CLOCK_UNITS, Clock, Fixed, Mention, PartialDate
from .story import Placed, Story, Unplaced
from .tense import sentence_break
from .text import PlainText
from .value import Timex


def read_reference(reference: str | None) -> Moment | None:
    """Read an ISO 8601 date, or date and time."""
    if reference is None:
        return None
    try:
        when = datetime.fromisoformat(reference)
    except (TypeError, ValueError):
        raise TempordError(
            f"The reference date {reference!r} is not an ISO 8601 string. "
            "Write it like '2013-03-22' or '2013-03-22T09:30:00'."
        ) from None
    day = Moment((when.toordinal() - 1) * DAY, "day")
    if len(reference) <= len("2013-03-22"):
        return day
    offset = when.utcoffset()
    minutes = None if offset is None else round(offset.total_seconds() / 60)
    return day.at_time(Clock(when.hour, when.minute, when.second, offset=minutes))


def _in_order(date: PartialDate, day_first: bool) -> PartialDate:
    """Settle which number is the month. A date that can be read only one way is read that way."""
    if (
        date.numeric
        and date.month
        and date.day
        and (date.month > 12 or (day_first and date.day <= 12))
    ):
        return replace(date, month=date.day, day=date.month)
    return date


def _timex(mention: Mention, date: PartialDate, placed: Placed, clock_offset: int | None) -> Timex:
    timed = date.has_time or (
        date.shift and date.shift.unit in CLOCK_UNITS and not date.shift.vague
    )
    kind = "TIME" if timed else "DATE"
    if isinstance(placed, Unplaced):
        return Timex(kind, placed.value, mention.mod, bounds=placed.bounds)
    first, last = stretch_of(placed, mention.mod)
    offset = placed.clock.offset if placed.clock else None
    change = 0 if offset is None or clock_offset is None else (clock_offset - offset) * 60
    bounds = Bounds(first + change, last + change, placed.frame)
    if placed.frame != CALENDAR:
        return Timex(kind, value_of(placed), mention.mod, bounds=bounds)
    if date.clock and offset is not None:
        ends = [format_seconds(end) + format_offset(offset) for end in (first, last)]
    else:
        ends = [format_seconds(end + change) for end in (first, last)]
    return Timex(kind, value_of(placed), mention.mod, ends[0], ends[1], bounds)


def _day_later_in_sentence(story: Story, mention: Mention, following: Mention) -> Moment | None:
    """Find the day of "At 10:30 the pump failed on 4 May"."""
    date, text = following.date, story.text
    if (
        not date
        or not date.has_day
        or date.has_time
        or (date.shift and date.shift.anchor == "story")
    ):
        return None
    if story.last and not sentence_break(text, story.last_end, mention.start):
        return None
    between = text.lower[mention.end : following.start]
    if (
        sentence_break(text, mention.end, following.start)
        or text.starts_line(mention.start)
        or " and " in between
        or "," in between
    ):
        return None
    if not (date.shift or between.endswith(" on ")):
        return None
    day = story.place(following, _in_order(date, story.habits.day_first))
    return day if isinstance(day, Moment) else None


def resolve_mentions(
    text: PlainText, mentions: list[Mention], reference: Moment | None, day_first: bool
) -> list[Timex]:
    """Resolve mentions, which must be in text order."""
    habits = habits_of(text, mentions, reference, day_first)
    story = Story(text, reference, habits)
    timexes = []
    for index, mention in enumerate(mentions):
        if isinstance(mention.meaning, Fixed):
            timexes.append(Timex(mention.meaning.type, mention.meaning.value, mention.mod))
            continue
        date, day = _in_order(mention.meaning, habits.day_first), None
        if date.has_time and not date.has_day and index + 1 < len(mentions):
            day = _day_later_in_sentence(story, mention, mentions[index + 1])
        placed = story.place(mention, date, day)
        story.advance(mention, placed)
        timexes.append(_timex(mention, date, placed, habits.offset))
    return timexes
