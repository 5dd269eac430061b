"""What the story heads say about one Doc."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy

from ...dating.statuses import STATUSES
from ..chances import softmax
from .outline import Outline

#: The columns of a token's logits.
TAGS = (None, *STATUSES)
#: The columns of the logits of a mention and a time. An event starts "in" one time or "then", ends
#: in one and lasts one. Each limit of its start is a question of its own.
ROLES = ("in", "then", "until", "for", "by", "before", "after")
START, END, LENGTH, LIMITS = slice(0, 2), slice(2, 3), slice(3, 4), slice(4, 7)
#: The chance from which a word is an event, unless the model was calibrated otherwise.
EVENT_FROM = 0.45


class Choices(NamedTuple):
    """A table of candidates, as `Questions` makes them, and a row of logits for each cell."""

    nodes: numpy.ndarray
    logits: numpy.ndarray

    def chances(self, columns: slice = slice(None)) -> numpy.ndarray:
        """Share each row's probability among its candidates and some columns."""
        return softmax(self.logits[..., columns], axis=(1, 2))


class Event(NamedTuple):
    """Mentions are numbered as in the outline."""

    best: int
    mentions: list[int]
    status: str


@dataclass
class Story:
    """Backpropagation takes the gradients of the five kinds of logits, in this order."""

    outline: Outline
    #: In training for each token, else for each mention.
    tags: numpy.ndarray
    anchors: Choices
    repeats: Choices
    origins: Choices
    #: For each pair that was asked for, in the order of `RELATIONS`.
    order: numpy.ndarray | None = None
    #: In prediction, those pairs, by their places in `events`.
    pairs: list[tuple[int, int]] | None = None
    #: In prediction, the events that are kept, in the text order of their best mentions.
    events: list[Event] | None = None
