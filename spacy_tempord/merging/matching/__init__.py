"""Find the entries of different documents that may be one event."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy

from ...annotations.timeline_views import TimelineEntry
from .accounts import account_of
from .chains import without_chains
from .matcher import bundled_matcher

#: The chance from which two entries are joined.
JOIN_FROM = 0.66
#: From here, about half of the pairs that are not joined are one event; chosen on dev data.
LIKELY_FROM = 0.35
#: A pair with a lower chance is not worth suggesting.
_SUGGEST_FROM = 0.01


class Match(NamedTuple):
    """Two entries, each as the positions of its document and of itself within that."""

    chance: float
    a: tuple[int, int]
    b: tuple[int, int]


def match_entries(timelines: Sequence[Sequence[TimelineEntry]]) -> list[Match]:
    """Return a bounded number of pairs for each entry, the likeliest first."""
    numbers = [number for number, entries in enumerate(timelines) if entries]
    if len(numbers) < 2:
        return []
    accounts = {number: account_of(timelines[number]) for number in numbers}
    numbers.sort(key=lambda number: accounts[number].digest())
    places = [(number, row) for number in numbers for row in range(len(timelines[number]))]
    a, b, chances = bundled_matcher().match([accounts[one] for one in numbers])
    chances = without_chains(numpy.array(places)[:, 0], a, b, chances, JOIN_FROM)
    order = (-chances).argsort(kind="stable")[: (chances >= _SUGGEST_FROM).sum()]
    pairs = zip(chances[order].tolist(), a[order].tolist(), b[order].tolist(), strict=True)
    return [Match(chance, places[i], places[j]) for chance, i, j in pairs]
