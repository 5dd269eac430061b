"""All that a document's links and dates say about the order of its events."""

from collections.abc import Sequence
from functools import cached_property

from ..bounds import CALENDAR, Bounds, first_clock
from ..errors import TempordError
from ..relations import AFTER, BEFORE, EQUAL, VAGUE
from .arrangement import implied_limits, place_events, reading_order
from .evidence import gather_evidence, order_by_dates
from .explanation import Explainer, reverse_chain
from .limits import Limit, spread_limits
from .links import Conflict, Link, Step, checked_link
from .reduction import reduce_order

_PRIORITY = {"dates": 0, "model": 1, "transitivity": 2}


class Chronology:
    """Events 0..n-1 in time order, built from stored links and each event's own bounds.

    The links need not agree. Given links are accepted in turn, then the bounds, then the other
    links by basis and score; `conflicts` lists the losers, after the links in `overruled`.
    `scores` are the chances that the bounds are right. `hints` say near which second to list an
    event, where the order is open.
    """

    def __init__(
        self,
        n_events: int,
        links: Sequence[Link],
        bounds: Sequence[Bounds | None],
        overruled: Sequence[Link] = (),
        scores: Sequence[float] = (),
        hints: Sequence[float | None] | None = None,
    ) -> None:
        self._scores = scores or [1.0] * n_events
        links = [checked_link(link, n_events) for link in links]
        self._clock = first_clock(bounds)
        evidence = gather_evidence(n_events, [x for x in links if x.basis == "given"], bounds)
        self._graph, self._bounds = evidence.graph, evidence.bounds
        self._vague = {pair for pair, link in evidence.given.items() if link.relation == VAGUE}
        #: The definite links that hold and are evidence in their own right, the strongest first.
        self._links = [link for link in evidence.given.values() if link.relation != VAGUE]

        lost = [checked_link(link, n_events) for link in overruled] + evidence.overruled
        others = [link for link in links if link.basis != "given" and link.relation != VAGUE]
        others.sort(key=lambda link: _PRIORITY[link.basis] * 2 - link.score)
        lost += [link for link in others if not self._accept(link)]
        self.conflicts: list[Conflict] = [
            *(Conflict("given", (link.source, link.target), link) for link in lost),
            *evidence.date_conflicts,
        ]

        self._limits = implied_limits(self._graph, self._bounds, CALENDAR)
        self._times = place_events(self._graph, self._bounds, self._links, self._limits, hints)
        self._groups = reading_order(self._graph, self._times)
        #: The events in time order.
        self.order: list[int] = [event for group in self._groups for event in group]
        self._ranks = [0] * n_events
        for rank, group in enumerate(self._groups):
            for event in group:
                self._ranks[event] = rank

    def rank(self, event: int) -> int:
        """Return the event's place along `order`, from 0; EQUAL events share one."""
        return self._ranks[self._checked(event)]

    def listed_at(self, event: int) -> float:
        """Return the second at which it is listed: on the calendar, if any event is dated there."""
        return self._times[self._graph.leader[event]]

    def groups(self) -> list[tuple[int, ...]]:
        """Return the events of each rank."""
        return list(self._groups)

    def bounds(self, event: int) -> Bounds | None:
        """Return the event's calendar bounds, from its own dates and its neighbours'."""
        earliest, latest = (limit and limit.second for limit in self.limits(event))
        if earliest is None and latest is None:
            return None
        return Bounds(earliest, latest, offset=self._clock)

    def limits(self, event: int) -> tuple[Limit | None, Limit | None]:
        """Return where each end of `bounds` comes from."""
        return self._confident_limits[self._checked(event)]

    @cached_property
    def _confident_limits(self) -> list[tuple[Limit | None, Limit | None]]:
        return spread_limits(self._groups, self._links, self._bounds, self._scores)

    def relation(self, a: int, b: int) -> str:
        """Return how `a` relates to `b` by links, dates and transitivity; VAGUE if unknown."""
        rank_a, rank_b = self.rank(a), self.rank(b)
        if (a, b) in self._vague or (b, a) in self._vague:
            return VAGUE
        if rank_a == rank_b:
            return EQUAL
        answer, first, last = (BEFORE, a, b) if rank_a < rank_b else (AFTER, b, a)
        leader = self._graph.leader
        if self._limits.latest[leader[first]] < self._limits.earliest[leader[last]]:
            return answer
        return answer if self._graph.precedes(first, last, learn=False) else VAGUE

    def explain(self, a: int, b: int) -> list[Step]:
        """Return a shortest chain of evidence from `a` to `b`; empty if VAGUE or the same event."""
        relation = self.relation(a, b)
        if relation == VAGUE or a == b:
            return []
        if relation == AFTER:
            return reverse_chain(self._explainer.chain(b, a))
        return self._explainer.chain(a, b)

    def evidence(self) -> tuple[list[Link], list[Bounds | None], set[tuple[int, int]]]:
        """Return all that `relation` rests on: links, own bounds, and the pairs given as VAGUE."""
        return self._links, self._bounds, self._vague

    def reduced_edges(self) -> list[tuple[int, int]]:
        """Return the fewest (earlier, later) pairs of events that imply every BEFORE.

        The first event of each group stands for it.
        """
        firsts = [group[0] for group in self._groups]
        edges = reduce_order(
            self._ranks,
            self._links,
            self._bounds,
            lambda a, b: self._graph.precedes(firsts[a], firsts[b]),
        )
        return [(firsts[a], firsts[b]) for a, b in edges]

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self._links, self._bounds, self._ranks)

    def _accept(self, link: Link) -> bool:
        """Add a link unless stronger evidence contradicts it; one that only repeats it is moot."""
        source, target, relation, _, basis = link
        if (source, target) in self._vague:
            return False
        known = order_by_dates(self._bounds[source], self._bounds[target])
        if known == VAGUE and basis == "transitivity":
            known = self._graph.relation(source, target)
        if known == VAGUE:
            known = self._graph.add(source, target, relation)
            if known == relation:
                self._links.append(link)
        return known == relation

    def _checked(self, event: int) -> int:
        if not 0 <= event < len(self._ranks):
            raise TempordError(
                f"There is no event {event}. Use a number from 0 to {len(self._ranks) - 1}."
            )
        return event
