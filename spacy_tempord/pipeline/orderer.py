"""The `event_pair_orderer` component."""

from collections.abc import Callable, Iterable
from functools import partial

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..annotations.events import EVENTS, token_range
from ..annotations.groups import group_extents
from ..annotations.links import endpoints, given_links
from ..annotations.sentences import ensure_sentences
from ..errors import TempordError
from ..models.interface import Pair, Range, Request, Scores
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

    @property
    def calibration(self) -> Calibration:
        return Calibration(**self.model.attrs.get("calibration", {}))

    def predict(self, docs: Iterable[Doc]) -> list[Scores]:
        requests = []
        for doc in docs:
            marked = group_extents(doc, EVENTS)
            known = {token_range(doc, at) for at in [*marked, *endpoints(given_links(doc))]}
            find = EVENTS not in doc.spans
            requests.append(Request(doc, sorted(known), find, partial(self.pairs, doc)))
        return self.score_requests(requests)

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
        keeps so many units of each of the encoder's feed-forward layers.
        """
        if start_from is None:
            timex = TimexEmbedder(self.vocab, build_timex_model(), "timex_embedder", timex_weights)
            self.model.get_ref("timex_encoder").from_bytes(timex.encoder.to_bytes())
            self.model.initialize()
        else:
            config = self.model.attrs.get("config")
            self._load(*read_start(start_from, self.factory, config), start_from)
        if narrow_to is not None:
            narrow_encoder(self.model, narrow_to, (one.predicted for one in get_examples()))
        self.model.attrs.pop("calibration", None)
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
        examples = [example for example in examples if len(example.predicted)]
        for example in examples:
            _prepare(example.predicted)
        golds = [Gold(example) for example in examples]
        if not golds:
            return losses
        results, backprop = self.model.begin_update([gold.request for gold in golds])
        gradients = []
        for gold, result in zip(golds, results, strict=True):
            pair_loss, d_pairs = soft_label_loss(self.model.ops, result.pair_logits, gold.targets)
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
