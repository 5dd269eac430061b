"""A plain copy of the text for the grammar to read, with the way back to the original offsets."""

import re
from bisect import bisect_left, bisect_right
from functools import cache

from ..layout import INVISIBLE, Layout, Line, read_layout
from .parts import pattern

#: Stands for each character of a URL, address or path.
MASK = "\0"

#: Stands for each character of Markdown's marks until the spacing shrinks.
_DROPPED = INVISIBLE[0]

_BLANK = rf"[\s{INVISIBLE}]"
_SPACING = rf"(?:[^\S ]|[{INVISIBLE}]| {_BLANK}){_BLANK}*| (?=[,.](?:\s|$)|'s\b)"
#: Each choice opens with a fixed character, which lets the search skip ahead.
_LINK_SIGN = (
    r"://|:(?<=[A-Za-z]:)\\|\.(?<=www\.)|@(?<=\w@)\w"
    r"|/(?:(?<![^\s(\"'=]/)|(?<=[~.]/)(?<!\w[~.]/))[\w.-]{1,80}/"
)
_LINK_EDGES = "\"',;" + _DROPPED
_MARKDOWN_LINK = r"\[(?P<words>[^\[\]]{1,200})\]\([^()\s]{1,500}\)"
_EMPHASIS = (
    r"(?P<mark>[*_`](?<![\w*`][*_`])[*_]{0,2})"
    r"(?P<words>[^\s*_`][^*_`]{0,200})(?<!\s)(?P=mark)(?!\w)"
)


@cache
def _plain_characters() -> dict[int, str]:
    table = dict.fromkeys(map(ord, "‐‑‒–—―−﹘﹣－"), "-")
    table |= dict.fromkeys(map(ord, "‘’ʼ′"), "'") | dict.fromkeys(map(ord, "“”„"), '"')
    # The dotted capital I is the one letter whose lower case is longer than itself.
    return table | {ord("İ"): "I"} | {ord("０") + digit: str(digit) for digit in range(10)}


def _mask_links(text: str) -> str:
    pieces, done = [], 0
    while sign := pattern(_LINK_SIGN).search(text, done):
        start = sign.start()
        while start > done and not text[start - 1].isspace() and text[start - 1] not in _LINK_EDGES:
            start -= 1
        stop = pattern(rf"[\s\"<>{_DROPPED}]").search(text, sign.end())
        end = stop.start() if stop else len(text)
        pieces += [text[done:start], MASK * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


def _keep_words(match: re.Match[str]) -> str:
    start, end = match.span("words")
    return _DROPPED * (start - match.start()) + match["words"] + _DROPPED * (match.end() - end)


def _without_marks(text: str, layout: Layout) -> str:
    """Blank out quote prefixes and Markdown's inline marks, and keep every offset."""
    pieces, done = [], 0
    for line in layout.lines:
        if line.depth:
            pieces += [text[done : line.start], " " * (line.body - line.start)]
            done = line.body
    text = "".join(pieces) + text[done:]
    return pattern(_EMPHASIS).sub(_keep_words, pattern(_MARKDOWN_LINK).sub(_keep_words, text))


class PlainText:
    """The text with one kind of dash, quote and space, without marks, and with links masked.

    White space shrinks to one space, so wrapped and pre-tokenised text reads like any other. It
    becomes a line feed where no expression can cross: before a line that carries on no other.
    """

    def __init__(self, text: str) -> None:
        self.layout = read_layout(text)
        if not text.isascii():
            text = text.translate(_plain_characters())
        self._plain_at, self._original_at = [0], [0]
        self.line_starts = {0}
        self._has_stamps = any(line.stamp for line in self.layout.lines)
        text = _mask_links(_without_marks(text, self.layout))
        self.cased = pattern(_SPACING, re.UNICODE).sub(self._shrink, text)
        self.lower = self.cased.lower()
        #: Whether capitals tell "May" from "may".
        self.has_case = self.cased != self.lower and not self.cased.isupper()

    def _shrink(self, match: re.Match[str]) -> str:
        space, (start, end) = match[0], match.span()
        if start == 0 or space == " " or not space.strip(INVISIBLE):
            plain = ""
        elif "\n" in space or "\r" in space or "\f" in space:
            plain = " " if self.layout.lines[self.layout.line_at(end)].continues else "\n"
        else:
            plain = " "
        plain_end = self._plain_at[-1] + start - self._original_at[-1] + len(plain)
        if len(plain) != len(space):
            self._plain_at.append(plain_end)
            self._original_at.append(end)
        if plain == "\n":
            self.line_starts.add(plain_end)
        return plain

    def line_at(self, position: int) -> Line:
        """Return the line of the text on which a position of the plain copy lies."""
        return self.layout.lines[self.layout.line_at(self.original_span(position, position)[0])]

    def is_stamp(self, start: int, end: int) -> bool:
        """Say whether an extent is part of the date or time that its line is filed under."""
        stamp = self._has_stamps and self.line_at(start).stamp
        return bool(
            stamp and self.plain_offset(stamp[0]) < end and start < self.plain_offset(stamp[1])
        )

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        """Map offsets in the plain copy to offsets in the text."""
        first, last = bisect_right(self._plain_at, start) - 1, bisect_left(self._plain_at, end) - 1
        return (
            start + self._original_at[first] - self._plain_at[first],
            end + self._original_at[last] - self._plain_at[last],
        )

    def plain_offset(self, offset: int) -> int:
        """Map an offset in the text to one in the plain copy."""
        index = bisect_right(self._original_at, offset) - 1
        plain = offset + self._plain_at[index] - self._original_at[index]
        return min([plain, *self._plain_at[index + 1 : index + 2]])

    def before(self, position: int, source: str, reach: int = 32) -> re.Match[str] | None:
        """Match a pattern that ends at `position` and starts within `reach` characters of it."""
        return pattern(rf"(?:{source})\Z").search(self.lower, max(0, position - reach), position)

    def after(self, position: int, source: str) -> re.Match[str] | None:
        """Match a pattern that starts at `position`."""
        return pattern(source).match(self.lower, position)

    def word_before(self, position: int) -> str:
        """Return the word that ends one space before `position`, if there is one."""
        if self.lower[position - 1 : position] != " ":
            return ""
        words = self.lower[max(0, position - 24) : position].split()
        return words[-1].lstrip("([\"'`") if words else ""

    def starts_line(self, position: int) -> bool:
        """Say whether at most a bullet, bracket or the like precedes `position` on its line."""
        return position in self.line_starts or any(
            position - len(lead) in self.line_starts and self.lower.endswith(lead, 0, position)
            for lead in ("[", "(", "~", "- ", "* ", "• ", "| ", "# ", "## ", "### ")
        )

    def cased_before(self, position: int, source: str) -> re.Match[str] | None:
        """Search the characters before `position`, with their capitals."""
        return pattern(source).search(self.cased, max(0, position - 24), position)

    def cased_after(self, position: int, source: str) -> re.Match[str] | None:
        """Like `after`, with capitals."""
        return pattern(source).match(self.cased, position)
