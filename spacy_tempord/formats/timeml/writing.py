"""TimeML that is valid against TempEval-3's schema."""

import re
from itertools import pairwise
from xml.sax.saxutils import escape, quoteattr

from spacy.tokens import Doc

from ...annotations.anchor_rows import read_anchors
from ...annotations.events import event_extents
from ...annotations.links import read_links
from ...annotations.reference_date import get_reference_date
from ...annotations.store import Extent
from ...annotations.timexes import read_timexes
from ...errors import TempordError
from ...relations import EQUAL
from ...timex import Timex
from ...versions import VERSIONS
from ..json_lines.reading import LINK_FIELDS
from ..labels import one_line, visible

_ANCHORS = {
    **dict.fromkeys(("from", "since", "between", "onward"), "BEGUN_BY"),
    **dict.fromkeys(("to", "until"), "ENDED_BY"),
    **{"in": "IS_INCLUDED", "before": "BEFORE", "after": "AFTER", "by": "BEFORE-OR-OVERLAP"},
}
_MODS = frozenset(
    "BEFORE AFTER ON_OR_BEFORE ON_OR_AFTER LESS_THAN MORE_THAN EQUAL_OR_LESS EQUAL_OR_MORE "
    "START MID END APPROX".split()
)
_CLOCK = r"T(?:\d\d(?::\d\d){0,2}Z?|MO|MI|AF|EV|NI|DT)"
_COUNT = r"(?:\d+(?:\.\d+)?|XX?)"
_UNITS = "".join(f"(?:{_COUNT}{unit})?" for unit in ("ML", "CE?", "DE", "Y", "Q", "M", "D"))
#: The values that the schema allows, among those that timexes have. The longer forms come first.
_VALUE = re.compile(
    rf"(?:PAST|PRESENT|FUTURE)_REF|P{_COUNT}[WLE]"
    rf"|P(?=.*[\dX]){_UNITS}(?:T(?:{_COUNT}H)?(?:{_COUNT}M)?(?:{_COUNT}S)?)?"
    rf"|[\dX]{{4}}-W[\dX]{{2}}(?:-WE|-[1-7X](?:{_CLOCK})?)?"
    rf"|[\dX]{{4}}-(?:SP|SU|WI|FA|H[12X]|Q[1-4X])|(?:[\dX]{{4}}-[\dX]{{2}}-[\dX]{{2}})?{_CLOCK}"
    r"|(?:BC)?[\dX]{1,4}(?:-[\dX]{2}){0,2}",
    re.ASCII,
)


def _schema_value(value: str | None) -> str:
    """Return as much of a value as the schema can say: no range's end, fraction or UTC offset."""
    match = _VALUE.match(value or "")
    return match[0] if match and not re.fullmatch(r"P[^\dX]?", match[0]) else "XXXX-XX-XX"


def _tag(name: str, content: str | None = None, **attributes: str | None) -> str:
    pairs = "".join(f" {key}={quoteattr(value)}" for key, value in attributes.items() if value)
    return f"<{name}{pairs}/>" if content is None else f"<{name}{pairs}>{content}</{name}>"


def _escaped(text: str) -> str:
    return escape(visible(text), {"\r": "&#13;"})


def _timex(tid: str, timex: Timex, content: str) -> str:
    kind = timex.type if timex.type in ("TIME", "DURATION", "SET") else "DATE"
    mod = timex.mod if timex.mod in _MODS else None
    return _tag("TIMEX3", content, tid=tid, type=kind, value=_schema_value(timex.value), mod=mod)


def to_timeml(doc: Doc, name: str) -> str:
    text, events, timexes = doc.text, event_extents(doc), read_timexes(doc)
    for a, b in pairwise(events):
        if b[0] < a[1]:
            raise TempordError(
                f"The events {text[slice(*a)]!r} and {text[slice(*b)]!r} overlap, and TimeML's "
                "tags cannot. Use the jsonl format."
            )
    numbers = {where: number for number, where in enumerate(events, start=1)}
    tids = {where: f"t{number}" for number, where in enumerate(timexes, start=1)}
    occurrence = {"class": "OCCURRENCE"}
    inline = {
        where: _tag("EVENT", _escaped(text[slice(*where)]), eid=f"e{number}", **occurrence)
        for where, number in numbers.items()
    }
    taken, after_text = bytearray(len(text)), []
    for start, end in events:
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
        value=_schema_value(date),
        functionInDocument="CREATION_TIME",
    )
    unknown = {"tense": "NONE", "aspect": "NONE", "pos": "UNKNOWN"}
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<?spacy-tempord format="{VERSIONS["timeml"]}"?>',
        "<TimeML>",
        _tag("DOCID", escape(one_line(name))),
        _tag("DCT", creation),
        _tag("TEXT", "".join([*pieces, _escaped(text[position:])])),
        *after_text,
        *(
            _tag("MAKEINSTANCE", eiid=f"ei{n}", eventID=f"e{n}", **unknown)
            for n in numbers.values()
        ),
        *(
            _tag("TLINK", lid=f"l{number}", **link)
            for number, link in enumerate(_links(doc, numbers, tids), start=1)
        ),
        "</TimeML>\n",
    ]
    return "\n".join(lines)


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
