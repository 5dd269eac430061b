"""Name an event by its words in the source, so that a later run can find it again."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from spacy.tokens import Doc, Span

from ..annotations import store
from ..annotations.event_rows import read_event_rows
from ..annotations.events import event_extents
from ..annotations.store import Extent
from ..annotations.timeline_views import TimelineEntry
from ..dating.statuses import HAPPENED
from .changes import Change, Words
from .texts import SENTENCE_END, Text, checksum, words_of

#: So many words are quoted on each side: the first number at which no other place has them all.
CONTEXT = (8, 16, 32)
#: Another model may take a word for the event that is up to so many words away.
BESIDE = 4


def mention_owners(doc: Doc) -> dict[Extent, Extent]:
    """Return the event of each mention."""
    rows, events = read_event_rows(doc), event_extents(doc)
    others = {at: event for event in events if event in rows for at in rows[event].mentions}
    return others | {event: event for event in events}


class _Source(Text):
    def __init__(self, doc: Doc) -> None:
        super().__init__(doc)
        self._contexts: dict[tuple[str, int], Counter[str]] = {}

    @cached_property
    def told(self) -> set[int]:
        """The numbers of the words that tell events."""
        return {i for at in mention_owners(self.doc) for i in range(*self.numbers(at))}

    def is_unique(self, first: int, last: int, size: int) -> bool:
        own, before = self.words[first:last], min(size, first)
        after = min(size, len(self.words) - last)

        def context(i: int) -> str:
            return " ".join(self.words[max(i - before, 0) : i + len(own) + after])

        key = f"{' '.join(own)} {before}", after
        if key not in self._contexts:
            self._contexts[key] = Counter(map(context, self.places(own)))
        return self._contexts[key][context(first)] <= 1


class Quoter:
    """Make one for all the rows of an output: it reads each Doc once."""

    def __init__(self) -> None:
        self._sources: dict[int, _Source] = {}

    def _source(self, doc: Doc) -> _Source:
        if id(doc) not in self._sources:
            self._sources[id(doc)] = _Source(doc)
        return self._sources[id(doc)]

    def document(self, doc: Doc) -> Words:
        """Return the fields that all the words of one document share."""
        source = self._source(doc)
        fields = {"source": source.name, "written": source.written, "check": source.check}
        return {key: value for key, value in fields.items() if value}

    def words(self, span: Span) -> Words:
        source, fields = self._source(span.doc), self.document(span.doc)
        first, last = source.numbers(store.extent(span))
        if first >= last:
            return fields | {"word": span.text}
        size = next((n for n in CONTEXT if source.is_unique(first, last, n)), None)
        reach, extents = size or CONTEXT[0], source.extents
        start, end = extents[first][0], extents[last - 1][1]
        words = {
            "source": source.name,
            "before": source.shown(extents[max(first - reach, 0)][0], start),
            "word": source.shown(start, end),
            "after": source.shown(end, extents[min(last + reach, len(extents)) - 1][1]),
        }
        places = source.places(source.words[first:last])
        near = [*range(first - BESIDE, first), *range(last, last + BESIDE)]
        more = {
            "nth": len(places) > 1 and f"{bisect_left(places, first) + 1} of {len(places)}",
            "repeated": size is None,
            "beside": [source.words[i] for i in near if i in source.told],
        }
        return {key: value for key, value in (words | fields | more).items() if value}

    def row(self, entry: TimelineEntry) -> Change:
        """Return the start of a change to a row: its event, its other mentions and its date."""
        event = entry.event
        others = (
            span
            for span in entry.mentions
            if span.doc is not event.doc or store.extent(span) != store.extent(event)
        )
        also = [self.words(span) for span in others]
        row: Change = {"event": self.words(event), **({"also": also} if also else {})}
        row["was"] = entry.date or ""
        return row if entry.status == HAPPENED else row | {"was_status": entry.status}

    def marks(self, mentions: Iterable[Span]) -> list[str]:
        """Return what `seen` holds for a row: a checksum of the words around each mention."""
        marks = []
        for span in mentions:
            source, (start, end) = self._source(span.doc), store.extent(span)
            before = SENTENCE_END.split(source.text[max(start - 200, 0) : start])[-1]
            after = SENTENCE_END.split(source.text[end : end + 200])[0]
            words = [*words_of(before)[-6:], "", *words_of(span.text), *words_of(after)[:4]]
            marks.append(checksum(words))
        return list(dict.fromkeys(marks))
