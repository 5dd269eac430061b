"""`doc.spans["events"]`."""

from collections.abc import Iterable

from spacy.tokens import Doc, Span

from . import store
from .given_events import read_given
from .groups import group_extents, write_group
from .sentences import ensure_sentences
from .store import Extent
from .stretches import read_stretches, write_stretch

EVENTS = "events"
_SETTLED = "event_stretch"


def token_range(doc: Doc, where: Extent) -> tuple[int, int]:
    span = store.span_at(doc, where)
    return span.start, span.end


def event_extents(doc: Doc) -> list[Extent]:
    """Return, in text order, the marked events and whatever else a link joins or a user dates."""
    linked = {at for kind in ("links", "overruled", "far") for at in store.read_all(doc, kind)}
    linked |= read_given(doc).keys()
    stored = linked | store.read_all(doc, "anchors").keys()
    if EVENTS not in doc.spans:  # `Span.as_doc` keeps the rows and drops the group.
        linked |= store.read_all(doc, "event").keys()
    marked = set(group_extents(doc, EVENTS))
    # A merge can widen a marked event; its links and anchors stay where they were.
    moved = {at: store.widened(doc, at) for at in stored - marked}
    kept = {at for at, wide in moved.items() if wide in marked} | linked
    return sorted(kept | (marked - set(moved.values())))


def write_events(doc: Doc, events: Iterable[Extent]) -> None:
    write_group(doc, EVENTS, dict.fromkeys(events, "EVENT"))


def settle_events(doc: Doc) -> None:
    """Note that no more events are to be found in the Doc's present text."""
    store.clear(doc, _SETTLED)
    write_stretch(doc, _SETTLED, 0, doc.text)


def raw_parts(doc: Doc) -> list[Span]:
    """Return the raw Docs that were joined to annotated ones, with their sentences supplied."""
    if EVENTS not in doc.spans or not store.read_all(doc, _SETTLED):
        return []
    marked = group_extents(doc, EVENTS)
    parts = [
        store.span_at(doc, (start, end))
        for start, end, row in read_stretches(doc, _SETTLED, doc.text)
        if row is None and not any(start <= at < end for at, _ in marked)
    ]
    if parts and not doc.has_annotation("DEP"):
        flags = doc.to_array("SENT_START")
        for part in parts:
            alone = part.as_doc()
            ensure_sentences(alone)
            flags[part.start : part.end] = alone.to_array("SENT_START")
        doc.from_array(["SENT_START"], flags)  # type: ignore[arg-type, list-item]
    return parts
