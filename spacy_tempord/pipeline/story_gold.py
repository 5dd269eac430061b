"""What the chronology architecture learns from an Example, and the loss on it.

The reference's events, anchors and links teach the story heads. Its verbs and soft labels, which
only training data has, teach the heads that `events="verbs"` uses.
"""

from collections.abc import Iterator
from typing import Any

import numpy
from spacy.training import Example

from ..annotations.anchor_rows import AnchorRow, read_anchors
from ..annotations.event_rows import EventRow, read_event_rows, read_origins
from ..annotations.events import EVENTS, event_extents, token_range
from ..annotations.links import read_links
from ..annotations.soft_labels import VERBS, read_soft_labels
from ..annotations.store import Extent
from ..annotations.timexes import read_timexes
from ..dating.statuses import NEGATED, POSSIBLE, STATUSES
from ..models.chances import expit, softmax
from ..models.chronology.story import END, LENGTH, LIMITS, ROLES, START, TAGS, Choices, Story
from ..relations import RELATIONS, VAGUE
from .gold import Gold

#: The role that each kind of anchor teaches, where the names differ.
_ROLES = {"from": "in", "since": "in", "between": "in", "to": None, "onward": None}
#: Against a token's tag, which weighs 1. An event's pairs share the weight of order.
_START_WEIGHT, _END_WEIGHT, _LIMIT_WEIGHT, _ORDER_WEIGHT = 3.0, 3.0, 0.5, 1.5
#: A pair that nobody ordered may still have an order.
_VAGUE_WEIGHT = 0.15
#: Order is learned from pairs up to so many events apart.
_MAX_EVENTS_APART = 24


class StoryGold:
    def __init__(self, example: Example) -> None:
        self.doc, self.reference = doc, reference = example.predicted, example.reference
        self.verbs = Gold(example, VERBS, read_soft_labels(reference))
        self.events = events = event_extents(reference)
        rows = read_event_rows(reference)
        #: Without these, only the events' places and their order are known.
        self.has_rows = bool(rows) or (EVENTS in reference.spans and not events)
        self.rows = [rows.get(event, EventRow()) for event in events]
        places = {
            where: token_range(doc, where)
            for event, row in zip(events, self.rows, strict=True)
            for where in (event, *row.mentions)
        }
        self.mentions = sorted(set(places.values()))
        number = {mention: i for i, mention in enumerate(self.mentions)}
        self.number = {where: number[mention] for where, mention in places.items()}
        #: Each event's mentions, in text order.
        self.groups = [
            sorted({self.number[where] for where in (event, *row.mentions)})
            for event, row in zip(events, self.rows, strict=True)
        ]
        rank = {event: i for i, event in enumerate(events)}
        self.relations = {
            (self.number[link.source], self.number[link.target]): link.relation
            for link in read_links(reference)
            if self.number[link.source] < self.number[link.target]
            and rank[link.target] - rank[link.source] <= _MAX_EVENTS_APART
        }
        self.request = self.verbs.request
        self.request.mentions, self.request.mention_pairs = self.mentions, list(self.relations)

    def loss(self, story: Story) -> tuple[float, list[numpy.ndarray]]:
        """Return the loss, and the gradients of the story's five kinds of logits."""
        tag_loss, d_tags = _choice_loss(story.tags[..., None], self._tags()[..., None])
        parts = [
            (tag_loss, d_tags[..., 0]),
            self._anchor_loss(story),
            _choice_loss(story.repeats.logits, self._repeats(story)),
            _choice_loss(story.origins.logits, self._origins(story)),
            self._order_loss(story.order),
        ]
        return sum(loss for loss, _ in parts), [gradient for _, gradient in parts]

    def _tags(self) -> numpy.ndarray:
        right = numpy.zeros((len(self.doc), len(TAGS)), dtype=bool)
        if EVENTS not in self.reference.spans:
            return right
        right[:, 0] = True
        # Most lists leave these two out, so their absence teaches nothing.
        if {NEGATED, POSSIBLE}.isdisjoint(row.status for row in self.rows):
            right[:, [TAGS.index(NEGATED), TAGS.index(POSSIBLE)]] = True
        for row, group in zip(self.rows, self.groups, strict=True):
            for start, end in map(self.mentions.__getitem__, group):
                right[start:end] = False
                right[start] = [x in ((row.status,) if self.has_rows else STATUSES) for x in TAGS]
        right[self.doc.to_array("IS_SPACE") == 1] = False
        return right

    def _repeats(self, story: Story) -> numpy.ndarray:
        nodes = story.repeats.nodes - story.outline.first_mention
        right = numpy.zeros(story.repeats.logits.shape, dtype=bool)
        for group in self.groups if self.has_rows else ():
            for n, mention in enumerate(group):
                right[mention, :, 0] = numpy.isin(nodes[mention], group[:n] or mention)
        return right

    def _origins(self, story: Story) -> numpy.ndarray:
        right = numpy.zeros(story.origins.logits.shape, dtype=bool)
        groups = dict(zip(self.events, self.groups, strict=True))
        origins = read_origins(self.reference)
        lengths = [at for at, one in read_timexes(self.reference).items() if one.type == "DURATION"]
        for row, nodes in zip(right, story.origins.nodes if self.has_rows else (), strict=False):
            where = story.outline.times.extents[nodes[0] - 1]
            event = next((one.event for at, one in origins.items() if _overlap(at, where)), None)
            if event in groups:
                row[:, 0] = numpy.isin(nodes - story.outline.first_mention, groups[event])
            elif nodes[0] not in story.outline.times.lengths or not any(
                _overlap(at, where) for at in lengths
            ):
                row[0] = True
        return right

    def _anchor_loss(self, story: Story) -> tuple[float, numpy.ndarray]:
        choices = story.anchors
        right = numpy.zeros(choices.logits.shape, dtype=bool)
        anchors = read_anchors(self.reference, self.events)
        for row, group, own in zip(self.rows, self.groups, anchors, strict=True):
            if self.has_rows or own:
                for mention, role, nodes in self._answers(story, row, group, own):
                    right[mention, :, ROLES.index(role)] |= numpy.isin(
                        choices.nodes[mention], nodes
                    )
        loss, gradient = 0.0, numpy.zeros_like(choices.logits)
        for columns, weight in ((START, _START_WEIGHT), (END, _END_WEIGHT), (LENGTH, 1.5)):
            part, d_part = _choice_loss(choices.logits[..., columns], right[..., columns])
            loss, gradient[..., columns] = loss + weight * part, weight * d_part
        if self.has_rows:
            asked = _real_cells(choices)[..., None] * _LIMIT_WEIGHT
            logits, truth = choices.logits[..., LIMITS], right[..., LIMITS]
            loss += float(((numpy.logaddexp(0, logits) - logits * truth) * asked).sum())
            gradient[..., LIMITS] = (expit(logits) - truth) * asked
        return loss, gradient

    def _answers(
        self, story: Story, row: EventRow, group: list[int], anchors: list[AnchorRow]
    ) -> Iterator[tuple[int, str, list[int]]]:
        """Yield a mention, a role, and the nodes that are right for it.

        A time belongs to the nearest mention. For the others, both that time and none are right.
        """
        outline, times = story.outline, story.outline.times
        days = [times.today, *(_day(one.value) for one in times.timexes)]

        def nodes_at(anchor: AnchorRow) -> list[int]:
            return [n for n, at in enumerate(times.extents, start=1) if _overlap(at, anchor.where)]

        def nearest(anchor: AnchorRow) -> int:
            starts = outline.places.starts
            return min(group, key=lambda i: abs(starts[self.mentions[i][0]] - anchor.where[0]))

        def on_day(day: str | None) -> list[int]:
            return [n for n, own in enumerate(days) if day and own == day and n not in times.counts]

        roles: dict[str | None, list[AnchorRow]] = {}
        for anchor in anchors:
            roles.setdefault(_ROLES.get(anchor.kind, anchor.kind), []).append(anchor)
        start = _narrowest(roles.get("in", []))
        context = None if start else _narrowest(roles.get("then", []))
        owner = nearest(start) if start else group[0]
        source = start or context
        same_day = on_day(_day(source.timex.value) if source else row.today)
        for mention in group:
            none = [outline.first_mention + mention]
            if start:
                yield mention, "in", nodes_at(start)
            if not start or mention != owner:
                yield mention, "then", same_day + (nodes_at(source) if source else [])
            if mention != owner or not (source or row.today):
                yield from ((mention, role, none) for role in ("in", "then"))
            for role in ROLES[2:]:
                own = roles.get(role, [])
                yield mention, role, [node for anchor in own for node in nodes_at(anchor)]
                if role in ("until", "for") and mention not in map(nearest, own):
                    yield mention, role, none

    def _order_loss(self, logits: Any) -> tuple[float, numpy.ndarray]:
        if not self.relations:
            return 0.0, logits
        labels = numpy.array([RELATIONS.index(one) for one in self.relations.values()])
        weights = numpy.where(labels == RELATIONS.index(VAGUE), _VAGUE_WEIGHT, 1.0)
        weights *= min(1.0, _ORDER_WEIGHT * len(self.events) / weights.sum())
        gradient, rows = softmax(logits, axis=1), numpy.arange(len(labels))
        loss = -(weights * numpy.log(gradient[rows, labels] + 1e-12)).sum()
        gradient[rows, labels] -= 1
        return float(loss), gradient * weights[:, None]


def _choice_loss(logits: numpy.ndarray, right: numpy.ndarray) -> tuple[float, numpy.ndarray]:
    """Each row is one choice, in which any right cell will do. A row without one is unlabelled."""
    labelled = right.any(axis=(1, 2))
    gradient = numpy.zeros_like(logits)
    if not labelled.any():
        return 0.0, gradient
    chances = softmax(logits[labelled], axis=(1, 2))
    ideal = softmax(numpy.where(right[labelled], logits[labelled], -numpy.inf), axis=(1, 2))
    gradient[labelled] = chances - ideal
    loss = -numpy.log((chances * right[labelled]).sum(axis=(1, 2)) + 1e-12).sum()
    return float(loss), gradient


def _real_cells(choices: Choices) -> numpy.ndarray:
    return (choices.nodes >= 0) & (choices.nodes != choices.nodes[:, :1])


def _overlap(a: Extent, b: Extent) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def _day(value: str | None) -> str | None:
    """Return a value without its time of day, if it is a date at all."""
    return value.partition("T")[0] if value and value[0] not in "PXF" else None


def _narrowest(anchors: list[AnchorRow]) -> AnchorRow | None:
    """Return the first anchor, or a later one that narrows it."""
    best = None
    for anchor in anchors:
        outer, inner = best and best.timex.bounds, anchor.timex.bounds
        if best is None or (outer and inner and inner != outer and _holds(outer, inner)):
            best = anchor
    return best


def _holds(outer: Any, inner: Any) -> bool:
    return None not in (*outer[:2], *inner[:2]) and outer[0] <= inner[0] and inner[1] <= outer[1]
