"""Cost is counted in executed lines, which, unlike time, is the same on every run."""

import random
import sys

import pytest

from spacy_tempord.bounds import Bounds
from spacy_tempord.metrics.cycles import links_on_cycles
from spacy_tempord.order.chronology import Chronology
from spacy_tempord.order.decoding import decode
from spacy_tempord.relations import BEFORE

#: Each gives the column of the model's answer for a pair of events at this distance.
MODELS = {
    "forwards": lambda rng, distance: rng.choices(range(4), [75, 12, 2, 11])[0],
    "backwards": lambda rng, distance: 1,
    "random": lambda rng, distance: rng.randrange(4),
    "two stories": lambda rng, distance: 3 if distance % 2 else 0,
}
DATES = {
    "none": lambda rng, event: None,
    "same": lambda rng, event: Bounds(0, 86399),
    "log": lambda rng, event: None if event % 3 else Bounds(event, event),
    "shuffled": lambda rng, event: None if event % 3 else Bounds(*[rng.randrange(10**6)] * 2),
}


def document(n, model, dates):
    rng = random.Random(0)
    pairs = [(a, b) for a in range(n) for b in range(a + 1, min(a + 4, n))]
    scores = [[0.1 * rng.random() for _ in range(4)] for _ in pairs]
    for (a, b), row in zip(pairs, scores, strict=True):
        row[MODELS[model](rng, b - a)] += 0.7
    return n, pairs, scores, [DATES[dates](rng, event) for event in range(n)]


def cost(n, pairs, scores, bounds):
    lines = 0

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        return count

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        links = decode(n, pairs, scores, bounds).links
        chronology = Chronology(n, links, bounds)
        chronology.reduced_edges()
    finally:
        sys.settrace(previous)
    assert not chronology.conflicts
    assert links_on_cycles({link[:2]: link.relation for link in links}) == 0
    return lines


@pytest.mark.parametrize(
    ("model", "dates"),
    [
        ("forwards", "shuffled"),
        ("forwards", "log"),
        ("backwards", "none"),
        ("random", "same"),
        ("two stories", "none"),
    ],
)
def test_ten_times_the_events_cost_at_most_thirteen_times_as_much(model, dates):
    assert cost(*document(2000, model, dates)) <= 13 * cost(*document(200, model, dates))


def test_the_ends_of_a_long_chain_are_related():
    n, pairs, scores, bounds = document(3000, "backwards", "none")
    chronology = Chronology(n, decode(n, pairs, scores, bounds).links, bounds)
    assert chronology.relation(n - 1, 0) == BEFORE
    assert len(chronology.explain(n - 1, 0)) == 1000
