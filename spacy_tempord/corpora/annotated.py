"""Read annotated Docs back from JSON Lines and TimeML."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import CorpusError, TempordError
from ..order.anchors_bounds import KINDS
from ..relations import BASES
from .exports import LINK_FIELDS, check_format, doc_from_record, span_id
from .records import json_records
from .text_files import UNDECODED, check_size
from .timeml import START_POINTS, Tag, TimeMLDocument, read_timeml
from .written_dates import read_date

_SHOWN_FAULTS = 20


def read_export(path: str | Path, nlp: Language | None = None) -> Iterator[tuple[str, Doc]]:
    """Yield the id and the Doc of each document in a JSON Lines or TimeML file.

    Bad lines are passed over, and raise one error at the end that names them.
    """
    path, nlp = Path(path), nlp or spacy.blank("en")
    if path.suffix.lower() in (".tml", ".xml"):
        records: Any = [(1, _timeml_record(read_timeml(path), path))]
    else:
        records = json_records(path, str(path))
    faults, count = [], 0
    for number, record in records:
        try:
            if isinstance(record, CorpusError):
                raise record
            text = record.get("text")
            if not isinstance(text, str) or UNDECODED.search(text):
                raise CorpusError('there is no readable "text". Add it, and save as UTF-8.')
            check_size(text, "the text")
            doc = doc_from_record(nlp, record, text, read_date(record.get("date"), None))
        except TempordError as error:
            faults += [f"{path}:{number}: {error}"] * (count < _SHOWN_FAULTS)
            count += 1
        else:
            yield str(record.get("id", f"{path}:{number}")), doc
    if faults:
        more = [f"... and {count - len(faults)} more lines."] * (count > len(faults))
        raise CorpusError("\n".join(faults + more))


def _timeml_record(source: TimeMLDocument, path: Path) -> dict[str, Any]:
    """Put a TimeML document in the JSON form. Our own TLINKs say their basis in `origin`."""

    def name(tag: Tag) -> str:
        return span_id(source.text, (tag.start, tag.end))

    try:
        check_format(source.export_format)
    except CorpusError as error:
        raise CorpusError(f"{path}: {error}") from None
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
    return {
        "id": source.id or source.name,
        "date": source.known_date,
        "text": source.text,
        "events": [{"id": key, "anchors": anchors} for key, anchors in events.items()],
        "timexes": [{**tag.attrs, "id": name(tag)} for tag in timexes.values()],
        **{field: list(entries.values()) for field, entries in links.items()},
    }
