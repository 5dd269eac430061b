"""All that the page's script is given. `script/types.d.ts` describes it."""

import json
import re
from collections import defaultdict

from spacy.tokens import Span

from ...annotations.entry_ids import short_key
from ...annotations.source import get_source, read_sources
from ...annotations.timeline import Timeline
from ...annotations.timeline_views import TimelineEntry
from ...bounds import Bounds
from ...corrections.quoting import Quoter
from ...dating.statuses import HAPPENED
from ...dating.when import bounds_words
from ...timex import document_offset
from ...versions import VERSIONS
from ..handover.sources import SourceNames
from ..labels import one_line, visible
from .counts import counted_times
from .neighbours import orders
from .parts import Data, Parts, dating, is_whole_days
from .sources import Source

_LINK_WORDS = {"BEFORE": "before", "AFTER": "after", "EQUAL": "at the same time as"}


def page_data(timeline: Timeline, name: str) -> Data:
    quoter, clock, title = Quoter(), _clock(timeline), SourceNames([name]).name(name)
    names = SourceNames(one.id for doc in timeline.docs for one in read_sources(doc).values())
    sources, parts = _read_documents(timeline, names, clock)
    for number, (doc, source) in enumerate(zip(timeline.docs, sources, strict=True), start=1):
        own = names.name(get_source(doc)) or f"Document {number}" if timeline.is_merged else title
        source |= {"name": own, "known": quoter.document(doc)}
    origins, counted = counted_times(timeline)
    conflicts, shown, rows = _conflicts(timeline), {entry.id for entry in timeline}, []
    for event, entry, order in zip(timeline.order, timeline, orders(timeline), strict=True):
        told = sorted(timeline.account.parts(event), key=lambda one: one.event is not entry.event)
        own_parts = [parts[id(one)] | {"echo": _is_echo(one, entry)} for one in told]
        row = {
            "similar": [one for one in entry.similar if one in shown],
            "likely": [one for one in entry.likely if one in shown],
            "conflicts": conflicts[event],
            "order": order,
            "counted": counted.get(event),
        }
        if timeline.is_merged:
            row |= _merged_dating(entry, own_parts, timeline.account.start(event), names, clock)
        rows.append(_row(entry, own_parts, row))
    corrections = timeline.corrections
    marks = (mark for entry in timeline for mark in quoter.marks(entry.mentions))
    keys = [short_key(one["known"].get("written"), one["text"]) for one in sources]
    return {
        "title": title,
        "isFiltered": timeline.is_filtered,
        "sources": sources,
        "rows": rows,
        "clock": clock,
        "origins": origins,
        "version": VERSIONS["corrections"],
        "changes": list(corrections.changes),
        "unfit": [one_line(str(message)) for message in corrections.unfit],
        "seen": list(corrections.seen),
        "marks": " ".join(marks),
        "key": short_key(sorted(keys)),
        "keys": keys,
        "revision": short_key(json.dumps(list(corrections.changes), sort_keys=True)),
    }


def _clock(timeline: Timeline) -> int | None:
    """In a merged timeline a whole day may keep the clock of its own document."""
    entries, start = timeline.account.entries, timeline.account.start
    events = sorted(timeline.order, key=lambda x: is_whole_days(start(x) or Bounds(None, None)))
    return document_offset(entries[x].earliest or entries[x].latest for x in events)


def _read_documents(
    timeline: Timeline, names: SourceNames, clock: int | None
) -> tuple[list[Data], dict[int, Data]]:
    """Return the documents, and by the `id` of each of their entries what it says."""
    account, shown = timeline.account, set(timeline.order)
    told: dict[int, list[TimelineEntry]] = defaultdict(list)
    for entry in (one for event in timeline.order for one in account.parts(event)):
        told[id(entry.event.doc)].append(entry)

    def row_id(span: Span) -> str | None:
        number = account.number(span)
        return account.entries[number].id if number is not None and number in shown else None

    sources, parts = [], dict[int, Data]()
    for number, doc in enumerate(timeline.docs):
        own = account.of(doc)
        source = Source(number, own.citer)
        reader = Parts(own, source, clock, row_id)
        sources.append(source.data(names))
        parts |= {id(entry): reader.of(entry) for entry in told[id(doc)]}
    return sources, parts


def _is_echo(part: TimelineEntry, entry: TimelineEntry) -> bool:
    """Words that only repeat another document's are cited with the date that they have there."""
    return part.citations[0] not in entry.citations


def _merged_dating(
    entry: TimelineEntry,
    parts: list[Data],
    start: Bounds | None,
    names: SourceNames,
    clock: int | None,
) -> Data:
    row, lead = dating(entry, start, clock), parts[0]
    if entry.disputed:
        when = " or ".join(names.dispute(entry)) or row["when"]
        return row | {"when": when, "start": when, "end": "", "disputed": True}
    if row["when"] == lead["when"]:
        return row
    end = next((one["end"] for one in parts if one["end"] and one["until"] == row["until"]), "")
    return row | {"start": bounds_words(start, clock) or lead["start"], "end": end}


def _row(entry: TimelineEntry, parts: list[Data], own: Data) -> Data:
    """Leave out all that the script can fill in: what is empty, or as in the first part."""
    wording = next(filter(None, [part.pop("wording") for part in parts]), "")
    own |= {"wording": wording, "note": visible(entry.note), "checked": entry.checked}
    lead = parts[0]
    row = {key: x for key, x in own.items() if (x != lead[key] if key in lead else x)}
    return {"id": entry.id, "parts": [*map(_short_part, parts)], **row}


def _short_part(part: Data) -> Data:
    usual: Data = {"start": part["when"], "status": HAPPENED}
    return {
        key: value
        for key, value in part.items()
        if (value != usual[key] if key in usual else value or type(value) in (int, float))
    }


def _conflicts(timeline: Timeline) -> dict[int | None, list[str]]:
    """The page shows where the words are, so a message need not count characters."""
    found = defaultdict(list)
    for conflict in timeline.conflicts:
        message = re.sub(r"(?<=['\"]) \(character \d+\)", "", one_line(conflict.message))
        message = re.sub(
            r"(?<=['\")] )(BEFORE|AFTER|EQUAL)\b", lambda x: _LINK_WORDS[x[0]], message
        )
        for event in dict.fromkeys(map(timeline.account.number, conflict.events)):
            found[event].append(message)
    return found
