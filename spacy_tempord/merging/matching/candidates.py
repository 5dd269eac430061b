"""Choose a bounded number of pairs: first the passages that are alike, then entries of those."""

import numpy
from scipy.sparse import csr_array, hstack

from .accounts import Array
from .events import Events

#: A passage is looked up by so many of its terms, and meets at most so many passages by each.
_TERMS, _MEETINGS = 48, 48
#: It is compared with the likest passages, until they are so many or hold so many entries.
_PASSAGES, _ENTRIES = 24, 200
#: Each entry chooses so many of those entries.
_CHOSEN = 16
_ROWS_AT_ONCE = 1000


def find_candidates(events: Events) -> tuple[Array, Array]:
    """Return pairs of rows of different documents, each once, in order, the lower row first."""
    order = events.passage.argsort(kind="stable")
    sizes = numpy.bincount(events.passage)
    members = numpy.split(order, sizes.cumsum()[:-1])
    doc = events.doc[[rows[0] for rows in members]]
    index = _index(events)
    postings, keys = index.T.tocsr(), [numpy.zeros(0, int)]
    for start in range(0, len(members), _ROWS_AT_ONCE):
        shared = index[start : start + _ROWS_AT_ONCE] @ postings
        for i, (first, last) in enumerate(
            zip(shared.indptr, shared.indptr[1:], strict=False), start
        ):
            others, likeness = shared.indices[first:last], shared.data[first:last]
            foreign = doc[others] != doc[i]
            others, likeness = others[foreign], likeness[foreign]
            best = (-likeness).argsort(kind="stable")[:_PASSAGES]
            best = best[sizes[others[best]].cumsum() <= _ENTRIES]
            if len(best):
                a, b = members[i], numpy.concatenate([members[j] for j in others[best]])
                prior = (likeness[best] / likeness[best[0]]).repeat(sizes[others[best]])
                scores = _glance(events, a, b) + 0.1 * numpy.sqrt(prior)
                a, b = a[:, None], b[(-scores).argsort(axis=1, kind="stable")[:, :_CHOSEN]]
                keys.append((numpy.minimum(a, b) * len(events) + numpy.maximum(a, b)).ravel())
    return numpy.divmod(numpy.unique(numpy.concatenate(keys)), len(events))


def _glance(events: Events, a: Array, b: Array) -> Array:
    """Score each of some rows against each of others, roughly."""
    words = events.head[a] @ events.head[b].T + events.context[a] @ events.context[b].T
    apart = numpy.nan_to_num(abs(events.time[a, None] - events.time[b]), nan=10.0)
    akin = events.kinds[a].toarray() @ events.kinds[b].T > 0
    return words + 0.3 * akin + 0.9 / (1 + apart / 2) ** 0.5


def _index(events: Events) -> csr_array:
    """Weigh each passage's stems and days. A common term links only passages near in time."""
    count = events.terms.shape[0]
    (dated,) = (events.bounds[:, 1] - events.bounds[:, 0] <= 1).nonzero()
    days, day = numpy.unique(numpy.floor(events.bounds[dated, 0]), return_inverse=True)
    on_days = csr_array((numpy.ones(len(day)), (events.passage[dated], day)), (count, len(days)))
    # The last term is every passage's, so that a few passages all meet.
    cells = hstack(
        [events.terms + events.names, 1.5 * on_days.sign(), numpy.full((count, 1), 0.1)]
    ).tocoo()
    passage, term = cells.row.astype(int), cells.col.astype(int)
    spread = numpy.bincount(term)[term]
    weight = cells.data * numpy.log(1 + count / spread)
    weight /= numpy.sqrt(numpy.bincount(passage, weight**2))[passage]
    order = numpy.lexsort((-weight * (spread > 1), passage))
    order = order[_ranks(passage[order]) < _TERMS]
    time = numpy.zeros(count)
    numpy.put(time, events.passage, events.time)
    order = order[numpy.lexsort((time[passage[order]], term[order]))]
    run = (_ranks(term[order]) % _MEETINGS == 0).cumsum() - 1
    return csr_array((weight[order], (passage[order], run)))


def _ranks(groups: Array) -> Array:
    """Number the members of each group of a sorted array from 0."""
    return numpy.arange(len(groups)) - groups.searchsorted(groups)
