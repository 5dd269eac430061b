"""Read a TimeML file's annotations, ours or another tool's."""

import json
import re
from pathlib import Path
from typing import Any

from ...dating.start_bounds import KINDS
from ...dating.statuses import HAPPENED, NEGATED, PLANNED, POSSIBLE
from ...errors import CorpusError, TempordError
from ...inputs.text_files import decode
from ...inputs.timeml import START_POINTS, Tag, TimeMLDocument
from ...relations import BASES
from ...versions import upgrade
from ..json_lines.fields import span_id
from ..json_lines.reading import LINK_FIELDS

#: What a MAKEINSTANCE says for each status.
STATUS_ATTRIBUTES = {
    NEGATED: {"polarity": "NEG"},
    PLANNED: {"modality": PLANNED},
    POSSIBLE: {"modality": POSSIBLE},
    HAPPENED: {},
}


def _notes(path: Path) -> dict[str, dict[str, Any]]:
    """Return what our export could not say in tags, by the tag's id."""
    found = re.findall(r"<\?tempord (\w+) (\{[^>]*)\?>", decode(path.read_bytes(), str(path)))
    try:
        return {key: json.loads(fields) for key, fields in found}
    except ValueError as error:
        raise CorpusError(
            f"{path}: a <?tempord ...?> line is not JSON ({error}). Repair it."
        ) from None


def _status(instance: dict[str, str]) -> str:
    return next(key for key, own in STATUS_ATTRIBUTES.items() if own.items() <= instance.items())


def _timex_entry(tag: Tag, note: dict[str, Any]) -> dict[str, Any]:
    """A note holds until someone edits its tag."""
    attributes = {key: tag.attrs.get(key) for key in ("type", "value", "mod")}
    return note if note.get("tag") == attributes else tag.attrs


def _counted(origin: list[str], events: list[str]) -> dict[str, Any]:
    _, offset, kind, today = (None if word == "-" else word for word in origin[:4])
    event = events[0] if events else None
    return {
        "event": event,
        "offset": offset,
        "kind": kind,
        "today": today,
        "vague": "vague" in origin,
    }


def timeml_record(source: TimeMLDocument, path: Path) -> dict[str, Any]:
    """Put a TimeML document in the JSON form. Our own TLINKs say their basis in `origin`."""

    def name(tag: Tag) -> str:
        return span_id(source.text, (tag.start, tag.end))

    is_ours = source.export_format > 1
    notes = _notes(path) if is_ours else {}
    events: dict[str, Any] = {
        name(tag): {"exported": {"status": HAPPENED}, **notes.get(key, {})}
        | {"id": name(tag), "anchors": [], "mentions": []}
        for key, tag in source.events.items()
        if tag.start < tag.end
    }
    for key, instance in source.instances.items() if is_ours else ():
        if (tag := source.event_of(key)) and name(tag) in events:
            events[name(tag)]["status"] = _status(instance)
    timexes = {
        key: _timex_entry(tag, notes.get(key, {})) | {"id": name(tag)}
        for key, tag in source.timexes.items()
        if tag.start < tag.end
    }
    timexes |= {key: note for key, note in notes.items() if key[0] == "t" and "id" in note}
    repeats = set()
    links: dict[str, dict[object, Any]] = {field: {} for field in LINK_FIELDS}
    for link in source.links:
        origin = link.get("origin", "").split() or [""]
        ids = link.get("eventInstanceID", ""), link.get("relatedToEventInstance", "")
        ends = [name(tag) for tag in map(source.event_of, ids) if tag and name(tag) in events]
        timex = timexes.get(link.get("relatedToTime", ""))
        if ends and timex and origin[0] == "anchor" and origin[-1] in KINDS:
            events[ends[0]]["anchors"].append({"kind": origin[-1], "timex": timex["id"]})
        elif origin[0] == "counted" and len(origin) > 3 and link.get("timeID") in timexes:
            timexes[link["timeID"]]["counted"] = _counted(origin, ends)
        elif origin[0] == "mention" and len(set(ends)) == 2:
            events[ends[1]]["mentions"].append(ends[0])
            repeats.add(ends[0])
        elif len(set(ends)) == 2 and link.get("relType") in START_POINTS:
            entry: dict[str, Any] = {"source": ends[0], "target": ends[1]}
            entry["relation"] = START_POINTS[link["relType"]]
            if len(origin) > 1 and origin[0] in BASES and re.fullmatch(r"[01]\.\d+", origin[1]):
                entry |= {"basis": origin[0], "score": float(origin[1])}
            field = "far_links" if origin[-1] == "far" else "links"
            if origin[-1] == "overruled" or frozenset(ends) in links[field]:
                if entry not in links[field].values():  # TimeML allows a pair several links.
                    links["overruled_links"][len(links["overruled_links"])] = entry
            else:
                links[field][frozenset(ends)] = entry
    written = notes.get("t0", {})
    record = {
        "id": source.id or source.name,
        "date": written.get("value")
        if written.get("tag") == source.creation_time
        else source.known_date,
        "text": source.text,
        "source": notes.get("source", {}).get("entry", ""),
        "events": [entry for key, entry in events.items() if key not in repeats],
        "timexes": list(timexes.values()),
        **{field: list(entries.values()) for field, entries in links.items()},
    }
    try:
        return upgrade("timeml", source.export_format, record)
    except TempordError as error:
        raise CorpusError(f"{path}: {error}") from None
