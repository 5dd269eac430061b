"""The evidence that outranks the model: given links first, then dates."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..bounds import Bounds, first_clock
from ..errors import TempordError
from ..relations import AFTER, BEFORE, EQUAL, INVERSE, VAGUE
from .graph import PrecedenceGraph
from .links import Conflict, Link


class Evidence(NamedTuple):
    """A graph of the given links and dates that agree, and a record of those that do not."""

    graph: PrecedenceGraph
    #: The given links that were kept, by (source, target).
    given: dict[tuple[int, int], Link]
    overruled: list[Link]
    #: Each event's own bounds, or `None` where they were set aside.
    bounds: list[Bounds | None]
    date_conflicts: list[Conflict]


def order_by_dates(a: Bounds | None, b: Bounds | None) -> str:
    """Return the relation that two events' own bounds force: BEFORE, AFTER or VAGUE."""
    if a is None or b is None or a.frame != b.frame:
        return VAGUE
    b = b.on_clock(a.offset)
    if a.latest is not None and b.earliest is not None and a.latest < b.earliest:
        return BEFORE
    if b.latest is not None and a.earliest is not None and b.latest < a.earliest:
        return AFTER
    return VAGUE


def gather_evidence(
    n_events: int, given: Sequence[Link], bounds: Sequence[Bounds | None]
) -> Evidence:
    """Accept the given links in turn, then every date that they allow, read on one clock."""
    if len(bounds) != n_events:
        raise TempordError(
            f"There are {n_events} events but {len(bounds)} bounds. Pass None for an undated event."
        )
    clock = first_clock(bounds)
    bounds = [own and own.on_clock(clock) for own in bounds]
    evidence = _gather(given, bounds, range(n_events))
    if sum(conflict.link is not None for conflict in evidence.date_conflicts) > 1:
        # One wrong date, accepted early, can shut out many right ones: try from the other end.
        other = _gather(given, bounds, reversed(range(n_events)))
        if len(other.date_conflicts) < len(evidence.date_conflicts):
            evidence = other
    evidence.date_conflicts.sort(key=lambda conflict: conflict.events)
    return evidence


def _gather(
    given: Sequence[Link], bounds: Sequence[Bounds | None], turns: Iterable[int]
) -> Evidence:
    usable = list(bounds)
    conflicts = []
    for event, own in enumerate(bounds):
        if order_by_dates(own, own) != VAGUE:  # The bounds end before they begin.
            usable[event] = None
            conflicts.append(Conflict("dates", (event,), None))
    moments = _Moments(usable)
    graph = PrecedenceGraph(len(bounds), [len(cuts) for cuts in moments.cuts.values()])

    kept: dict[tuple[int, int], Link] = {}
    overruled = []
    links_of: dict[int, list[Link]] = defaultdict(list)
    for link in given:
        source, target, relation = link[:3]
        if (source, target) in kept:
            if kept[source, target].relation != relation:
                overruled.append(link)
        elif relation == VAGUE or graph.add(source, target, relation) == relation:
            kept[source, target] = link
            links_of[source].append(link)
            links_of[target].append(link)
        else:
            overruled.append(link)

    for event in turns:
        own = usable[event]
        if own is None:
            continue
        floor, ceiling = moments.around(own)
        objection = _objection(graph, event, links_of.get(event, ()), floor, ceiling)
        if objection is not None:
            usable[event] = None
            conflicts.append(Conflict("dates", (event,), objection))
            continue
        if floor is not None:
            graph.add(floor, event, BEFORE)
        if ceiling is not None:
            graph.add(event, ceiling, BEFORE)
    return Evidence(graph, kept, overruled, usable, conflicts)


def _objection(
    graph: PrecedenceGraph, event: int, links: Iterable[Link], floor: int | None, top: int | None
) -> Link | None:
    """Return a link of this event that carries it below `floor` or above `top`."""
    for link in links:
        if link.source == event:
            other, relation = link.target, link.relation
        else:
            other, relation = link.source, INVERSE[link.relation]
        if relation in (BEFORE, EQUAL) and floor is not None and graph.precedes(other, floor):
            return link
        if relation in (AFTER, EQUAL) and top is not None and graph.precedes(top, other):
            return link
    return None


class _Moments:
    """For each frame, the seconds that part one event's bounds from a later event's.

    They become a chain in the graph. Each dated event hangs between two of them, which gives every
    order that the dates force with two edges an event.
    """

    def __init__(self, bounds: Sequence[Bounds | None]) -> None:
        ends: dict[str, set[tuple[int, bool]]] = defaultdict(set)
        for earliest, latest, frame, _ in filter(None, bounds):
            if earliest is not None:
                ends[frame].add((earliest, False))
            if latest is not None:
                ends[frame].add((latest, True))
        self.cuts: dict[str, list[int]] = {}
        self._first_node: dict[str, int] = {}
        node = len(bounds)
        for frame, points in ends.items():
            self.cuts[frame] = [
                second
                for (_, closed), (second, closes) in pairwise(sorted(points))
                if closed and not closes
            ]
            self._first_node[frame] = node
            node += len(self.cuts[frame])

    def around(self, bounds: Bounds) -> tuple[int | None, int | None]:
        """Return the nodes of the last moment before these bounds and the first after them."""
        cuts = self.cuts.get(bounds.frame)
        if not cuts:
            return None, None
        first = self._first_node[bounds.frame]
        below = 0 if bounds.earliest is None else bisect_right(cuts, bounds.earliest)
        above = len(cuts) if bounds.latest is None else bisect_right(cuts, bounds.latest)
        return first + below - 1 if below else None, first + above if above < len(cuts) else None
