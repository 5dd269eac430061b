"""TimeML that is valid against TempEval-3's schema.

What the schema cannot say stands in `<?tempord ID JSON?>` instructions, which other tools skip.
"""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from spacy.tokens import Doc

from ...annotations.anchor_rows import read_anchors
from ...annotations.event_rows import read_event_rows, read_origins
from ...annotations.links import read_links
from ...annotations.reference_date import get_reference_date
from ...annotations.store import Extent
from ...annotations.timeline import Timeline
from ...dating.time_words import length_words
from ...errors import TempordError
from ...relations import EQUAL
from ...versions import VERSIONS
from ..json_lines.reading import LINK_FIELDS
from ..json_lines.source import source_entry
from ..json_lines.writing import event_entries, timex_entries
from ..labels import one_line, visible
from .reading import STATUS_ATTRIBUTES
from .values import schema_value

Entry = dict[str, Any]
Entries = dict[Extent, Entry]

_ANCHORS = {
    **dict.fromkeys(("from", "since", "between", "onward"), "BEGUN_BY"),
    **dict.fromkeys(("to", "until"), "ENDED_BY"),
    **{"in": "IS_INCLUDED", "before": "BEFORE", "after": "AFTER", "by": "BEFORE-OR-OVERLAP"},
    **{"then": "IS_INCLUDED", "for": "DURING"},
}
_MODS = frozenset(
    "BEFORE AFTER ON_OR_BEFORE ON_OR_AFTER LESS_THAN MORE_THAN EQUAL_OR_LESS EQUAL_OR_MORE "
    "START MID END APPROX".split()
)


def _tag(name: str, content: str | None = None, **attributes: str | None) -> str:
    pairs = "".join(f" {key}={quoteattr(value)}" for key, value in attributes.items() if value)
    return f"<{name}{pairs}/>" if content is None else f"<{name}{pairs}>{content}</{name}>"


def _escaped(text: str) -> str:
    return escape(visible(text), {"\r": "&#13;"})


def _timex(tid: str, entry: Entry, content: str) -> str:
    return _tag("TIMEX3", content, tid=tid, **_timex_attributes(entry))


def _timex_attributes(entry: Entry) -> dict[str, Any]:
    return {
        "type": entry["type"] if entry["type"] in ("TIME", "DURATION", "SET") else "DATE",
        "value": schema_value(entry["value"]),
        "mod": entry["mod"] if entry["mod"] in _MODS else None,
    }


def _note(key: str, fields: Entry) -> str:
    return "<?tempord {} {}?>".format(key, json.dumps(fields).replace(">", "\\u003e"))


def _notes(
    events: Entries, timexes: Entries, numbers: dict[Extent, int], inline: dict[Extent, str]
) -> Iterator[str]:
    """A timex's note holds what its tag said, so that an edit to the tag shows."""
    for where, entry in events.items():
        fields: Entry = {key: entry[key] for key in ("today", "score") if key in entry}
        if fields or entry["given"]:
            fields |= {"given": entry["given"], "exported": {"status": entry["status"]}}
            yield _note(f"e{numbers[where]}", fields)
    for number, (where, entry) in enumerate(timexes.items(), start=1):
        fields = {key: value for key, value in entry.items() if key not in ("id", "counted")}
        if not inline.get(where, "").startswith("<TIMEX3"):  # Its tag stands below the text.
            fields["id"] = entry["id"]
        yield _note(f"t{number}", fields | {"tag": _timex_attributes(entry)})


def to_timeml(timeline: Timeline, name: str) -> str:
    doc, text = timeline.doc, timeline.doc.text
    entries, timexes = event_entries(timeline, text), timex_entries(doc, text)
    rows = read_event_rows(doc)
    events = timeline.own.extents
    # A mention that the user has made an event of its own is no longer another's.
    owners = {at: x for x in events if x in rows for at in rows[x].mentions if at not in entries}
    tagged = sorted([*events, *owners])
    for a, b in pairwise(tagged):
        if b[0] < a[1]:
            raise TempordError(
                f"The events {text[slice(*a)]!r} and {text[slice(*b)]!r} overlap, and TimeML's "
                "tags cannot. Use the jsonl format."
            )
    numbers = {where: number for number, where in enumerate(tagged, start=1)}
    tids = {where: f"t{number}" for number, where in enumerate(timexes, start=1)}
    occurrence = {"class": "OCCURRENCE"}
    inline = {
        where: _tag("EVENT", _escaped(text[slice(*where)]), eid=f"e{number}", **occurrence)
        for where, number in numbers.items()
    }
    taken, after_text = bytearray(len(text)), []
    for start, end in tagged:
        taken[start:end] = b"\1" * (end - start)
    for (start, end), timex in timexes.items():
        tag = _timex(tids[start, end], timex, _escaped(text[start:end]))
        if any(taken[start:end]):  # Tags cannot overlap, so this one stands below the text.
            after_text.append(tag)
        else:
            inline[start, end], taken[start:end] = tag, b"\1" * (end - start)
    pieces, position = [], 0
    for (start, end), tag in sorted(inline.items()):
        pieces += [_escaped(text[position:start]), tag]
        position = end

    date = get_reference_date(doc)
    creation = _tag(
        "TIMEX3",
        date or "",
        tid="t0",
        type="TIME" if "T" in f"{date}" else "DATE",
        value=schema_value(date, in_utc=False),
        functionInDocument="CREATION_TIME",
    )
    unknown = {"tense": "NONE", "aspect": "NONE", "pos": "UNKNOWN"}
    links = _links(doc, numbers, tids) + [
        {
            "eventInstanceID": f"ei{numbers[mention]}",
            "relatedToEventInstance": f"ei{numbers[event]}",
            "relType": "IDENTITY",
            "origin": "mention",
        }
        for mention, event in owners.items()
    ]
    links += _count_links(doc, numbers, tids)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<?spacy-tempord format="{VERSIONS["timeml"]}"?>',
        "<TimeML>",
        _tag("DOCID", escape(one_line(name))),
        _tag("DCT", creation),
        _tag("TEXT", "".join([*pieces, _escaped(text[position:])])),
        *after_text,
        *(
            _tag(
                "MAKEINSTANCE",
                eiid=f"ei{n}",
                eventID=f"e{n}",
                **unknown | STATUS_ATTRIBUTES[entries[owners.get(where, where)]["status"]],
            )
            for where, n in numbers.items()
        ),
        *(_tag("TLINK", lid=f"l{number}", **link) for number, link in enumerate(links, start=1)),
        _note("t0", {"value": date, "tag": schema_value(date, in_utc=False)}),
        _note("source", {"entry": source_entry(doc)}),
        *_notes(entries, timexes, numbers, inline),
        "</TimeML>\n",
    ]
    return "\n".join(lines)


def _count_links(
    doc: Doc, numbers: dict[Extent, int], tids: dict[Extent, str]
) -> Iterator[dict[str, str]]:
    """Link each counted time to its event or, if it has none, to the date written."""
    for where, row in read_origins(doc).items():
        if where in tids and (row.event is None or row.event in numbers):
            target = {"relatedToTime": "t0"}
            if row.event is not None:
                target = {"relatedToEventInstance": f"ei{numbers[row.event]}"}
            sign = (row.offset or " ")[0] if length_words(row.offset) else None
            words = [
                "counted",
                row.offset or "-",
                row.kind,
                row.today or "-",
                *["vague"] * row.vague,
            ]
            yield {
                "timeID": tids[where],
                **target,
                "relType": {"+": "AFTER", "-": "BEFORE", None: "VAGUE"}[sign],
                "origin": " ".join(words),
            }


def _links(doc: Doc, numbers: dict[Extent, int], tids: dict[Extent, str]) -> list[dict[str, str]]:
    links = [
        {
            "eventInstanceID": f"ei{numbers[row.source]}",
            "relatedToEventInstance": f"ei{numbers[row.target]}",
            "relType": "SIMULTANEOUS" if row.relation == EQUAL else row.relation,
            "origin": f"{row.basis} {row.score:.4f}" + ("" if kind == "links" else f" {kind}"),
        }
        for kind in LINK_FIELDS.values()
        for row in read_links(doc, kind)
    ]
    return links + [
        {
            "eventInstanceID": f"ei{number}",
            "relatedToTime": tids[row.where],
            "relType": _ANCHORS[row.kind],
            "origin": f"anchor {row.kind}",
        }
        for number, anchors in enumerate(read_anchors(doc, list(numbers)), start=1)
        for row in anchors
        if row.where in tids
    ]
