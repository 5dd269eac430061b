"""What is known of an event apart from its anchors and links, and where counted times start."""

from typing import NamedTuple

from spacy.tokens import Doc

from ..dating.statuses import HAPPENED
from . import store
from .store import Extent


class EventRow(NamedTuple):
    """Stored under the event's best mention."""

    status: str = HAPPENED
    #: Its other mentions, in text order.
    mentions: tuple[Extent, ...] = ()
    #: The day on which the text was written, if nothing else dates the event. It is "" once
    #: a user has taken the date away.
    today: str | None = None
    #: The chance that its anchors date it rightly.
    score: float | None = None


class OriginRow(NamedTuple):
    """Stored under a time that is counted from an event. The rest is its `Count`."""

    event: Extent | None
    #: Without an event, the day that it is counted from.
    today: str | None = None
    offset: str | None = None
    kind: str = "point"
    vague: bool = False


def _relative(where: Extent, base: Extent) -> list[int]:
    return [where[0] - base[0], where[1] - base[0]]


def _absolute(where: Extent, base: Extent) -> Extent:
    return base[0] + where[0], base[0] + where[1]


def write_event_rows(doc: Doc, rows: dict[Extent, EventRow]) -> None:
    store.clear(doc, "event")
    for event, row in rows.items():
        mentions = [_relative(where, event) for where in row.mentions]
        store.write(doc, "event", event, **row._asdict() | {"mentions": mentions})


def read_event_rows(doc: Doc) -> dict[Extent, EventRow]:
    """Return the rows in text order, less the mentions that `Span.as_doc` cut off."""
    length, rows = store.length_of(doc), {}
    for event, row in store.read_all(doc, "event").items():
        mentions = (_absolute(where, event) for where in row["mentions"])
        kept = tuple(where for where in mentions if where[0] >= 0 and where[1] <= length)
        rows[event] = EventRow(row["status"], kept, row["today"], row["score"])
    return rows


def write_origins(doc: Doc, rows: dict[Extent, OriginRow]) -> None:
    store.clear(doc, "origin")
    for timex, row in rows.items():
        event = row.event and _relative(row.event, timex)
        store.write(doc, "origin", timex, **row._asdict() | {"event": event})


def read_origins(doc: Doc) -> dict[Extent, OriginRow]:
    return {
        timex: OriginRow(
            row["event"] and _absolute(row["event"], timex),
            *(row[field] for field in OriginRow._fields[1:]),
        )
        for timex, row in store.read_all(doc, "origin").items()
    }
