"""Give the mentions of one document their values and bounds."""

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
from .messages import Stories
from .placing import in_order, in_year
from .story import Placed, Story, Unplaced
from .times import on_day, place_time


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
    return _place_day(story, following, in_order(date, story.habits.day_first))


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


def _stated_dates(mentions: list[Mention], day_first: bool) -> list[tuple[Moment, int] | None]:
    """Return, for each mention, the next date that states its year, and where that starts."""
    upcoming: list[tuple[Moment, int] | None] = [None]
    for mention in reversed(mentions[1:]):
        date, moment = mention.date, None
        if date and date.year is not None and not (date.short_year or date.shift or date.span):
            moment = in_year(in_order(date, day_first), date.year)
        if moment and date and date.clock and moment.within("day"):
            moment = moment.at_time(date.clock)
        upcoming.append((moment, mention.start) if moment else upcoming[-1])
    return upcoming[::-1]


class Resolver:
    """Places the mentions of a text, which must be in text order."""

    def __init__(
        self, text: PlainText, mentions: list[Mention], reference: Moment | None, day_first: bool
    ) -> None:
        self.text, self.mentions, self.reference = text, mentions, reference
        self.habits = habits_of(text, mentions, reference, day_first)
        self.upcoming = _stated_dates(mentions, self.habits.day_first)
        self.places: dict[int, Placed] = {}
        self.stated: Moment | None = None
        self.stories = Stories(Story(text, reference, self.habits), mentions, self._place)
        for index, mention in enumerate(mentions):
            if mention.date:
                story = self.stories.of(text.line_at(mention.start).message)
                if index not in self.places:
                    self.stories.notice(mention, self._place(story, index))
                elif story is self.stories.of(0):
                    story.advance(mention, mention.date, self.places[index])

    def _place(self, story: Story, index: int) -> Placed:
        mention = self.mentions[index]
        assert mention.date
        date = in_order(mention.date, self.habits.day_first)
        story.focus(mention, date)
        story.upcoming, story.stated = self.upcoming[index], self.stated
        if index not in self.places:
            self.places[index] = _place(story, mention, date, self.mentions[index + 1 : index + 3])
        story.advance(mention, date, self.places[index])
        placed = self.places[index]
        if date.year is not None and isinstance(placed, Moment) and placed.within("month"):
            self.stated = placed
        return placed

    def message_dates(self) -> list[Moment | None]:
        """Return the date that each message of the layout states."""
        numbers = range(len(self.text.layout.messages))
        for number in numbers:
            self.stories.of(number)
        return [self.stories.dates[number] for number in numbers]

    def timexes(self) -> list[Timex]:
        """Return each mention's value and bounds."""
        places = dict(sorted(self.places.items()))
        offset = next(stated_offsets(self.mentions, places), self.habits.offset)
        return [
            Timex(meaning.type, meaning.value, mention.mod)
            if isinstance(meaning := mention.meaning, Fixed)
            else make_timex(mention, meaning, places[index], offset, self.reference)
            for index, mention in enumerate(self.mentions)
        ]


def resolve_mentions(
    text: PlainText, mentions: list[Mention], reference: Moment | None, day_first: bool
) -> list[Timex]:
    """Resolve mentions, which must be in text order."""
    return Resolver(text, mentions, reference, day_first).timexes()
