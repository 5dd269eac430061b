"""The scorer of `event_pair_orderer`."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from ..annotations.events import event_extents
from ..annotations.links import read_links
from ..annotations.store import Extent
from ..metrics.pairs import prf, score_pairs


def relations_of(doc: Doc) -> dict[tuple[Extent, Extent], str]:
    return {(link.source, link.target): link.relation for link in read_links(doc)}


def score_events(examples: Iterable[Example]) -> tuple[float, float, float]:
    """Return the precision, recall and F1 of the events' exact extents."""
    correct = predicted = gold = 0
    for example in examples:
        ours, theirs = set(event_extents(example.predicted)), set(event_extents(example.reference))
        correct += len(ours & theirs)
        predicted += len(ours)
        gold += len(theirs)
    return prf(correct, predicted, gold)


def score_links(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """Score the reference Docs' pairs. One that got no link counts as VAGUE."""
    examples = list(examples)
    scores = score_pairs(
        (relations_of(eg.reference), relations_of(eg.predicted)) for eg in examples
    )
    names = {"acc": "accuracy", "p": "precision", "r": "recall", "f": "f1"}
    names.update(awareness="awareness", average="average")
    result = {f"temporal_{k}": scores[v] if scores["pairs"] else None for k, v in names.items()}
    return {**result, "events_f": score_events(examples)[2]}


def make_link_scorer() -> Callable:
    return score_links
