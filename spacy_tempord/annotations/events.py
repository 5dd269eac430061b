"""`doc.spans["events"]`."""

from collections.abc import Iterable

from spacy.tokens import Doc

from . import store
from .links import endpoints, read_links
from .store import Extent

EVENTS = "events"


def token_range(doc: Doc, where: Extent) -> tuple[int, int]:
    span = store.span_at(doc, where)
    return span.start, span.end


def event_extents(doc: Doc) -> list[Extent]:
    """Return, in text order, the marked events and whatever else a link joins."""
    marked = store.group_extents(doc, EVENTS) if EVENTS in doc.spans else []
    return sorted({*marked, *endpoints(read_links(doc))})


def write_events(doc: Doc, events: Iterable[Extent]) -> None:
    """Put the events in text order. Spans that a user marked keep their labels and ids."""
    own: dict[Extent, list] = {}
    for span in doc.spans.get(EVENTS, []):
        fresh = store.span_at(doc, store.extent(span))
        fresh.label, fresh.kb_id, fresh.id = span.label, span.kb_id, span.id
        own.setdefault(store.extent(fresh), []).append(fresh)
    spans = [span for at in events for span in own.get(at) or [store.span_at(doc, at)]]
    attrs = doc.spans[EVENTS].attrs if EVENTS in doc.spans else {}
    doc.spans[EVENTS] = spans
    doc.spans[EVENTS].attrs.update(attrs)
