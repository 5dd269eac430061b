"""Read a reference Doc and an annotated one in the terms of `metrics.chronologies`."""

from collections.abc import Iterable
from math import inf

from spacy.tokens import Doc
from spacy.training import Example

from ..annotations import store
from ..annotations.anchor_rows import AnchorRow, read_anchors
from ..annotations.dates import read_dates
from ..annotations.event_rows import EventRow, read_event_rows
from ..annotations.events import event_extents
from ..annotations.given_events import read_given
from ..annotations.links import read_links
from ..annotations.timeline import Timeline
from ..annotations.timeline_views import TimelineEntry
from ..bounds import CALENDAR, Bounds
from ..dating.event_dates import COUNTED, GIVEN
from ..dating.start_bounds import DATING_KINDS
from ..dating.statuses import HAPPENED, PLANNED
from ..metrics.chronologies import Entry, Stretch, Tally, TrueEvent
from ..relations import AFTER, BEFORE
from ..timex import bounds_of_value


def has_chronology(reference: Doc) -> bool:
    """Say whether a Doc's events are those of a chronology, and not MATRES's verbs."""
    return bool(read_event_rows(reference) or read_given(reference))


def tally_chronologies(examples: Iterable[Example]) -> Tally:
    tally = Tally()
    for example in examples:
        _count(tally, example)
    return tally


def _count(tally: Tally, example: Example) -> None:
    timeline, reference = Timeline(example.predicted), example.reference
    number = {event: i for i, event in enumerate(event_extents(reference))}
    before = [
        (number[a], number[b]) if relation == BEFORE else (number[b], number[a])
        for a, b, relation, *_ in read_links(reference)
        if relation in (BEFORE, AFTER)
    ]
    tally.add(
        true_events(reference),
        before,
        [as_entry(one) for one in timeline],
        lambda i, j: timeline.relation(timeline[i], timeline[j]),
    )


def true_events(reference: Doc) -> list[TrueEvent]:
    """Return the events in text order, each with the date that its own anchors give."""
    events, rows, given = (
        event_extents(reference),
        read_event_rows(reference),
        read_given(reference),
    )
    anchors = read_anchors(reference, events)
    truth = []
    for event, own, date in zip(
        events, anchors, read_dates(reference, events, anchors), strict=True
    ):
        row, said = rows.get(event, EventRow()), given.get(event, {})
        status = said.get("status", row.status)
        start = _stretch(date.start) if date.basis in (GIVEN, COUNTED) else None
        start = start or narrowest_date([*_values(own, DATING_KINDS), row.today])
        end = narrowest_date([said["end"]] if "end" in said else _values(own, ("until",)))
        listed = status in (HAPPENED, PLANNED)
        truth.append(TrueEvent((event, *row.mentions), listed, status == PLANNED, start, end))
    return truth


def _values(anchors: list[AnchorRow], kinds: tuple[str, ...]) -> list[str]:
    """Context gives no more than a day. Of a range, an end takes the last part."""
    values = []
    for kind, _, timex in anchors:
        if kind in kinds and timex.value:
            value = timex.value.rpartition("/")[2] if kind == "until" else timex.value
            values.append(value.partition("T")[0] if kind == "then" else value)
    return values


def narrowest_date(values: Iterable[str | None]) -> Stretch | None:
    """Return the first date, or a later one that lies within it."""
    best = None
    for one in filter(None, (_stretch(bounds_of_value(value or "")) for value in values)):
        if best is None or (best[0] <= one[0] and one[1] <= best[1]):
            best = one
    return best


def _stretch(bounds: Bounds | None) -> Stretch | None:
    if bounds is None or bounds.frame != CALENDAR:
        return None
    first, last = bounds[:2]
    return None if first is None or last is None else (first, last + 1)


def as_entry(entry: TimelineEntry) -> Entry:
    return Entry(
        store.extent(entry.event),
        entry.status == PLANNED,
        (_second(entry.earliest, -inf), _second(entry.latest, inf) + 1),
        (_second(entry.end_earliest, -inf), _second(entry.end_latest, inf) + 1),
        entry.date_score,
    )


def _second(time: str | None, unknown: float) -> float:
    """Read an `earliest` or `latest` on the clock that it is written in."""
    if time is None:
        return unknown
    year, rest = int(time[: (cut := time.index("-", 1))]), time[cut:]
    stretch = _stretch(
        bounds_of_value(f"{year:04}{rest}" if year > 0 else f"BC{1 - year:04}{rest}")
    )
    return stretch[0] if stretch else unknown
