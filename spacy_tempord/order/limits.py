"""Bound each event by the dates before and after it, through confident links alone."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..bounds import CALENDAR, Bounds
from ..relations import AFTER, EQUAL
from .links import Link

#: A bound passes along links while the product of their scores and its own stays this high.
CONFIDENT = 0.9


class Limit(NamedTuple):
    """One end of an event's start, the event whose date gives it, and the chance that it holds."""

    second: int
    event: int
    chance: float


def spread_limits(
    groups: Sequence[Sequence[int]],
    links: Sequence[Link],
    bounds: Sequence[Bounds | None],
    scores: Sequence[float],
) -> list[tuple[Limit | None, Limit | None]]:
    """Return each event's earliest and latest. `groups` are those of EQUAL events, in time order.

    Only given links narrow a date that is closed, and they pass a bound on however unsure it is.
    """
    own = [one if one and one.frame == CALENDAR else None for one in bounds]
    earlier, later = defaultdict(list), defaultdict(list)
    for link in links:
        a, b = (link.target, link.source) if link.relation == AFTER else link[:2]
        for first, second in ((a, b), (b, a))[: 1 + (link.relation == EQUAL)]:
            earlier[second].append((first, link))
            later[first].append((second, link))

    def spread(end: int, turns: Sequence[Sequence[int]], neighbours: dict) -> list[Limit | None]:
        sign = -1 if end else 1
        limits = [
            None if one is None or one[end] is None else Limit(one[end], i, scores[i])  # type: ignore[arg-type]
            for i, one in enumerate(own)
        ]
        for group in turns:
            for event in (*group, *group[-2::-1]):
                is_closed = bool((one := own[event]) and one.closed)
                for other, link in neighbours.get(event, ()):
                    if (offer := limits[other]) is None:
                        continue
                    chance, best = offer.chance * link.score, limits[event]
                    passes = link.basis == "given" or (chance >= CONFIDENT and not is_closed)
                    if passes and (best is None or sign * offer.second > sign * best.second):
                        limits[event] = Limit(offer.second, offer.event, chance)
        return limits

    return list(zip(spread(0, groups, earlier), spread(1, groups[::-1], later), strict=True))
