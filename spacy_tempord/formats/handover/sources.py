"""Cite sources as a reader of the table would: "statement.pdf, p. 2, para. 5"."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from ...annotations.timeline_views import Citation, TimelineEntry
from ..labels import one_line

#: The id of a file, or of a part of one. A record's own id, such as 2024/17, has no folder.
_FILE = re.compile(r"(?!.*://).*?\.[A-Za-z]\w{1,5}(?=$|[#:]|/(?<=\.eml/)|/(?<=\.msg/))", re.S)
#: What a mail header says beyond the minute.
_SECONDS_AND_ZONE = re.compile(r"(?<=\d{4} \d\d:\d\d)(?::\d\d)? [+-]\d{4}(?: \(\w+\))?$")
_DIGITS = re.compile(r"[1-9]\d*")


def shared_length(a: str, b: str) -> int:
    """Return how many characters two texts have alike at their starts."""
    return sum(takewhile(bool, map(str.__eq__, a, b)))


def _with_originals(citations: Iterable[Citation]) -> Iterator[tuple[Citation, Citation | None]]:
    """One author's very words in another document, as in a reply, are no second witness."""
    first: dict[tuple[str | None, str], Citation] = {}
    for one in citations:
        original = first.setdefault((one.author, one.sentence), one)
        is_alike = one.author or one.place == original.place
        is_copy = is_alike and one.sentence and one.source and original.source != one.source
        yield one, original if is_copy else None


def short_place(place: str) -> str:
    return _SECONDS_AND_ZONE.sub("", one_line(place))


class SourceNames:
    """Names files without the folder that they all lie in, which means nothing to the reader."""

    def __init__(self, ids: Iterable[str | None], instead: str = "") -> None:
        self._instead = instead
        files = [found[0] for one in ids if (found := _FILE.match(one or ""))]
        first, last = min(files, default=""), max(files, default="")
        self._folder = re.sub(r"[^/\\]*\Z", "", first[: shared_length(first, last)])

    def name(self, source: str | None) -> str:
        source = source or ""
        short = source.removeprefix(self._folder) if _FILE.match(source) else source
        return one_line(self._instead or short)

    def cite(self, citations: Iterable[Citation]) -> tuple[str, ...]:
        """Return a line for each document and author, with all the places, and one for copies."""
        places: dict[tuple[str, str], dict[str, None]] = {}
        copies: dict[str, None] = {}
        for one, original in _with_originals(citations):
            name, place = self._pinpoint(one)
            if original is None:
                places.setdefault((name, one_line(one.author or "")), {})[place] = None
            else:  # A quoted mail's place is the stamp that has just been given.
                is_given = _DIGITS.findall(place) == _DIGITS.findall(self._pinpoint(original)[1])
                copies[name if is_given or not place else f"{name}, {place}"] = None
        lines = [
            ", ".join(filter(None, [name, "; ".join(filter(None, found))]))
            + (f" ({author})" if author else "")
            for (name, author), found in places.items()
        ]
        return (*lines, f"Repeated in {'; '.join(copies)}") if copies else tuple(lines)

    def _pinpoint(self, citation: Citation) -> tuple[str, str]:
        name = self.name(citation.source)
        place = short_place(citation.place)
        row = re.fullmatch(r"(?:line|row) (\d+)", place)
        return name.removesuffix(f":{row[1]}") if row else name, place

    def dispute(self, entry: TimelineEntry) -> dict[str, list[str]]:
        """Return each date that a disputed entry's `when` names, and the documents that give it."""
        names: dict[tuple[int, str], dict[str, None]] = {}
        for one, original in _with_originals(entry.citations):
            if original and original.when == one.when:
                continue
            version = rf"(?:^| or ){re.escape(one.when)}(?= \(| or |$)"
            if one.when and (found := re.search(version, entry.when)):
                names.setdefault((found.start(), one.when), {})[self.name(one.source)] = None
        return {one_line(key[1]): [*filter(None, names[key])] for key in sorted(names)}
