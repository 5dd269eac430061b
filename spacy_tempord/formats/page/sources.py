"""What the page holds of one document."""

from bisect import bisect_left
from itertools import pairwise
from typing import Any

from spacy.tokens import Span

from ...annotations.citations import Citer
from ...annotations.reference_date import get_reference_date
from ...annotations.source import SourceRow, own_source
from ...annotations.timexes import read_timexes
from ...dating.time_words import length_words, value_words
from ...layout import Line
from ...layout.places import locate
from ..handover.sources import SourceNames, short_place
from ..labels import one_line, visible

#: A shorter line, as in an address, was broken on purpose.
_FULL_LINE = 45


class Source:
    """A script counts characters in UTF-16, where some take two places."""

    def __init__(self, number: int, citer: Citer) -> None:
        self._number, self._citer, self._doc = number, citer, citer.doc
        self._wide = [i for i, character in enumerate(citer.text) if character > "\uffff"]

    def _at(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def extent(self, span: Span) -> list[int]:
        return [self._number, self._at(span.start_char), self._at(span.end_char)]

    def data(self, names: SourceNames) -> dict[str, Any]:
        doc, citer, at = self._doc, self._citer, self._at
        lines = citer.layout.lines
        source, date = own_source(doc) or SourceRow(), get_reference_date(doc)
        written = [value_words(date and date[:10]), source.author and f"by {source.author}"]
        about = [" ".join(["Written", *filter(None, written)])] * any(written)
        about += [f"{field}: {value}" for field, value in source.kept if value]
        return {
            "about": one_line(" · ".join(about)),
            "author": one_line(source.author or ""),
            "text": visible(citer.text.replace("\f", "\n")),
            "sentences": [at(doc[start].idx) for start, _ in citer.sentences],
            "skipped": [[at(x.start), at(x.end)] for x in lines if x.kind == "running"],
            "wraps": [[at(a.end), at(b.body)] for a, b in pairwise(lines) if _is_wrap(a, b)],
            "places": self._places(names),
            "times": [
                [at(start), at(end), _time_words(timex.type, timex.value, timex.mod)]
                for (start, end), timex in read_timexes(doc).items()
            ],
        }

    def _places(self, names: SourceNames) -> list[list[Any]]:
        """List each change of place or author, so that words which the user adds can be cited."""
        places: list[list[Any]] = []
        layout, parts = self._citer.layout, self._citer.parts
        for start, text, source in parts:
            lines = layout.lines[layout.line_at(start) : layout.line_at(start + len(text) - 1) + 1]
            offsets = {max(line.start - start, 0) for line in lines if line.kind != "blank"}
            name = names.name(source.id) if len(parts) > 1 else ""
            for offset in sorted(offsets | {mark[0] for mark in source.places}):
                place, author = locate(source.places, text, offset, source.author)
                cited = [
                    ", ".join(filter(None, [name, short_place(place)])),
                    one_line(author or ""),
                ]
                if not places or places[-1][1:] != cited:
                    places.append([self._at(start + offset), *cited])
        return places


def _is_wrap(above: Line, line: Line) -> bool:
    is_full = above.end - above.start >= _FULL_LINE and above.kind != "running"
    return line.continues and is_full and line.depth == above.depth


def _time_words(kind: str, value: str | None, mod: str | None) -> str:
    if value is None:
        return "no such date"
    return length_words(value) if kind == "DURATION" else value_words(value, mod)
