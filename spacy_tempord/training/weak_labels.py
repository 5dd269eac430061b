"""Weak labels for the pairs that MATRES leaves out: nouns, and events far apart."""

from ..annotations.soft_labels import SoftLabels
from ..corpora.labelled import LabelledText
from ..inputs.timeml import START_POINTS, TimeMLDocument
from ..order.graph import PrecedenceGraph
from ..relations import AFTER, BEFORE, RELATIONS, VAGUE

#: TimeBank uses SIMULTANEOUS and IDENTITY too loosely to give EQUAL.
_ORDERS = {name: one for name, one in START_POINTS.items() if one in (BEFORE, AFTER)}
#: Each event is paired with so many that follow it.
_FOLLOWING_EVENTS = 16
#: Against a MATRES label's 1. Implied pairs are many, and never VAGUE.
_STATED_WEIGHT, _IMPLIED_WEIGHT = 0.5, 0.15


def infer_labels(text: LabelledText, source: TimeMLDocument) -> SoftLabels:
    """Add TimeBank's links of events outside MATRES, and what all the links imply together."""
    known, stated = set(text.events), {}
    for link in source.links:
        ids = link.get("eventInstanceID", ""), link.get("relatedToEventInstance", "")
        pair = tuple((tag.start, tag.end) for tag in map(source.event_of, ids) if tag)
        if len(set(pair) - known) and len(set(pair)) == 2 and link.get("relType") in _ORDERS:
            stated[pair[0], pair[1]] = _ORDERS[link["relType"]]
    events = sorted(known.union(*stated))
    number = {event: i for i, event in enumerate(events)}
    graph = PrecedenceGraph(len(events))
    for (a, b), relation in [*text.relations.items(), *stated.items()]:
        if relation != VAGUE:
            graph.add(number[a], number[b], relation)
    labels = {}
    for i, a in enumerate(events):
        for b in events[i + 1 : i + 1 + _FOLLOWING_EVENTS]:
            relation = graph.relation(i, number[b])
            if relation != VAGUE and (a, b) not in text.relations:
                weight = _STATED_WEIGHT if (a, b) in stated or (b, a) in stated else _IMPLIED_WEIGHT
                labels[a, b] = [weight * (relation == one) for one in RELATIONS]
    return labels
