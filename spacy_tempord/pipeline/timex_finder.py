"""The `timex_finder` component."""

from bisect import bisect_left
from dataclasses import replace

from spacy.pipeline import Pipe
from spacy.tokens import Doc

from .. import timex as rules
from ..annotations import store
from ..annotations.groups import read_group, write_group
from ..annotations.reference_date import get_reference_date, has_own_date
from ..annotations.source import read_sources
from ..annotations.store import Extent, Row
from ..annotations.stretches import Stretch, read_stretches, write_stretch
from ..annotations.timexes import TIMEXES, Reading, reading_of, write_timex
from ..timex import Timex

_STRETCH = "timex_stretch"


class TimexFinder(Pipe):
    """Finds time expressions by rules on characters, and resolves them to TIMEX3 values."""

    def __init__(self, name: str = "timex_finder", *, day_first: bool = False) -> None:
        self.name = name
        self.day_first = day_first

    def __call__(self, doc: Doc) -> Doc:
        annotate_timexes(doc, self.day_first)
        return doc


def annotate_timexes(doc: Doc, day_first: bool | None) -> None:
    """Find and resolve the Doc's timexes. Extents and values that a user set are kept.

    So are values from an earlier run, unless `day_first` or the Doc's own reference date differs
    from that run's. Each of several joined Docs is read alone, with the date that it had.
    The day order of a Doc's source comes before `day_first`.
    """
    text, rows = doc.text, store.read_all(doc, "timex")
    stretches = read_stretches(doc, _STRETCH, text)
    has_group = TIMEXES in doc.spans
    listed = {store.locate(x, "timex") or store.extent(x) for x in read_group(doc, TIMEXES)}
    places = sorted(listed | rows.keys())
    usual = bool(has_group and doc.spans[TIMEXES].attrs.get("day_first"))
    sources = read_sources(doc)
    store.clear(doc, "timex")
    store.clear(doc, _STRETCH)
    for stretch in stretches:
        own = places[bisect_left(places, (stretch.start,)) : bisect_left(places, (stretch.end,))]
        marked = listed.intersection(own)
        raw = len(stretches) > 1 and stretch.row is None and not marked
        part = _Part(doc, text, stretch, {at: rows[at] for at in own if at in rows})
        orders = {x.day_first for at, x in sources.items() if stretch.start <= at[0] < stretch.end}
        order = orders.pop() if len(orders) == 1 and None not in orders else day_first
        part.annotate(marked if has_group and not raw else None, order, usual)
    types = {at: str(row["timex"][0]) for at, row in store.read_all(doc, "timex").items()}
    write_group(doc, TIMEXES, types, day_first=usual if day_first is None else day_first)


def ensure_timexes(doc: Doc) -> None:
    """Supply the timexes and values that the Doc lacks, or that a new reference date changes."""
    annotate_timexes(doc, day_first=None)


class _Part:
    """A stretch of a Doc that is read as one text, with the rows that it had."""

    def __init__(self, doc: Doc, text: str, stretch: Stretch, rows: dict[Extent, Row]) -> None:
        self.doc, self.stretch, self.rows = doc, stretch, rows
        self.text = text[stretch.start : stretch.end]

    def annotate(self, marked: set[Extent] | None, day_first: bool | None, usual: bool) -> None:
        """Store the timexes: the marked ones or, given None, those that the rules find."""
        noted = self.stretch.row or {"reference_date": None, "day_first": usual}
        reading = Reading(
            get_reference_date(self.doc) if has_own_date(self.doc) else noted["reference_date"],
            noted["day_first"] if day_first is None else day_first,
            self.stretch.start,
        )
        settings = {"reference_date": reading.reference_date, "day_first": reading.day_first}
        write_stretch(self.doc, _STRETCH, reading.start, self.text, **settings)
        # A value whose span was in the group and has been taken out goes with it.
        given = {
            at: row
            for at, row in self.rows.items()
            if row["origin"] == "given" and (marked is None or at in marked or "listed" not in row)
        }
        for at, row in given.items():
            store.write(self.doc, "timex", at, **row | {"listed": True})

        found = {at for at, row in self.rows.items() if row["origin"] == "found"}
        values = self._find(reading) if marked is None else {}
        wanted = set(values) if marked is None else marked - given.keys()
        origin = "found" if marked is None or wanted == found else "marked"
        new = [at for at in given if marked is None or at not in marked]
        wanted -= {
            at
            for at in (wanted if marked is None else found)
            if any(at[0] < end and start < at[1] for start, end in new)
        }
        kept = {at for at in wanted if self._still_holds(at, reading, day_first)}
        if marked is not None and wanted - kept:
            values = self._find(reading) if origin == "found" else {}
            if not wanted <= values.keys():
                values = self._resolve(sorted(marked), reading)
        source = f"#{store.checksum(self.text)}"
        for at in wanted:
            if at in kept:
                store.write(self.doc, "timex", at, **self.rows[at] | {"origin": origin})
            else:
                bounds = values[at].bounds
                timex = replace(values[at], bounds=bounds and bounds.within(source))
                write_timex(self.doc, at, timex, origin, reading)

    def _still_holds(self, at: Extent, reading: Reading, day_first: bool | None) -> bool:
        """Say whether a stored value stands. It may rest on text or a date that is now cut off."""
        if at not in self.rows:
            return False
        former = reading_of(at, self.rows[at])
        if former is None:
            return not has_own_date(self.doc)
        if has_own_date(self.doc):
            return former[:2] == reading[:2]
        return day_first in (None, former.day_first) or former.start != reading.start

    def _find(self, reading: Reading) -> dict[Extent, Timex]:
        """Widen the rules' matches to whole tokens; matches that share a token become one range."""
        found: list[tuple[Extent, Timex]] = []
        reference, day_first, shift = reading
        for start, end, timex in rules.find_timexes(self.text, reference, day_first=day_first):
            start, end = store.widened(self.doc, (shift + start, shift + end))
            if found and start < found[-1][0][1]:
                (start, _), first = found.pop()
                timex = rules.join_range(first, timex)
            found.append(((start, end), timex))
        return dict(found)

    def _resolve(self, places: list[Extent], reading: Reading) -> dict[Extent, Timex]:
        reference, day_first, shift = reading
        extents = [(start - shift, min(end - shift, len(self.text))) for start, end in places]
        values = rules.resolve_extents(self.text, extents, reference, day_first=day_first)
        return dict(zip(places, values, strict=True))
