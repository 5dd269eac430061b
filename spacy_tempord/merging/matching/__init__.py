"""Find the entries of different documents that may be one event."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from ...annotations.timeline_views import TimelineEntry

#: The chance from which two entries are joined.
JOIN_FROM = 0.6
#: A word that names more entries than this tells too little.
_COMMON = 30


class Match(NamedTuple):
    """Two entries, each as the positions of its document and of itself within that."""

    chance: float
    a: tuple[int, int]
    b: tuple[int, int]


def match_entries(timelines: Sequence[Sequence[TimelineEntry]]) -> list[Match]:
    """Return a bounded number of pairs for each entry, the likeliest first."""
    named = defaultdict(list)
    texts = [entries[0].event.doc.text if entries else "" for entries in timelines]
    for d in sorted(range(len(timelines)), key=texts.__getitem__):
        for e, entry in enumerate(timelines[d]):
            named[entry.event.text.lower()[:5]].append(((d, e), entry))
    matches = [
        Match(_chance(x, y), min(a, b), max(a, b))
        for group in named.values()
        if len(group) <= _COMMON
        for (a, x), (b, y) in combinations(group, 2)
        if a[0] != b[0]
    ]
    return sorted(matches, key=lambda match: -match.chance)


def _chance(a: TimelineEntry, b: TimelineEntry) -> float:
    first, second = (
        {token.lower_ for token in one.event.sent if len(token) > 3} | {one.event.text.lower()}
        for one in (a, b)
    )
    shared = len(first & second) / min(len(first), len(second))
    return 0.6 * shared + 0.4 * bool(a.date and b.date and a.date[:10] == b.date[:10])
