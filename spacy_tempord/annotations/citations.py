"""Where a text tells each event."""

from bisect import bisect_right
from collections.abc import Iterable

from spacy.tokens import Doc, Span

from ..layout import read_layout
from ..layout.places import find_places, locate, own_author
from .sentences import sentence_parts
from .source import SourceRow, read_sources
from .timeline_views import Citation

#: A sentence is quoted up to so many characters on each side of its mention.
_REACH = 1000


class Citer:
    """`text` is the Doc's. A Doc or a part of one that no reader gave is cited by its lines."""

    def __init__(self, doc: Doc, text: str) -> None:
        self.doc, self.text, self.layout = doc, text, read_layout(text)
        self.sentences = sentence_parts(doc, max_tokens=len(doc))
        self.parts: list[tuple[int, str, SourceRow]] = []
        self._quotes: dict[tuple[int, int, int], str] = {}
        position = 0
        for (start, end), source in read_sources(doc).items():
            self._add(position, start, SourceRow())
            self._add(start, end, source)
            position = end
        self._add(position, len(text), SourceRow())

    def _add(self, start: int, end: int, source: SourceRow) -> None:
        text = self.text[start:end]
        if not text.strip():
            return
        if not source.places:
            places = find_places(text, by_line=True)
            source = source._replace(places=places, author=source.author or own_author(text))
        self.parts.append((start, text, source))

    def cite(self, mentions: Iterable[Span], when: str) -> tuple[Citation, ...]:
        """Mentions in one sentence and one place share a citation."""
        return tuple(dict.fromkeys(self._citation(mention, when) for mention in mentions))

    def source_of(self, mention: Span) -> tuple[int, str, SourceRow]:
        """Return the start, the text and the row of the document in which a mention lies."""
        index = bisect_right(self.parts, mention.start_char, key=lambda part: part[0]) - 1
        return self.parts[max(index, 0)] if self.parts else (0, self.text, SourceRow())

    def _citation(self, mention: Span, when: str) -> Citation:
        start, text, source = self.source_of(mention)
        place, author = locate(source.places, text, mention.start_char - start, source.author)
        return Citation(source.id, place, author, self._sentence(mention), when)

    def sentence_number(self, mention: Span) -> int:
        return bisect_right(self.sentences, mention.start, key=lambda part: part[0]) - 1

    def _sentence(self, mention: Span) -> str:
        """Return its words as written, on one line, without quote marks and running headers."""
        sentence = self.doc[slice(*self.sentences[self.sentence_number(mention)])]
        first, last = sentence.start_char, max(sentence.end_char, mention.end_char)
        line = self.layout.lines[self.layout.line_at(mention.start_char)]
        if line.kind == "row":
            first, last = min(first, line.body), max(last, line.end)
        start, end = max(first, mention.start_char - _REACH), min(last, mention.end_char + _REACH)
        key = start, end, line.start if line.kind == "running" else -1
        if key not in self._quotes:
            lines = self.layout.lines[self.layout.line_at(start) : self.layout.line_at(end - 1) + 1]
            words = " ".join(
                self.text[max(start, one.body) : min(end, one.end)]
                for one in lines
                if one.kind != "running" or one is line
            )
            self._quotes[key] = " ".join(words.split())
        return "…" * (start > first) + self._quotes[key] + "…" * (end < last)
