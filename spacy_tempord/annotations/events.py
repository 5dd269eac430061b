"""`doc.spans["events"]`."""

from collections.abc import Iterable

from spacy.tokens import Doc

from . import store
from .groups import group_extents, write_group
from .store import Extent

EVENTS = "events"


def token_range(doc: Doc, where: Extent) -> tuple[int, int]:
    span = store.span_at(doc, where)
    return span.start, span.end


def event_extents(doc: Doc) -> list[Extent]:
    """Return, in text order, the marked events and whatever else a link joins."""
    linked = {at for kind in ("links", "overruled", "far") for at in store.read_all(doc, kind)}
    stored = linked | store.read_all(doc, "anchors").keys()
    marked = set(group_extents(doc, EVENTS))
    # A merge can widen a marked event; its links and anchors stay where they were.
    moved = {at: store.widened(doc, at) for at in stored - marked}
    kept = {at for at, wide in moved.items() if wide in marked} | linked
    return sorted(kept | (marked - set(moved.values())))


def write_events(doc: Doc, events: Iterable[Extent]) -> None:
    write_group(doc, EVENTS, events)
