"""`Span._.timex` and `Span._.timex_vector`."""

from dataclasses import replace

import numpy
from numpy.typing import ArrayLike, NDArray
from spacy.tokens import Doc, Span

from ..bounds import Bounds
from ..errors import TempordError
from ..timex import Timex, bounds_of_value, format_seconds
from . import store
from .groups import read_group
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
    places = {store.locate(span, "timex") for span in read_group(doc, TIMEXES)}
    rows = store.read_all(doc, "timex")
    return {where: timex_of(row) for where, row in rows.items() if where in places}


def _row(span: Span, kind: str) -> Row | None:
    where = store.locate(span, kind)
    return None if where is None else store.read(span.doc, kind, where)


def get_timex(span: Span) -> Timex | None:
    row = _row(span, "timex")
    return None if row is None else timex_of(row)


def set_timex(span: Span, timex: Timex | None) -> None:
    """Give a span a value of your own, which the components then leave alone."""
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
