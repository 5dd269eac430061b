"""Work out the bounds of a timex that a user made, or corrected with `dataclasses.replace`."""

from dataclasses import replace

from ..bounds import Bounds, first_clock
from ..errors import TempordError
from ..order.evidence import order_by_dates
from ..relations import VAGUE
from ..timex import Timex
from ..timex.resolve.clocks import format_time
from ..timex.timex3 import bounds_of_time, bounds_of_value, document_offset


class StoredBounds(Bounds):
    """Bounds that remember their timex. `replace` copies them, and so shows what it changed."""

    timex: Timex | None = None

    @classmethod
    def of(cls, timex: Timex) -> "StoredBounds | None":
        if timex.bounds is None:
            return None
        bounds = cls(*timex.bounds)
        bounds.timex = timex
        return bounds


def with_own_bounds(timex: Timex, former: Timex | None) -> Timex:
    """Make `earliest`, `latest` and `bounds` say what the user did. `former` is what it replaces.

    Ends that the user wrote hold, unless the value excludes them. The value gives the others.
    """
    original = getattr(timex.bounds, "timex", None)
    ends = [timex.earliest, timex.latest]
    if original and (original.value, original.mod) != (timex.value, timex.mod):
        old = original.earliest, original.latest
        ends = [None if end == was else end for end, was in zip(ends, old, strict=True)]
    elif original and [original.earliest, original.latest] == ends:
        return timex
    by_value = bounds_of_value(timex.value) if timex.value else None
    first, last = (_read_end(end) or by_value for end in ends)
    if first is None and last is None:
        return replace(timex, earliest=None, latest=None, bounds=None if original else timex.bounds)

    shown = first_clock([first, last])
    former = original or former
    if shown is None and former and "T" in (timex.value or ""):
        shown = document_offset([former.earliest])  # Values leave out named zones.
    bounds = Bounds(
        first and first.on_clock(shown).earliest, last and last.on_clock(shown).latest, offset=shown
    )
    if any(ends) and order_by_dates(bounds, bounds) != VAGUE:
        raise TempordError(f"{timex!r} ends before it begins. Set both `earliest` and `latest`.")
    if any(ends) and order_by_dates(bounds, by_value) != VAGUE:
        return with_own_bounds(Timex(timex.type, timex.value, timex.mod), former)
    if shown is None and former and former.bounds:
        bounds = bounds.on_clock(former.bounds.offset)
    earliest, latest = (format_time(end, shown) for end in bounds[:2])
    return replace(timex, earliest=earliest, latest=latest, bounds=bounds)


def _read_end(time: str | None) -> Bounds | None:
    if time is None:
        return None
    bounds = bounds_of_time(time) if isinstance(time, str) else None
    if bounds is None:
        raise TempordError(
            f"{time!r} is no time for `earliest` or `latest`. "
            "Write it like '2024-03-13' or '2024-03-13T09:30:00'."
        )
    return bounds
