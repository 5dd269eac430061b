"""Words for people, shared by the formats that people read."""

from ..annotations.timeline_views import TimelineEntry
from ..dating.statuses import HAPPENED
from .visible import visible


def one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def certainty(entry: TimelineEntry) -> str:
    """Return "dated" by an expression, "inferred" to lie within bounds, or "uncertain"."""
    if entry.date or entry.offset:
        return "dated"
    return "inferred" if entry.earliest or entry.latest else "uncertain"


def when(entry: TimelineEntry) -> str:
    return one_line(entry.when) or "?"


def places(entry: TimelineEntry, author: str | None) -> str:
    """Say where its document tells an event, and who does if not the document's `author`."""
    cited = (
        one.place if one.author in (None, author) else f"{one.place}, {one.author}"
        for one in entry.citations
    )
    return one_line("; ".join(dict.fromkeys(cited)))


def event_label(entry: TimelineEntry) -> str:
    """Return the event's words, with its status unless it happened."""
    return one_line(entry.event.text) + ("" if entry.status == HAPPENED else f" [{entry.status}]")
