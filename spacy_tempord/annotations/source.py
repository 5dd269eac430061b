"""`Doc._.source`, and what else is known of the document that a Doc's text came from.

The row lies on the whole text, so each of several joined Docs keeps its own.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..errors import TempordError
from . import store
from .store import Extent

_KIND = "source"


class SourceRow(NamedTuple):
    id: str | None = None
    author: str | None = None
    #: For `layout.places.locate`. Without any, the text is taken for a plain text file.
    places: Sequence[Sequence[Any]] = ()
    #: How to read 03/04/2020; None leaves it to the pipeline.
    day_first: bool | None = None
    #: A record's date, if that says when its events happened.
    stamp: str | None = None
    #: The names and values of a record's other fields.
    kept: Sequence[Sequence[str]] = ()


def write_source(doc: Doc, source: SourceRow) -> None:
    lists = {key: [list(one) for one in getattr(source, key)] for key in ("places", "kept")}
    store.clear(doc, _KIND)
    store.write(doc, _KIND, (0, len(doc.text.rstrip())), **source._asdict() | lists)


def read_sources(doc: Doc) -> dict[Extent, SourceRow]:
    """Return the rows in text order. Only a joined Doc has more than one."""
    return {
        where: SourceRow(*(row[field] for field in SourceRow._fields))
        for where, row in store.read_all(doc, _KIND).items()
    }


def own_source(doc: Doc) -> SourceRow | None:
    """Return the row that holds for the Doc's whole text, if there is one."""
    sources = read_sources(doc)
    return sources.get((0, len(doc.text.rstrip()))) if sources else None


def kept_names(doc: Doc) -> list[str]:
    sources = read_sources(doc).values()
    return list(dict.fromkeys(name for source in sources for name, _ in source.kept))


def get_source(doc: Doc) -> str | None:
    return (own_source(doc) or SourceRow()).id


def set_source(doc: Doc, name: object) -> None:
    if not isinstance(name, str | None):
        raise TempordError(f"doc._.source takes a string or None, not {name!r:.60}.")
    write_source(doc, (own_source(doc) or SourceRow())._replace(id=name))
