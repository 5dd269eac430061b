"""The `event_pair_orderer` component."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..annotations.events import EVENTS, event_extents, token_range
from ..annotations.groups import group_extents
from ..annotations.links import endpoints, given_links, read_links
from ..annotations.sentences import ensure_sentences
from ..errors import TempordError
from ..models.interface import Pair, Range, Request, Scores
from ..models.losses import sigmoid_loss, softmax_loss
from ..models.timex import build_timex_model
from ..relations import RELATIONS
from .candidates import Candidates
from .linking import link_events
from .pretrained import PretrainedPipe
from .timex_embedder import TimexEmbedder
from .timex_finder import ensure_timexes


class EventPairOrderer(PretrainedPipe):
    """Finds events, unless the Doc has them, and links each to those near it."""

    factory = "event_pair_orderer"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        pretrained: str,
        candidates: Candidates,
        reach: int,
        scorer: Callable | None,
    ) -> None:
        if reach < 0:
            raise TempordError(f"`reach` is {reach}. Set it to 0 or more.")
        super().__init__(vocab, model, name, pretrained)
        self.reach = reach
        self.candidates = candidates
        self.scorer = scorer

    def predict(self, docs: Iterable[Doc]) -> list[Scores]:
        """Score each Doc's pairs, first supplying the sentences and timexes that it lacks."""
        self._ensure_weights()
        requests = []
        for doc in docs:
            _prepare(doc)
            marked = group_extents(doc, EVENTS)
            known = {token_range(doc, at) for at in [*marked, *endpoints(given_links(doc))]}
            find = EVENTS not in doc.spans
            requests.append(Request(doc, sorted(known), find, partial(self._pairs, doc)))
        return self.model.predict(requests)

    def set_annotations(self, docs: Iterable[Doc], scores: list[Scores]) -> None:
        for doc, result in zip(docs, scores, strict=True):
            far = set(result.pairs).difference(self.candidates(doc, result.events))
            link_events(doc, result.events, result.pairs, self.probabilities(result), far)

    def _pairs(self, doc: Doc, events: list[Range]) -> list[Pair]:
        """Return the candidates, and each event with the next `reach`, however far they are."""
        n = len(events)
        following = ((i, j) for i in range(n) for j in range(i + 1, min(i + 1 + self.reach, n)))
        return sorted({*self.candidates(doc, events), *following})

    def probabilities(self, scores: Scores) -> list[list[float]]:
        """Return each pair's probabilities, rounded so that the last bits cannot sway a link."""
        if not scores.pairs:
            return []
        ops = self.model.ops
        return ops.to_numpy(ops.softmax(scores.pair_logits)).astype("float64").round(4).tolist()

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        timex_weights: str = "sm",
    ) -> None:
        """Start from the base encoder, with a frozen copy of a trained timex encoder."""
        embedder = TimexEmbedder(self.vocab, build_timex_model(), "timex_embedder", timex_weights)
        self.model.get_ref("timex_encoder").from_bytes(embedder.encoder.to_bytes())
        self.model.initialize()
        self._pending = None

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the reference Docs' links, and from their events where they mark them.

        A pair without a link is unlabelled. Dropout is the architecture's own setting.
        """
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "EventPairOrderer.update")
        self._ensure_weights()
        golds = [_Gold(example) for example in examples if len(example.predicted)]
        if not golds:
            return losses
        results, backprop = self.model.begin_update([gold.request for gold in golds])
        gradients = []
        for gold, result in zip(golds, results, strict=True):
            pair_loss, d_pairs = softmax_loss(self.model.ops, result.pair_logits, gold.labels)
            event_loss, d_events = sigmoid_loss(self.model.ops, result.event_logits, gold.is_event)
            gradients.append((d_pairs, d_events))
            losses[self.name] += pair_loss + event_loss
        backprop(gradients)
        if sgd not in (None, False):
            self.finish_update(sgd)
        return losses


def _prepare(doc: Doc) -> None:
    ensure_sentences(doc)
    ensure_timexes(doc)


class _Gold:
    """An Example's annotations on the tokens of its predicted Doc, which may be cut otherwise."""

    def __init__(self, example: Example) -> None:
        doc, reference = example.predicted, example.reference
        if doc.text.rstrip() != reference.text.rstrip():
            raise TempordError(
                f"The two Docs of an Example have different texts, starting {doc.text[:40]!r}. "
                "Make the predicted Doc with nlp.make_doc(reference.text)."
            )
        _prepare(doc)
        ranges = {at: token_range(doc, at) for at in event_extents(reference)}
        events = sorted(set(ranges.values()))
        index = {event: i for i, event in enumerate(events)}
        labelled = {
            (index[ranges[link.source]], index[ranges[link.target]]): RELATIONS.index(link.relation)
            for link in read_links(reference)
        }
        self.pairs = [(i, j) for i, j in labelled if i < j]
        self.labels = [labelled[pair] for pair in self.pairs]
        self.request = Request(doc, events, False, self.get_pairs)
        # Without a list of events, a token outside the links may still be one.
        self.is_event: Any = numpy.full(len(doc), 0.0 if EVENTS in reference.spans else numpy.nan)
        for start, end in events:
            self.is_event[start:end] = 1.0 if end - start == 1 else numpy.nan
        # White space borrows the next word's state, so it can teach nothing.
        self.is_event[doc.to_array("IS_SPACE") == 1] = numpy.nan

    def get_pairs(self, events: list[Range]) -> list[Pair]:
        return self.pairs
