"""Turn an event's anchors into bounds on its start point."""

from collections.abc import Sequence
from math import inf

from ..bounds import CALENDAR, Bounds, first_clock
from ..errors import TempordError

#: Kinds whose time expression contains the event's start.
DATING_KINDS = ("in", "from", "since", "then")
KINDS = (*DATING_KINDS, "between", "to", "before", "after", "onward", "until", "by", "for")

Dated = Sequence[tuple[str, Bounds | None]]


def _low(bounds: Bounds) -> float:
    return -inf if bounds.earliest is None else bounds.earliest


def _high(bounds: Bounds) -> float:
    return inf if bounds.latest is None else bounds.latest


def _in_one_frame(anchors: Dated) -> dict[int, Bounds]:
    """Return the bounds that can be compared: the calendar's, or else the first frame's."""
    for kind, _ in anchors:
        if kind not in KINDS:
            raise TempordError(f"{kind!r} is no kind of anchor. Use one of {', '.join(KINDS)}.")
    known = {
        i: bounds
        for i, (_, bounds) in enumerate(anchors)
        if anchors[i][0] != "for" and bounds and (bounds.earliest, bounds.latest) != (None, None)
    }
    frames = [bounds.frame for bounds in known.values()]
    frame = CALENDAR if CALENDAR in frames or not frames else frames[0]
    clock = first_clock(known.values())
    return {i: bounds.on_clock(clock) for i, bounds in known.items() if bounds.frame == frame}


def _first_occasion(stretches: dict[int, Bounds]) -> dict[int, Bounds]:
    """Of stretches that each hold an occurrence, keep those that describe the first."""
    end = min(map(_high, stretches.values()), default=inf)
    return {i: bounds for i, bounds in stretches.items() if _low(bounds) <= end}


def start_bounds(anchors: Dated) -> Bounds | None:
    """Return the bounds of an event's start, from the kind and bounds of each of its anchors.

    Dates that do not overlap are repeats, and the event starts at the first. Any other
    contradiction comes out as `earliest > latest`.
    """
    if not anchors:
        return None
    known = _in_one_frame(anchors)
    occasions: dict[int, Bounds] = {}
    limits: list[Bounds] = []
    for i, bounds in known.items():
        kind = anchors[i][0]
        earliest, latest = bounds[:2]
        if kind in DATING_KINDS:
            occasions[i] = bounds
        elif kind == "between":
            closed = i + 1 in known and anchors[i + 1][0] == "to"
            occasions[i] = Bounds(earliest, known[i + 1].latest if closed else None)
        elif kind == "before":
            limits.append(Bounds(None, None if earliest is None else earliest - 1))
        elif kind == "after":
            limits.append(Bounds(None if latest is None else latest + 1, None))
        elif kind == "onward":
            limits.append(Bounds(earliest, None))
        else:
            limits.append(Bounds(None, latest))
    limits.extend(_first_occasion(occasions).values())
    earliest = max((b.earliest for b in limits if b.earliest is not None), default=None)
    latest = min((b.latest for b in limits if b.latest is not None), default=None)
    if earliest is None and latest is None:
        return None
    return next(iter(known.values()))._replace(earliest=earliest, latest=latest)


def dating_anchor(anchors: Dated) -> int | None:
    """Return the index of the most precise anchor that contains the start, if any does."""
    known = _in_one_frame(anchors)
    dating = [i for i, (kind, _) in enumerate(anchors) if kind in DATING_KINDS]
    first = _first_occasion({i: known[i] for i in dating if i in known})
    if first:
        return min(first, key=lambda i: _high(first[i]) - _low(first[i]))
    return dating[0] if dating else None
