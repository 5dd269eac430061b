"""A document as its words alone, which line breaks, punctuation and quote marks do not change."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import cached_property
from zlib import crc32

from spacy.tokens import Doc

from ..annotations.reference_date import get_reference_date
from ..annotations.source import get_source
from ..annotations.store import Extent
from ..layout import Layout, read_layout

_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f\xad])*")
SENTENCE_END = re.compile(r"[.!?]\s")
#: So many words open a document. An edit further down leaves it the same document.
_OPENING = 50


def _plain(word: str) -> str:
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKC", word).casefold().replace("\xad", "")


def words_of(text: str) -> list[str]:
    return [_plain(word) for word in _WORD.findall(text)]


def checksum(words: list[str]) -> str:
    return f"{crc32(' '.join(words).encode()):08x}"


class Text:
    """Words are numbered from 0. Those of running headers, which move with the pages, are not."""

    def __init__(self, doc: Doc) -> None:
        self.doc, self.text = doc, doc.text
        self.name, self.written = get_source(doc) or "", get_reference_date(doc) or ""

    @cached_property
    def layout(self) -> Layout:
        return read_layout(self.text)

    @cached_property
    def extents(self) -> list[Extent]:
        lines = (line for line in self.layout.lines if line.kind != "running")
        return [one.span() for x in lines for one in _WORD.finditer(self.text, x.start, x.end)]

    @cached_property
    def words(self) -> list[str]:
        return [_plain(self.text[start:end]) for start, end in self.extents]

    @cached_property
    def check(self) -> str:
        """Checksums of all its words, and of the opening ones."""
        return f"{checksum(self.words)}-{checksum(self.words[:_OPENING])[:4]}"

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for number, word in enumerate(self.words):
            places.setdefault(word, []).append(number)
        return places

    def places(self, words: list[str]) -> list[int]:
        """Return each number at which some words start."""
        found = [self._places.get(word, []) for word in words]
        if len(found) <= 1:
            return found[0] if found else []
        rarest = min(range(len(words)), key=lambda n: len(found[n]))
        starts = (i - rarest for i in found[rarest] if i >= rarest)
        return [i for i in starts if self.words[i : i + len(words)] == words]

    def numbers(self, where: Extent) -> tuple[int, int]:
        """Return the range of the words that some characters touch."""
        first = bisect_right(self.extents, where[0], key=lambda at: at[1])
        return first, bisect_left(self.extents, where[1], key=lambda at: at[0])

    def shown(self, start: int, end: int) -> str:
        """Return some characters on one line, without quote marks and running headers."""
        lines = self.layout.lines[self.layout.line_at(start) : self.layout.line_at(end) + 1]
        parts = (
            self.text[max(start, line.body) : min(end, line.end)]
            for line in lines
            if line.kind != "running"
        )
        return re.sub(r"([^\w\s]|_)\1{3,}", r"\1\1\1", re.sub(r"\s+", " ", " ".join(parts)))

    def is_quoted(self, number: int) -> bool:
        line = self.layout.lines[self.layout.line_at(self.extents[number][0])]
        message = self.layout.messages[line.message]
        return line.depth > 0 or (message.kind in ("mail", "reply") and bool(message.parent))
