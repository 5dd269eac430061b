"""Read a TimeML file's annotations, ours or another tool's."""

import re
from pathlib import Path
from typing import Any

from ...dating.start_bounds import KINDS
from ...errors import CorpusError, TempordError
from ...inputs.timeml import START_POINTS, Tag, TimeMLDocument
from ...relations import BASES
from ...versions import upgrade
from ..json_lines.reading import LINK_FIELDS, span_id


def timeml_record(source: TimeMLDocument, path: Path) -> dict[str, Any]:
    """Put a TimeML document in the JSON form. Our own TLINKs say their basis in `origin`."""

    def name(tag: Tag) -> str:
        return span_id(source.text, (tag.start, tag.end))

    events: dict[str, Any] = {
        name(tag): [] for tag in source.events.values() if tag.start < tag.end
    }
    timexes = {key: tag for key, tag in source.timexes.items() if tag.start < tag.end}
    links: dict[str, dict[object, Any]] = {field: {} for field in LINK_FIELDS}
    for link in source.links:
        origin = link.get("origin", "").split() or [""]
        ids = link.get("eventInstanceID", ""), link.get("relatedToEventInstance", "")
        ends = [name(tag) for tag in map(source.event_of, ids) if tag and name(tag) in events]
        timex = timexes.get(link.get("relatedToTime", ""))
        if ends and timex and origin[0] == "anchor" and origin[-1] in KINDS:
            events[ends[0]].append({"kind": origin[-1], "timex": name(timex)})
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
    record = {
        "id": source.id or source.name,
        "date": source.known_date,
        "text": source.text,
        "events": [{"id": key, "anchors": anchors} for key, anchors in events.items()],
        "timexes": [{**tag.attrs, "id": name(tag)} for tag in timexes.values()],
        **{field: list(entries.values()) for field, entries in links.items()},
    }
    try:
        return upgrade("timeml", source.export_format, record)
    except TempordError as error:
        raise CorpusError(f"{path}: {error}") from None
