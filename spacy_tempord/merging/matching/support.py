"""A second look at each pair: its rivals, its neighbours, and what third documents say."""

import numpy
from scipy.sparse import csr_array
from scipy.special import expit

from .accounts import Array
from .events import Events
from .features import Features, columns

#: A pair with a lower chance supports no other.
_FAINT = 0.04
_AT_ONCE = 20_000
_STEPS = numpy.arange(1, 5)


def support(events: Events, a: Array, b: Array, logits: Array) -> Features:
    """Describe each pair by the scores that the last round gave to the pairs around it."""
    size, pairs, docs = len(events), len(a), events.doc[-1] + 1
    rows, others, both = numpy.r_[a, b], numpy.r_[b, a], numpy.r_[logits, logits]
    chance = expit(both)
    _, group = numpy.unique(rows * docs + events.doc[others], return_inverse=True)
    odds = numpy.exp(both.clip(-20, 20))
    share = odds / (1 + numpy.bincount(group, odds)[group])
    sides = [
        share,
        _best_other(group, both).clip(-6, 6),
        _best_other(rows, both).clip(-6, 6),
        numpy.log1p(
            numpy.bincount(rows, chance)[rows] - numpy.bincount(group, chance)[group] + 1e-6
        ),
    ]
    agreed = numpy.sqrt(share[:pairs] * share[pairs:])
    kept = numpy.r_[agreed, agreed] > _FAINT
    values = numpy.r_[agreed, agreed][kept]
    links = csr_array((values, (rows[kept], others[kept])), (size, size))
    told = csr_array((values, (rows[kept], events.doc[others[kept]])), (size, docs))

    def between(left: csr_array, right: csr_array) -> Array:
        parts = (slice(start, start + _AT_ONCE) for start in range(0, pairs, _AT_ONCE))
        return numpy.concatenate([(left[a[part]] * right[b[part]]).sum(axis=1) for part in parts])

    through = between(links, links)
    mutual = [
        logits.clip(-8, 8),
        agreed,
        numpy.log1p(through),
        numpy.log1p(between(told, told) - through),
    ]
    for place in (numpy.arange(size), events.place):
        later = _following(events, place)
        earlier = later.T.tocsr()
        after, before = later @ links, earlier @ links
        mutual += [
            between(after, later) + between(before, earlier),
            between(after, earlier) + between(before, later),
        ]
    _, couple = numpy.unique(events.passage[a] * size + events.passage[b], return_inverse=True)
    rest = numpy.bincount(couple, agreed)[couple] - agreed
    clash = (events.bounds[a, 0] > events.bounds[b, 1]) | (
        events.bounds[b, 0] > events.bounds[a, 1]
    )
    clashes = numpy.bincount(couple, agreed * clash)[couple] - agreed * clash
    mutual += [numpy.log1p(rest), clashes / (rest + 0.5), clash * clashes / (rest + 0.5)]
    return columns(mutual, [x[:pairs] for x in sides], [x[pairs:] for x in sides])


def _best_other(groups: Array, scores: Array) -> Array:
    """Return for each score the highest of the others in its group."""
    best, second = numpy.full((2, groups.max() + 1), -numpy.inf, scores.dtype)
    numpy.maximum.at(best, groups, scores)
    top = scores == best[groups]
    alone = top & (numpy.bincount(groups, top)[groups] == 1)
    numpy.maximum.at(second, groups[~alone], scores[~alone])
    return numpy.where(alone, second[groups], best[groups])


def _following(events: Events, place: Array) -> csr_array:
    """Weigh the entries that come just after each in its document, in some order."""
    rows, steps = (place[:, None] + _STEPS < (events.first + events.size)[:, None]).nonzero()
    cells = 0.7**steps, (rows, place.argsort()[place[rows] + _STEPS[steps]])
    return csr_array(cells, (len(events), len(events)))
