"""One line of JSON for a Doc."""

import json
import re
from collections.abc import Iterator
from typing import Any

from spacy.tokens import Doc

from ...annotations import store
from ...annotations.anchor_rows import read_anchors
from ...annotations.event_rows import read_event_rows, read_origins
from ...annotations.given_events import FIELDS, read_given
from ...annotations.links import read_links
from ...annotations.reference_date import get_reference_date
from ...annotations.source import get_source
from ...annotations.store import Extent
from ...annotations.timeline import Timeline
from ...annotations.timeline_views import CASE_FIELDS, CITED_FIELDS, record_of
from ...annotations.timexes import read_timexes
from ...versions import EXPORT_MARKER, VERSIONS
from .events import derived_check
from .fields import span_id
from .reading import LINK_FIELDS
from .source import source_entry

#: What an editor may take for a line break or a byte-order mark, or cannot be encoded.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")
_LEFT_OUT = (*CITED_FIELDS, *CASE_FIELDS)
_MERGED_FIELDS = "id rank when earliest latest status disputed similar".split()


def event_entries(timeline: Timeline, text: str) -> dict[Extent, dict[str, Any]]:
    """Return the events in time order. `exported` lets a reader tell what has been edited."""
    doc, order = timeline.doc, timeline.order
    # Links and anchors stay at the characters that they were made for, even after a merge.
    places = [timeline.own.extents[event] for event in order]
    rows, given, entries = read_event_rows(doc), read_given(doc), {}
    for event, where, shown, anchors in zip(
        order, places, timeline, read_anchors(doc, places), strict=True
    ):
        row, date = rows.get(where), timeline.own.dates[event]
        entry = {
            "id": span_id(text, where),
            **{key: value for key, value in record_of(shown).items() if key not in _LEFT_OUT},
            "citations": [vars(citation) for citation in shown.citations],
            "mentions": [
                span_id(text, at) for at in sorted([where, *(row.mentions if row else ())])
            ],
            "end": date.end_value,
            "anchors": [{"kind": one.kind, "timex": span_id(text, one.where)} for one in anchors],
            **({"today": row.today, "score": row.score} if row else {}),
            "given": given.get(where, {}),
        }
        exported = {field: entry[field] for field in FIELDS} | {"check": derived_check(entry)}
        entries[where] = entry | {"exported": exported}
    return entries


def timex_entries(doc: Doc, text: str) -> dict[Extent, dict[str, Any]]:
    """Return the timexes in text order. `resolved` holds while the value is not edited."""
    rows, origins, entries = store.read_all(doc, "timex"), read_origins(doc), {}
    for where, one in read_timexes(doc).items():
        resolved = {"value": one.value, "origin": rows[where]["origin"]}
        if bounds := one.bounds:
            resolved |= {"seconds": bounds[:2], "frame": bounds.frame, "offset": bounds.offset}
        entries[where] = {
            "id": span_id(text, where),
            **{key: getattr(one, key) for key in ("type", "value", "mod", "earliest", "latest")},
            "resolved": resolved,
        }
        row = origins.get(where)
        # An excerpt can have lost the event.
        if row and (row.event is None or 0 <= row.event[0] < row.event[1] <= len(text)):
            event = row.event and span_id(text, row.event)
            entries[where]["counted"] = row._asdict() | {"event": event}
    return entries


def to_record(timeline: Timeline, name: str) -> dict[str, Any]:
    doc, text = timeline.doc, timeline.doc.text
    events = event_entries(timeline, text)
    links = {
        field: [
            {
                **row._asdict(),
                "source": span_id(text, row.source),
                "target": span_id(text, row.target),
            }
            for row in read_links(doc, kind)
            if not timeline.is_filtered or (row.source in events and row.target in events)
        ]
        for field, kind in LINK_FIELDS.items()
    }
    sentences = doc.sents if len(doc) and doc.has_annotation("SENT_START") else ()
    return {
        EXPORT_MARKER: VERSIONS["jsonl"],
        "id": name,
        "date": get_reference_date(doc),
        "text": text,
        "events": list(events.values()),
        **links,
        "timexes": list(timex_entries(doc, text).values()),
        "conflicts": [conflict.message for conflict in timeline.conflicts],
        "sentence_starts": [store.extent(sentence)[0] for sentence in sentences],
        "source": source_entry(doc),
    }


def _merged_records(timeline: Timeline) -> Iterator[dict[str, Any]]:
    """Yield each document's record. Its events say which row of the timeline they are part of."""
    shown = set(timeline.order)
    for number, doc in enumerate(timeline.docs, start=1):
        own = Timeline(doc)
        rows = {i: timeline.account.number(own.account.entries[i].event) for i in own.order}
        rows = {i: row for i, row in rows.items() if row in shown}
        own = own if len(rows) == len(own) else own.only(list(rows))
        record = to_record(own, get_source(doc) or f"document {number}")
        for event, row in zip(record["events"], rows.values(), strict=True):
            entry = timeline.account.entries[row or 0]
            event["merged"] = {field: getattr(entry, field) for field in _MERGED_FIELDS}
        yield record


def to_json_line(timeline: Timeline, name: str) -> str:
    """A merged timeline has a line for each of its documents."""
    records = _merged_records(timeline) if timeline.is_merged else [to_record(timeline, name)]
    lines = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", lines)
