"""What a time expression means, and where it lies in the text."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..bounds import Bounds


@dataclass(frozen=True)
class Timex:
    """The meaning of a time expression.

    `type` (DATE, TIME, DURATION or SET), `value` and `mod` are as in TIMEX3. `earliest` and
    `latest` are inclusive ISO 8601 times, or `None` when unknown. `bounds` is the same stretch in
    seconds on the document's clock; it can be known, in a frame of its own, when they are not.
    """

    type: str
    value: str | None
    mod: str | None = None
    earliest: str | None = None
    latest: str | None = None
    bounds: Bounds | None = field(default=None, repr=False, compare=False)


class TimexMatch(NamedTuple):
    """A time expression at `text[start:end]`."""

    start: int
    end: int
    timex: Timex
