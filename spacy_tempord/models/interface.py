"""What `event_pair_orderer` asks of a model, whatever the architecture."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats1d, Floats2d

from ..annotations.sentences import ensure_sentences

if TYPE_CHECKING:
    from .chronology.story import Story

#: Half-open token indices.
Range = tuple[int, int]
#: Indices into a list of events, the smaller first.
Pair = tuple[int, int]


@dataclass
class Request:
    """One Doc, with sentences and timexes, whose events are to be ordered."""

    doc: Doc
    #: Events that are known beforehand, in text order.
    events: list[Range]
    #: Whether to add the events that the model finds.
    find_events: bool
    #: Gives the pairs to score, once all the events are known.
    get_pairs: Callable[[list[Range]], list[Pair]]
    #: Asks for a chronology, with the events of these statuses. None asks for MATRES's verbs.
    statuses: frozenset[str] | None = None
    #: The statuses that a user gave to known events.
    given_statuses: dict[Range, str] = field(default_factory=dict)
    #: In training for a chronology: every mention of its events, and the pairs of them to order.
    mentions: list[Range] = field(default_factory=list)
    mention_pairs: list[Pair] = field(default_factory=list)


@dataclass
class Scores:
    """A model's answer to a `Request`. Backpropagation takes the two arrays' gradients."""

    events: list[Range]
    pairs: list[Pair]
    #: One row of logits for each pair, in the order of `RELATIONS`.
    pair_logits: Floats2d
    #: In training, a logit of being an event for each token.
    event_logits: Floats1d | None = None
    #: What was read for a chronology: one story, or one for each of several joined Docs.
    stories: "list[Story] | None" = None


OrdererModel = Model[list[Request], list[Scores]]


def as_requests(inputs: Iterable[Request | Doc]) -> list[Request]:
    """`spacy debug model` passes Docs. Ask for their events, and each one's order to the next."""
    requests = []
    for one in inputs:
        if isinstance(one, Doc):
            ensure_sentences(one)
            one = Request(one, [], True, lambda events: list(pairwise(range(len(events)))))
        requests.append(one)
    return requests


def add_found_events(known: list[Range], tokens: list[int]) -> list[Range]:
    """Return the known events and the found tokens that lie outside them, in text order."""
    covered = {i for start, end in known for i in range(start, end)}
    return sorted([*known, *((i, i + 1) for i in tokens if i not in covered)])
