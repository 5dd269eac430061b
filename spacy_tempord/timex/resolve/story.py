"""The dates that a reader has in mind at one point of a text."""

from collections import Counter
from typing import NamedTuple

from ...bounds import Bounds
from ..gregorian import DAY, month_start
from ..moment import Moment, stretch_of
from ..partial import CLOCK_UNITS, Mention, PartialDate
from ..parts import DAY_PART, pattern
from ..tense import PAST, Tense, looks_back, sentences_between, tense_at
from ..text import PlainText
from .asides import Aside, Thread, aside_kind, opens_sentence, resumes_aside
from .habits import Habits, speaking_from_now

#: Stands in for an unknown day. It is a Monday.
SOME_DAY = month_start(2001, 1)
#: Quoted words are tied to a date no more than this many characters before them.
_QUOTE_LENGTH = 400
#: Words that move a story on to a day that they do not name.
_OTHER_DAY = (
    r"\b(?:(?:on|at) (?:a|some) later (?:date|day|occasion)|on another occasion"
    r"|later (?:that|in the|the same) (?:week|month|year|spring|summer|autumn|fall|winter))\b"
    rf"|[.!?\n] ?(?:then,? )?one (?:day|{DAY_PART})\b(?! (?:was|is|of|later|after|before)\b)"
    r"|[.!?\n] ?(?:days|weeks|months) after\b"
)
#: In an account that goes by the clock, this stays within the day.
_SOME_TIME_LATER = r"\bsome ?time (?:later|after)"
#: Such words are looked for this many characters before a mention.
_DRIFT_REACH = 400
MONTH, YEAR = 30 * DAY, 366 * DAY


class Unplaced(NamedTuple):
    """A date with no place of its own on any timeline, though it may have wide bounds."""

    value: str | None
    bounds: Bounds | None = None


Placed = Moment | Unplaced


def _is_mail_stamp(text: PlainText, mention: Mention, date: PartialDate) -> bool:
    """Recognise "Ana Ruiz 05/04/2020 09:19 AM" in a thread that has lost its line breaks."""
    if not (date.numeric and date.has_year and date.clock) or text.is_stamp(
        mention.start, mention.end
    ):
        return False
    is_signed = text.cased_before(mention.start, r"(?:[A-Z][a-z]+ [A-Z][\w'-]+|\w@[A-Z]\w+) \Z")
    return bool(is_signed and text.cased_after(mention.end, r"\s[A-Z]"))


class Story:
    """Follows one message from date to date."""

    def __init__(
        self,
        text: PlainText,
        now: Moment | None,
        habits: Habits,
        frames: Counter[str] | None = None,
    ) -> None:
        self.text, self.habits, self.now = text, habits, now
        #: The message's "now", if its place on the calendar is known.
        self.reference = None if now is None or now.unknown else now
        self.main = Thread()
        self.aside: Aside | None = None
        #: The thread that the mention in hand belongs to.
        self.thread = self.main
        #: The last time of day on the main line, or before there is one the first day.
        self.scene: Moment | None = None
        self._is_named = True
        self._spoken_on: Moment | None = None
        self.last_quarter: Moment | None = None
        #: The date just before, even if it was an aside.
        self.previous: Moment | None = None
        #: The next date that states its year, and where its mention starts.
        self.upcoming: tuple[Moment, int] | None = None
        #: The last date that states its year, in any message.
        self.stated: Moment | None = None
        self.frames = Counter(day=1) if frames is None else frames

    @property
    def last(self) -> Moment | None:
        """The story's last date."""
        return self.thread.last

    @property
    def last_dated(self) -> Moment | None:
        """The last date whose year, known or not, a bare month can share."""
        return self.thread.dated

    def new_frame(self, unknown: str) -> str:
        """Name a frame whose origin has no known relation to any other's."""
        self.frames[unknown] += 1
        return unknown if self.frames[unknown] == 1 else f"{unknown} {self.frames[unknown]}"

    def some_day(self) -> Moment:
        """Return a day about which nothing is known."""
        return Moment(SOME_DAY, "day", self.new_frame("day"))

    def some_year(self) -> Moment:
        """Return a year about which nothing is known. It has a 29 February."""
        return Moment(month_start(2000, 1), "year", self.new_frame("year"))

    def today(self) -> Moment:
        """Return the message's "now", known or not, or that of the words that it quotes."""
        return self._spoken_on or self.now or Moment(SOME_DAY, "day", "day")

    def is_distant(self, moment: Moment, reach: int = YEAR) -> bool:
        """Say whether a date lies more than `reach` seconds from a known reference date."""
        if self.reference is None or moment.unknown:
            return False
        first, last = stretch_of(moment)
        return not first - reach <= self.reference.at <= last + reach

    def is_ahead(self, moment: Moment) -> bool:
        """Say whether a date lies wholly after the day of a known reference date."""
        now = self.reference
        return bool(now and not moment.unknown and stretch_of(moment)[0] >= now.day + DAY)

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

    def is_filed(self, mention: Mention) -> bool:
        """Say whether a mention opens its line, or is the line's stamp."""
        return self.text.starts_line(mention.start) or self.text.is_stamp(
            mention.start, mention.end
        )

    def sentences_since(self, mention: Mention) -> int:
        """Count the sentence ends since the story's last date, up to 2."""
        return sentences_between(self.text, self.thread.end, mention.start) if self.last else 2

    def focus(self, mention: Mention, date: PartialDate) -> None:
        """Take up the thread that a mention belongs to: the main line, or the last aside."""
        is_relative = date.shift.anchor == "story" if date.shift else not date.has_day
        if is_relative and (date.has_time or date.has_day) and self.has_drifted(mention):
            self.scene = None
            self._blur("month")
        aside = self.aside
        resumes = aside and resumes_aside(self.text, aside, mention, date)
        self.thread = aside.thread if aside and resumes else self.main
        is_spoken = date.counts_from_reference and self._quotes_the_story(mention)
        self._spoken_on = self.last if is_spoken else None

    def has_drifted(self, mention: Mention) -> bool:
        """Say whether words that name no day have moved the story on since its last date."""
        last, text = self.main.last, self.text
        if last is None or text.is_stamp(mention.start, mention.end):
            return False
        source = _OTHER_DAY if last.clock else f"{_OTHER_DAY}|{_SOME_TIME_LATER}"
        start = max(self.main.end, mention.start - _DRIFT_REACH)
        return pattern(source).search(text.lower, start, mention.start) is not None

    def _quotes_the_story(self, mention: Mention) -> bool:
        """Say whether a mention is in words that were said at the story's last date."""
        last, start = self.last, max(0, mention.start - _QUOTE_LENGTH)
        if last is None or last.unknown or self.is_ahead(last) or self.thread.end < start:
            return False
        if self.now and (self.habits.is_wire or not self.is_distant(last, MONTH)):
            return False
        opening = self.text.before(mention.start, r'(?<!\S)"[^\s"][^"\n]*|(?<!\S)"', _QUOTE_LENGTH)
        if opening is None or opening.start() < self.thread.end:
            return False
        is_apart = sentences_between(self.text, self.thread.end, opening.start()) > 0
        return not (is_apart and self.habits.is_news)

    def move_to(self, moment: Moment, end: int) -> None:
        """Put the main line at a date, whatever came before."""
        self.main = self.thread = Thread().moved(moment, end, is_stated=True)
        self.scene, self.aside = moment if moment.within("day") else None, None

    def _speak_from(self, now: Moment, end: int) -> None:
        """Take a new "now" in mid-message."""
        self.now = self.reference = now
        self.habits = speaking_from_now(self.habits)
        self.move_to(now, end)
        self.scene = None

    def advance(self, mention: Mention, date: PartialDate, placed: Placed) -> None:
        """Move the story to a date, unless the text only mentions it in passing."""
        self.previous = placed if isinstance(placed, Moment) else None
        if isinstance(placed, Unplaced):
            self._lose_precision(date)
            return
        if not placed.unknown and _is_mail_stamp(self.text, mention, date):
            self._speak_from(placed, mention.end)
            return
        if placed.unit == "quarter" and not (date.shift and date.shift.counted):
            self.last_quarter = placed
        if self._leaves_as_it_was(mention, date, placed):
            return
        is_stated = date.year is not None or (
            self.thread.is_stated and not date.counts_from_reference
        )
        thread = self.thread.moved(placed, mention.end, is_stated=is_stated)
        kind = aside_kind(
            self.text,
            mention,
            date,
            placed,
            self.main,
            self.aside,
            self.habits.is_chronicle,
            self.upcoming[0] if self.upcoming and date.has_year else None,
        )
        if self.is_ahead(placed) and not self.text.is_stamp(mention.start, mention.end):
            kind = kind or "plan"
        if self.aside and self.thread is self.aside.thread and not date.has_year:
            kind = kind or (self.aside.kind if self.aside.kind == "plan" else None)
        if kind:
            self.aside = Aside(kind, thread)
            return
        self.main, self.aside = thread, None
        self._set_scene(date, placed)

    def _set_scene(self, date: PartialDate, placed: Moment) -> None:
        """Note a date of the main line, if the bare times that follow are likely to lie on it."""
        scene = self.scene
        if scene and (scene.frame != placed.frame or abs(scene.at - placed.at) > YEAR):
            scene = None
        is_today = self.now is not None and placed.day == self.now.day
        is_first = placed.within("day") and not ((scene and self._is_named) or is_today)
        is_part = placed.unit == "day_part" and date.has_day
        is_later_part = is_part and scene and not scene.clock and placed.day > scene.day
        if (placed.clock and placed != self.now) or is_first or is_later_part:
            self.scene, self._is_named = placed, bool(placed.clock or date.day)

    def _lose_precision(self, date: PartialDate) -> None:
        """After "some days later" the day is unknown, but the year still holds."""
        shift, last = date.shift, self.main.last
        unit = shift.unit if shift else "day"
        if last is None or unit in CLOCK_UNITS or date.period == "QX":
            return
        if self.thread is not self.main or (shift and shift.amount < 0):
            return
        if not (shift and shift.anchor == "reference"):
            self._blur({"day": "month", "week": "month", "month": "year"}.get(unit, "century"))

    def _blur(self, coarser: str) -> None:
        """Keep only the month, year or century of the main line."""
        last = self.main.last
        if last and last.within(coarser):
            last = Moment(last.at, coarser, last.frame)
            self.main = self.main._replace(last=last, dated=last if last.has_month_names else None)

    def _leaves_as_it_was(self, mention: Mention, date: PartialDate, moment: Moment) -> bool:
        """Say whether a date adds nothing that a later one could go on from."""
        text, last = self.text, self.last
        if self._spoken_on or text.line_at(mention.start).kind == "running":
            return True
        if last is None:
            return False
        if self.habits.is_chronicle and date.counts_from_reference and self.is_distant(last):
            return True  # Quoted speech, or the writer's own time.
        if moment.frame != last.frame:
            # A date of no known week or year does not make the reader forget the known one.
            return not last.unknown and moment.unknown in ("week", "year")
        if moment.within("day"):
            return False
        first, end = stretch_of(moment)
        if first <= last.at <= end and (
            date.shift or (moment.unit in ("season", "year") and not opens_sentence(text, mention))
        ):
            return True  # "That year" leaves the day as it was.
        if moment.unit == "season" and not (date.has_year or date.direction) and first > last.at:
            return text.word_before(mention.start) not in ("in", "by", "during")
        return False
