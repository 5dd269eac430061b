"""Spread dates through the graph, and pick the order of events that reads most naturally."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from math import inf
from typing import NamedTuple

from ..bounds import CALENDAR, Bounds
from .graph import PrecedenceGraph
from .links import Link


class Limits(NamedTuple):
    """The earliest and latest second of each node in one frame; infinite where open."""

    earliest: list[float]
    latest: list[float]


def implied_limits(graph: PrecedenceGraph, bounds: Sequence[Bounds | None], frame: str) -> Limits:
    """Tighten each leader's bounds by everything before and after it."""
    earliest, latest = [-inf] * len(graph.leader), [inf] * len(graph.leader)
    for leader, own in zip(graph.leader, bounds, strict=False):
        if own is not None and own.frame == frame:
            if own.earliest is not None:
                earliest[leader] = max(earliest[leader], own.earliest)
            if own.latest is not None:
                latest[leader] = min(latest[leader], own.latest)
    nodes = graph.nodes()
    _spread(earliest, nodes, graph.earlier, forwards=True)
    _spread(latest, nodes, graph.later, forwards=False)
    return Limits(earliest, latest)


def place_events(
    graph: PrecedenceGraph,
    bounds: Sequence[Bounds | None],
    links: Sequence[Link],
    limits: Limits,
    hints: Sequence[float | None] | None = None,
) -> list[float]:
    """Return the second at which each node is listed: its date, or one of an event near it.

    `links` are the definite ones, the strongest first, and `limits` are those of the calendar.
    With `hints`, only the calendar counts, and an event that nothing places comes last.
    """
    frames = Counter(own.frame for own in bounds if own is not None and hints is None)
    frame = CALENDAR if CALENDAR in frames or not frames else frames.most_common(1)[0][0]
    if frame != CALENDAR:
        limits = implied_limits(graph, bounds, frame)

    guesses = _guess_times(graph, bounds, links, frame, limits, hints)
    times = [inf] * len(graph.leader)
    for leader in guesses:
        times[leader] = min(max(guesses[leader], limits.earliest[leader]), limits.latest[leader])
    # A guess must not hold back a dated event that has to come later.
    _spread(times, graph.nodes(), graph.later, forwards=False)
    return times


def reading_order(graph: PrecedenceGraph, times: Sequence[float]) -> list[tuple[int, ...]]:
    """Return the groups of EQUAL events in time order; where that is open, by time, then text."""

    def entry(node: int) -> tuple[float, int, int]:
        if node >= graph.n_events:
            return -inf, -1, node
        return times[node], min(graph.members(node)), node

    waiting = [len(earlier) for earlier in graph.earlier]
    ready = [entry(node) for node in graph.nodes() if not waiting[node]]
    heapify(ready)
    groups = []
    while ready:
        node = heappop(ready)[2]
        if node < graph.n_events:
            groups.append(tuple(sorted(graph.members(node))))
        for successor in graph.later[node]:
            waiting[successor] -= 1
            if not waiting[successor]:
                heappush(ready, entry(successor))
    return groups


def _spread(values: list[float], nodes: list[int], edges: list[set[int]], forwards: bool) -> None:
    """Raise each value to those before it, or lower it to those after it."""
    pick = max if forwards else min
    for node in nodes if forwards else reversed(nodes):
        if edges[node]:
            values[node] = pick(values[node], pick(map(values.__getitem__, edges[node])))


def _guess_times(
    graph: PrecedenceGraph,
    bounds: Sequence[Bounds | None],
    links: Sequence[Link],
    frame: str,
    limits: Limits,
    hints: Sequence[float | None] | None,
) -> dict[int, float]:
    """Give each leader its own date, else the one fewest links away, else the last in the text."""
    leaders = graph.leader[: graph.n_events]
    guesses: dict[int, float] = {}
    for leader, own in zip(leaders, bounds, strict=True):
        if own is not None and own.frame == frame:
            if own.earliest is not None:
                guesses[leader] = limits.earliest[leader]
            elif own.latest is not None:
                guesses.setdefault(leader, limits.latest[leader])
    for leader, own, hint in zip(leaders, bounds, hints or (), strict=False):
        if hint is not None and (leader not in guesses or (own and own.closed)):
            guesses[leader] = hint
    if not guesses:
        return dict.fromkeys(leaders, 0)
    last = next(iter(guesses.values()))

    neighbours: dict[int, list[int]] = defaultdict(list)
    for link in links:
        a, b = leaders[link.source], leaders[link.target]
        neighbours[a].append(b)
        neighbours[b].append(a)
    queue = list(guesses)
    for leader in queue:
        for neighbour in neighbours.get(leader, ()):
            if neighbour not in guesses:
                guesses[neighbour] = guesses[leader]
                queue.append(neighbour)

    for leader in leaders:
        last = guesses.setdefault(leader, last if hints is None else inf)
    return guesses
