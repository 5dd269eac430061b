"""Find the shortest chain of links and dates from one event to another."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..bounds import Bounds
from ..relations import AFTER, BEFORE, EQUAL, INVERSE
from .evidence import order_by_dates
from .links import Link, Step


def reverse_chain(steps: Sequence[Step]) -> list[Step]:
    """Return the same evidence, read from its other end."""
    return [
        Step(step.target, INVERSE[step.relation], step.source, step.basis, step.score)
        for step in reversed(steps)
    ]


class Explainer:
    """Searches a consistent set of definite links, listed the strongest first, and dates."""

    def __init__(
        self, links: Sequence[Link], bounds: Sequence[Bounds | None], ranks: Sequence[int]
    ) -> None:
        self._bounds, self._ranks = bounds, ranks
        self._steps: dict[int, list[Step]] = defaultdict(list)
        for source, target, relation, score, basis in links:
            if relation in (BEFORE, EQUAL):
                self._steps[source].append(Step(source, relation, target, basis, score))
            if relation in (AFTER, EQUAL):
                self._steps[target].append(Step(target, INVERSE[relation], source, basis, score))
        #: For each frame, (earliest, event), sorted.
        self._starts: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for event, own in enumerate(bounds):
            if own is not None and own.earliest is not None:
                self._starts[own.frame].append((own.earliest, event))
        for starts in self._starts.values():
            starts.sort()

    def chain(self, first: int, last: int) -> list[Step]:
        """Return the steps from `first` to `last`, which is later or EQUAL; none if unrelated."""
        arrival: dict[int, Step] = {}
        unvisited = {frame: len(starts) for frame, starts in self._starts.items()}
        queue = [first]
        for event in queue:
            for step in self._onward(event, last, unvisited):
                if step.target == last:
                    steps = [step]
                    while steps[-1].source != first:
                        steps.append(arrival[steps[-1].source])
                    return steps[::-1]
                if step.target not in arrival and self._ranks[step.target] <= self._ranks[last]:
                    arrival[step.target] = step
                    queue.append(step.target)
        return []

    def _onward(self, event: int, goal: int, unvisited: dict[str, int]) -> Iterator[Step]:
        """Yield the steps from an event, the strongest first; each date is offered only once."""
        steps = self._steps.get(event, ())
        yield from (step for step in steps if step.basis == "given")
        own = self._bounds[event]
        if own is not None and own.latest is not None and own.frame in unvisited:
            if order_by_dates(own, self._bounds[goal]) == BEFORE:
                yield Step(event, BEFORE, goal, "dates", 1.0)
            starts, end = self._starts[own.frame], unvisited[own.frame]
            begin = bisect_right(starts, (own.latest, len(self._bounds)))
            unvisited[own.frame] = min(begin, end)
            yield from (Step(event, BEFORE, other, "dates", 1.0) for _, other in starts[begin:end])
        yield from (step for step in steps if step.basis != "given")
