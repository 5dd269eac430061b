"""Turn a record of the JSON Lines export, which is also the annotation format, into a Doc."""

from dataclasses import replace
from typing import Any

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from ...annotations import store
from ...annotations.groups import write_group
from ...annotations.links import LinkRow, TemporalLink, to_row, write_links
from ...annotations.reference_date import get_reference_date, set_reference_date
from ...annotations.source import write_source
from ...annotations.store import Extent
from ...annotations.timexes import TIMEXES, Reading, set_timex, write_timex
from ...bounds import Bounds
from ...errors import CorpusError
from ...inputs.docs import tokenize
from ...timex import Timex, document_offset
from ...versions import EXPORT_MARKER, VERSIONS, upgrade
from .events import EventReader
from .fields import Fields, faults_in, span_id
from .source import source_row

#: Each list of links in a record, and the kind under which a Doc stores it.
LINK_FIELDS = {"links": "links", "far_links": "far", "overruled_links": "overruled"}


def doc_from_record(nlp: Language, record: dict[str, Any], text: str, date: str | None) -> Doc:
    """Return an annotated Doc. Any list may be absent: then that much is unlabelled."""
    record = upgrade("jsonl", record.get(EXPORT_MARKER, VERSIONS["jsonl"]), record)
    doc = tokenize(nlp, text)
    set_reference_date(doc, date)
    if source := source_row(record):
        write_source(doc, source)
    reader = _Reader(doc, text, record)
    reader.sentences()
    reader.timexes()
    reader.events()
    for field, kind in LINK_FIELDS.items():
        write_links(doc, reader.links(field), kind)
    return doc


def _bounds(resolved: dict[str, Any], clock: int | None) -> Bounds | None:
    if resolved.get("seconds") is None:
        return None
    first, last = (end if end is None else int(end) for end in resolved["seconds"])
    offset = resolved.get("offset", clock)
    return Bounds(first, last, str(resolved["frame"]), None if offset is None else int(offset))


class _Reader(Fields):
    #: The event of each listed mention; None if the record lists no events.
    listed: dict[Extent, Extent] | None = None

    def sentences(self) -> None:
        starts = self.entries("sentence_starts")
        if not all(type(start) is int for start in starts):
            raise CorpusError("'sentence_starts' holds something other than offsets. Remove it.")
        if starts and len(self.doc):
            offsets: Any = self.doc.to_array("IDX").astype("int64")
            flags = numpy.where(numpy.isin(offsets, [0, *starts]), 1, -1)
            self.doc.from_array(["SENT_START"], flags.astype("uint64"))  # type: ignore[arg-type]

    def timexes(self) -> None:
        reading = Reading(get_reference_date(self.doc), day_first=False)
        # Where a line gives no offsets beside its seconds, they are on the first one that it shows.
        times = (str(one.get("earliest")) for one in self.entries(TIMEXES) if isinstance(one, dict))
        clock, types = document_offset(times), {}
        for number, entry in enumerate(self.entries(TIMEXES)):
            with faults_in(TIMEXES, number):
                where = self.extent(entry)
                fields = [entry.get(key) for key in ("value", "mod", "earliest", "latest")]
                if not all(isinstance(field, str | None) for field in fields):
                    raise TypeError
                timex = Timex(str(entry["type"]), *fields)
                resolved = entry.get("resolved")
                if resolved and resolved["value"] == timex.value:
                    timex = replace(timex, bounds=_bounds(resolved, clock))
                    origin = resolved.get("origin", "found")
                    if origin not in ("found", "marked", "given"):
                        raise ValueError
                    write_timex(
                        self.doc, where, timex, origin, None if origin == "given" else reading
                    )
                elif timex.value is None and entry.get("counted"):
                    write_timex(self.doc, where, timex, "marked", reading)
                else:  # Someone has written or corrected the value.
                    set_timex(store.span_at(self.doc, where), Timex(timex.type, *fields[:2]))
                types[where] = timex.type
        if self.record.get(TIMEXES) is not None:
            write_group(self.doc, TIMEXES, dict(sorted(types.items())))

    def events(self) -> None:
        if self.record.get("events") is not None:
            reader = EventReader(self)
            reader.read()
            self.listed = reader.owners

    def links(self, field: str) -> list[LinkRow]:
        rows: dict[object, LinkRow] = {}
        for number, entry in enumerate(self.entries(field)):
            with faults_in(field, number):
                ends = [self.extent(entry[end]) for end in ("source", "target")]
                ends = [(self.listed or {}).get(end, end) for end in ends]
                source, target = (store.span_at(self.doc, where) for where in ends)
                details = entry["relation"], entry.get("score", 1.0), entry.get("basis", "given")
                row = to_row(self.doc, TemporalLink(source, target, *details))
                if self.listed is not None and not self.listed.keys() >= set(ends):
                    if row.basis != "given":  # An event that was struck out takes these with it.
                        continue
                    missing = span_id(self.text, min(set(ends) - self.listed.keys()))
                    raise CorpusError(f"{missing!r} is not in 'events'. Add it there.")
                pair = number if field == "overruled_links" else row[:2]
                earlier = rows.setdefault(pair, row)
                if row.basis == "given" != earlier.basis:
                    rows[pair] = row
                elif earlier.relation != row.relation and earlier.basis == row.basis:
                    raise CorpusError("an earlier link gives this pair another relation. Keep one.")
        return sorted(rows.values(), key=lambda row: row[:2])
