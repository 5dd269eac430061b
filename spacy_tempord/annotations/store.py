"""Plain, versioned rows in `Doc.user_data`.

Rows sit under the key of a span, because `Doc.from_docs` and `Span.as_doc` keep and shift those
keys. They name other spans by character offsets relative to their own, which no merge changes.
"""

import sys
from copy import deepcopy
from itertools import product
from typing import Any
from zlib import crc32

from spacy.tokens import Doc, Span, Token

from ..errors import TempordError
from ..versions import VERSIONS, upgrade

#: How far into a token, in characters, a row is looked for.
_LONGEST_MERGE = 80

#: Character offsets of a span.
Extent = tuple[int, int]
Row = dict[str, Any]


def extent(span: Span | Token) -> Extent:
    if isinstance(span, Token):
        return span.idx, span.idx + len(span)
    return span.start_char, span.end_char


def span_at(doc: Doc, where: Extent) -> Span:
    """Return the tokens that cover some characters."""
    span = doc.char_span(*where) or doc.char_span(*where, alignment_mode="expand")
    if not span:
        raise TempordError(
            f"The characters {where[0]} to {where[1]} hold no token of this Doc. "
            "Use spans of the Doc itself, each at least one token long."
        )
    return span


def widened(doc: Doc, where: Extent) -> Extent:
    return extent(span_at(doc, where))


def _key(kind: str, where: Extent | None) -> Any:
    start, end = where or (None, None)
    return "._.", f"tempord_{kind}", start, end


def _current(kind: str, row: Row) -> Row:
    return upgrade(kind, row["format"], row)


def length_of(doc: Doc) -> int:
    """Return where the last token ends."""
    return doc[:].end_char


def checksum(text: str) -> str:
    return f"{crc32(text.rstrip().encode(errors='replace')):08x}"


def write(
    doc: Doc, kind: str, where: Extent | None, words: str | None = None, /, **fields: Any
) -> None:
    """Store a row for a span, or for the whole Doc when `where` is None.

    A caller that has the span's `words` can save the time of joining them.
    """
    row = {"format": VERSIONS[kind], **fields}
    if where and words is None and (span := doc.char_span(*where, alignment_mode="expand")):
        words = span.text[where[0] - span.start_char : where[1] - span.start_char]
    if words is not None:
        row["check"] = [length_of(doc), checksum(words)]
    doc.user_data[_key(kind, where)] = row


def read(doc: Doc, kind: str, where: Extent | None) -> Row | None:
    row = doc.user_data.get(_key(kind, where))
    return None if row is None else _current(kind, row)


def locate(span: Span, kind: str) -> Extent | None:
    """Return where a span's row is: at its extent or, after a merge, within its outer tokens."""
    start, end = extent(span)
    if _key(kind, (start, end)) in span.doc.user_data:
        return start, end
    if not len(span):
        return None
    starts = range(start, start + min(len(span[0]), _LONGEST_MERGE))
    ends = range(end, end - min(len(span[-1]), _LONGEST_MERGE), -1)
    return next((at for at in product(starts, ends) if _key(kind, at) in span.doc.user_data), None)


def remove(doc: Doc, kind: str, where: Extent | None) -> None:
    doc.user_data.pop(_key(kind, where), None)


def _keys(doc: Doc, kind: str) -> list[Any]:
    name = _key(kind, None)[1]
    return [
        key for key in doc.user_data if isinstance(key, tuple) and name in key and key[0] == "._."
    ]


def read_all(doc: Doc, kind: str) -> dict[Extent, Row]:
    """Return the rows of one kind in text order, less those that `Span.as_doc` cut off.

    spaCy keeps those outside the excerpt, and a join then moves them onto another Doc's words. So
    in a Doc of another length than it was written in, a row must still lie on its own words.
    """
    if not (keys := _keys(doc, kind)):
        return {}
    length = length_of(doc)
    rows = {
        (key[2], key[3]): _current(kind, doc.user_data[key])
        for key in sorted(keys)
        if key[2] >= 0 and key[3] <= length
    }
    moved = [at for at, row in rows.items() if "check" in row and row["check"][0] != length]
    text = doc.text if moved else ""
    for start, end in moved:
        if rows[start, end]["check"][1] != checksum(text[start:end]):
            del rows[start, end]
    return rows


def clear(doc: Doc, kind: str) -> None:
    for key in _keys(doc, kind):
        del doc.user_data[key]


def _interned(value: Any) -> Any:
    kind = type(value)
    if kind is str:
        return sys.intern(value)
    if kind is dict:
        return {_interned(key): _interned(one) for key, one in value.items()}
    return kind(map(_interned, value)) if kind in (tuple, list) else value


def share_strings(doc: Doc) -> None:
    """Rows that were loaded have a string apiece for each "BEFORE", which is half their size."""
    doc.user_data = _interned(doc.user_data)


def get_rows(doc: Doc) -> list[list[Any]]:
    """Return all our rows as plain JSON values: kind, start, end and fields."""
    keys = ((kind, key) for kind in VERSIONS for key in _keys(doc, kind))
    return [[kind, *key[2:], deepcopy(doc.user_data[key])] for kind, key in keys]


def set_rows(doc: Doc, rows: list[list[Any]]) -> None:
    """Store what `get_rows` gave, in place of our rows."""
    try:
        data = {_key(kind, (start, end)): _current(kind, row) for kind, start, end, row in rows}
    except TempordError:
        raise
    except (KeyError, TypeError, ValueError):
        raise TempordError("doc._.tempord takes only what doc._.tempord gave.") from None
    for kind in VERSIONS:
        clear(doc, kind)
    doc.user_data.update(deepcopy(data))
