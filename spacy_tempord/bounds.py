"""Stretches of time as numbers, which is how dates reach the ordering code."""

from typing import NamedTuple

#: The frame of real dates. Its seconds count from 0001-01-01T00:00:00, negative before.
CALENDAR = "calendar"


class Bounds(NamedTuple):
    """The first and last second at which something can lie; `None` is an open end.

    Only bounds of one frame can be compared. Frames other than `CALENDAR` have an unknown
    origin: "3 May" comes before "7 May" even when nobody knows the year.
    """

    earliest: int | None
    latest: int | None
    frame: str = CALENDAR
