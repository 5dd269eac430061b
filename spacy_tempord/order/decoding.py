"""Choose one consistent set of links from given links, dates and the model's probabilities."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from ..bounds import Bounds
from ..errors import TempordError
from ..relations import RELATIONS, VAGUE
from .evidence import gather_evidence, order_by_dates
from .links import Link, checked_link

_Question = tuple[int, int, tuple[float, ...]]
_COLUMN = {relation: index for index, relation in enumerate(RELATIONS)}
#: A far pair's answer counts from this probability on; chosen by F1 on dev data.
FAR_THRESHOLD = 0.4


class Decoded(NamedTuple):
    """The result of `decode`."""

    #: One link for each candidate pair and each given pair, sorted by (source, target).
    links: list[Link]
    #: The given links that contradict earlier given links.
    overruled: list[Link]
    #: The far pairs' answers that order something that nothing else does.
    far: list[Link]


def decode(
    n_events: int,
    pairs: Sequence[tuple[int, int]],
    scores: Sequence[Sequence[float]],
    bounds: Sequence[Bounds | None],
    given: Sequence[Link] = (),
    far: Container[tuple[int, int]] = (),
    vague_below: float | None = None,
) -> Decoded:
    """Label each pair so that no event comes before itself, through links or dates.

    `scores` has a row of probabilities for each pair, in the order of `RELATIONS`. Given links are
    accepted first, then dates, then the model's answers, the most confident first. An answer that
    differs from what the rest implies gives way to it, with the basis "transitivity"; its score is
    still the model's probability of the final label, so it shows how far the model agrees.

    Pairs in `far` need no link. Their confident answers come after all other definite ones, and
    only fill gaps. With `vague_below`, the model's answer is VAGUE when no other label has that
    probability, rather than when VAGUE is the likeliest.
    """
    rows = _rows_by_pair(n_events, pairs, scores)
    given = [checked_link(link, n_events)._replace(basis="given") for link in given]
    graph, kept, overruled, bounds, _ = gather_evidence(n_events, given, bounds)

    links = list(kept.values())
    questions: list[_Question] = []
    far_questions: list[_Question] = []
    for pair, row in sorted(rows.items()):
        if pair not in kept:
            source, target = pair
            relation = order_by_dates(bounds[source], bounds[target])
            if relation == VAGUE:
                (far_questions if pair in far else questions).append((source, target, row))
            elif pair not in far:
                links.append(Link(source, target, relation, 1.0, "dates"))

    answers = [best_label(row, vague_below) for _, _, row in questions]
    relations = answers.copy()
    confidence = [_confidence(row) for _, _, row in questions]
    definite = [index for index, answer in enumerate(answers) if answer != VAGUE]
    for index in sorted(definite, key=confidence.__getitem__, reverse=True):
        source, target, _ = questions[index]
        relations[index] = graph.add(source, target, answers[index])

    fillers = []
    confident = [one for one in far_questions if max(one[2][:3]) >= FAR_THRESHOLD]
    for source, target, row in sorted(confident, key=lambda one: -_confidence(one[2])):
        if graph.relation(source, target) == VAGUE:
            relation = graph.add(source, target, best_label(row, FAR_THRESHOLD))
            fillers.append(Link(source, target, relation, row[_COLUMN[relation]], "model"))

    for (source, target, row), answer, relation in zip(questions, answers, relations, strict=True):
        if answer == VAGUE:
            relation = graph.relation(source, target)
        basis = "model" if relation == answer else "transitivity"
        links.append(Link(source, target, relation, row[_COLUMN[relation]], basis))

    # A pair that is no candidate still gets the relation that overruled its given link.
    for pair in {(link.source, link.target) for link in overruled}:
        if pair not in kept and (pair not in rows or pair in far):
            links.append(Link(*pair, graph.relation(*pair), 1.0, "transitivity"))
    return Decoded(sorted(links), overruled, sorted(fillers))


def best_label(row: Sequence[float], vague_below: float | None) -> str:
    best = max(row[:3])
    floor = row[_COLUMN[VAGUE]] if vague_below is None else vague_below
    return RELATIONS[row.index(best)] if best >= floor else VAGUE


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
