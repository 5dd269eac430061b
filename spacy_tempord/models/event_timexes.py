"""Which timex's vector an event is fed.

This is not the rule that dates events. That one favours precision and may be refined at any
time; this one is part of what trained weights have learned, so it stays simple and fixed.
"""

from bisect import bisect_left
from collections.abc import Container

from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d

from ..annotations import store
from ..annotations.sentences import part_numbers, sentence_parts
from ..annotations.store import Extent
from ..annotations.timexes import read_timexes
from .interface import Range
from .timex import embed, vector_width

_MAX_DISTANCE = 15


def nearest_timexes(
    doc: Doc, events: list[Range], among: Container[Extent] | None = None
) -> dict[int, Extent]:
    """Give each date or time to the nearest event of its sentence; an event keeps its nearest."""
    places = [
        where
        for where, timex in read_timexes(doc).items()
        if timex.type in ("DATE", "TIME") and (among is None or where in among)
    ]
    spans = [store.span_at(doc, where) for where in places]
    if not spans:
        return {}
    parts = sentence_parts(doc)
    starts = [start for start, _ in events]
    event_parts = part_numbers(parts, starts)
    best: dict[int, tuple[int, Extent]] = {}
    timex_parts = part_numbers(parts, [span.start for span in spans])
    for where, span, part in zip(places, spans, timex_parts, strict=True):
        following = bisect_left(starts, span.start)
        near = [
            (max(span.start - events[i][1], events[i][0] - span.end), i)
            for i in (following - 1, following)
            if 0 <= i < len(events) and event_parts[i] == part
        ]
        if near:
            distance, event = min(near)
            if distance < best.get(event, (_MAX_DISTANCE,))[0]:
                best[event] = distance, where
    return {event: where for event, (_, where) in best.items()}


def event_timex_vectors(encoder: Model, doc: Doc, events: list[Range]) -> Floats2d:
    """Return one row for each event, of zeros where it has no timex."""
    texts = {i: store.span_at(doc, at).text for i, at in nearest_timexes(doc, events).items()}
    vectors = encoder.ops.alloc2f(len(events), vector_width(encoder))
    if texts:
        vectors[list(texts)] = embed(encoder, list(texts.values()))  # type: ignore[call-overload]
    return vectors
