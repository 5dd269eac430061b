"""Turn a marked text into a Doc with its events, their mentions, anchors and links."""

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import store
from ..annotations.anchor_rows import write_anchors
from ..annotations.event_rows import EventRow, OriginRow, write_event_rows, write_origins
from ..annotations.events import write_events
from ..annotations.groups import write_group
from ..annotations.links import LinkRow, write_links
from ..annotations.reference_date import set_reference_date
from ..annotations.store import Extent
from ..annotations.timexes import TIMEXES, set_timex
from ..corpora.marked import MarkedText
from ..dating.statuses import HAPPENED, PLANNED
from ..relations import VAGUE
from ..timex import Timex

#: The anchor that a mark's role stands for, where its name differs.
_KINDS = {"to": "until"}
#: Among so many following events, a pair that the marks do not order is linked as VAGUE.
_VAGUE_WITHIN = 16


def marked_reference(nlp: Language, marked: MarkedText) -> Doc:
    doc = nlp.make_doc(marked.text)
    set_reference_date(doc, marked.date)
    place = {
        key: store.widened(doc, mark.extent) for key, mark in (marked.times | marked.events).items()
    }
    write_group(doc, TIMEXES, dict.fromkeys(sorted(place[key] for key in marked.times), ""))
    for key, time in marked.times.items():
        set_timex(store.span_at(doc, place[key]), _timex(time.value))

    mentions: dict[str, list[str]] = {}
    taken = set()
    for key in marked.events:
        own = mentions.setdefault(marked.first_mention(key), [])
        own += [key] * (place[key] not in taken)  # Two marks can lie in one token.
        taken.add(place[key])
    best = {first: place[_best_mention(marked, keys)] for first, keys in mentions.items() if keys}

    rows, anchors = {}, {}
    for first, where in best.items():
        links = [link for key in mentions[first] for link in marked.events[key].links]
        anchors[where] = [
            (_KINDS.get(role, role), place[target])
            for role, target in links
            if target in marked.times and role != "every"
        ]
        today = any(target == "now" and role in ("in", "from", "then") for role, target in links)
        rows[where] = EventRow(
            marked.events[first].status,
            tuple(place[key] for key in mentions[first] if place[key] != where),
            marked.date[:10] if today and marked.date else None,
        )
    write_events(doc, sorted(rows))
    write_event_rows(doc, rows)
    write_anchors(doc, anchors)
    origins = {
        place[key]: OriginRow(best[first])
        for key, time in marked.times.items()
        if time.origin in marked.events and (first := marked.first_mention(time.origin)) in best
    }
    write_origins(doc, origins)
    write_links(doc, _links(marked, list(mentions), best))
    return doc


def _timex(value: str) -> Timex:
    if value[0] in "+-":  # Counted from an event that has no date.
        return Timex("DATE", None)
    return Timex("DURATION" if value[0] == "P" else "TIME" if "T" in value else "DATE", value)


def _best_mention(marked: MarkedText, keys: list[str]) -> str:
    """Return the first mention that states the event's date, or else the first."""
    roles = {key: {role for role, _ in marked.events[key].links} for key in keys}
    return next((key for key in keys if roles[key] & {"in", "from"}), keys[0])


def _links(marked: MarkedText, events: list[str], best: dict[str, Extent]) -> list[LinkRow]:
    graph = marked.order(events)
    ordered = sorted(
        (best[key], number)
        for number, key in enumerate(events)
        if key in best and marked.events[key].status in (HAPPENED, PLANNED)
    )
    return [
        LinkRow(source, target, relation)
        for i, (source, a) in enumerate(ordered)
        for gap, (target, b) in enumerate(ordered[i + 1 :])
        if (relation := graph.relation(a, b)) != VAGUE or gap < _VAGUE_WITHIN
    ]
