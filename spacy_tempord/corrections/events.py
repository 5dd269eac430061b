"""Find which of a Doc's events some words tell, now that another model may have read it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from ..annotations import store
from ..annotations.store import Extent
from .quoting import BESIDE, mention_owners
from .texts import Text

#: Between two words for one event: "began to leak", "underwent an operation", "was put up".
_BETWEEN = frozenset("to a an the be been being his her its their our my up out off down".split())
_LINKS = frozenset("because following although whereas without despite throughout".split())
#: Verbs that take their meaning from the word after them.
_LIGHT = re.compile(
    r"beg[aiu]n.*|start.*|continu.*|ke(?:pt|ep).*|ha[dsv].*|ma[dk].*|g[ai]v.*|t(?:ook|ak).*|d[io].?|"
    r"done|under(?:went|go.*)|carr[iy].*|perform.*|conduct.*|h[eo]ld.*|suffer.*|receiv.*|g[eo]t.*|"
    r"bec[ao]m.*|was|were|is|are|been|went|gone|c[ao]me|fell|manag.*|occur.*|happen.*|develop.*"
)


class Events:
    def __init__(self, text: Text) -> None:
        self.text, self.owners = text, mention_owners(text.doc)
        self._mentions = sorted(self.owners)
        self._told: dict[Extent, list[Extent]] = {}
        for where in self._mentions:
            self._told.setdefault(self.owners[where], []).append(where)

    def mentions(self, where: Extent) -> list[Extent]:
        """Return all the mentions of the event that some words tell, or else those words."""
        return self._told[self.owners[where]] if where in self.owners else [where]

    def extent(self, first: int, last: int) -> Extent:
        extents = self.text.extents
        return store.widened(self.text.doc, (extents[first][0], extents[last - 1][1]))

    def _within(self, first: int, last: int) -> list[Extent]:
        """Return the mentions that touch a range of words."""
        extents = self.text.extents
        start, end = extents[max(first, 0)][0], extents[min(last, len(extents)) - 1][1]
        low = bisect_right(self._mentions, start, key=lambda at: at[1])
        return self._mentions[low : bisect_left(self._mentions, end, key=lambda at: at[0])]

    def at(self, first: int, last: int) -> Extent | None:
        """Return the one mention within some words."""
        where, found = self.extent(first, last), self._within(first, last)
        return where if where in self.owners else found[0] if len(found) == 1 else None

    def holds_several(self, first: int, last: int) -> bool:
        return self.at(first, last) is None and bool(self._within(first, last))

    def beside(self, first: int, last: int, others: Iterable[str]) -> Extent | None:
        """Return the word that has taken over from these. `others` told other events before."""
        found = []
        for where in self._within(first - BESIDE, last + BESIDE):
            own = self.text.numbers(where)
            if set(others).isdisjoint(self.text.words[slice(*own)]) and self._is_one_phrase(
                *sorted([own, (first, last)])
            ):
                found.append(where)
        return found[0] if len(found) == 1 else None

    def _is_one_phrase(self, a: tuple[int, int], b: tuple[int, int]) -> bool:
        words, extents = self.text.words, self.text.extents
        if a[0] == a[1] or b[0] == b[1] or b[0] < a[1]:
            return False
        gap = self.text.shown(extents[a[1] - 1][1], extents[b[0]][0])
        rest = [word for word in words[a[1] : b[0]] if word not in _BETWEEN]
        is_light = _LIGHT.fullmatch(words[a[0]]) or _LIGHT.fullmatch(words[b[0]])
        if re.search(r"[^\w -]", gap) or not is_light:
            return False
        # One word more may be an adjective, but not what starts another clause or phrase.
        return not rest or (len(rest) == 1 and len(rest[0]) > 6 and rest[0] not in _LINKS)
