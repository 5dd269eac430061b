"""The words around each mention, in a form that survives quoting and wrapping."""

import re
from functools import cached_property
from typing import NamedTuple

from spacy.tokens import Span

from ..annotations.citations import Citer
from ..annotations.entry_ids import short_key
from ..annotations.timeline_views import TimelineEntry
from ..layout.places import own_mail
from ..timex import bounds_of_value, message_dates
from ..timex.gregorian import DAY

_WORD = re.compile(r"[^\W_]+")


class Words(NamedTuple):
    """A sentence, whatever its case, punctuation and line breaks."""

    key: str
    length: int


class Passage(NamedTuple):
    #: The sentence, the mention's words, and how often they have come in it before.
    key: tuple[str, str, int]
    #: The sentence before, its own, and the one after.
    sentences: tuple[Words, Words, Words]
    #: The index of the mail or reply that it lies in, and how deep it is quoted.
    voice: tuple[int, int]
    is_quoted: bool
    #: The number of the day on which it was written, if that is known.
    day: int | None


def _day(date: str | None) -> int | None:
    bounds = bounds_of_value((date or "")[:10])
    return None if bounds is None else (bounds.earliest or 0) // DAY


class PassageReader:
    def __init__(self, citer: Citer, date: str | None) -> None:
        self._citer, self._date, self._day = citer, date, _day(date)
        self._layout, self._own = citer.layout, own_mail(citer.layout)
        self._sentences: dict[int, tuple[int, Words]] = {}

    def of(self, entry: TimelineEntry) -> tuple[Passage, ...]:
        others = (span for span in entry.mentions if span is not entry.event)
        return tuple(map(self._passage, (entry.event, *others)))

    def _passage(self, mention: Span) -> Passage:
        number, text = self._citer.sentence_number(mention), self._citer.text
        (_, before), (start, own), (_, after) = map(self._sentence, range(number - 1, number + 2))
        word = " ".join(_WORD.findall(text[mention.start_char : mention.end_char].lower()))
        earlier = text[max(start, mention.start_char - 1000) : mention.start_char].lower()
        line = self._layout.lines[self._layout.line_at(mention.start_char)]
        mail, messages = line.message, self._layout.messages
        while messages[mail].kind == "entry":
            mail = messages[mail].parent or 0
        is_other = mail not in (0, self._own)
        day = self._days[mail] if is_other else None if line.depth else self._day
        return Passage(
            (own.key, word, earlier.count(word)),
            (before, own, after),
            (mail, line.depth),
            is_other or line.depth > 0,
            day,
        )

    def _sentence(self, number: int) -> tuple[int, Words]:
        if not 0 <= number < len(self._citer.sentences):
            return 0, Words("", 0)
        if number not in self._sentences:
            span = self._citer.doc[slice(*self._citer.sentences[number])]
            start, end = span.start_char, span.end_char
            line = self._layout.lines[self._layout.line_at(end - 1)]
            if line.kind == "row":
                start, end = min(start, line.body), max(end, line.end)
            words = _WORD.findall(self._citer.text[start:end].lower())
            self._sentences[number] = start, Words(short_key(" ".join(words)), len(words))
        return self._sentences[number]

    @cached_property
    def _days(self) -> list[int | None]:
        day_first = bool(self._citer.parts and self._citer.parts[0][2].day_first)
        return list(map(_day, message_dates(self._citer.text, self._date, day_first=day_first)))
