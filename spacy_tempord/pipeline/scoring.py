"""The scorer of `event_pair_orderer`."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from ..annotations.events import event_extents
from ..annotations.links import read_links
from ..annotations.store import Extent
from ..metrics.pairs import prf, score_pairs
from ..relations import RELATIONS
from .chronology_scoring import has_chronology, tally_chronologies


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
    events = score_events(examples)
    table = _table(events, scores)
    result |= {"events_f": events[2], "spans_events_per_type": table}
    # `spacy evaluate` prints no scores but spaCy's own and this table of the spans under its key.
    if not any("sc" in doc.spans for eg in examples for doc in (eg.predicted, eg.reference)):
        result["spans_sc_per_type"] = table
    return result | _score_chronologies(examples)


def _score_chronologies(examples: list[Example]) -> dict[str, float | None]:
    marked = [example for example in examples if has_chronology(example.reference)]
    tally = tally_chronologies(marked)
    scores = tally.figures() | {"score": tally.merit()}
    return {f"chronology_{key}": value if marked else None for key, value in scores.items()}


def _table(events: tuple[float, ...], scores: dict[str, Any]) -> dict[str, dict[str, float]]:
    """Return the precision, recall and F1 of the events, the links and each relation."""
    rows = {"events": events}
    if scores["pairs"]:
        rows["temporal links"] = scores["precision"], scores["recall"], scores["f1"]
        rows["temporal awareness"] = tuple(
            scores[f"awareness{part}"] for part in ("_precision", "_recall", "")
        )
        confusion = scores["confusion"]
        for i, relation in enumerate(RELATIONS):
            predicted = sum(row[i] for row in confusion)
            rows[relation] = prf(confusion[i][i], predicted, sum(confusion[i]))
    return {name: dict(zip("prf", row, strict=True)) for name, row in rows.items()}


def make_link_scorer() -> Callable:
    return score_links
