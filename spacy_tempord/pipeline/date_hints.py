"""Let dates that prove nothing still weigh on the model's probabilities.

"Taught until 1990" and "will retire by 2030" bound neither start enough to order the two, and a
date that merely stands near an event may not be its own. Yet such dates are usually right.
"""

from spacy.tokens import Doc

from ..annotations.anchor_rows import AnchorRow
from ..annotations.timexes import read_timexes
from ..bounds import Bounds
from ..models.event_timexes import nearest_timexes
from ..order.evidence import order_by_dates
from ..relations import RELATIONS, VAGUE

#: The odds that two hints lend to their order; chosen on dev data.
_WEIGHT = 20


def date_hints(
    doc: Doc, events: list[tuple[int, int]], anchors: list[list[AnchorRow]]
) -> list[Bounds | None]:
    """Return for each event the time of its first anchor, or else of the timex nearest to it."""
    timexes = read_timexes(doc)
    closed = {
        at: one.bounds for at, one in timexes.items() if one.bounds and None not in one.bounds
    }
    nearest = {i: closed[at] for i, at in nearest_timexes(doc, events, closed).items()}
    return [
        next((row.timex.bounds for row in rows if row.timex.bounds), nearest.get(i))
        for i, rows in enumerate(anchors)
    ]


def weigh(row: list[float], first: Bounds | None, second: Bounds | None) -> list[float]:
    """Return a pair's probabilities, leaning to the order of its events' hints."""
    relation = order_by_dates(first, second)
    if relation == VAGUE:
        return row
    odds = [
        p * _WEIGHT if label == relation else p for label, p in zip(RELATIONS, row, strict=True)
    ]
    return [round(one / sum(odds), 4) for one in odds]
