"""The plain text that every converter writes: Markdown's headings, rows, items and quotes."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

#: A letter has its date at the other end of this line.
REFERENCE = re.compile(r"(?i)(?:(?:our|your|my) )?ref(?:erence)?\b[.:]* +\S")
#: A merged cell that is no longer than this, such as a date, is repeated in each of its rows.
MAX_REPEATED_CELL = 40

_PAGE = re.compile(r"\f(\d+)\f")
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_PLAIN = str.maketrans(
    dict.fromkeys("\xad\u200b\ufeff")
    | dict(zip("ﬀﬁﬂﬃﬄ\u2011", "ff fi fl ffi ffl -".split(), strict=True))
)


class Converted(NamedTuple):
    """A file as text."""

    text: str
    #: Each page's offset and number, where pages are known.
    pages: tuple[tuple[int, int], ...] = ()
    #: The running headers and footers, which are no part of the text.
    margins: str = ""
    author: str | None = None


def page_mark(number: int) -> str:
    """Return what tells `assemble` that the text from here on lies on a page."""
    return f"\f{number}\f"


def tidy(text: str) -> str:
    """Leave one space between words, and none around lines."""
    lines = re.sub(r"[^\S\n\f]+", " ", text.translate(_PLAIN)).split("\n")
    return "\n".join(line.strip(" ") for line in lines).strip("\n")


def _flat(text: str) -> str:
    return re.sub(r"\n+", " ", tidy(text))


def is_blank(text: str) -> bool:
    return not _PAGE.sub("", text).strip()


def heading(level: int, text: str) -> str:
    return text if is_blank(text) else f"{'#' * min(level, 6)} {_flat(text)}"


def note(label: object, text: str) -> str:
    return f"[^{label}]: {_flat(text)}"


def raised(text: str) -> str:
    """Keep a superscript number apart from the number or word before it."""
    return f"^{text}" if text[:1].isdigit() else text


def row(cells: Sequence[str]) -> str:
    cells = [_flat(cell).replace("|", "/") for cell in cells]
    if all(map(is_blank, cells)):
        return "".join(cells)
    if len(cells) == 2 and cells[0].endswith(":"):  # A memo's "Date:" and its value.
        return " ".join(cells)
    if len(cells) == 2 and REFERENCE.match(cells[0]):
        return "\n\n".join(cells)
    return f"| {' | '.join(cells)} |"


def quote(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(f">{line}" if line[:1] in ("", ">") else f"> {line}" for line in lines)


def numeral(number: int, style: str) -> str:
    """Write a number in the style of "1", "a", "A", "i" or "I"."""
    if style == "1" or not 0 < number < 4000:
        return str(number)
    if style in "aA":
        return chr(ord(style) + (number - 1) % 26) * ((number + 25) // 26)
    letters = ""
    for letter, value in _ROMAN.items():
        times, number = divmod(number, value)
        letters += letter * times
    return letters.upper() if style == "I" else letters


def assemble(blocks: Iterable[str], margins: str = "", author: str | None = None) -> Converted:
    """Put a blank line between blocks, and turn their page marks into offsets."""
    pieces: list[str] = []
    pages: list[tuple[int, int]] = []
    length = 0
    for block in blocks:
        has_text = not is_blank(block)
        if has_text and pieces:
            pieces.append("\n\n")
            length += 2
        for index, piece in enumerate(_PAGE.split(block)):
            if index % 2:
                pages.append((length, int(piece)))
            elif has_text:
                pieces.append(piece)
                length += len(piece)
    # Of several marks in one place, the last holds.
    return Converted("".join(pieces) + "\n", tuple(dict(pages).items()), margins, author)
