"""`Span._.timex` and `Span._.timex_vector`."""

from dataclasses import replace
from typing import NamedTuple

import numpy
from numpy.typing import ArrayLike, NDArray
from spacy.tokens import Doc, Span

from ..bounds import Bounds, first_clock
from ..errors import TempordError
from ..timex import Timex, document_offset
from . import store
from .given_timexes import StoredBounds, with_own_bounds
from .groups import read_group
from .store import Extent, Row

TIMEXES = "timexes"


class Reading(NamedTuple):
    """How the rules read a text, and the character at which that text starts."""

    reference_date: str | None
    day_first: bool
    start: int = 0


def write_timex(
    doc: Doc, where: Extent, timex: Timex, origin: str, reading: Reading | None = None
) -> None:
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
        reading=reading and [*reading[:2], reading.start - where[0]],
    )


def reading_of(where: Extent, row: Row) -> Reading | None:
    if row["reading"] is None:
        return None
    reference_date, day_first, start = row["reading"]
    return Reading(reference_date, day_first, where[0] + start)


def _timex_of(where: Extent, row: Row) -> Timex:
    kind, value, mod, earliest, latest = row["timex"]
    bounds = Bounds(*row["bounds"]) if row["bounds"] else None
    if bounds and (reading := reading_of(where, row)) and reading.start:
        bounds = bounds.within(f"@{reading.start}")  # The same text may be joined in twice.
    return Timex(kind, value, mod, earliest, latest, bounds)


def _clocks(rows: dict[Extent, Row]) -> list[Bounds]:
    """Return the bounds that can settle the Doc's clock, the text's own before a user's."""
    ordered = sorted(rows.values(), key=lambda row: row["origin"] == "given")
    return [Bounds(*row["bounds"]) for row in ordered if row["bounds"]]


def stored_timexes(doc: Doc) -> dict[Extent, Timex]:
    """Return every timex that has a value stored, in text order, with all bounds on one clock."""
    rows = store.read_all(doc, "timex")
    clock = first_clock(_clocks(rows))
    timexes = {where: _timex_of(where, row) for where, row in rows.items()}
    return timexes | {
        where: replace(one, bounds=one.bounds.on_clock(clock))
        for where, one in timexes.items()
        if one.bounds and one.bounds.offset != clock
    }


def shown_clock(doc: Doc) -> int | None:
    """Return the offset of the Doc's clock, if a reader needs it to understand a time."""
    rows = store.read_all(doc, "timex")
    clocks = _clocks(rows)
    stated = document_offset(row["timex"][3] for row in rows.values()) is not None
    return first_clock(clocks) if stated or len({x.offset for x in clocks} - {None}) > 1 else None


def read_timexes(doc: Doc) -> dict[Extent, Timex]:
    """Return the resolved members of `doc.spans["timexes"]`, in text order and on one clock."""
    places = {store.locate(span, "timex") for span in read_group(doc, TIMEXES)}
    return {where: timex for where, timex in stored_timexes(doc).items() if where in places}


def get_timex(span: Span) -> Timex | None:
    where = store.locate(span, "timex")
    row = where and store.read(span.doc, "timex", where)
    if not (where and row):
        return None
    timex = _timex_of(where, row)
    return replace(timex, bounds=StoredBounds.of(timex))


def set_timex(span: Span, timex: Timex | None) -> None:
    """Give a span a value of your own, which the components then leave alone."""
    where = store.locate(span, "timex") or store.extent(span)
    if timex is None:
        store.remove(span.doc, "timex", where)
        return
    if not isinstance(timex, Timex):
        raise TempordError(f'span._.timex takes a Timex, such as Timex("DATE", {timex!r}).')
    write_timex(span.doc, where, with_own_bounds(timex, get_timex(span)), "given")


def write_vector(doc: Doc, where: Extent, vector: ArrayLike) -> None:
    store.write(doc, "vector", where, vector=numpy.asarray(vector, dtype="float32").tolist())


def get_timex_vector(span: Span) -> NDArray[numpy.float32] | None:
    where = store.locate(span, "vector")
    row = None if where is None else store.read(span.doc, "vector", where)
    return None if row is None else numpy.asarray(row["vector"], dtype="float32")
