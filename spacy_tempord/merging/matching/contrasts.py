"""Words that tell two like events apart, such as "invoice 1041" and "invoice 2210"."""

import numpy

from .accounts import MENTIONS, Array
from .events import Events

#: A word so near is among the three telling words on one side of a mention.
_CLOSE = 0.6
#: The cosine from which the words around two entries speak for them.
_ALIKE = 0.45


def contrasts(events: Events, a: Array, b: Array) -> list[Array]:
    """For names and then numbers: whether each entry has one where the other has another.

    They stand on the same side of the mention, and neither is in the other's passage.
    """
    found: list[Array] = []
    for kind in (events.capital, events.number):
        x, y = _strange(events, kind, a, b), _strange(events, kind, b, a)
        found.append((x & y).sum(axis=1) > 0)
    return found


def are_lookalikes(events: Events, a: Array, b: Array) -> Array:
    """Find the pairs that only look like one event.

    They have other numbers; or the same word, with other names or with little else to go by.
    """
    names, numbers = contrasts(events, a, b)
    x, y = (events.lexicon.stems[events.words[rows, 0]] for rows in (a, b))
    is_undated = (events.basis[a] < 2) | (events.basis[b] < 2)
    is_bare = is_undated & ((events.context[a] * events.context[b]).sum(axis=1) < _ALIKE)
    return numbers | (x == y) & (names | is_bare)


def _strange(events: Events, kind: Array, a: Array, b: Array) -> Array:
    """Say whether `a` has such a word before its mention, and after it."""
    near = events.near[a, MENTIONS:]
    pairs, places = (kind[a, MENTIONS:] & (abs(near) > _CLOSE)).nonzero()
    sides = numpy.zeros((len(a), 2), bool)
    if len(pairs):
        stems = events.lexicon.stems[events.words[a[pairs], MENTIONS + places]]
        absent = events.terms[events.passage[b[pairs]], stems].ravel() == 0
        sides[pairs[absent], (near[pairs, places][absent] > 0).astype(int)] = True
    return sides
