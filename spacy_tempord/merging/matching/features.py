"""How two entries compare, in their words, their times and their passages.

A feature that is the same both ways round is mutual. Any other is one-sided, and is given for
each entry against the other. None depends on what else the folder holds.
"""

from typing import NamedTuple

import numpy

from .accounts import MENTIONS, Array
from .contrasts import contrasts
from .events import Events

_MINUTE = 1 / 1440
#: The first dimensions of the vectors are those in which events differ most.
_SORTS = 16


class Features(NamedTuple):
    """A row for each pair."""

    mutual: Array
    first: Array
    second: Array

    def rows(self, which: Array | slice) -> "Features":
        return Features(*(part[which] for part in self))

    def beside(self, other: "Features") -> "Features":
        return Features(*map(numpy.hstack, zip(self, other, strict=True)))

    def both_ways(self) -> Array:
        return numpy.stack(
            [numpy.hstack(self), numpy.hstack([self.mutual, self.second, self.first])]
        )


def columns(*lists: list[Array]) -> Features:
    return Features(*(numpy.array(one, numpy.float32).T for one in lists))


def compare(events: Events, a: Array, b: Array) -> Features:
    parts = [part(events, a, b) for part in (_words, _kinds, _times, _passages)]
    return columns(*([x for part in parts for x in part[side]] for side in range(3)))


def _words(events: Events, a: Array, b: Array) -> tuple[list[Array], ...]:
    lexicon, x, y = events.lexicon, events.words[a], events.words[b]
    alike = lexicon.vectors[x] @ lexicon.vectors[y].transpose(0, 2, 1)
    # With the pairs last, each step below runs over long rows.
    alike = numpy.ascontiguousarray(alike.transpose(1, 2, 0))
    stems, others = lexicon.stems[x.T], lexicon.stems[y.T]
    same = stems[:, None] == numpy.where(others == 0, -1, others)
    # Two names, or two numbers, are the same or not at all alike.
    labels = events.number[a].T[:, None] | events.number[b].T
    labels |= events.name[a].T[:, None] & events.name[b].T
    alike *= ~labels & (stems != 0)[:, None] & (others != 0)
    alike = numpy.maximum(alike, same)
    heads = alike[:MENTIONS, :MENTIONS]
    mutual = [
        heads.max(axis=(0, 1)),
        heads[0, 0],
        same[:MENTIONS, :MENTIONS].any(axis=(0, 1)),
        (events.context[a] * events.context[b]).sum(axis=1),
        abs(events.again[a] - events.again[b]),
        *contrasts(events, a, b),
    ]
    return mutual, _aligned(events, a, b, alike), _aligned(events, b, a, alike.transpose(1, 0, 2))


def _aligned(events: Events, a: Array, b: Array, alike: Array) -> list[Array]:
    """Give each word of `a` its best partner in `b`, and pool those by the kind of word."""
    near, weight, name = events.near[a].T, events.weight[a].T, events.name[a].T
    number = events.number[a].T
    partner = numpy.ascontiguousarray(numpy.sqrt(abs(events.near[b]) * events.weight[b]).T)
    best, worth = alike.max(axis=1), (alike * alike * partner).max(axis=1)
    found = [
        best[:MENTIONS].max(axis=0),
        worth[:MENTIONS].max(axis=0),
        (events.head[a] * events.context[b]).sum(axis=1),
        weight[0],
        events.lexicon.rarity[events.words[a, 0]],
        events.repeats[a],
    ]
    near, weight, name, number, best, worth = (
        x[MENTIONS:] for x in (near, weight, name, number, best, worth)
    )
    close, exact = abs(near), best > 0.99
    telling = close * weight
    for kind in (telling, close**4 * (near < 0), close**4 * (near > 0)):
        total = kind.sum(axis=0) + 0.1
        found += [total, (kind * best).sum(axis=0) / total, (kind * worth).sum(axis=0) / total]
    found += [(telling * worth).max(axis=0), (weight * exact).sum(axis=0)]
    found += [(telling * worth * ~exact).sum(axis=0)]
    for kind in (name, number):
        found += [(kind * exact * telling).sum(axis=0), (kind * ~exact * close).sum(axis=0)]
    return found


def _kinds(events: Events, a: Array, b: Array) -> tuple[list[Array], ...]:
    """Compare by the lists of synonyms, and say what sort of event each entry is."""
    x, y, by_x, by_y = events.kinds[a], events.kinds[b], *(events.close_kinds[i] for i in (a, b))
    shared, counts = (x * y).sum(axis=1), (x.sum(axis=1), y.sum(axis=1))
    mutual = [
        shared > 0,
        shared / numpy.sqrt(counts[0] * counts[1]).clip(1),
        numpy.log1p((by_x * by_y).sum(axis=1)),
    ]
    sides = (
        [(own * by_other).sum(axis=1).clip(0, 1), numpy.log1p(count), *events.head[rows, :_SORTS].T]
        for rows, own, by_other, count in ((a, x, by_y, counts[0]), (b, y, by_x, counts[1]))
    )
    return mutual, *sides


def _span(days: Array) -> Array:
    """Put a length of time on a scale where a minute, an hour, a day and a year all differ."""
    return numpy.log1p(numpy.clip(days, 0, 4000) / _MINUTE) / 8


def _times(events: Events, a: Array, b: Array) -> tuple[list[Array], ...]:
    change = numpy.nan_to_num(events.zone[a] - events.zone[b])
    x, y = events.bounds[a].T, events.bounds[b].T + change
    gap = numpy.nan_to_num(numpy.fmax(x[0] - y[1], y[0] - x[1]), nan=-1)
    apart = abs(events.time[a] - events.time[b] - change)
    whole = numpy.maximum(x[1], y[1]) - numpy.minimum(x[0], y[0])
    own = (events.basis[a] > 1) & (events.basis[b] > 1)
    differ = abs(events.named[a] - events.named[b]).T
    month, day, hour, minute = differ == 0
    swapped = (events.named[a, :2] == events.named[b, 1::-1]).all(axis=1)
    sure = events.score[a] * events.score[b] * own
    mutual = [
        gap > 0,
        sure * (gap > 0),
        sure * (gap <= 0),
        _span(gap),
        numpy.log1p(gap.clip(0, 4000)),
        numpy.isnan(apart),
        numpy.log1p(numpy.nan_to_num(apart, nan=10).clip(0, 4000)),
        _span(numpy.nan_to_num(whole, nan=4000)),
        own & (gap <= 0) & (whole < 0.1),
        own & (gap <= 0) & (whole < 1.5),
        own & (gap <= 0) & (whole < 32),
        own & (gap > 0) & (whole < 2.5),
        month & day,
        (month != day) & ~numpy.isnan(differ[1]) | swapped,
        hour & minute,
        differ[2] + differ[3] > 0,
        (x[2] <= y[3]) & (y[2] <= x[3]),
    ]
    return mutual, _timed(events, a, b, x, y), _timed(events, b, a, y, x)


def _timed(events: Events, a: Array, b: Array, x: Array, y: Array) -> list[Array]:
    basis, width = events.basis[a], x[1] - x[0]
    # A document cannot tell, as something that happened, what another puts after its writing.
    late = (events.time[b] > events.written[a] + 1) & (events.status[a] == 0)
    return [
        basis == 0,
        basis == 1,
        basis == 2,
        events.score[a] * (basis > 1),
        _span(numpy.nan_to_num(width, nan=4000)),
        events.status[a] == 1,
        events.status[a] == 2,
        (events.status[a] == 1) & (events.status[b] == 0),
        late,
        late & (y[0] > events.written[a] + 1),
        abs(events.time[a] - events.written[a] - 0.5) < 0.6,
        (x[2] <= y[1]) & (y[0] <= x[3]),
    ]


def _passages(events: Events, a: Array, b: Array) -> tuple[list[Array], ...]:
    count = events.terms.shape[0]
    keys, pair = numpy.unique(events.passage[a] * count + events.passage[b], return_inverse=True)
    mutual, first, second = (list[Array]() for _ in range(3))
    for terms in (events.terms, events.names, events.figures):
        x, y = (terms[rows] for rows in numpy.divmod(keys, count))
        shared = (x * y).sum(axis=1)[pair]
        mutual.append(numpy.log1p(shared))
        for side, own in ((first, x), (second, y)):
            total = (own * own).sum(axis=1)[pair]
            side += [shared / (total + 1), numpy.log1p(total - shared)]
    return mutual, first, second
