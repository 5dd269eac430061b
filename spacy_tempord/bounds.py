"""Stretches of time as numbers, which is how dates reach the ordering code."""

from collections.abc import Iterable
from typing import NamedTuple

#: The frame of real dates. Its seconds count from 0001-01-01T00:00:00, negative before.
CALENDAR = "calendar"


class Bounds(NamedTuple):
    """The first and last second at which something can lie; `None` is an open end.

    Only bounds of one frame can be compared, and their seconds only on one clock. Frames other
    than `CALENDAR` have an unknown origin: "3 May" comes before "7 May" even when nobody knows
    the year.
    """

    earliest: int | None
    latest: int | None
    frame: str = CALENDAR
    #: The clock that the seconds are read on, in minutes east of UTC; `None` if nobody says.
    offset: int | None = None

    def __contains__(self, end: object) -> bool:
        """Look at the two ends alone, so that `None in bounds` means an open end."""
        return end in self[:2]

    @property
    def closed(self) -> bool:
        return self.earliest is not None and self.latest is not None

    def on_clock(self, offset: int | None) -> "Bounds":
        """Return the same instants on another clock. An unknown clock is taken to be that one."""
        if offset is None or offset == self.offset:
            return self
        change = 0 if self.offset is None else (offset - self.offset) * 60
        earliest, latest = (None if end is None else end + change for end in self[:2])
        return Bounds(earliest, latest, self.frame, offset)

    def within(self, source: str) -> "Bounds":
        """Tie an unknown origin to the text that it comes from, so that no other text shares it."""
        return self if self.frame == CALENDAR else self._replace(frame=f"{self.frame} {source}")


def first_clock(bounds: Iterable[Bounds | None]) -> int | None:
    """Return the first known offset."""
    return next((one.offset for one in bounds if one and one.offset is not None), None)
