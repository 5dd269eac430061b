"""Each event's `when`, from the times that gave its date and its bounds."""

import re
from typing import NamedTuple

from spacy.tokens import Span

from ..bounds import CALENDAR
from ..dating.event_dates import EventDate, Tie
from ..dating.time_words import count_words, value_words
from ..dating.when import Edge, bounds_words, edge_words, limit_words, named_words, width, with_end
from ..order.chronology import Chronology
from ..timex.counted import count_of

_REFERENCES = {"PAST_REF": "in the past", "FUTURE_REF": "in the future"}
_REFERENCES["PRESENT_REF"] = "at the time of writing"
_NOUN = re.compile(
    r"\w+(?:[st]ion|ment|ery|[ae]nce|ure|[iv]al|omy|psy|[ao]py|phy|gram|sis|ness)s?|birth|death"
)
_BEFORE_NOUN = frozenset(
    "a an the his its their our my your 's ’s of after before following since from".split()
)
_BIRTH = frozenset(["born", "birth"])


def quoted(span: Span) -> str:
    return "'{}'".format(" ".join(span.text.split()))


def _is_noun(span: Span) -> bool:
    word = span.text.lower()
    follows = span.start > 0 and span.doc[span.start - 1].lower_ in _BEFORE_NOUN
    return bool(_NOUN.fullmatch(word)) or (follows and not word.endswith(("ed", "ing")))


class DateWords(NamedTuple):
    """Words for the dates of one text's events, which are numbered in text order."""

    text: str
    #: Without those that were set aside.
    dates: list[EventDate]
    mentions: list[tuple[Span, ...]]
    chronology: Chronology
    #: The offset that a time of day must show, if any.
    clock: int | None

    def when(self, event: int) -> str:
        date = self.dates[event]
        end = self.time(date.ending, event) if date.ending else ""
        return with_end(self.start(event), end, date.duration)

    def start(self, event: int) -> str:
        date = self.dates[event]
        words = self.time(date.named, event) if date.named else ""
        if not (date.named and words):
            return self.limits(event) or _REFERENCES.get(date.value or "", "")
        own, bounds = date.named.timex.bounds, self.chronology.bounds(event)
        if own and own.frame == CALENDAR:
            # Other evidence can leave only a part of the time that is named.
            return self.limits(event) if width(bounds) < width(own) else words
        return f"{words} ({self.limits(event)})" if bounds and words[-1] != ")" else words

    def limits(self, event: int) -> str:
        """Say what bounds a start, by the times that the bounds come from."""
        bounds, limits = self.chronology.bounds(event), self.chronology.limits(event)
        first, last = (
            self.edge(limit.event, end) if limit else None if bounds else self.edge(event, end)
            for end, limit in enumerate(limits)
        )
        return limit_words(first, last) or bounds_words(bounds, self.clock)

    def edge(self, event: int, end: int) -> Edge | None:
        date = self.dates[event]
        if (tie := date.edges[end]) is None:
            return None
        timex, excluded = tie.timex, tie.kind in ("before", "after")
        side = 1 - end if excluded else end
        if "/" in (timex.value or ""):
            return Edge(value_words((timex.value or "").split("/")[side]), excluded)
        words = named_words(timex.value, timex.mod, timex.bounds, self.clock)
        words = words or edge_words(timex.bounds, side, self.clock) or self.time(tie, event)
        return Edge(words.removeprefix("at "), excluded, timex.bounds)

    def time(self, tie: Tie, event: int) -> str:
        """Say one of an event's times: its value or, if it has none, how it is counted."""
        timex, counting = tie.timex, tie.counting
        if words := named_words(timex.value, timex.mod, timex.bounds, self.clock):
            return words
        said = tie.where and count_of(self.text, *tie.where)
        if counting is None:
            is_placed = timex.bounds and timex.bounds.frame == CALENDAR
            return count_words(said.offset, said.origin) if said and not is_placed else ""
        if counting.event is None:
            return count_words(counting.how.offset, value_words(counting.day))
        if counting.event == event:
            return count_words(counting.how.offset)
        name = self._name(counting.event, said.origin if said else "")
        origin = self.dates[counting.event]
        known = value_words(origin.value, origin.mod)
        if known and name == "birth":
            known = f"born {known}"
        elif not known and timex.bounds and timex.bounds.closed:
            known = bounds_words(timex.bounds, self.clock)
        return count_words(counting.how.offset, name) + (f" ({known})" if known else "")

    def _name(self, event: int, said: str) -> str:
        """Name an event by a noun if it has one. `said` are the count's own words for it."""
        mentions = self.mentions[event]
        if said == "birth" or any(span.text.lower() in _BIRTH for span in mentions):
            return "birth"
        nouns = [" ".join(span.text.split()) for span in mentions if _is_noun(span)]
        nouns = [noun.lower() if noun.istitle() else noun for noun in nouns]
        nouns += [said] * bool(_NOUN.fullmatch(said))
        nouns.sort(key=lambda noun: noun not in said)
        return nouns[0] if nouns else quoted(mentions[0])
