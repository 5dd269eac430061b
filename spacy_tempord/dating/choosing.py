"""Choose an event's time from a model's probabilities. Doubt widens a date, or leaves it out."""

from collections.abc import Sequence
from typing import NamedTuple

from ..bounds import Bounds


class Option(NamedTuple):
    """A time that an event may start in. Without closed bounds, it can hold no other."""

    time: int
    kind: str
    chance: float
    bounds: Bounds | None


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
