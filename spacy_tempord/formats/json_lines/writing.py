"""One line of JSON for a Doc."""

import json
import re
from typing import Any

from spacy.tokens import Doc

from ...annotations import store
from ...annotations.anchor_rows import read_anchors
from ...annotations.links import read_links
from ...annotations.reference_date import get_reference_date
from ...annotations.timeline import Timeline
from ...annotations.timexes import read_timexes
from ...versions import EXPORT_MARKER, VERSIONS
from .reading import LINK_FIELDS, span_id

#: What an editor may take for a line break or a byte-order mark, or cannot be encoded.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")


def to_record(doc: Doc, name: str) -> dict[str, Any]:
    text, timeline = doc.text, Timeline(doc)
    # Links and anchors stay at the characters that they were made for, even after a merge.
    places = [timeline.extents[event] for event in timeline.chronology.order]
    events = [
        {
            "id": span_id(text, where),
            **record,
            "anchors": [{"kind": row.kind, "timex": span_id(text, row.where)} for row in anchors],
        }
        for where, record, anchors in zip(
            places, timeline.to_records(), read_anchors(doc, places), strict=True
        )
    ]
    timexes = [
        {
            "id": span_id(text, where),
            **{key: getattr(one, key) for key in ("type", "value", "mod", "earliest", "latest")},
            "resolved": one.bounds
            and {
                "value": one.value,
                "seconds": one.bounds[:2],
                "frame": one.bounds.frame,
                "offset": one.bounds.offset,
            },
        }
        for where, one in read_timexes(doc).items()
    ]
    links = {
        field: [
            {
                **row._asdict(),
                "source": span_id(text, row.source),
                "target": span_id(text, row.target),
            }
            for row in read_links(doc, kind)
        ]
        for field, kind in LINK_FIELDS.items()
    }
    sentences = doc.sents if len(doc) and doc.has_annotation("SENT_START") else ()
    return {
        EXPORT_MARKER: VERSIONS["jsonl"],
        "id": name,
        "date": get_reference_date(doc),
        "text": text,
        "events": events,
        **links,
        "timexes": timexes,
        "conflicts": [conflict.message for conflict in timeline.conflicts],
        "sentence_starts": [store.extent(sentence)[0] for sentence in sentences],
    }


def to_json_line(doc: Doc, name: str) -> str:
    line = json.dumps(to_record(doc, name), ensure_ascii=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"
