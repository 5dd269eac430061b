"""Undo the wrapping of lines."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from .. import markdown
from .pages import Page, Run

#: Words that keep their hyphen, before it and after it.
_FIRST_PARTS = frozenset(
    "well self non half mid anti cross follow long short full part high low twenty thirty forty "
    "fifty sixty seventy eighty ninety one two three four five six seven eight nine".split()
)
_LAST_PARTS = frozenset(
    "up off out old year month week hour minute based related term time free wide party".split()
)
#: These show a word that was broken, even after one of those: "follow-ing".
_ENDINGS = re.compile(r"ings?|ed|[nl]?ers?|est|ly|ness|t?een(?:th)?|ty|dle|ways?|lights?")


def _opening(line: str) -> str | None:
    """Return the shape of the stamp or the speaker's name with which a log's lines start."""
    found = re.match(r"\[?\d[\w/.:-]{3,}[\d\]]|(?:[A-Z][a-z]{2} \d+, [\d:]+)|[A-Z]\w+:", line)
    return found and re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "0", found[0]))


class Wrapping:
    """What a document's pages show of its type, its margins and its hyphens."""

    def __init__(self, pages: list[Page]) -> None:
        runs = [run for page in pages for run in page.runs]
        sizes: Counter[float] = Counter()
        for run in runs:
            sizes[round(run.size, 1)] += len(run.text)
        self.size = max(sizes, key=sizes.__getitem__, default=10.0)
        self._widths = [page.width for page in pages]
        self._margin = min((run.left for run in runs), default=0.0)
        #: How far the lines that start near each other reach, where they plainly wrap.
        self._edges: dict[tuple[int, int], float] = defaultdict(float)
        steps: Counter[float] = Counter()
        for one, other in pairwise(runs):
            step = (other.baseline - one.baseline) / one.size
            if one.page == other.page and 0.8 < step < 3 and other.text[0].islower():
                steps[round(step, 1)] += 1
                for near in (-1, 0, 1):
                    key = self._column(one, near)
                    self._edges[key] = max(self._edges[key], one.right)
        #: From one line of a paragraph to the next, in times the font's size.
        self.leading = max(steps, key=steps.__getitem__, default=1.2)
        self._words = {
            word
            for run in runs
            for word in re.findall(r"\w+(?:-\w+)*", re.sub(r"^[a-z]+|\w+-$", "", run.text).lower())
        }
        ends = [
            (broken[1] + re.split(r"\W", other.text)[0]).lower()
            for one, other in pairwise(runs)
            if (broken := re.search(r"(\w+)-$", one.text[-40:]))
        ]
        #: Where so many lines wrap and so few end in a hyphen, the hyphens were typed.
        self._breaks_words = steps.total() < 40 * len(ends) or not self._words.isdisjoint(ends)

    def _column(self, run: Run, near: int = 0) -> tuple[int, int]:
        return round(self._widths[run.page - 1]), round(run.left / 50) + near

    def is_full(self, line: Run, following: Run) -> bool:
        """Say whether the next line's first word would not have fitted."""
        width = self._widths[line.page - 1]
        edge = self._edges.get(self._column(line), 0.0)
        if edge < line.left + width / 4:
            edge = width - self._margin
        if following.text[0].islower():
            return line.right - line.left + following.first_word > 0.6 * (edge - line.left)
        is_long = line.right - line.left > width / 5  # An address may be set against the margin.
        return is_long and line.right + following.first_word + line.size / 2 > edge

    def join(self, before: str, after: str, mark: str = "") -> str:
        """Return two lines as one, with a page's mark between them."""
        if before.endswith("\xad"):
            return before[:-1] + mark + after
        broken = re.search(r"([\w-]*?(\w+))[-‐]$", before[-60:])
        if not broken:
            return before + ("" if re.search(r"\S[–—]$", before[-2:]) else " ") + mark + after
        whole, first = broken[1].lower(), broken[2].lower()
        last = re.match(r"\w*", after)[0]  # type: ignore[index]
        if last in ("and", "or"):  # "pre- and post-operative"
            return f"{before} {mark}{after}"
        is_compound = (
            f"{first}-{last}" in self._words
            or not (self._breaks_words or _ENDINGS.fullmatch(last))
            or not (first.isalpha() and last.islower() and last.isalpha())
            or "-" in whole
            or (first in _FIRST_PARTS and not _ENDINGS.fullmatch(last))
            or last in _LAST_PARTS
            or (min(len(first), len(last)) > 3 and {first, last} <= self._words)
        )
        keeps = is_compound and first + last.lower() not in self._words
        return (before if keeps else before[:-1]) + mark + after

    def unwrap(self, runs: list[Run], hard_breaks: bool = False) -> str:
        """Join lines. With `hard_breaks`, those that end before the margin stay apart."""
        pieces, opening = [runs[0].text], _opening(runs[0].text)
        for line, following in pairwise(runs):
            mark = markdown.page_mark(following.page) * (following.page != line.page)
            in_series = opening and opening == _opening(following.text)
            if hard_breaks and (in_series or not self.is_full(line, following)):
                pieces += [f"\n{mark}", following.text]
                opening = _opening(following.text)
            else:
                pieces[-1] = self.join(pieces[-1], following.text, mark)
                pieces[-1:] = pieces[-1][:-60], pieces[-1][-60:]
        return markdown.tidy("".join(pieces))
