"""Tell the dates that move a story from those that it mentions in passing."""

from typing import Literal, NamedTuple

from ..gregorian import DAY
from ..lexicon import words
from ..moment import Moment, stretch_of
from ..partial import Mention, PartialDate
from ..tense import FUTURE, PAST, looks_back, sentences_between, tense_at
from ..text import PlainText

#: A "remark" is over with its own phrase. A "flashback" lasts while the text keeps looking back,
#: and a "plan" while it keeps looking ahead. A "step" back may yet prove to be the story's own.
Kind = Literal["remark", "flashback", "plan", "step"]

#: After these a date only describes a noun: "the 1905 revolution", "since 1905".
_DESCRIBING = words("since the a an his her its their our my your act")
_SUBORDINATE = (
    r"(?:\b(?:which|whose|whom?|originally|formerly|previously|last|back)\b|, [a-z]+(?:ed|en|lt)\b"
    r"|\bborn\b)[^,.;:\n]*"
)
#: A history that steps back no more than this many years has turned to another of its strands.
_SHORT_STEP = 3
#: Dates no more characters apart than this belong together.
_LISTED = 20
#: A time that follows a planned day within this many characters may lie on it.
_PLAN_IN_MIND = 400
_OPENING = r"(?:^|[.!?\n][\"')]* ?)(?:(?:then|but|and|so),? )?(?:[a-z]+ ){0,2}"


class Thread(NamedTuple):
    """Where one line of a story has got to."""

    last: Moment | None = None
    #: Where the last date's mention ends.
    end: int = 0
    #: The last date whose year, known or not, a bare month can share.
    dated: Moment | None = None
    #: Whether `dated` goes back to a year that the text states.
    is_stated: bool = False

    def moved(self, moment: Moment, end: int, *, is_stated: bool) -> "Thread":
        dated = moment if moment.has_month_names else self.dated if moment.within("week") else None
        return Thread(moment, end, dated, is_stated)


class Aside(NamedTuple):
    """A line that branches off the main one."""

    kind: Kind
    thread: Thread


def opens_sentence(text: PlainText, mention: Mention) -> bool:
    """Say whether a date sets the scene for its sentence, as "In 1905, ..." does."""
    return text.before(mention.start, _OPENING, 24) is not None


def _is_detour(last: Moment, moment: Moment, upcoming: Moment) -> bool:
    """Say whether the next stated date goes on from where the story was before this one."""
    if last.unknown or not 0 <= upcoming.year - last.year <= max(1, (last.year - moment.year) // 8):
        return False
    if moment.year < last.year:
        return not (moment.within("month") and last.at - moment.at < 90 * DAY)
    if moment.within("day"):
        return upcoming.within("month") and moment.at > upcoming.at + 365 * DAY
    is_vaguer = last.within("month") and not moment.within("month")
    return moment.year > upcoming.year and (upcoming.within("month") or is_vaguer)


def _describes(text: PlainText, mention: Mention, date: PartialDate) -> bool:
    cue = text.word_before(mention.start)
    return cue in _DESCRIBING and not (cue == "the" and date.has_day)


def _step_back(
    text: PlainText,
    mention: Mention,
    date: PartialDate,
    moment: Moment,
    last: Moment,
    is_chronicle: bool,
) -> Kind | None:
    if _describes(text, mention, date):
        return "remark"
    if date.shift or date.direction:
        return None if moment.within("day") and date.counts_from_reference else "flashback"
    if looks_back(text, mention.start, mention.end):
        return "flashback"
    if opens_sentence(text, mention):
        return None
    if text.before(mention.start, _SUBORDINATE, 60):
        return "flashback"
    is_far = last.year - moment.year > _SHORT_STEP or not is_chronicle
    return "step" if is_far and last.within("half") and not moment.within("half") else None


def aside_kind(
    text: PlainText,
    mention: Mention,
    date: PartialDate,
    moment: Moment,
    main: Thread,
    aside: Aside | None,
    is_chronicle: bool,
    upcoming: Moment | None,
) -> Kind | None:
    """Return the kind of aside that a date is, or `None` if it moves the main line."""
    last = main.last if main.last and main.last.frame == moment.frame else main.dated
    if last is None or text.starts_line(mention.start) or text.is_stamp(mention.start, mention.end):
        return None
    if text.before(mention.start, r"\([^()]*", 40):
        return "remark"
    if moment.frame != last.frame:
        return "remark" if text.word_before(mention.start) == "since" else None
    if mention.ends_range and moment.year - last.year > 15:
        return "remark"  # A life or a reign is told from its start.
    if mention.ends_range and aside and aside.thread.end > main.end:
        return aside.kind
    first, end = stretch_of(moment)
    if upcoming and _is_detour(last, moment, upcoming):
        is_far = last.year - moment.year > _SHORT_STEP
        if is_far or not (opens_sentence(text, mention) or mention.ends_range):
            return "step"
    if end < last.day:
        kind = _step_back(text, mention, date, moment, last, is_chronicle)
        earlier = aside.thread if aside and aside.kind == "step" else None
        goes_on = earlier and earlier.last and earlier.last.at < first
        # Two steps make a story of their own, unless they are the background of one told by day.
        if kind == "step" and earlier and goes_on and (is_chronicle or not last.within("day")):
            return None if sentences_between(text, earlier.end, mention.start) else kind
        return kind
    is_far_ahead = moment.year > last.year + 1 and not moment.within("month")
    if is_far_ahead and _describes(text, mention, date):
        return "remark"
    cue = text.word_before(mention.start)
    if first > last.at + 90 * DAY and not (opens_sentence(text, mention) or cue == "for"):
        is_limit = cue == "until" and last.within("month") and date.year is not None
        is_loose = date.year is None or not moment.within("month")
        if is_limit or (
            is_loose and tense_at(text, mention.start, mention.end).direction == FUTURE
        ):
            return "plan"
    return None


def resumes_aside(text: PlainText, aside: Aside, mention: Mention, date: PartialDate) -> bool:
    """Say whether a date goes on from an aside rather than from the main line."""
    last, end = aside.thread.last, aside.thread.end
    sentences = sentences_between(text, end, mention.start)
    if last is None:
        return False
    if sentences > 1:
        is_time = date.has_time and not date.has_day and mention.start - end < _PLAN_IN_MIND
        is_planned = aside.kind == "plan" and is_time and last.within("day")
        return is_planned and tense_at(text, mention.start, mention.end).direction != PAST
    gap = text.lower[end : mention.start]
    is_relative = date.shift is not None or date.anchor == "story"
    if aside.kind == "remark":
        return len(gap) < 8 and ")" not in gap and not sentences
    named = date.origin or date
    is_weekday = named.weekday and not (named.day or named.anchor or mention.ends_range)
    if date.counts_from_reference or (is_weekday and aside.kind == "plan"):
        return False
    if len(gap) < _LISTED and not sentences:
        return last.within("month") or is_relative
    direction = tense_at(text, mention.start, mention.end).direction
    within_month = not (date.month or date.period or date.holiday)
    if aside.kind == "plan":
        return last.within("month") and within_month and direction != PAST
    if direction == FUTURE:
        return False
    if sentences and aside.kind == "flashback":
        return (is_relative or last.within("day")) and looks_back(text, mention.start, mention.end)
    return is_relative or (last.within("day") and (within_month or date.has_day))
