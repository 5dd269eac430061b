"""Choose an event's time from a model's probabilities. Doubt widens a date, or leaves it out."""

from collections.abc import Sequence
from typing import NamedTuple

from ..bounds import Bounds
from ..order.evidence import order_by_dates
from ..relations import BEFORE, VAGUE

#: What is left after weighing counts as at least this much, so that a remnant is no answer.
_LEAST_LEFT = 0.1


class Option(NamedTuple):
    """A time that an event may start in. Without closed bounds, it can hold no other."""

    time: int
    kind: str
    chance: float
    bounds: Bounds | None


class Neighbour(NamedTuple):
    """Another event's date, and the chances that this event starts before it and after it."""

    bounds: Bounds
    before: float
    after: float


def weigh_by_order(options: list[Option], neighbours: Sequence[Neighbour]) -> list[Option]:
    """Take probability from the times that would put an event on the wrong side of a neighbour.

    Only the strongest objection counts, since the neighbours' answers are not independent.
    """

    def weight(option: Option) -> float:
        sides = ((order_by_dates(option.bounds, one.bounds), one) for one in neighbours)
        against = [
            one.after if side == BEFORE else one.before for side, one in sides if side != VAGUE
        ]
        return min(1.0, 2 * (1 - max(against, default=0.0)))

    if not neighbours:
        return options
    weighed = [one._replace(chance=one.chance * weight(one)) for one in options]
    left = 1 - sum(one.chance for one in options) + sum(one.chance for one in weighed)
    return [one._replace(chance=one.chance / max(left, _LEAST_LEFT)) for one in weighed]


def _holds(outer: Option, inner: Option) -> bool:
    a, b = outer.bounds, inner.bounds
    if not (a and b and a.closed and b.closed):
        return outer.time == inner.time
    return a.frame == b.frame and _ends(a)[0] <= _ends(b)[0] and _ends(b)[1] <= _ends(a)[1]


def _ends(bounds: Bounds | None) -> tuple[int, int]:
    return (bounds.earliest or 0, bounds.latest or 0) if bounds else (0, 0)


def _width(option: Option) -> int:
    first, last = _ends(option.bounds)
    return last - first


def choose_start(
    options: Sequence[Option], enough: float, enough_between: float
) -> tuple[list[Option], float]:
    """Return the narrowest time that holds enough of the probability, and what it holds.

    Failing that, return the first and the last of the likeliest times, if all between them does.
    """
    held = {one: sum(other.chance for other in options if _holds(one, other)) for one in options}
    if sure := [one for one in options if held[one] >= enough]:
        best = min(sure, key=lambda one: (_width(one), -one.chance))
        return [best], min(held[best], 1.0)
    closed = sorted((x for x in options if x.bounds and x.bounds.closed), key=lambda x: -x.chance)
    frames = [one.bounds and one.bounds.frame for one in closed]
    closed = [one for one, frame in zip(closed, frames, strict=True) if frame == frames[0]]
    total = 0.0
    for count, one in enumerate(closed, start=1):
        total += one.chance
        if total >= enough_between:
            first = min(closed[:count], key=lambda x: _ends(x.bounds)[0])
            last = max(closed[:count], key=lambda x: _ends(x.bounds)[1])
            return [first._replace(kind="between"), last._replace(kind="to")], min(total, 1.0)
    return [], 0.0
