"""Random documents, checked against a closure that is computed by brute force."""

import random
from itertools import combinations, pairwise, permutations, product

import networkx as nx
import pytest

from spacy_tempord.bounds import CALENDAR, Bounds
from spacy_tempord.metrics.cycles import links_on_cycles
from spacy_tempord.order import graph as graph_module
from spacy_tempord.order import positions
from spacy_tempord.order.chronology import Chronology
from spacy_tempord.order.decoding import FAR_THRESHOLD, decode
from spacy_tempord.order.links import Link
from spacy_tempord.relations import AFTER, BASES, BEFORE, EQUAL, INVERSE, RELATIONS, VAGUE

DOCUMENTS = 150


@pytest.fixture(autouse=True, params=["defaults", "cramped"])
def rng(request, monkeypatch):
    if request.param == "cramped":  # Small documents then need short cuts and renumbering too.
        monkeypatch.setattr(graph_module, "_LONG_SEARCH", 0)
        monkeypatch.setattr(positions, "_GAP", 1)
    return random.Random(request.param)


def dated_before(a, b):
    return bool(
        a
        and b
        and a.frame == b.frame
        and None not in (a.latest, b.earliest)
        and a.latest < b.earliest
    )


class Closure:
    """For each event, the set of all events that are no earlier."""

    def __init__(self, n, links=(), bounds=()):
        self.reach = [{event} for event in range(n)]
        self.strict = []
        for link in links:
            self.add(*link[:3])
        for a, b in permutations(range(len(bounds)), 2):
            if dated_before(bounds[a], bounds[b]):
                self.add(a, b, BEFORE)

    def add(self, a, b, relation):
        edges = {BEFORE: [(a, b)], AFTER: [(b, a)], EQUAL: [(a, b), (b, a)], VAGUE: []}[relation]
        if len(edges) == 1:
            self.strict += edges
        for first, second in edges:
            for reach in self.reach:
                if first in reach:
                    reach |= self.reach[second]

    def relation(self, a, b):
        return (VAGUE, AFTER, BEFORE, EQUAL)[2 * (b in self.reach[a]) + (a in self.reach[b])]

    def consistent(self):
        return not any(a in self.reach[b] for a, b in self.strict)


def random_document(rng):
    n = rng.randint(2, 16)
    dated, density = rng.choice([0, 0.3, 0.6, 1]), rng.choice([0.1, 0.3, 0.9])
    frames = rng.choice([[CALENDAR], [CALENDAR, "a"], ["a", "b", "c"]])
    bounds = []
    for _ in range(n):
        start = rng.randint(-4, 8)
        ends = [start, start + rng.choice([-1, 0, 0, 0, 0, 1, 1, 2, 6])]
        own = Bounds(*(None if rng.random() < 0.15 else end for end in ends), rng.choice(frames))
        bounds.append(own if rng.random() < dated else None)
    every = list(combinations(range(n), 2))
    pairs = [pair for pair in rng.sample(every, len(every)) if rng.random() < density]
    bias = rng.choice([(1, 1, 1, 1), (3, 1, 1, 2), (1, 3, 0, 2), (1, 1, 0.6, 2)])
    rows = [[rng.random() * weight for weight in bias] for _ in pairs]
    given = [
        Link(*rng.choice(every), rng.choice(RELATIONS), 1.0, "given")
        for _ in range(rng.choice([0, 0, 2, n]))
    ]
    return n, pairs, [[x / sum(row) for x in row] for row in rows], bounds, given


def kept_bounds(chronology, bounds):
    aside = {conflict.events[0] for conflict in chronology.conflicts if conflict.kind == "dates"}
    return [None if event in aside else own for event, own in enumerate(bounds)]


def test_decoding_follows_the_priorities_and_leaves_no_cycle(rng):
    for _ in range(DOCUMENTS):
        n, pairs, scores, bounds, given = random_document(rng)
        links, overruled, _ = decode(n, pairs, scores, bounds, given)
        by_pair = {link[:2]: link for link in links}
        assert [link[:2] for link in links] == sorted({*pairs, *(link[:2] for link in given)})
        assert links_on_cycles({pair: link.relation for pair, link in by_pair.items()}) == 0
        assert decode(n, pairs[::-1], scores[::-1], bounds, given) == (links, overruled, [])

        kept, lost = {}, []
        for link in given:
            if link[:2] not in kept and Closure(n, [*kept.values(), link]).consistent():
                kept[link[:2]] = link
            elif kept.get(link[:2]) != link:
                lost.append(link)
        assert overruled == lost
        assert {pair: link for pair, link in by_pair.items() if link.basis == "given"} == kept

        chronology = Chronology(n, links, bounds, overruled)
        assert [c.link for c in chronology.conflicts if c.kind == "given"] == overruled
        usable = kept_bounds(chronology, bounds)
        assert Closure(n, links, usable).consistent()
        for conflict in chronology.conflicts[len(overruled) :]:
            (event,) = conflict.events
            if conflict.link is None:
                assert bounds[event].earliest > bounds[event].latest
            else:
                assert event in conflict.link[:2]
                restored = [*usable[:event], bounds[event], *usable[event + 1 :]]
                assert not Closure(n, kept.values(), restored).consistent()

        def turn(item):
            _, second, best = sorted(item[1][:3])
            return item[1][3] > best, second - best

        closure = Closure(n, kept.values(), usable)
        for (a, b), row in sorted(zip(pairs, scores, strict=True), key=turn):
            if (a, b) in kept:
                continue
            best, implied = RELATIONS[row.index(max(row))], closure.relation(a, b)
            if dated_before(usable[a], usable[b]) or dated_before(usable[b], usable[a]):
                expected = implied, 1.0, "dates"
            elif implied in (VAGUE, best):
                expected = best, max(row), "model"
                closure.add(a, b, best)
            else:
                expected = implied, row[RELATIONS.index(implied)], "transitivity"
            assert by_pair[a, b][2:] == expected
        assert all(chronology.relation(*link[:2]) == link.relation for link in links)


def check_chronology(chronology, n, links, bounds):
    """`links` and `bounds` are what the chronology says that it kept."""
    closure = Closure(n, links, bounds)
    assert closure.consistent()
    vague = {frozenset(x[:2]) for x in links if x.relation == VAGUE and x.basis == "given"}
    evidence = {*links, *(Link(b, a, INVERSE[r], score, basis) for a, b, r, score, basis in links)}

    groups = chronology.groups()
    assert sorted(chronology.order) == list(range(n))
    assert [(chronology.rank(event), event) for event in chronology.order] == [
        (rank, event) for rank, group in enumerate(groups) for event in group
    ]
    for a, b in product(range(n), repeat=2):
        implied = closure.relation(a, b)
        assert (implied == EQUAL) == (chronology.rank(a) == chronology.rank(b))
        assert implied != BEFORE or chronology.rank(a) < chronology.rank(b)
        relation, steps = chronology.relation(a, b), chronology.explain(a, b)
        assert relation == (VAGUE if {a, b} in vague else implied)
        if relation == VAGUE or a == b:
            assert steps == []
            continue
        assert (steps[0].source, steps[-1].target) == (a, b)
        assert all(one.target == two.source for one, two in pairwise(steps))
        assert {step.relation for step in steps} | {EQUAL} == {relation, EQUAL}
        for source, label, target, basis, score in steps:
            first, last = (source, target) if label == BEFORE else (target, source)
            by_dates = basis == "dates" and dated_before(bounds[first], bounds[last])
            assert by_dates or Link(source, target, label, score, basis) in evidence

    calendar = [(event, own) for event, own in enumerate(bounds) if own and own.frame == CALENDAR]
    for event in range(n):
        starts = {own.earliest for other, own in calendar if event in closure.reach[other]}
        ends = {own.latest for other, own in calendar if other in closure.reach[event]}
        # Each end is that of an event on the right side, and no looser than the event's own.
        found, own = (
            x or Bounds(None, None) for x in (chronology.bounds(event), dict(calendar).get(event))
        )
        assert found.earliest in starts | {None}
        assert found.latest in ends | {None}
        assert own.earliest is None or found.earliest >= own.earliest
        assert own.latest is None or found.latest <= own.latest

    firsts = [group[0] for group in groups]
    full = nx.DiGraph(
        [pair for pair in permutations(firsts, 2) if pair[1] in closure.reach[pair[0]]]
    )
    assert sorted(chronology.reduced_edges()) == sorted(nx.transitive_reduction(full).edges)


def test_the_chronology_of_decoded_links_is_their_closure(rng):
    for _ in range(DOCUMENTS):
        n, pairs, scores, bounds, given = random_document(rng)
        links = decode(n, pairs, scores, bounds, given).links
        chronology = Chronology(n, links, bounds)
        # Links by dates or transitivity add nothing, and are never their own evidence.
        primary = [link for link in links if link.basis in ("given", "model")]
        check_chronology(chronology, n, primary, kept_bounds(chronology, bounds))


def test_any_links_are_kept_or_reported(rng):
    for _ in range(DOCUMENTS):
        n, pairs, _, bounds, _ = random_document(rng)
        links = [
            Link(*pair, rng.choice(RELATIONS), rng.random(), rng.choice(BASES)) for pair in pairs
        ]
        chronology = Chronology(n, links, bounds)
        lost = [conflict.link for conflict in chronology.conflicts if conflict.kind == "given"]
        assert all(chronology.relation(*x[:2]) not in (x.relation, VAGUE) for x in lost)
        kept = [link for link in links if link not in lost]
        check_chronology(chronology, n, kept, kept_bounds(chronology, bounds))


def test_far_pairs_only_fill_gaps(rng):
    filled = 0
    for _ in range(DOCUMENTS):
        n, pairs, scores, bounds, given = random_document(rng)
        far = set(pairs[::2])
        near = decode(n, pairs[1::2], scores[1::2], bounds, given)
        decoded = decode(n, pairs, scores, bounds, given, far)
        assert [link[:2] for link in decoded.links] == [link[:2] for link in near.links]
        for with_far, without in zip(decoded.links, near.links, strict=True):
            assert with_far == without or without.relation == VAGUE
        everything = decoded.links + decoded.far
        chronology = Chronology(n, everything, bounds, decoded.overruled)
        assert Closure(n, everything, kept_bounds(chronology, bounds)).consistent()
        assert all(link[:2] in far and link.score >= FAR_THRESHOLD for link in decoded.far)
        filled += len(decoded.far)
    assert filled
