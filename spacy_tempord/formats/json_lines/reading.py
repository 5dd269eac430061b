"""Turn a record of the JSON Lines export, which is also the annotation format, into a Doc."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from ...annotations import store
from ...annotations.anchor_rows import write_anchors
from ...annotations.events import write_events
from ...annotations.groups import write_group
from ...annotations.links import LinkRow, TemporalLink, to_row, write_links
from ...annotations.reference_date import get_reference_date, set_reference_date
from ...annotations.store import Extent
from ...annotations.timexes import TIMEXES, Reading, set_timex, write_timex
from ...bounds import Bounds
from ...dating.start_bounds import KINDS
from ...errors import CorpusError, TempordError
from ...timex import Timex, document_offset
from ...versions import EXPORT_MARKER, VERSIONS, upgrade

#: Each list of links in a record, and the kind under which a Doc stores it.
LINK_FIELDS = {"links": "links", "far_links": "far", "overruled_links": "overruled"}


def span_id(text: str, where: Extent) -> str:
    """Name a span so that a person can read it, and a wrong offset shows: "left@9"."""
    return f"{text[where[0] : where[1]]}@{where[0]}"


def doc_from_record(nlp: Language, record: dict[str, Any], text: str, date: str | None) -> Doc:
    """Return an annotated Doc. Any list may be absent: then that much is unlabelled."""
    record = upgrade("jsonl", record.get(EXPORT_MARKER, VERSIONS["jsonl"]), record)
    doc = nlp.make_doc(text)
    set_reference_date(doc, date)
    reader = _Reader(doc, text, record)
    reader.sentences()
    reader.timexes()
    reader.events()
    for field, kind in LINK_FIELDS.items():
        write_links(doc, reader.links(field), kind)
    return doc


@contextmanager
def _entry(field: str, number: int) -> Iterator[None]:
    """Say where in the record a fault lies."""
    try:
        yield
    except TempordError as error:
        raise CorpusError(f"{field}[{number}]: {error}") from None
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"lacks {error}" if isinstance(error, KeyError) else "has the wrong shape"
        raise CorpusError(f"{field}[{number}] {cause}. Write it as an export does.") from None


class _Reader:
    def __init__(self, doc: Doc, text: str, record: dict[str, Any]) -> None:
        self.doc, self.text, self.record = doc, text, record
        self.listed: set[Extent] | None = None
        self.timex_types: dict[Extent, str] = {}

    def _list(self, field: str) -> list[Any]:
        entries = self.record.get(field)
        if not isinstance(entries, list | None):
            raise CorpusError(f"{field!r} is not a list. Put its entries between [ and ].")
        return entries or []

    def _extent(self, span: object) -> Extent:
        """Read "left@9", [9, 13], or an object with one of those as its id."""
        span = span["id"] if isinstance(span, dict) else span
        words = None
        if isinstance(span, str) and (match := re.fullmatch(r"(?s)(.+)@(\d{1,9})", span)):
            words, start = match[1], int(match[2])
            end = start + len(words)
        elif isinstance(span, list) and [type(one) for one in span] == [int, int]:
            start, end = span
        else:
            raise CorpusError(f'{span!r:.60} is not a span. Write "word@offset" or [start, end].')
        covered = self.text[max(start, 0) : end]
        if words is not None and covered != words:
            places = [found.start() for found in re.finditer(re.escape(words), self.text)]
            nearest = min(places, key=lambda place: abs(place - start), default=None)
            fix = "Use words of the text" if nearest is None else f"Try '{words}@{nearest}'"
            raise CorpusError(f"{span!r} is wrong: the text there is {covered!r}. {fix}.")
        if not 0 <= start < end <= len(self.text) or not covered.strip():
            raise CorpusError(
                f"{span!r} covers no word of this text of {len(self.text)} characters. "
                "Give character offsets, the start first."
            )
        whole = store.widened(self.doc, (start, end))
        if words is None and (whole != (start, end) or covered != covered.strip()):
            raise CorpusError(
                f"{span!r} covers {covered!r:.60}, which does not start and end with a whole word. "
                "Correct the offsets."
            )
        return whole

    def sentences(self) -> None:
        starts = self._list("sentence_starts")
        if not all(type(start) is int for start in starts):
            raise CorpusError("'sentence_starts' holds something other than offsets. Remove it.")
        if starts and len(self.doc):
            offsets: Any = self.doc.to_array("IDX").astype("int64")
            flags = numpy.where(numpy.isin(offsets, [0, *starts]), 1, -1)
            self.doc.from_array(["SENT_START"], flags.astype("uint64"))  # type: ignore[arg-type]

    def timexes(self) -> None:
        reading = Reading(get_reference_date(self.doc), day_first=False)
        # Where a line gives no offsets beside its seconds, they are on the first one that it shows.
        times = (str(one.get("earliest")) for one in self._list(TIMEXES) if isinstance(one, dict))
        clock = document_offset(times)
        for number, entry in enumerate(self._list(TIMEXES)):
            with _entry(TIMEXES, number):
                where = self._extent(entry)
                fields = [entry.get(key) for key in ("value", "mod", "earliest", "latest")]
                if not all(isinstance(field, str | None) for field in fields):
                    raise TypeError
                resolved = entry.get("resolved")
                if resolved and resolved["value"] == entry["value"]:
                    ends = [end if end is None else int(end) for end in resolved["seconds"]]
                    offset = resolved.get("offset", clock)
                    offset = None if offset is None else int(offset)
                    bounds = Bounds(ends[0], ends[1], str(resolved["frame"]), offset)
                    timex = Timex(str(entry["type"]), *fields, bounds=bounds)  # type: ignore[misc]
                    write_timex(self.doc, where, timex, "found", reading)
                else:  # Someone has corrected the value, or it names no stretch of time.
                    timex = Timex(str(entry["type"]), *fields[:2])
                    set_timex(store.span_at(self.doc, where), timex)
                self.timex_types[where] = timex.type
        if self.record.get(TIMEXES) is not None:
            write_group(self.doc, TIMEXES, dict(sorted(self.timex_types.items())))

    def events(self) -> None:
        if self.record.get("events") is None:
            return
        self.listed, anchors = set(), {}
        for number, entry in enumerate(self._list("events")):
            with _entry("events", number):
                self.listed.add(where := self._extent(entry))
                if isinstance(entry, dict) and entry.get("anchors"):
                    anchors[where] = [
                        (x["kind"], self._extent(x["timex"])) for x in entry["anchors"]
                    ]
                    if unknown := [kind for kind, _ in anchors[where] if kind not in KINDS]:
                        raise CorpusError(f"{unknown[0]!r} is no anchor. Use one of {KINDS}.")
        write_events(self.doc, sorted(self.listed))
        write_anchors(self.doc, anchors)

    def links(self, field: str) -> list[LinkRow]:
        rows: dict[object, LinkRow] = {}
        for number, entry in enumerate(self._list(field)):
            with _entry(field, number):
                ends = [self._extent(entry[end]) for end in ("source", "target")]
                source, target = (store.span_at(self.doc, where) for where in ends)
                details = entry["relation"], entry.get("score", 1.0), entry.get("basis", "given")
                row = to_row(self.doc, TemporalLink(source, target, *details))
                if self.listed is not None and not self.listed.issuperset(ends):
                    if row.basis != "given":  # An event that was struck out takes these with it.
                        continue
                    missing = span_id(self.text, min(set(ends) - self.listed))
                    raise CorpusError(f"{missing!r} is not in 'events'. Add it there.")
                pair = number if field == "overruled_links" else row[:2]
                earlier = rows.setdefault(pair, row)
                if row.basis == "given" != earlier.basis:
                    rows[pair] = row
                elif earlier.relation != row.relation and earlier.basis == row.basis:
                    raise CorpusError("an earlier link gives this pair another relation. Keep one.")
        return sorted(rows.values(), key=lambda row: row[:2])
