"""What Word's styles and lists make of a paragraph: its heading level and its number."""

import re
from collections.abc import Iterator
from typing import Any

from ..markdown import numeral

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


def value(element: Any, path: str) -> str | None:
    """Return the `val` of a descendant, such as "pPr/pStyle"."""
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else found.get(f"{W}val", "")


def _by(attribute: str, root: Any, tag: str) -> dict[Any, Any]:
    children = () if root is None else root.findall(W + tag)
    return {one.get(W + attribute): one for one in children}


class Styles:
    """Numbers are not stored in the file, so paragraphs must be given in their order."""

    def __init__(self, styles: Any, numbering: Any) -> None:
        self._styles = _by("styleId", styles, "style")
        self._lists = _by("numId", numbering, "num")
        self._schemes = _by("abstractNumId", numbering, "abstractNum")
        #: For each scheme, the last number at each level.
        self._counts: dict[Any, dict[int, int]] = {}
        self._started: set[tuple[str, int]] = set()

    def _chain(self, paragraph: Any) -> Iterator[Any]:
        """Yield a paragraph, its style, and the styles that this is based on."""
        yield paragraph
        key = value(paragraph, "pPr/pStyle")
        for _ in range(20):
            if key not in self._styles:
                return
            yield self._styles[key]
            key = value(self._styles[key], "basedOn")

    def _setting(self, paragraph: Any, path: str) -> str | None:
        values = (value(one, path) for one in self._chain(paragraph))
        return next((one for one in values if one is not None), None)

    def name(self, paragraph: Any) -> str:
        return (self._setting(paragraph, "name") or "").lower()

    def heading_level(self, paragraph: Any) -> int:
        name = self.name(paragraph)
        if named := re.fullmatch(r"heading ([1-9])|title", name):
            return int(named[1] or 1)
        outline = self._setting(paragraph, "pPr/outlineLvl") or ""
        return int(outline) + 1 if re.fullmatch("[0-8]", outline) else 0

    def label(self, paragraph: Any) -> str:
        """Count a paragraph, and return its number or bullet with a space, if it has one."""
        key = self._setting(paragraph, "pPr/numPr/numId") or ""
        scheme = self._scheme(key)
        depth = int(self._setting(paragraph, "pPr/numPr/ilvl") or 0)
        if scheme is None:
            return ""
        changes = _by("ilvl", self._lists[key], "lvlOverride")
        levels = _by("ilvl", scheme, "lvl")
        levels |= {
            at: own for at, one in changes.items() if (own := one.find(f"{W}lvl")) is not None
        }

        def first(at: int) -> int:
            restart = value(changes.get(str(at)), "startOverride")
            return int(restart or value(levels.get(str(at)), "start") or 1)

        # Lists of one scheme count on from each other, unless one says where it starts.
        counts = self._counts.setdefault(scheme, {})
        if (key, depth) not in self._started and value(changes.get(str(depth)), "startOverride"):
            counts.pop(depth, None)
        self._started.add((key, depth))
        counts[depth] = counts[depth] + 1 if depth in counts else first(depth)
        for deeper in [at for at in counts if at > depth]:
            del counts[deeper]

        def number(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            style = _NUMERALS.get(value(levels.get(str(at)), "numFmt") or "", "1")
            return numeral(counts.setdefault(at, first(at)), style)

        level = levels.get(str(depth))
        pattern = (value(level, "lvlText") or "").strip()
        if not pattern or value(level, "numFmt") == "none":
            return ""
        label = "-" if value(level, "numFmt") == "bullet" else re.sub(r"%([1-9])", number, pattern)
        return f"{label}. " if label.isalnum() else f"{label} "

    def _scheme(self, key: str) -> Any:
        scheme = self._schemes.get(value(self._lists.get(key), "abstractNumId"))
        if link := value(scheme, "numStyleLink"):
            linked = self._lists.get(value(self._styles.get(link), "pPr/numPr/numId"))
            return self._schemes.get(value(linked, "abstractNumId"))
        return scheme
