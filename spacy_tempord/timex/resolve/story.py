"""The dates that a reader has in mind at one point of a text."""

from collections import Counter
from typing import NamedTuple

from ...bounds import Bounds
from ..gregorian import DAY, month_start
from ..moment import Moment, stretch_of
from ..partial import CLOCK_UNITS, Mention, PartialDate
from ..tense import PAST, Tense, looks_back, sentences_between, tense_at
from ..text import PlainText
from .habits import Habits

#: Stands in for an unknown day. It is a Monday.
SOME_DAY = month_start(2001, 1)
MONTH, YEAR = 30 * DAY, 366 * DAY


class Unplaced(NamedTuple):
    """A date with no place of its own on any timeline, though it may have wide bounds."""

    value: str | None
    bounds: Bounds | None = None


Placed = Moment | Unplaced


class Story:
    """Follows a text from date to date."""

    def __init__(self, text: PlainText, reference: Moment | None, habits: Habits) -> None:
        self.text, self.reference, self.habits = text, reference, habits
        #: The story's last date, and where its mention ends.
        self.last: Moment | None = None
        self.last_end = 0
        #: The last date whose year, known or not, a bare month can share.
        self.last_dated: Moment | None = None
        self.last_quarter: Moment | None = None
        #: The date just before, even if it was an aside.
        self.previous: Moment | None = None
        #: Whether `last_dated` goes back to a year that the text states.
        self.is_stated = False
        self._frames: Counter[str] = Counter(day=1)

    def new_frame(self, unknown: str) -> str:
        """Name a frame whose origin has no known relation to any other's."""
        self._frames[unknown] += 1
        return unknown if self._frames[unknown] == 1 else f"{unknown} {self._frames[unknown]}"

    def some_day(self) -> Moment:
        """Return a day about which nothing is known."""
        return Moment(SOME_DAY, "day", self.new_frame("day"))

    def some_year(self) -> Moment:
        """Return a year about which nothing is known. It has a 29 February."""
        return Moment(month_start(2000, 1), "year", self.new_frame("year"))

    def today(self) -> Moment:
        """Return the reference date, known or not."""
        return self.reference or Moment(SOME_DAY, "day", "day")

    def is_distant(self, moment: Moment) -> bool:
        """Say whether a date lies more than a year from a known reference date."""
        if self.reference is None or moment.unknown:
            return False
        first, last = stretch_of(moment)
        return not first - YEAR <= self.reference.at <= last + YEAR

    def range_start(self, mention: Mention) -> Moment | None:
        """Return the start of the range that a mention ends."""
        return self.previous if mention.ends_range else None

    def tense(self, mention: Mention) -> Tense:
        date = mention.date
        if date and date.clock and date.clock.second is not None:
            return Tense(PAST, True)  # A timestamp records what has happened.
        return tense_at(self.text, mention.start, mention.end)

    def looks_back(self, mention: Mention) -> bool:
        return looks_back(self.text, mention.start, mention.end)

    def sentences_since(self, mention: Mention) -> int:
        """Count the sentence ends since the story's last date, up to 2."""
        return sentences_between(self.text, self.last_end, mention.start) if self.last else 2

    def advance(self, mention: Mention, date: PartialDate, placed: Placed) -> None:
        """Move the story to a date, unless the text only mentions it in passing."""
        self.previous = placed if isinstance(placed, Moment) else None
        if isinstance(placed, Unplaced):
            self._lose_precision(date)
            return
        if placed.unit == "quarter" and not (date.shift and date.shift.counted):
            self.last_quarter = placed
        if self.last and self._is_aside(mention, date, placed, self.last):
            return
        self.last, self.last_end = placed, mention.end
        if date.year is not None or date.counts_from_reference:
            self.is_stated = date.year is not None
        if placed.has_month_names:
            self.last_dated = placed
        elif not placed.within("week"):
            self.last_dated = None

    def _lose_precision(self, date: PartialDate) -> None:
        """After "some days later" the day is unknown, but the year still holds."""
        unit = date.shift.unit if date.shift else "day"
        if self.last is None or unit in CLOCK_UNITS or date.period == "QX":
            return
        if date.shift and date.shift.anchor == "reference" and self.is_distant(self.last):
            return
        coarser = {"day": "month", "week": "month", "month": "year"}.get(unit, "century")
        if self.last.within(coarser):
            self.last = Moment(self.last.at, coarser, self.last.frame)
            self.last_dated = self.last if self.last.has_month_names else None

    def _is_aside(self, mention: Mention, date: PartialDate, moment: Moment, last: Moment) -> bool:
        text = self.text
        if text.before(mention.start, r"\([^()]*", 40) and not text.starts_line(mention.start):
            return True
        if self.habits.is_chronicle and date.counts_from_reference and self.is_distant(last):
            return True  # Quoted speech, or the writer's own time.
        if moment.within("day") or moment.frame != last.frame:
            return False
        first, end = stretch_of(moment)
        if date.shift and first <= last.at <= end:
            return True  # "That year" leaves the day as it was.
        if moment.unit == "season" and not (date.has_year or date.direction) and first > last.at:
            return text.word_before(mention.start) not in ("in", "by", "during")
        if self.habits.is_chronicle and end < last.at:
            if date.shift or date.direction:
                return True
            # "since 1905", "the 1905 revolution"
            return text.word_before(mention.start) in ("since", "the", "a", "his", "its", "their")
        return False
