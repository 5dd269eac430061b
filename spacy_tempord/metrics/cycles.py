"""Find the links that contradict each other. Shares no code with the decoder that it checks."""

from collections.abc import Hashable, Mapping
from typing import Any

from ..relations import AFTER, BEFORE, EQUAL, VAGUE, parse_relation

Pair = tuple[Hashable, Hashable]


def cyclic_pairs(relations: Mapping[Any, str]) -> set[Pair]:
    """Return the pairs whose link lies on a round trip that would put an event before itself.

    A trip follows BEFORE forwards, AFTER backwards and EQUAL either way.
    """
    import networkx as nx

    labels = {pair: parse_relation(label) for pair, label in relations.items()}
    graph = nx.DiGraph()
    for (source, target), label in labels.items():
        if label in (BEFORE, EQUAL):
            graph.add_edge(source, target)
        if label in (AFTER, EQUAL):
            graph.add_edge(target, source)
    component = {
        event: index
        for index, events in enumerate(nx.strongly_connected_components(graph))
        for event in events
    }
    inner = [
        pair
        for pair, label in labels.items()
        if label != VAGUE and component[pair[0]] == component[pair[1]]
    ]
    broken = {component[pair[0]] for pair in inner if labels[pair] != EQUAL}
    return {pair for pair in inner if component[pair[0]] in broken}


def links_on_cycles(relations: Mapping[Any, str]) -> int:
    """Count the links, keyed by (source, target), that lie on a cycle; 0 means consistent."""
    return len(cyclic_pairs(relations))
