"""Find a table's header, and its fields by name. Names ignore case and spacing."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from ...errors import CorpusError

#: A record's first line or row, and its fields or what is wrong with it.
Record = tuple[int, dict[str, Any] | CorpusError]

#: Titles and notes above a header may take so many lines.
HEADER_LINES = 30
ID_FIELDS = ("id", "doc")
DATE_FIELDS = ("date", "reference_date")
AUTHOR_FIELDS = ("author", "from", "sender")
#: Where a table has no column "text", and exactly one of these, that is its text.
_LIKELY_TEXT = frozenset(
    "note notes message body description narrative details comment comments content entry".split()
)


def field_key(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def keys_of(option: str | None) -> list[str]:
    """Return the fields that an option offers, the preferred first. "" lets there be none."""
    names = [option, *option.split(",")] if option else []
    return list(dict.fromkeys(map(field_key, names)))


def choose(option: str | None, fields: Collection[str]) -> str | None:
    return next((key for key in keys_of(option) if key and key in fields), None)


class Wanted(NamedTuple):
    """The user's names for fields."""

    text: str
    others: tuple[str | None, ...] = ()

    def text_key(self, fields: Collection[str]) -> str | None:
        likely = _LIKELY_TEXT.intersection(fields) if self.text == "text" else ()
        return choose(self.text, fields) or (min(likely) if len(likely) == 1 else None)

    def missing(self, fields: Collection[str]) -> str | None:
        """Return the first option that the fields do not answer."""
        needed = (one for one in self.others if one and "" not in keys_of(one))
        if self.text_key(fields) is None:
            return self.text
        return next((one for one in needed if choose(one, fields) is None), None)


class NoTextError(CorpusError):
    """A table without a column of text."""


class Header(NamedTuple):
    #: Which of the ways to cut the lines into cells it belongs to.
    way: int
    line: int
    keys: list[str]


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _rank(rows: Sequence[Sequence[str]], index: int, wanted: Wanted) -> tuple[int, ...] | None:
    """Say how much a row looks like the header, or None if it cannot be that."""
    keys = list(map(field_key, rows[index]))
    is_prose = any(cell.count(" ") > 2 and cell.rstrip().endswith(".") for cell in rows[index])
    if (text := wanted.text_key(keys)) is None:
        return None
    named = (choose(one, keys) for one in wanted.others)
    known = len({text, *named, *ID_FIELDS, *DATE_FIELDS}.intersection(keys))
    width, above = _filled(keys), _filled(rows[index - 1]) if index else 0
    if known < 2 and index and (is_prose or above >= max(width, 2)):
        return None  # It is a row of data that happens to hold the word.
    if known < 2 and text != choose(wanted.text, keys) and width == 1 and index:
        return None
    below = [len(row) for row in rows[index + 1 :] if _filled(row)]
    agrees = width > 1 and (not below or 2 * sum(n > 1 for n in below) >= len(below))
    touches = index + 1 < len(rows) and _filled(rows[index + 1]) > 0
    return text == choose(wanted.text, keys), known, agrees, touches, -index, width


def find_header(ways: Sequence[Sequence[Sequence[str]]], name: str, wanted: Wanted) -> Header:
    """Find the header among the first lines of a table, which may be cut in several ways."""
    found = [
        (rank, Header(way, index + 1, list(map(field_key, rows[index]))))
        for way, rows in enumerate(ways)
        for index in range(len(rows))
        if (rank := _rank(rows, index, wanted))
    ]
    if not found:
        first = next((",".join(row) for row in ways[0] if _filled(row)), None)
        if first is None:
            raise NoTextError(f"{name} is empty. Save it again, or leave it out.")
        raise NoTextError(
            f"{name} has no column called {wanted.text!r}; it starts {first[:80]!r}. "
            "Add a header row, or name the column with --text-field."
        )
    header = max(found, key=lambda one: one[0])[1]
    keys, place = header.keys, f"{name}:{header.line}"
    if missing := wanted.missing(keys):
        raise CorpusError(
            f"{place}: there is no column {missing!r}. Use one of {keys}. Where tables differ, "
            "give each one's name, with commas between."
        )
    for key in (wanted.text_key(keys), *(choose(one, keys) for one in wanted.others), "date", "id"):
        if key and keys.count(key) > 1:
            raise CorpusError(f"{place}: two columns are called {key!r}. Rename one.")
    return header


def is_data(cells: Sequence[str], keys: list[str]) -> bool:
    """Files that were joined repeat their header."""
    repeats = all(len(cell) < 200 for cell in cells) and list(map(field_key, cells)) == keys
    return _filled(cells) > 0 and not repeats
