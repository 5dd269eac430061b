"""The `event_pair_orderer` component."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, noop

from ..annotations.events import EVENTS, raw_parts, token_range
from ..annotations.given_events import read_given
from ..annotations.groups import group_extents
from ..annotations.links import endpoints, given_links, read_links
from ..annotations.sentences import ensure_sentences
from ..annotations.soft_labels import read_soft_labels
from ..dating.statuses import HAPPENED, PLANNED, STATUSES, parse_status
from ..errors import TempordError
from ..models.chronology import predicting
from ..models.chronology.architecture import CHRONOLOGY, borrow_heads
from ..models.interface import Pair, Range, Request, Scores
from ..models.losses import sigmoid_loss, soft_label_loss
from ..models.timex import build_timex_model
from ..models.transformer import encoder_shims
from . import weights
from .calibration import Calibration
from .candidates import Candidates
from .gold import Gold
from .linking import link_events
from .pretrained import PretrainedPipe
from .starting import lacks_story_heads, narrow_encoder, read_start
from .story_dates import date_events, write_stories
from .story_gold import StoryGold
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
        events: str = "all",
        statuses: Iterable[str] = (HAPPENED, PLANNED),
    ) -> None:
        if reach < 0:
            raise TempordError(f"`reach` is {reach}. Set it to 0 or more.")
        if events not in ("all", "verbs"):
            raise TempordError(f'`events` is {events!r}. Set it to "all" or "verbs".')
        super().__init__(vocab, model, name, pretrained)
        self.base = base
        self.reach = reach
        self.candidates = candidates
        self.scorer = scorer
        self.events = events
        self.statuses = frozenset(map(parse_status, statuses))
        if not self.statuses:
            raise TempordError(f"`statuses` is empty. List some of {', '.join(STATUSES)}.")

    def _prepare_loading(self, model: Model) -> None:
        for shim in encoder_shims(model):
            shim.base_folder = self.base

    def _is_annotated(self, reference: Doc) -> bool:
        return bool(
            EVENTS in reference.spans or read_links(reference) or read_soft_labels(reference)
        )

    @property
    def calibration(self) -> Calibration:
        return Calibration.of(self.active_model)

    @property
    def active_model(self) -> Model:
        """The model whose heads give the answers: for verbs, the one inside a chronology model."""
        inner = not self.reads_chronology and self.model.has_ref("verbs")
        return self.model.get_ref("verbs") if inner else self.model

    @property
    def reads_chronology(self) -> bool:
        """Weights without the heads for it find verbs, whatever `events` says."""
        self._ensure_weights()
        return self.events == "all" and self.model.has_ref("story") is True

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Yield a chronology as soon as it is read, so that the next Docs are encoded meanwhile."""
        for docs in minibatch(stream, size=batch_size):
            done = 0
            try:
                for scores in self._predict_in_parts(docs):
                    some = docs[done : done + len(scores)]
                    self.set_annotations(some, scores)
                    done += len(some)
                    yield from some
            except Exception as error:
                self.get_error_handler()(self.name, self, docs[done:], error)

    def _predict_in_parts(self, docs: list[Doc]) -> Iterable[list[Scores]]:
        if not (self.reads_chronology and self.model.name == CHRONOLOGY):
            return [self.predict(docs)]
        return predicting.predict(self.model, (_prepared(self._request_for(doc)) for doc in docs))

    def predict(self, docs: Iterable[Doc]) -> list[Scores]:
        requests = [self._request_for(doc) for doc in docs]
        scores = self.score_requests(requests)
        if not self.reads_chronology:
            docs = [request.doc for request in requests]
            date_events(self._dating_model, docs, scores)
        return scores

    @property
    def _dating_model(self) -> Model:
        """Weights without the heads for dating borrow those of the bundled model."""
        if self.model.has_ref("story"):
            return self.model
        return _bundled_model(weights.locate("sm", self.factory))

    def _request_for(self, doc: Doc) -> Request:
        statuses = self.statuses if self.reads_chronology else None
        given = {token_range(doc, at): said for at, said in read_given(doc).items()}
        marked = [*group_extents(doc, EVENTS), *endpoints(given_links(doc))]
        known = {*given, *(token_range(doc, at) for at in marked)}
        taken = {token for start, end in known for token in range(start, end)}
        # Raw Docs that were joined to annotated ones have yet to be searched.
        for part in raw_parts(doc):
            alone = Request(part.as_doc(), [], True, lambda _: [], statuses)
            for start, end in self.score_requests([alone])[0].events:
                if taken.isdisjoint(range(part.start + start, part.start + end)):
                    known.add((part.start + start, part.start + end))
        stated = {event: said["status"] for event, said in given.items() if "status" in said}
        find = EVENTS not in doc.spans
        return Request(doc, sorted(known), find, partial(self.pairs, doc), statuses, stated)

    def score_requests(self, requests: list[Request]) -> list[Scores]:
        """Run the model, first supplying the sentences and timexes that each Doc lacks."""
        self._ensure_weights()
        return self.model.predict([_prepared(request) for request in requests])

    def set_annotations(self, docs: Iterable[Doc], scores: list[Scores]) -> None:
        for doc, result in zip(docs, scores, strict=True):
            far = set(result.pairs).difference(self.candidates(doc, result.events))
            rows = self.probabilities(result)
            by_verbs, vague_below = not self.reads_chronology, self.calibration.vague_below
            write_stories(doc, result.stories or [], Calibration.of(self._dating_model), by_verbs)
            link_events(doc, result.events, result.pairs, rows, far, vague_below, hinted=by_verbs)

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
        heads_from: str | None = None,
    ) -> None:
        """Start from the base encoder, with a frozen copy of a trained timex encoder.

        `start_from` names a trained orderer to take all the weights from instead. `narrow_to`
        keeps so many units of each of the encoder's feed-forward layers. With neither, and no
        annotated example, trained weights are kept. `heads_from` names a chronology model, on any
        encoder, whose heads to start from.
        """
        if start_from is None:
            can_learn = self._can_learn(get_examples)
            if not can_learn and narrow_to is None and self._has_trained_weights():
                return
            timex = TimexEmbedder(self.vocab, build_timex_model(), "timex_embedder", timex_weights)
            self.model.get_ref("timex_encoder").from_bytes(timex.encoder.to_bytes())
            self._start_fresh(can_learn)
        else:
            self._start_from(start_from)
        if narrow_to is not None:
            narrow_encoder(self.model, narrow_to, (one.predicted for one in get_examples()))
        if heads_from is not None:
            self._borrow_heads(heads_from)
        self.model.attrs.pop("calibration", None)

    def _borrow_heads(self, source: str) -> None:
        other = EventPairOrderer(
            self.vocab, noop(), self.name, source, self.base, self.candidates, 0, None
        )
        if not (other.reads_chronology and self.model.has_ref("story")):
            raise TempordError("`heads_from` needs two chronology models. Leave it out.")
        borrow_heads(self.model, other.model)

    def _start_from(self, source: str) -> None:
        """Take all of a trained orderer's weights. Chronology heads that it lacks start anew."""
        config: Any = self.model.attrs.get("config")
        if not lacks_story_heads(source, self.factory, config):
            self._load(*read_start(source, self.factory, config), source)
            return
        _, data = read_start(source, self.factory, config["encoder"])
        self._prepare_loading(self.model)
        self.model.get_ref("verbs").from_bytes(data).attrs["config"] = config["encoder"]
        self._start_fresh(can_learn=True)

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
        scores, backprop = self.model.begin_update(
            [self._training_request(one) for one in examples]
        )
        loss, gradients = self.get_loss(examples, scores)
        backprop(gradients)
        if sgd not in (None, False):
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def _training_request(self, example: Example) -> Request:
        if self.reads_chronology:
            return replace(StoryGold(example).request, statuses=self.statuses)
        return Gold(example).request

    def get_loss(
        self, examples: Iterable[Example], scores: list[Scores]
    ) -> tuple[float, list[tuple[Any, ...]]]:
        """Return the loss, and for each Doc the gradients of its pair logits and event logits.

        The scores of `predict` have no event logits, so their gradient is None.
        """
        ops, loss, gradients = self.model.ops, 0.0, []
        for example, result in zip(examples, scores, strict=True):
            story_loss = 0.0
            d_story: list[Any] = []
            if result.stories and result.stories[0].events is None:
                whole = StoryGold(example)
                gold, (story_loss, d_story) = whole.verbs, whole.loss(result.stories[0])
            else:
                gold = Gold(example)
            pair_loss, d_pairs = soft_label_loss(ops, result.pair_logits, gold.targets_of(result))
            event_loss, d_events = 0.0, None
            if result.event_logits is not None:
                event_loss, d_events = sigmoid_loss(ops, result.event_logits, gold.is_event)
            gradients.append((d_pairs, d_events, *d_story))
            loss += pair_loss + event_loss + story_loss
        return loss, gradients


@cache
def _bundled_model(folder: Path) -> Model:
    orderer = EventPairOrderer(Vocab(), noop(), "dating", "sm", None, lambda *_: [], 0, None)
    return orderer.from_disk(folder).model


def _prepare(doc: Doc) -> None:
    ensure_sentences(doc)
    ensure_timexes(doc)


def _prepared(request: Request) -> Request:
    _prepare(request.doc)
    return request
