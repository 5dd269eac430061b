"""The `event_pair_orderer` component."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..annotations.events import EVENTS, raw_parts, token_range
from ..annotations.groups import group_extents
from ..annotations.links import endpoints, given_links, read_links
from ..annotations.sentences import ensure_sentences
from ..annotations.soft_labels import read_soft_labels
from ..errors import TempordError
from ..models.interface import Pair, Range, Request, Scores, add_found_events
from ..models.losses import sigmoid_loss, soft_label_loss
from ..models.timex import build_timex_model
from ..models.transformer import encoder_shims
from .calibration import Calibration
from .candidates import Candidates
from .gold import Gold
from .linking import link_events
from .pretrained import PretrainedPipe
from .starting import narrow_encoder, read_start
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
        base: str | None,
        candidates: Candidates,
        reach: int,
        scorer: Callable | None,
    ) -> None:
        if reach < 0:
            raise TempordError(f"`reach` is {reach}. Set it to 0 or more.")
        super().__init__(vocab, model, name, pretrained)
        self.base = base
        self.reach = reach
        self.candidates = candidates
        self.scorer = scorer

    def _prepare_loading(self, model: Model) -> None:
        for shim in encoder_shims(model):
            shim.base_folder = self.base

    def _is_annotated(self, reference: Doc) -> bool:
        return bool(
            EVENTS in reference.spans or read_links(reference) or read_soft_labels(reference)
        )

    @property
    def calibration(self) -> Calibration:
        return Calibration(**self.model.attrs.get("calibration", {}))

    def predict(self, docs: Iterable[Doc]) -> list[Scores]:
        requests = []
        for doc in docs:
            marked = group_extents(doc, EVENTS)
            known = {token_range(doc, at) for at in [*marked, *endpoints(given_links(doc))]}
            find = EVENTS not in doc.spans
            events = add_found_events(sorted(known), self._find_in_raw_parts(doc))
            requests.append(Request(doc, events, find, partial(self.pairs, doc)))
        return self.score_requests(requests)

    def _find_in_raw_parts(self, doc: Doc) -> list[int]:
        """Return the event tokens of the raw Docs that were joined to annotated ones."""
        tokens = []
        for part in raw_parts(doc):
            (scores,) = self.score_requests([Request(part.as_doc(), [], True, lambda _: [])])
            tokens += [part.start + start for start, _ in scores.events]
        return tokens

    def score_requests(self, requests: list[Request]) -> list[Scores]:
        """Run the model, first supplying the sentences and timexes that each Doc lacks."""
        self._ensure_weights()
        for request in requests:
            _prepare(request.doc)
        return self.model.predict(requests)

    def set_annotations(self, docs: Iterable[Doc], scores: list[Scores]) -> None:
        for doc, result in zip(docs, scores, strict=True):
            far = set(result.pairs).difference(self.candidates(doc, result.events))
            rows = self.probabilities(result)
            link_events(doc, result.events, result.pairs, rows, far, self.calibration.vague_below)

    def pairs(self, doc: Doc, events: list[Range]) -> list[Pair]:
        """Return the candidates, and each event with the next `reach`, however far they are."""
        n = len(events)
        following = ((i, j) for i in range(n) for j in range(i + 1, min(i + 1 + self.reach, n)))
        return sorted({*self.candidates(doc, events), *following})

    def probabilities(self, scores: Scores) -> list[list[float]]:
        """Return each pair's probabilities, rounded so that the last bits cannot sway a link."""
        if not scores.pairs:
            return []
        logits = self.model.ops.to_numpy(scores.pair_logits)
        return self.calibration.probabilities(logits).round(4).tolist()

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        timex_weights: str = "sm",
        start_from: str | None = None,
        narrow_to: int | None = None,
    ) -> None:
        """Start from the base encoder, with a frozen copy of a trained timex encoder.

        `start_from` names a trained orderer to take all the weights from instead. `narrow_to`
        keeps so many units of each of the encoder's feed-forward layers. With neither, and no
        annotated example, trained weights are kept.
        """
        if start_from is None:
            can_learn = self._can_learn(get_examples)
            if not can_learn and narrow_to is None and self._has_trained_weights():
                return
            timex = TimexEmbedder(self.vocab, build_timex_model(), "timex_embedder", timex_weights)
            self.model.get_ref("timex_encoder").from_bytes(timex.encoder.to_bytes())
            self._start_fresh(can_learn)
        else:
            config = self.model.attrs.get("config")
            self._load(*read_start(start_from, self.factory, config), start_from)
        if narrow_to is not None:
            narrow_encoder(self.model, narrow_to, (one.predicted for one in get_examples()))
        self.model.attrs.pop("calibration", None)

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
        examples = [example for example in examples if len(example.predicted)]
        for example in examples:
            _prepare(example.predicted)
        if not examples:
            return losses
        scores, backprop = self.model.begin_update([Gold(one).request for one in examples])
        loss, gradients = self.get_loss(examples, scores)
        backprop(gradients)
        if sgd not in (None, False):
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def get_loss(
        self, examples: Iterable[Example], scores: list[Scores]
    ) -> tuple[float, list[tuple[Any, Any]]]:
        """Return the loss, and for each Doc the gradients of its pair logits and event logits.

        The scores of `predict` have no event logits, so their gradient is None.
        """
        ops, loss, gradients = self.model.ops, 0.0, []
        for gold, result in zip(map(Gold, examples), scores, strict=True):
            pair_loss, d_pairs = soft_label_loss(ops, result.pair_logits, gold.targets_of(result))
            event_loss, d_events = 0.0, None
            if result.event_logits is not None:
                event_loss, d_events = sigmoid_loss(ops, result.event_logits, gold.is_event)
            gradients.append((d_pairs, d_events))
            loss += pair_loss + event_loss
        return loss, gradients


def _prepare(doc: Doc) -> None:
    ensure_sentences(doc)
    ensure_timexes(doc)
