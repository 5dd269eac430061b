"""The fewest BEFORE edges that imply all the others, dates included."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import inf

from ..bounds import Bounds
from ..relations import AFTER, BEFORE
from .links import Link


def reduce_order(
    ranks: Sequence[int],
    links: Sequence[Link],
    bounds: Sequence[Bounds | None],
    precedes: Callable[[int, int], bool],
) -> list[tuple[int, int]]:
    """Return the transitive reduction as sorted pairs of ranks, which `precedes` compares."""
    size = max(ranks, default=-1) + 1
    later: list[set[int]] = [set() for _ in range(size)]
    for link in links:
        if link.relation in (BEFORE, AFTER):
            a, b = sorted((ranks[link.source], ranks[link.target]))
            later[a].add(b)

    frames: dict[str, dict[int, tuple[float, float]]] = defaultdict(dict)
    for rank, own in zip(ranks, bounds, strict=True):
        if own is not None:
            earliest, latest = frames[own.frame].get(rank, (-inf, inf))
            frames[own.frame][rank] = (
                earliest if own.earliest is None else max(earliest, own.earliest),
                latest if own.latest is None else min(latest, own.latest),
            )
    for a, b in [edge for spans in frames.values() for edge in _date_edges(spans, later)]:
        later[a].add(b)

    depth = [0] * size
    for a in range(size):
        for b in later[a]:
            depth[b] = max(depth[b], depth[a] + 1)

    # Short edges go first, so any detour around an edge is already among the kept ones.
    kept_later: list[list[int]] = [[] for _ in range(size)]
    kept_earlier: list[list[int]] = [[] for _ in range(size)]
    edges = sorted((depth[b] - depth[a], a, b) for a in range(size) for b in later[a])
    for length, a, b in edges:
        if length == 1:
            implied = False
        elif len(kept_later[a]) <= len(kept_earlier[b]):
            implied = any(depth[c] < depth[b] and precedes(c, b) for c in kept_later[a])
        else:
            implied = any(depth[a] < depth[c] and precedes(a, c) for c in kept_earlier[b])
        if not implied:
            kept_later[a].append(b)
            kept_earlier[b].append(a)
    return [(a, b) for a in range(size) for b in sorted(kept_later[a])]


def edges_among(shown: Sequence[int], edges: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return the reduction of the order that `edges`, from lower to higher, give to some nodes."""
    bit = {node: 1 << i for i, node in enumerate(shown)}
    # As sets of bits, the shown nodes after each node, and those with another shown one between.
    after: dict[int, int] = defaultdict(int)
    beyond: dict[int, int] = defaultdict(int)
    for a, b in sorted(edges, reverse=True):
        after[a] |= after[b] | bit.get(b, 0)
        beyond[a] |= after[b] if b in bit else beyond[b]
    found = []
    for a in shown:
        nearest = after[a] & ~beyond[a]
        while nearest:
            found.append((a, shown[(nearest & -nearest).bit_length() - 1]))
            nearest &= nearest - 1
    return found


def _date_edges(
    spans: dict[int, tuple[float, float]], later: list[set[int]]
) -> Iterator[tuple[int, int]]:
    """Yield the pairs that one frame's dates order, less most with an event between them."""
    window = range(min(spans), max(spans) + 1)
    # What links say of each rank's strict predecessors and successors: their tightest bounds.
    floor, ceiling = dict.fromkeys(window, -inf), dict.fromkeys(window, inf)
    for a in window:
        earliest = max(floor[a], spans[a][0]) if a in spans else floor[a]
        for b in later[a]:
            if b in window:
                floor[b] = max(floor[b], earliest)
    for a in reversed(window):
        for b in later[a]:
            if b in window:
                ceiling[a] = min(ceiling[a], ceiling[b], spans[b][1] if b in spans else inf)

    by_start = sorted(spans, key=spans.__getitem__)
    starts = [spans[rank][0] for rank in by_start]
    ends = [min(spans[rank][1], ceiling[rank]) for rank in reversed(by_start)]
    first_end = [*accumulate(ends, min, initial=inf)][::-1]
    targets = [rank for rank in by_start if floor[rank] < spans[rank][0]]
    target_starts = [spans[rank][0] for rank in targets]
    for a, (_, latest) in spans.items():
        # Whatever starts after the end of another successor is reached through that one.
        horizon = min(ceiling[a], first_end[bisect_right(starts, latest)])
        begin, end = bisect_right(target_starts, latest), bisect_right(target_starts, horizon)
        yield from ((a, b) for b in targets[begin:end] if floor[b] <= latest)
