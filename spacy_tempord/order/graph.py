"""A growing graph of start points that refuses any relation that would close a cycle."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise

from ..relations import AFTER, BEFORE, EQUAL, VAGUE
from .positions import Positions

#: A search that reads more edges than this leaves short cuts, so that it is not repeated.
_LONG_SEARCH = 200


class _Search:
    """One half of a two-way search. `sign` is 1 towards later nodes, -1 towards earlier ones."""

    __slots__ = ("edges", "entries", "heap", "parent", "scanned", "sign", "work")

    def __init__(self, start: int, label: int, edges: list[set[int]], sign: int) -> None:
        self.edges, self.sign = edges, sign
        self.heap = [(sign * label, start)]
        self.parent = {start: start}
        self.scanned: list[int] = []
        #: For each chain, the reached node from which this half can cover most of it.
        self.entries: dict[int, int] = {}
        self.work = 0

    def trail(self, node: int) -> list[int]:
        """Return the nodes that led to `node`."""
        nodes = []
        while self.parent[node] != node:
            node = self.parent[node]
            nodes.append(node)
        return nodes


class PrecedenceGraph:
    """Nodes are events, then the nodes of `chains`: runs of moments that are known to be in order.

    EQUAL events merge into one node, their `leader`. The graph keeps a topological order, so a
    relation that agrees with it costs no search, and any other only a search between its two ends,
    from both sides (Haeupler, Kavitha, Mathew, Sen and Tarjan 2012). Chains are jumped, not walked.
    """

    def __init__(self, n_events: int, chains: Sequence[int] = ()) -> None:
        self.n_events = n_events
        size = n_events + sum(chains)
        self.leader = list(range(size))
        self.later: list[set[int]] = [set() for _ in range(size)]
        self.earlier: list[set[int]] = [set() for _ in range(size)]
        self._members: dict[int, list[int]] = {}
        self._positions = Positions(size)
        self._label = self._positions.label
        self._chain = [-1] * n_events
        for chain, length in enumerate(chains):
            start = len(self._chain)
            self._chain += [chain] * length
            for a, b in pairwise(range(start, start + length)):
                self._connect(a, b)

    def add(self, source: int, target: int, relation: str) -> str:
        """Add BEFORE, AFTER or EQUAL unless the graph implies another; return what now holds."""
        a, b = self.leader[source], self.leader[target]
        if a == b:
            return EQUAL
        if self._label[a] < self._label[b]:
            current = BEFORE
        else:
            current, a, b = AFTER, b, a
        if relation == current:
            self._connect(a, b)
        elif self._reaches(a, b, learn=True):
            return current
        elif relation == EQUAL:
            self._merge(a, b)
        else:
            self._connect(b, a)
        return relation

    def relation(self, source: int, target: int) -> str:
        """Return the relation that the graph implies, or VAGUE."""
        a, b = self.leader[source], self.leader[target]
        if a == b:
            return EQUAL
        if self._label[a] < self._label[b]:
            return BEFORE if self._reaches(a, b, learn=True) else VAGUE
        return AFTER if self._reaches(b, a, learn=True) else VAGUE

    def precedes(self, source: int, target: int, *, learn: bool = True) -> bool:
        """Say whether `source` is BEFORE `target`. `learn` speeds up similar questions to come."""
        a, b = self.leader[source], self.leader[target]
        return self._label[a] < self._label[b] and self._reaches(a, b, learn)

    def nodes(self) -> list[int]:
        """Return the leaders and the chains' nodes in some topological order."""
        leaders = [node for node, leader in enumerate(self.leader) if node == leader]
        return sorted(leaders, key=self._label.__getitem__)

    def members(self, leader: int) -> list[int]:
        """Return the events that a leader stands for."""
        return self._members.get(leader) or [leader]

    def _connect(self, a: int, b: int) -> None:
        self.later[a].add(b)
        self.earlier[b].add(a)

    def _merge(self, a: int, b: int) -> None:
        """Join two nodes that are neighbours in the order; the lighter one gives way."""
        keep, drop = (a, b) if self._weight(a) >= self._weight(b) else (b, a)
        for outward, inward in ((self.later, self.earlier), (self.earlier, self.later)):
            for node in outward[drop]:
                inward[node].remove(drop)
                inward[node].add(keep)
            outward[keep] |= outward[drop]
            outward[drop].clear()
        members = self._members.pop(drop, [drop])
        for event in members:
            self.leader[event] = keep
        self._members.setdefault(keep, [keep]).extend(members)
        self._positions.remove(drop)

    def _weight(self, node: int) -> int:
        return len(self.members(node)) + len(self.later[node]) + len(self.earlier[node])

    def _reaches(self, a: int, b: int, learn: bool) -> bool:
        """Look for a path from `a` to `b`, which is later in the order.

        If there is none and `learn` is set, `b` ends up just before `a`.
        """
        label, chain_of = self._label, self._chain
        later, earlier = self.later[a], self.earlier[b]
        if b in later or not later.isdisjoint(earlier):
            return True
        forward = _Search(a, label[a], self.later, 1)
        backward = _Search(b, label[b], self.earlier, -1)
        for side, node in ((forward, a), (backward, b)):
            if chain_of[node] >= 0:
                side.entries[chain_of[node]] = node
        ahead, behind = forward.heap, backward.heap
        while ahead and behind and ahead[0][0] < -behind[0][0]:
            # The cheaper side moves, so a node with thousands of edges is seldom scanned.
            forward_work = forward.work + len(self.later[ahead[0][1]])
            backward_work = backward.work + len(self.earlier[behind[0][1]])
            if forward_work <= backward_work:
                side, other, forward.work = forward, backward, forward_work + 1
            else:
                side, other, backward.work = backward, forward, backward_work + 1
            sign, parent, met = side.sign, side.parent, other.parent
            node = heappop(side.heap)[1]
            side.scanned.append(node)
            edges = side.edges[node]
            if len(edges) > _LONG_SEARCH:
                edges = edges.intersection(met) or edges  # Any meeting ends the search.
            for found in edges:
                if found in parent:
                    continue
                parent[found] = node
                meeting = found if found in met else -1
                chain = chain_of[found]
                if chain >= 0:
                    if sign * found <= sign * side.entries.setdefault(chain, found):
                        side.entries[chain] = found
                    if chain in other.entries and sign * found <= sign * other.entries[chain]:
                        meeting = other.entries[chain]
                if meeting >= 0:
                    if learn and side.work + other.work > _LONG_SEARCH:
                        self._leave_short_cuts(side, found, other, meeting)
                    return True
                heappush(side.heap, (sign * label[found], found))
        if learn:
            self._swap(forward, backward)
        return False

    def _leave_short_cuts(self, side: _Search, end: int, other: _Search, other_end: int) -> None:
        """Join each node of a long path to where the halves met, and their busiest nodes."""
        hubs = []
        for half, opposite, node in ((side, other, end), (other, side, other_end)):
            trail = half.trail(node)
            for step in trail:
                half.edges[step].add(node)
                opposite.edges[node].add(step)
            hubs.append(max([node, *trail], key=self._weight))
        if hubs[0] != hubs[1]:
            side.edges[hubs[0]].add(hubs[1])
            other.edges[hubs[1]].add(hubs[0])

    def _swap(self, forward: _Search, backward: _Search) -> None:
        """Move what the backward half scanned before what the forward half scanned."""
        if not forward.scanned:
            anchor = self._positions.previous[forward.heap[0][1]]
        else:
            anchor = forward.scanned[-1]
            if backward.heap and -backward.heap[0][0] > self._label[anchor]:
                anchor = backward.heap[0][1]
        self._positions.move(backward.scanned[::-1] + forward.scanned, anchor)
