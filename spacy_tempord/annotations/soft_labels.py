"""Training labels that are weaker than links: a teacher's probabilities, or inferred relations.

A label has a weight for each of `RELATIONS`. Its two spans need not be among the Doc's events.
"""

from spacy.tokens import Doc

from . import store
from .store import Extent

SoftLabels = dict[tuple[Extent, Extent], list[float]]
KIND = "soft_labels"
#: The span group of a text's verbs, where its events are those of a chronology.
VERBS = "tempord_verbs"


def write_soft_labels(doc: Doc, labels: SoftLabels) -> None:
    rows: dict[Extent, list[list[float]]] = {}
    for (source, (start, end)), weights in labels.items():
        rows.setdefault(source, []).append([start - source[0], end - source[0], *weights])
    store.clear(doc, KIND)
    for source, targets in rows.items():
        store.write(doc, KIND, source, targets=targets)


def read_soft_labels(doc: Doc) -> SoftLabels:
    return {
        (source, (source[0] + start, source[0] + end)): weights
        for source, row in store.read_all(doc, KIND).items()
        for start, end, *weights in row["targets"]
    }
