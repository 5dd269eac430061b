"""Choose one consistent set of links from given links, dates and the model's probabilities."""

from collections.abc import Sequence
from typing import NamedTuple

from ..bounds import Bounds
from ..errors import TempordError
from ..relations import RELATIONS, VAGUE
from .evidence import gather_evidence, order_by_dates
from .links import Link, checked_link

_COLUMN = {relation: index for index, relation in enumerate(RELATIONS)}


class Decoded(NamedTuple):
    """The result of `decode`."""

    #: One link for each candidate pair and each given pair, sorted by (source, target).
    links: list[Link]
    #: The given links that contradict earlier given links.
    overruled: list[Link]


def decode(
    n_events: int,
    pairs: Sequence[tuple[int, int]],
    scores: Sequence[Sequence[float]],
    bounds: Sequence[Bounds | None],
    given: Sequence[Link] = (),
) -> Decoded:
    """Label each pair so that no event comes before itself, through links or dates.

    `scores` has a row of probabilities for each pair, in the order of `RELATIONS`. Given links are
    accepted first, then dates, then the model's answers, the most confident first. An answer that
    differs from what the rest implies gives way to it, with the basis "transitivity"; its score is
    still the model's probability of the final label, so it shows how far the model agrees.
    """
    rows = _rows_by_pair(n_events, pairs, scores)
    given = [checked_link(link, n_events)._replace(basis="given") for link in given]
    graph, links, overruled, bounds, _ = gather_evidence(n_events, given, bounds)

    answers = []
    for pair, row in rows.items():
        if pair in links:
            continue
        source, target = pair
        relation = order_by_dates(bounds[source], bounds[target])
        if relation != VAGUE:
            links[pair] = Link(source, target, relation, 1.0, "dates")
            continue
        best = RELATIONS[row.index(max(row))]
        # VAGUE adds nothing to the graph, so it goes last, and asks the finished one.
        answers.append((1.0 if best == VAGUE else -_confidence(row), source, target, best, row))
    answers.sort()

    for _, source, target, best, row in answers:
        if best == VAGUE:
            relation = graph.relation(source, target)
        else:
            relation = graph.add(source, target, best)
        basis = "model" if relation == best else "transitivity"
        links[source, target] = Link(source, target, relation, row[_COLUMN[relation]], basis)

    for source, target, *_ in overruled:
        # A pair that is no candidate still gets the relation that overruled it.
        if (source, target) not in links:
            relation = graph.relation(source, target)
            links[source, target] = Link(source, target, relation, 1.0, "transitivity")
    return Decoded(sorted(links.values()), overruled)


def _confidence(row: Sequence[float]) -> float:
    """Return the best label's lead over the next definite one: the cost of overruling it."""
    _, second, best = sorted(row[:3])
    return best - second


def _rows_by_pair(
    n_events: int, pairs: Sequence[tuple[int, int]], scores: Sequence[Sequence[float]]
) -> dict[tuple[int, int], tuple[float, ...]]:
    """Check the table, and turn array scalars into plain numbers, which serialise."""
    if len(pairs) != len(scores):
        raise TempordError(
            f"There are {len(pairs)} pairs but {len(scores)} rows of scores. Pass one for each."
        )
    rows = {}
    for (source, target), numbers in zip(pairs, scores, strict=True):
        pair, row = (int(source), int(target)), tuple(map(float, numbers))
        if not 0 <= source < target < n_events:
            raise TempordError(
                f"The pair {pair} must name two events from 0 to {n_events - 1}, the lower first."
            )
        if pair in rows:
            raise TempordError(f"The pair {pair} is a candidate twice. List each pair once.")
        # The sum is what catches NaN.
        if len(row) != len(RELATIONS) or not (min(row) >= 0 and max(row) <= 1 and sum(row) >= 0):
            raise TempordError(
                f"The pair {pair} has the scores {row}. "
                f"Pass the probabilities of {', '.join(RELATIONS)}."
            )
        rows[pair] = row
    return rows
