"""`Span._.timex` and `Span._.timex_vector`."""

from dataclasses import replace

import numpy
from numpy.typing import ArrayLike, NDArray
from spacy.tokens import Doc, Span

from ..bounds import Bounds
from ..errors import TempordError
from ..timex import Timex
from . import store
from .store import Extent, Row

TIMEXES = "timexes"


def write_timex(doc: Doc, where: Extent, timex: Timex, origin: str) -> None:
    """Store a timex. `origin` says what a later run may redo.

    It is "found" when rules made the extent and the value, "marked" when a user made the extent,
    and "given" when a user made both.
    """
    store.write(
        doc,
        "timex",
        where,
        timex=[timex.type, timex.value, timex.mod, timex.earliest, timex.latest],
        bounds=list(timex.bounds) if timex.bounds else None,
        origin=origin,
    )


def timex_of(row: Row) -> Timex:
    kind, value, mod, earliest, latest = row["timex"]
    bounds = Bounds(*row["bounds"]) if row["bounds"] else None
    return Timex(kind, value, mod, earliest, latest, bounds)


def read_timexes(doc: Doc) -> dict[Extent, Timex]:
    """Return the resolved members of `doc.spans["timexes"]`, in text order."""
    extents = store.group_extents(doc, TIMEXES) if TIMEXES in doc.spans else []
    return {where: timex_of(row) for where in extents if (row := store.read(doc, "timex", where))}


def _row(span: Span, kind: str) -> Row | None:
    """Return the span's row or, when a merge has widened its tokens, the row inside them."""
    start, end = store.extent(span)
    row = store.read(span.doc, kind, (start, end))
    if row is not None or not len(span) or TIMEXES not in span.doc.spans:
        return row
    if " " not in span[0].text and " " not in span[-1].text:
        return None
    for where in store.group_extents(span.doc, TIMEXES):
        inside = start <= where[0] and where[1] <= end
        if inside and store.extent(store.span_at(span.doc, where)) == (start, end):
            return store.read(span.doc, kind, where)
    return None


def get_timex(span: Span) -> Timex | None:
    row = _row(span, "timex")
    return None if row is None else timex_of(row)


def set_timex(span: Span, timex: Timex | None) -> None:
    """Give a span a value of your own, which the components then leave alone."""
    from ..timex import bounds_of_value, format_seconds

    if timex is None:
        store.remove(span.doc, "timex", store.extent(span))
        return
    if not isinstance(timex, Timex):
        raise TempordError(f'span._.timex takes a Timex, such as Timex("DATE", {timex!r}).')
    bounds = bounds_of_value(timex.value) if timex.value else None
    if bounds and timex.bounds is None:
        earliest, latest = (None if end is None else format_seconds(end) for end in bounds[:2])
        timex = replace(timex, earliest=earliest, latest=latest, bounds=bounds)
    write_timex(span.doc, store.extent(span), timex, "given")


def write_vector(doc: Doc, where: Extent, vector: ArrayLike) -> None:
    store.write(doc, "vector", where, vector=numpy.asarray(vector, dtype="float32").tolist())


def get_timex_vector(span: Span) -> NDArray[numpy.float32] | None:
    row = _row(span, "vector")
    return None if row is None else numpy.asarray(row["vector"], dtype="float32")
