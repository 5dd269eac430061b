"""Give the mentions of one document their values and bounds."""

from dataclasses import replace

from ..moment import Moment
from ..partial import Fixed, Mention, PartialDate
from ..parts import pattern
from ..tense import sentences_between
from ..text import PlainText
from ..value import Timex
from .clocks import make_timex, stated_offsets
from .counts import place_counted
from .days import place_named
from .habits import habits_of
from .story import Placed, Story, Unplaced
from .times import on_day, place_time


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


def _day_later_in_sentence(story: Story, mention: Mention, later: list[Mention]) -> Placed | None:
    """Find the day of "At 10:30 the pump failed on 4 May" or "3 pm (2000 GMT) Tuesday"."""
    text = story.text
    following = next((other for other in later if other.date and other.date.has_day), None)
    if not (following and following.date) or text.starts_line(mention.start):
        return None
    date, between = following.date, text.lower[mention.end : following.start]
    if not pattern(r" \([^()]{1,20}\) (?:on )?").fullmatch(between):
        if date.has_time or following is not later[0] or story.sentences_since(mention) == 0:
            return None
        if sentences_between(text, mention.end, following.start) or pattern(",| and ").search(
            between
        ):
            return None
        if not (date.counts_from_reference or between.endswith(" on ")):
            return None
    return _place_day(story, following, _in_order(date, story.habits.day_first))


def _place_day(story: Story, mention: Mention, date: PartialDate) -> Placed:
    if date.shift:
        return place_counted(story, mention, date, date.shift)
    return place_named(story, mention, date)


def _place(story: Story, mention: Mention, date: PartialDate, later: list[Mention]) -> Placed:
    if not date.has_time:
        return _place_day(story, mention, date)
    if date.has_day:
        day: Placed | None = _place_day(story, mention, date)
    else:
        day = _day_later_in_sentence(story, mention, later)
    if day is None:
        return place_time(story, mention, date)
    if isinstance(day, Unplaced):
        return day if day.value is None else on_day(story, story.some_day(), date)
    return on_day(story, day, date)


def resolve_mentions(
    text: PlainText, mentions: list[Mention], reference: Moment | None, day_first: bool
) -> list[Timex]:
    """Resolve mentions, which must be in text order."""
    habits = habits_of(text, mentions, reference, day_first)
    story = Story(text, reference, habits)
    places: dict[int, Placed] = {}
    for index, mention in enumerate(mentions):
        if mention.date:
            date = _in_order(mention.date, habits.day_first)
            places[index] = _place(story, mention, date, mentions[index + 1 : index + 3])
            story.advance(mention, date, places[index])
    offset = next(stated_offsets(mentions, places), habits.offset)
    return [
        Timex(meaning.type, meaning.value, mention.mod)
        if isinstance(meaning := mention.meaning, Fixed)
        else make_timex(mention, meaning, places[index], offset)
        for index, mention in enumerate(mentions)
    ]
