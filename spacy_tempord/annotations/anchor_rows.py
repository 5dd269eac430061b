"""Which timexes date which events, and the bounds that follow."""

from typing import NamedTuple

from spacy.tokens import Doc

from ..bounds import Bounds
from ..dating.start_bounds import start_bounds
from ..timex import Timex
from . import store
from .store import Extent
from .timexes import stored_timexes


class AnchorRow(NamedTuple):
    """A timex that bounds an event, and how: "in", "before", "since" and so on."""

    kind: str
    where: Extent
    timex: Timex


def write_anchors(doc: Doc, anchors: dict[Extent, list[tuple[str, Extent]]]) -> None:
    store.clear(doc, "anchors")
    for event, found in anchors.items():
        rows = [[kind, start - event[0], end - event[0]] for kind, (start, end) in found]
        store.write(doc, "anchors", event, timexes=rows)


def read_anchors(doc: Doc, events: list[Extent]) -> list[list[AnchorRow]]:
    """Return each event's anchors."""
    anchors, timexes = store.read_all(doc, "anchors"), stored_timexes(doc)
    return [
        [
            AnchorRow(kind, where, timexes[where])
            for kind, start, end in (anchors[event]["timexes"] if event in anchors else ())
            if (where := (event[0] + start, event[0] + end)) in timexes
        ]
        for event in events
    ]


def event_bounds(anchors: list[AnchorRow]) -> Bounds | None:
    return start_bounds([(row.kind, row.timex.bounds) for row in anchors]) if anchors else None
