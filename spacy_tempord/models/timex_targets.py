"""What the timex model learns from resolved timexes: their order, and their fields.

Pair labels alone teach the day of the month slowly. So a linear layer also has to read each
field off the vector, as answers to "is the month above 1?", "above 2?" and so on. That lays the
fields out in order, which is what lets a linear probe compare dates.
"""

import math
from datetime import date

import numpy
from numpy.typing import NDArray

from ..bounds import CALENDAR, Bounds

_DAY = 86400
_LAST_DAY = date.max.toordinal()
#: Thresholds for the century, decade, year, month and day, and for a signed log distance.
_THRESHOLDS = [
    numpy.arange(15, 22),
    numpy.arange(9),
    numpy.arange(9),
    numpy.arange(1, 12),
    numpy.arange(1, 31),
    numpy.arange(-10, 10, 0.25) + 0.01,
]
N_FIELDS = sum(map(len, _THRESHOLDS))
_FIELD_OF = numpy.repeat(numpy.arange(len(_THRESHOLDS)), [len(part) for part in _THRESHOLDS])
_FLAT = numpy.concatenate(_THRESHOLDS)


def pair_label(a: Bounds | None, b: Bounds | None) -> int | None:
    """Return 0 for before, 1 for after, 2 for simultaneous, or None when the order is unknown."""
    if a is None or b is None or a.frame != b.frame:
        return None
    if a.latest is not None and b.earliest is not None and a.latest < b.earliest:
        return 0
    if b.latest is not None and a.earliest is not None and b.latest < a.earliest:
        return 1
    return 2 if a == b and None not in a else None


def _fields(bounds: Bounds | None) -> list[float]:
    fields = [math.nan] * len(_THRESHOLDS)
    if bounds is None or bounds.earliest is None or bounds.latest is None:
        return fields
    days = (bounds.earliest + bounds.latest) / 2 / _DAY
    if bounds.frame == "day":
        fields[5] = math.copysign(math.log1p(abs(days)), days)
    elif 0 <= days < _LAST_DAY:
        middle = date.fromordinal(int(days) + 1)
        fields[3:5] = middle.month, middle.day
        if bounds.frame == CALENDAR:
            fields[:3] = middle.year // 100, middle.year // 10 % 10, middle.year % 10
    return fields


def field_targets(bounds: list[Bounds | None]) -> NDArray[numpy.float32]:
    """Return 0 or 1 for each threshold, and NaN where a timex lacks the field."""
    values = numpy.array([_fields(one) for one in bounds])[:, _FIELD_OF]
    return numpy.where(numpy.isnan(values), numpy.nan, values > _FLAT).astype("float32")
