"""Turn a model's probabilities into a Doc's events and consistent links."""

from collections.abc import Container

from spacy.tokens import Doc

from ..annotations import store
from ..annotations.anchor_rows import read_anchors
from ..annotations.dates import read_dates
from ..annotations.events import settle_events, token_range, write_events
from ..annotations.links import LinkRow, given_links, write_links
from ..order.decoding import decode
from ..order.links import Link
from .date_hints import date_hints, weigh


def link_events(
    doc: Doc,
    ranges: list[tuple[int, int]],
    pairs: list[tuple[int, int]],
    probabilities: list[list[float]],
    far: Container[tuple[int, int]] = (),
    vague_below: float | None = None,
    hinted: bool = False,
) -> None:
    """Annotate the Doc. `ranges` are the events' tokens, those of the given links among them.

    The pairs in `far` get no link of their own; they only help to order the timeline. The Doc has
    the events' anchors already. Probabilities that were reached without dates are `hinted` by them.
    """
    events = [store.extent(doc[start:end]) for start, end in ranges]
    number = {where: i for i, where in enumerate(ranges)}
    given, merged = [], []
    for row in given_links(doc):
        source, target = (number[token_range(doc, end)] for end in (row.source, row.target))
        if source == target:  # A merge has made its two events one token.
            merged.append(row)
        else:
            given.append(Link(source, target, row.relation, row.score, row.basis))
    write_events(doc, events)
    settle_events(doc)
    anchors = read_anchors(doc, events)
    if hinted:
        hints = date_hints(doc, ranges, anchors)
        probabilities = [
            weigh(row, hints[i], hints[j]) for (i, j), row in zip(pairs, probabilities, strict=True)
        ]
    dates = read_dates(doc, events, anchors)
    bounds = [date.start for date in dates]
    sure = [1.0 if date.score is None else date.score for date in dates]
    decoded = decode(len(events), pairs, probabilities, bounds, given, far, vague_below)

    def rows(links: list[Link]) -> list[LinkRow]:
        """A link by dates is as sure as both dates are."""
        return [
            LinkRow(
                events[a],
                events[b],
                relation,
                round(sure[a] * sure[b], 4) if basis == "dates" else score,
                basis,
            )
            for a, b, relation, score, basis in links
        ]

    write_links(doc, rows(decoded.links) + merged)
    write_links(doc, rows(decoded.overruled), "overruled")
    write_links(doc, rows(decoded.far), "far")
