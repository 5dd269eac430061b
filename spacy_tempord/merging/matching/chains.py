"""Keep one likely pair from chaining two events together."""

from collections import defaultdict
from heapq import nlargest

import numpy

from .accounts import Array

#: Two groups may join if their likeliest pairs, so many at most, have this chance on average.
_PAIRS, _BACKING = 4, 0.45


def without_chains(docs: Array, a: Array, b: Array, chances: Array, join_from: float) -> Array:
    """Join the pairs on trial. One that the rest of its groups do not back gets their mean chance.

    `docs` has each entry's document.
    """
    chances = chances.copy()
    (sure,) = (chances >= join_from).nonzero()
    groups = {row: [row] for row in numpy.union1d(a[sure], b[sure]).tolist()}
    links: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for i, j, chance in zip(a.tolist(), b.tolist(), chances.tolist(), strict=True):
        if i in groups and j in groups:
            links[i].append((j, chance))
            links[j].append((i, chance))
    for pair in sure[(-chances[sure]).argsort(kind="stable")]:
        small, large = sorted((groups[a[pair]], groups[b[pair]]), key=len)
        if small is large:
            continue
        across = (chance for i in small for j, chance in links[i] if groups[j] is large)
        backing = sum(nlargest(_PAIRS, across)) / min(len(small) * len(large), _PAIRS)
        if backing < _BACKING:
            chances[pair] = backing
        elif not numpy.isin(docs[small], docs[large]).any():
            large += small
            groups.update(dict.fromkeys(small, large))
    return chances
