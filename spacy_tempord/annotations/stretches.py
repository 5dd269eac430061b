"""Which stretches of a Doc a component has been over, so that a rerun can tell joined Docs apart.

A stretch is the whole Doc at the time of the run. `Doc.from_docs` moves its row along with it.
"""

import re
from typing import Any, NamedTuple

from spacy.tokens import Doc

from . import store
from .reference_date import get_reference_date
from .store import Row

_SPACE = re.compile(r"\s*")


class Stretch(NamedTuple):
    """Some characters, and what a run noted about them; no row if none has seen them as a whole."""

    start: int
    end: int
    row: Row | None


class Part(NamedTuple):
    """The characters of one of several joined Docs, or of the only one, and when it was written."""

    start: int
    end: int
    reference_date: str | None


def read_parts(doc: Doc, text: str) -> list[Part]:
    """Return the texts that the Doc's timexes were read in."""
    return [
        Part(start, end, row["reference_date"] if row else get_reference_date(doc))
        for start, end, row in read_stretches(doc, "timex_stretch", text)
    ]


def write_stretch(doc: Doc, kind: str, start: int, text: str, **fields: Any) -> None:
    if length := len(text.rstrip()):
        store.write(doc, kind, (start, start + length), text[:length], **fields)


def read_stretches(doc: Doc, kind: str, text: str) -> list[Stretch]:
    """Cut the Doc's text into the stretches that were noted and those between them."""
    starts: list[tuple[int, Row | None]] = []
    position = 0
    for (start, end), row in store.read_all(doc, kind).items():
        if start >= position:
            if text[position:start].strip():
                starts.append((position, None))
            starts.append((start, row))
            position = end
    if text[position:].strip() or not starts:
        starts.append((position, None))
    # The white space after a stretch is its own.
    later = (start if row else _SPACE.match(text, start).end() for start, row in starts[1:])  # type: ignore[union-attr]
    cuts = [0, *later, len(text)]
    return [Stretch(cuts[i], cuts[i + 1], row) for i, (_, row) in enumerate(starts)]
