"""Gather what a Doc stores about its events' times, and date them."""

from collections.abc import Iterator

from spacy.tokens import Doc

from ..dating.event_dates import Counting, EventDate, Facts, Tie, date_events
from ..dating.statuses import HAPPENED
from ..timex.counted import Count
from . import store
from .anchor_rows import AnchorRow
from .event_rows import EventRow, read_event_rows, read_origins
from .given_events import read_given
from .stamps import stamps_of
from .store import Extent


def read_dates(doc: Doc, events: list[Extent], anchors: list[list[AnchorRow]]) -> list[EventDate]:
    """Return each event's own date. It follows the times as they stand, so a correction shows."""
    rows, given = read_event_rows(doc), read_given(doc)
    countings = dict(_countings(doc, {event: i for i, event in enumerate(events)}))
    stamps, facts = dict(stamps_of(doc, events)), []
    for event, own in zip(events, anchors, strict=True):
        row, said = rows.get(event, EventRow()), given.get(event, {})
        ties = [Tie(one.kind, one.timex, countings.get(one.where), one.where) for one in own]
        today, score = row.today, row.score
        is_free = today != "" and all(tie.kind == "for" for tie in ties)
        if is_free and event in stamps and said.get("status", row.status) == HAPPENED:
            today, score = stamps[event], score if today else None
        facts.append(Facts(ties, today, score, said.get("date"), said.get("end")))
    return date_events(facts)


def _countings(doc: Doc, numbers: dict[Extent, int]) -> Iterator[tuple[Extent, Counting]]:
    """A time whose value a user gave is not counted."""
    for where, (event, today, offset, kind, vague) in read_origins(doc).items():
        row = store.read(doc, "timex", where)
        if offset and row and row["origin"] != "given" and (event is None or event in numbers):
            number = None if event is None else numbers[event]
            yield where, Counting(Count(offset, "", kind, vague), number, today)
