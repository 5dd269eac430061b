"""TempEval-3's temporal awareness, on start points: one graph reduced, the other closed."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from math import fsum

from ..relations import AFTER, BEFORE, EQUAL, INVERSE, VAGUE
from .cycles import Pair, cyclic_pairs


class PointGraph:
    """One document's relations, with what follows from them.

    A link on a cycle still counts as a claim, but nothing is inferred from it: a contradiction
    would otherwise imply every relation and earn full recall.
    """

    def __init__(self, relations: Mapping[Pair, str]) -> None:
        import networkx as nx

        self._stated = {pair: label for pair, label in relations.items() if label != VAGUE}
        self._cyclic = cyclic_pairs(self._stated)
        sound = {pair: label for pair, label in self._stated.items() if pair not in self._cyclic}

        equal = nx.Graph()
        equal.add_nodes_from(event for pair in sound for event in pair)
        equal.add_edges_from(pair for pair, label in sound.items() if label == EQUAL)
        groups = list(nx.connected_components(equal))
        self._sizes = [len(group) for group in groups]
        self._group = {event: index for index, group in enumerate(groups) for event in group}

        #: The links between two groups of EQUAL events, the earlier first, or inside one.
        self._bundles: dict[tuple[int, int], list[Pair]] = defaultdict(list)
        for pair, label in sound.items():
            first, second = reversed(pair) if label == AFTER else pair
            self._bundles[self._group[first], self._group[second]].append(pair)

        order = nx.DiGraph([(a, b) for a, b in self._bundles if a != b])
        #: For each group, as bit sets: all later groups, and those two or more steps later.
        self._later = [0] * len(groups)
        self._far_later = [0] * len(groups)
        for group in reversed(list(nx.topological_sort(order))):
            for successor in order.successors(group):
                self._far_later[group] |= self._later[successor]
                self._later[group] |= self._later[successor] | 1 << successor

    def entails(self, source: Hashable, target: Hashable, relation: str) -> bool:
        """Say whether the closed graph holds this relation."""
        if self._stated.get((source, target)) == relation:
            return True
        if self._stated.get((target, source)) == INVERSE[relation]:
            return True
        if source not in self._group or target not in self._group:
            return False
        a, b = self._group[source], self._group[target]
        if relation == EQUAL:
            return a == b
        return bool(self._later[a] >> b & 1 if relation == BEFORE else self._later[b] >> a & 1)

    def check_against(self, other: "PointGraph") -> tuple[float, int]:
        """Return how many links of this graph's reduction `other` entails, and how many there are.

        With EQUAL there are several reductions. Interchangeable links share their credit, so the
        result does not depend on the order of the input.
        """
        claims = [([pair], 1) for pair in self._cyclic]
        for (a, b), pairs in self._bundles.items():
            if a == b:
                claims.append((pairs, self._sizes[a] - 1))
            elif not self._far_later[a] >> b & 1:
                claims.append((pairs, 1))
        credit = fsum(
            weight * sum(other.entails(*pair, self._stated[pair]) for pair in pairs) / len(pairs)
            for pairs, weight in claims
        )
        return credit, sum(weight for _, weight in claims)
