"""Why an event has its date."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from spacy.tokens import Span

from ..dating.event_dates import BOUNDED, CONTEXT, COUNTED, GIVEN, STATED, Tie
from ..dating.time_words import count_words, length_words, value_words
from ..dating.when import limit_words
from ..layout import read_layout
from ..relations import EQUAL
from ..timex import resolve_extents
from . import store
from .date_words import DateWords, quoted
from .sentences import ensure_sentences
from .store import Extent
from .timeline_views import Reason
from .timexes import reading_of

_LINES = {"heading": "the heading", "date_line": "the date line"}
_LINES |= dict.fromkeys(("header", "attribution"), "the date of the message")
#: How many characters on each side of a time can tell its tense.
_NEAR = 200


class DateReasons(NamedTuple):
    words: DateWords
    events: list[Span]
    timexes: Mapping[Extent, Span]

    def of(self, event: int) -> list[Reason]:
        """Return the reasons for its start, then for those that it is counted from, and its end."""
        date = self.words.dates[event]
        ensure_sentences(self.events[event].doc)
        reasons = list(self._start(event))
        origin = date.origin
        while origin is not None:
            reasons += self._start(origin)
            origin = self.words.dates[origin].origin
        if date.ending:
            when = f"until {self.words.time(date.ending, event)}"
            reasons.append(self._reason(event, date.ending, when))
        if date.length:
            when = f"for {length_words(date.duration)}"
            reasons.append(self._reason(event, date.length, when))
        return list(dict.fromkeys(reasons))

    def basis(self, event: int) -> str | None:
        """A heading or stamp above an event is context, even where it gives the very minute."""
        date = self.words.dates[event]
        if date.basis != STATED or not (date.named and date.named.where):
            return date.basis
        layout = read_layout(self.words.text)
        number = layout.line_at(date.named.where[0])
        if any(layout.line_at(span.start_char) == number for span in self.words.mentions[event]):
            return STATED
        line, below = layout.lines[number], layout.lines[number + 1 : number + 2]
        is_filing = line.kind in _LINES or (line.stamp and not (below and below[0].continues))
        return CONTEXT if is_filing else STATED

    def _start(self, event: int) -> Iterator[Reason]:
        date = self.words.dates[event]
        if date.named:
            when = self.words.time(date.named, event) or self.words.start(event)
            yield self._reason(event, date.named, when)
        for end, tie in enumerate(date.edges):
            if tie and tie not in (date.named, date.ending):
                edge = self.words.edge(event, end)
                yield self._reason(
                    event, tie, limit_words(*((None, edge) if end else (edge, None)))
                )
        limits = self.words.chronology.limits(event)
        sides = {
            limit.event: side
            for side, limit in zip(("after", "before"), limits, strict=True)
            if limit and limit.event != event
        }
        if sides:
            how = " and ".join(self._neighbour(event, *pair) for pair in sides.items())
            ties = [
                self.words.dates[other].edges[side == "before"] for other, side in sides.items()
            ]
            spans = tuple(self.timexes[tie.where] for tie in ties if tie and tie.where)
            others = tuple(self.events[other] for other in sides)
            yield Reason(self.events[event], BOUNDED, self.words.limits(event), how, spans, others)

    def _neighbour(self, event: int, other: int, side: str) -> str:
        edge = self.words.edge(other, side == "before")
        when = limit_words(*((None, edge) if side == "before" else (edge, None)))
        if edge and self.words.dates[other].named:
            when = edge.words
        if self.words.chronology.relation(event, other) == EQUAL:
            side = "at the same time as"
        return f"{side} {quoted(self.events[other])} ({when})"

    def _dated(self, event: int) -> str:
        when = self.words.start(event)
        return quoted(self.events[event]) + (f" ({when})" if when else "")

    def _reason(self, event: int, tie: Tie, when: str) -> Reason:
        span = self.events[event]
        if tie.where is None:
            is_today = tie.kind == "then"
            how = "from the date written" if is_today else GIVEN
            return Reason(span, CONTEXT if is_today else GIVEN, when, how)
        timex = self.timexes[tie.where]
        if tie.counting is None:
            basis, how = self._place(event, tie, timex)
            return Reason(span, basis, when, how, (timex,))
        count, origin, _ = tie.counting
        if origin is None:
            how = f"{quoted(timex)}, counted from the date written"
            return Reason(span, STATED, when, how, (timex,))
        how = count_words(count.offset, "its start" if origin == event else self._dated(origin))
        when = when if value_words(tie.timex.value) or tie.kind == "until" else ""
        return Reason(span, COUNTED, when, how, (timex,), (self.events[origin],))

    def _place(self, event: int, tie: Tie, timex: Span) -> tuple[str, str]:
        """Say where a time stands, unless it is the event's own phrase."""
        layout = read_layout(self.words.text)
        number = layout.line_at(timex.start_char)
        line = layout.lines[number]
        mentions = self.words.mentions[event]
        is_beside = any(layout.line_at(span.start_char) == number for span in mentions)
        side = "above" if timex.start < self.events[event].start else "below"
        words = quoted(timex) + self._completion(timex)
        if line.kind in _LINES and not is_beside:
            return CONTEXT, f"from {_LINES[line.kind]} {side}, {words}"
        if line.stamp and line.stamp[0] < timex.end_char and timex.start_char < line.stamp[1]:
            place = "the stamp of its line" if is_beside else f"the stamp {side}"
            return STATED if is_beside and tie.kind != "then" else CONTEXT, f"from {place}, {words}"
        if tie.kind == "then":
            is_near = any(span.sent.start <= timex.start < span.sent.end for span in mentions)
            return CONTEXT, f"from {'its sentence' if is_near else 'the story so far'}, {words}"
        return STATED, words

    def _completion(self, timex: Span) -> str:
        """Find what gave a time the parts that it does not state, by reading it with less."""
        where = store.locate(timex, "timex")
        row = where and store.read(timex.doc, "timex", where)
        if not (where and row):
            return ""
        reading, value = reading_of(where, row), row["timex"][1]
        day, day_first = reading[:2] if reading else (None, False)

        def follows(margin: int, reference: str | None) -> bool:
            start = max(timex.sent.start_char, timex.start_char - margin)
            end = max(min(timex.sent.end_char, timex.end_char + margin), timex.end_char)
            extent = timex.start_char - start, timex.end_char - start
            text = self.words.text[start:end]
            return resolve_extents(text, [extent], reference, day_first=day_first)[0].value == value

        if not value_words(value) or follows(0, None):
            return ""
        if row["origin"] == "given":
            return ", whose value was given"
        if day and follows(_NEAR, day) and not follows(_NEAR, None):
            return ", counted from the date written"
        return ", completed from the dates around it"
