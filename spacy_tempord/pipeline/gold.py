"""What the orderer learns from an Example."""

from typing import Any

import numpy
from spacy.training import Example

from ..annotations.events import EVENTS, event_extents, token_range
from ..annotations.groups import group_extents
from ..annotations.links import read_links
from ..annotations.soft_labels import SoftLabels, read_soft_labels
from ..errors import TempordError
from ..models.interface import Pair, Range, Request, Scores
from ..relations import RELATIONS


class Gold:
    """An Example's annotations on the tokens of its predicted Doc, which may be cut otherwise."""

    def __init__(
        self, example: Example, group: str = EVENTS, labels: SoftLabels | None = None
    ) -> None:
        """Another span group and other labels can stand for the reference's events and links."""
        doc, reference = example.predicted, example.reference
        if doc.text.rstrip() != reference.text.rstrip():
            raise TempordError(
                f"The two Docs of an Example have different texts, starting {doc.text[:40]!r}. "
                "Make the predicted Doc with nlp.make_doc(reference.text)."
            )
        if labels is None:
            labels = read_soft_labels(reference) | {
                (link.source, link.target): [float(link.relation == one) for one in RELATIONS]
                for link in read_links(reference)
            }
        marked = event_extents(reference) if group == EVENTS else group_extents(reference, group)
        ranges = {at: token_range(doc, at) for at in set(marked).union(*labels)}
        events = sorted(set(ranges.values()))
        index = {event: i for i, event in enumerate(events)}
        rows = {(index[ranges[a]], index[ranges[b]]): row for (a, b), row in labels.items()}
        self.pairs = [(i, j) for i, j in rows if i < j]
        self.targets = numpy.array([rows[pair] for pair in self.pairs])
        self.request = Request(doc, events, False, self.get_pairs)
        # Without a list of events, a token outside the links may still be one.
        self.is_event: Any = numpy.full(len(doc), 0.0 if group in reference.spans else numpy.nan)
        for start, end in map(ranges.__getitem__, marked):
            self.is_event[start:end] = 1.0 if end - start == 1 else numpy.nan
        # White space borrows the next word's state, so it can teach nothing.
        self.is_event[doc.to_array("IS_SPACE") == 1] = numpy.nan

    def get_pairs(self, events: list[Range]) -> list[Pair]:
        return self.pairs

    def targets_of(self, scores: Scores) -> numpy.ndarray:
        """Return a row for each scored pair, of zeros where it has no label."""
        ours, theirs = self.request.events, scores.events
        pairs = ((ours[i], ours[j]) for i, j in self.pairs)
        rows = dict(zip(pairs, self.targets, strict=True))
        unlabelled = numpy.zeros(len(RELATIONS))
        return numpy.array([rows.get((theirs[i], theirs[j]), unlabelled) for i, j in scores.pairs])
