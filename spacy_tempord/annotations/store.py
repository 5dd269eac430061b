"""Plain, versioned rows in `Doc.user_data`.

Rows sit under the key of a span, because `Doc.from_docs` and `Span.as_doc` keep and shift those
keys. They name other spans by character offsets relative to their own, which no merge changes.
"""

from itertools import product
from typing import Any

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


def write(doc: Doc, kind: str, where: Extent | None, **fields: Any) -> None:
    """Store a row for a span, or for the whole Doc when `where` is None."""
    doc.user_data[_key(kind, where)] = {"format": VERSIONS[kind], **fields}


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
    prefix = _key(kind, None)[:2]
    return [key for key in doc.user_data if isinstance(key, tuple) and key[:2] == prefix]


def read_all(doc: Doc, kind: str) -> dict[Extent, Row]:
    """Return the rows of one kind in text order, less those that `Span.as_doc` cut off."""
    length = extent(doc[-1])[1] if len(doc) else 0
    return {
        (key[2], key[3]): _current(kind, doc.user_data[key])
        for key in sorted(_keys(doc, kind))
        if key[2] >= 0 and key[3] <= length
    }


def clear(doc: Doc, kind: str) -> None:
    for key in _keys(doc, kind):
        del doc.user_data[key]
