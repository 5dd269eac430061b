"""The words around each mention, in a form that survives quoting and wrapping."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from spacy.tokens import Span

from ..annotations.citations import Citer
from ..annotations.timeline_views import TimelineEntry
from ..layout import Layout, Line
from ..layout.places import own_mail
from ..timex import bounds_of_value, message_dates
from ..timex.gregorian import DAY

_WORD = re.compile(r"[^\W_]+")
_NEW_SUBJECT = re.compile(r"(?i)\W*subject(?!\W*(?:\[[^]]*\]\W*)?(?:re|fwd?):)")

#: The index of the mail or reply that some words lie in, and how deep they are quoted.
Voice = tuple[int, int]
#: That of the document's own author.
OWN: Voice = (0, 0)


class Passage(NamedTuple):
    """Its words are in lower case, each with a space on both sides, and without punctuation."""

    #: The sentence, the mention's words, and how often they have come in it before.
    key: tuple[str, str, int]
    #: The sentence before, its own, and the one after.
    sentences: tuple[str, str, str]
    voice: Voice
    is_quoted: bool
    #: The number of the day on which it was written, if that is known.
    day: int | None
    #: Whether a mail program wrote its line: "On Monday, Ann wrote:", or "Subject: Re: Flood".
    is_envelope: bool


def voice_of(line: Line, layout: Layout, own: int) -> Voice:
    """`own` is the message whose header opens the text."""
    mail = line.message
    while layout.messages[mail].kind == "entry":
        mail = layout.messages[mail].parent or 0
    return 0 if mail == own else mail, line.depth


def word_count(words: str) -> int:
    return words.count(" ") - 1 if words else 0


def _plain(text: str) -> str:
    words = _WORD.findall(unicodedata.normalize("NFKC", text).lower())
    return f" {' '.join(words)} " if words else ""


def _day(date: str | None) -> int | None:
    bounds = bounds_of_value((date or "")[:10])
    return None if bounds is None else (bounds.earliest or 0) // DAY


class PassageReader:
    def __init__(self, citer: Citer, date: str | None) -> None:
        self._citer, self._reference = citer, date
        self._layout, self._own = citer.layout, own_mail(citer.layout)
        self._sentences: dict[int, tuple[int, str]] = {}
        #: When the document was written. Without a reference date, its own header may say.
        self.date = date
        if date is None and self._layout.messages[self._own].date:
            self.date = self._dates[self._own]
        self._day = _day(self.date)

    def of(self, entry: TimelineEntry) -> tuple[Passage, ...]:
        """Return one for each mention, the best first, but for those in a mail's envelope."""
        others = (span for span in entry.mentions if span is not entry.event)
        passages = tuple(map(self._passage, (entry.event, *others)))
        return tuple(one for one in passages if not one.is_envelope) or passages

    def cited(self, entry: TimelineEntry) -> TimelineEntry:
        """An event is not cited again for each "Re:" that names it."""
        lines, line_at = self._layout.lines, self._layout.line_at
        told = [x for x in entry.mentions if not self._is_envelope(lines[line_at(x.start_char)])]
        if len(told) in (0, len(entry.mentions)):
            return entry
        return replace(entry, citations=self._citer.cite(told, entry.when))

    def said(self) -> dict[Voice, str]:
        """Return all the words of each voice."""
        lines = defaultdict(list)
        for line in self._layout.lines:
            if line.kind not in ("blank", "running"):
                lines[voice_of(line, self._layout, self._own)].append(
                    self._citer.text[line.body : line.end]
                )
        return {voice: _plain(" ".join(own)) for voice, own in lines.items()}

    def _passage(self, mention: Span) -> Passage:
        number, text = self._citer.sentence_number(mention), self._citer.text
        (_, before), (start, own), (_, after) = map(self._sentence, range(number - 1, number + 2))
        word = _plain(text[mention.start_char : mention.end_char])
        earlier = _plain(text[max(start, mention.start_char - 1000) : mention.start_char])
        line = self._layout.lines[self._layout.line_at(mention.start_char)]
        mail, depth = voice = voice_of(line, self._layout, self._own)
        return Passage(
            (own, word, earlier.count(word.strip())),
            (before, own, after),
            voice,
            voice != OWN,
            _day(self._dates[mail]) if mail else None if depth else self._day,
            self._is_envelope(line),
        )

    def _is_envelope(self, line: Line) -> bool:
        if line.kind == "header" and not line.continues:
            return not _NEW_SUBJECT.match(self._citer.text, line.body, line.end)
        return line.kind == "attribution"

    def _sentence(self, number: int) -> tuple[int, str]:
        if not 0 <= number < len(self._citer.sentences):
            return 0, ""
        if number not in self._sentences:
            span, layout = self._citer.doc[slice(*self._citer.sentences[number])], self._layout
            start, end = span.start_char, span.end_char
            lines = layout.lines[layout.line_at(start) : layout.line_at(end - 1) + 1]
            if lines[-1].kind == "row":
                start, end = min(start, lines[-1].body), max(end, lines[-1].end)
            lines = [one for one in lines if one.kind != "running"] or lines
            parts = (self._citer.text[max(start, x.body) : min(end, x.end)] for x in lines)
            self._sentences[number] = start, _plain(" ".join(parts))
        return self._sentences[number]

    @cached_property
    def _dates(self) -> list[str | None]:
        day_first = bool(self._citer.parts and self._citer.parts[0][2].day_first)
        return message_dates(self._citer.text, self._reference, day_first=day_first)
