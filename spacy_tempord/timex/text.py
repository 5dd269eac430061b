"""A plain copy of the text for the grammar to read, with the way back to the original offsets."""

import re
from bisect import bisect_left, bisect_right
from functools import cache

from .parts import MONTH, pattern

#: Stands for each character of a URL, address or path.
MASK = "\0"

_SPACING = r"[^\S ]\s*| \s+| (?=[,.](?:\s|$)|'s\b)|[\u00ad\u200b\u2060\ufeff]+"
_LINK_SIGN = r"://|www\.|\w@\w|(?<![^\s(\"'=])(?:~|\.\.?)?/[\w.-]{1,80}/|[A-Za-z]:\\"
_STAMP = rf"[\[(*-]? ?(?:\d\d?:\d\d|\d{{1,4}}[-/.]\d\d?[-/.]\d|{MONTH} {{1,2}}\d\d? \d\d:\d\d)"
_DANGLING = r"(?:\b(?:at|on|of|to|and|about|around)|,)$"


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
        while start > done and not text[start - 1].isspace() and text[start - 1] not in "\"',;":
            start -= 1
        stop = pattern(r"[\s\"<>]").search(text, sign.end())
        end = stop.start() if stop else len(text)
        pieces += [text[done:start], MASK * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


class PlainText:
    """The text with one kind of dash, quote and space, and with links masked.

    White space shrinks to one space, so wrapped and pre-tokenised text reads like any other. It
    becomes a line feed where no expression can cross: between paragraphs and between log entries.
    """

    def __init__(self, text: str) -> None:
        if not text.isascii():
            text = text.translate(_plain_characters())
        self._plain_at, self._original_at = [0], [0]
        self.line_starts = {0}
        self.cased = pattern(_SPACING, re.UNICODE).sub(self._shrink, _mask_links(text))
        self.lower = self.cased.lower()
        #: Whether capitals tell "May" from "may".
        self.has_case = self.cased != self.lower and not self.cased.isupper()

    def _shrink(self, match: re.Match[str]) -> str:
        space, (start, end), text = match[0], match.span(), match.string
        lines = space.count("\n") or space.count("\r")
        if space == " " or not space.isspace():
            plain = ""
        elif lines > 1 or (
            lines
            and pattern(_STAMP).match(text[end : end + 24].lower())
            and not pattern(_DANGLING).search(text, max(0, start - 7), start)
        ):
            plain = "\n"
        else:
            plain = " "
        plain_end = self._plain_at[-1] + start - self._original_at[-1] + len(plain)
        if len(plain) != len(space):
            self._plain_at.append(plain_end)
            self._original_at.append(end)
        if lines:
            self.line_starts.add(plain_end)
        return plain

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
        """Say whether at most a bullet or bracket precedes `position` on its line."""
        return position in self.line_starts or any(
            position - len(lead) in self.line_starts and self.lower.endswith(lead, 0, position)
            for lead in ("[", "(", "- ", "* ", "• ")
        )

    def cased_before(self, position: int, source: str) -> re.Match[str] | None:
        """Search the characters before `position`, with their capitals."""
        return pattern(source).search(self.cased, max(0, position - 24), position)

    def cased_after(self, position: int, source: str) -> re.Match[str] | None:
        """Like `after`, with capitals."""
        return pattern(source).match(self.cased, position)
