"""Turn what a user says of a Doc's events into the rows that a chronology model learns from."""

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import store
from ..annotations.anchor_rows import read_anchors, write_anchors
from ..annotations.dates import read_dates
from ..annotations.event_rows import (
    EventRow,
    read_event_rows,
    read_origins,
    write_event_rows,
    write_origins,
)
from ..annotations.events import EVENTS, event_extents, write_events
from ..annotations.given_events import read_given
from ..annotations.links import read_links, write_links
from ..annotations.reference_date import get_reference_date
from ..annotations.sentences import ensure_sentences
from ..annotations.store import Extent
from ..annotations.timexes import stored_timexes, write_timex
from ..dating.given_dates import given_time
from ..pipeline.timex_finder import ensure_timexes
from ..timex import Timex
from .references import bare_copy


def complete_labels(nlp: Language, reference: Doc) -> Doc:
    """Return a copy in which given statuses and dates stand as event rows and anchors.

    The model can only point at a time of the text, so a given date teaches the nearest time with
    that value, or else that none is right.
    """
    doc = reference.copy()
    if EVENTS not in doc.spans:  # Only some events are marked, so the model supplies the rest.
        doc = nlp(doc)
        write_links(doc, read_links(reference))
    was_dated = store.read_all(doc, "anchors") or (read_event_rows(doc) and stored_timexes(doc))
    if not was_dated:
        _borrow_dates(nlp, doc)
    events, rows, given = event_extents(doc), read_event_rows(doc), read_given(doc)
    found = read_anchors(doc, events)
    anchors = {at: [one[:2] for one in own] for at, own in zip(events, found, strict=True)}
    if given:
        ensure_timexes(doc)
    timexes, today = stored_timexes(doc), (get_reference_date(doc) or "")[:10]
    write_events(doc, events)
    store.clear(doc, "given_event")
    for event, date in zip(events, read_dates(doc, events, found), strict=True):
        row, said = rows.get(event, EventRow()), given.get(event, {})
        row, own = row._replace(status=said.get("status", row.status)), anchors[event]
        if (start := said.get("date", date.value)) != date.value:
            own = [one for one in own if one[0] in ("until", "for")]
            own = _start_anchor(doc, event, start, timexes) + own
            row = row._replace(today=today if start == today else None)
        if (end := said.get("end", date.end_value)) != date.end_value:
            own = [one for one in own if one[0] != "until"]
            own += [("until", at) for at in _nearest(event, end, timexes)]
        rows[event], anchors[event] = row, own
    write_event_rows(doc, rows)
    write_anchors(doc, anchors)
    return doc


def _borrow_dates(nlp: Language, doc: Doc) -> None:
    """A Doc that says nothing of anchors gets the model's own, so as not to teach their lack."""
    read = nlp(bare_copy(nlp, doc, gold_events=True))
    events, rows = event_extents(read), read_event_rows(doc)
    anchors = read_anchors(read, events)
    known = stored_timexes(doc)
    for _, where, timex in (one for found in anchors for one in found if one.where not in known):
        write_timex(doc, where, timex, "given")
    write_anchors(doc, {at: [x[:2] for x in own] for at, own in zip(events, anchors, strict=True)})
    write_origins(doc, read_origins(read))
    for event, row in read_event_rows(read).items():
        own = rows.get(event, EventRow(row.status))
        rows[event] = own._replace(today=own.today or row.today)
    write_event_rows(doc, rows)


def _start_anchor(
    doc: Doc, event: Extent, value: str | None, timexes: dict[Extent, Timex]
) -> list[tuple[str, Extent]]:
    """A time in the event's own sentence states its date, and any other is its context."""
    ensure_sentences(doc)
    first, last = store.extent(store.span_at(doc, event).sent)
    kind, _ = given_time(value or "") or ("in", None)
    return [
        (kind if first <= at[0] < last else "then", at)
        for at in _nearest(event, value, timexes)
        if kind == "in" or first <= at[0] < last
    ]


def _nearest(event: Extent, value: str | None, timexes: dict[Extent, Timex]) -> list[Extent]:
    """Return the nearest time that has a value, or falls on that day; none if there is none."""
    value = value and value.rpartition(" ")[2]  # A word such as "about" may precede it.
    places = [
        at
        for at, timex in timexes.items()
        if timex.value and value in (timex.value, timex.value.partition("T")[0])
    ]
    return sorted(places, key=lambda at: abs(at[0] - event[0]))[:1]
