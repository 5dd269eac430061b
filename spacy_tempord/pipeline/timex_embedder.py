"""The `timex_embedder` component."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from thinc.api import Model, Optimizer
from thinc.types import Floats2d

from ..annotations import store
from ..annotations.groups import group_extents
from ..annotations.timexes import TIMEXES, read_timexes, write_vector
from ..bounds import Bounds
from ..models.losses import sigmoid_loss, softmax_loss
from ..models.timex import embed
from ..models.timex_targets import field_targets, pair_label
from .pretrained import PretrainedPipe
from .timex_finder import ensure_timexes

#: A timex is compared with this many of the following ones, so that cost stays linear.
_FOLLOWING_TIMEXES = 16


class TimexEmbedder(PretrainedPipe):
    """Gives each timex the vector of a character BiLSTM.

    It learns from the reference Docs' timexes: any two whose values have a known order are a pair.
    """

    factory = "timex_embedder"

    @property
    def encoder(self) -> Model:
        """The layer from texts to vectors."""
        self._ensure_weights()
        return self.model.get_ref("encoder")

    def _is_annotated(self, reference: Doc) -> bool:
        return bool(read_timexes(reference))

    def predict(self, docs: Iterable[Doc]) -> list[Floats2d]:
        """Return each Doc's vectors, first finding the timexes of a Doc that has none."""
        vectors = []
        for doc in docs:
            ensure_timexes(doc)
            text = doc.text
            texts = [text[start:end] for start, end in group_extents(doc, TIMEXES)]
            vectors.append(embed(self.encoder, texts))
        return vectors

    def set_annotations(self, docs: Iterable[Doc], scores: list[Floats2d]) -> None:
        for doc, vectors in zip(docs, scores, strict=True):
            store.clear(doc, "vector")
            extents = group_extents(doc, TIMEXES)
            for where, vector in zip(extents, self.model.ops.to_numpy(vectors), strict=True):
                write_vector(doc, where, vector)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Start from random weights. With no annotated example, trained ones are kept."""
        can_learn = self._can_learn(get_examples)
        if can_learn or not self._has_trained_weights():
            self._start_fresh(can_learn)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "TimexEmbedder.update")
        self._ensure_weights()
        texts, _, pairs, _ = _gold(examples)
        if not pairs:
            return losses
        ops = self.model.ops
        scores, backprop = self.model.begin_update((texts, ops.asarray2i(pairs, dtype="int64")))
        loss, gradients = self.get_loss(examples, scores)
        backprop(gradients)
        if sgd not in (None, False):
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def get_loss(
        self, examples: Iterable[Example], scores: tuple[Floats2d, Floats2d]
    ) -> tuple[float, tuple[Floats2d, Floats2d]]:
        """Return the loss and the gradients of the model's pair scores and field scores."""
        _, bounds, _, labels = _gold(examples)
        pair_loss, d_pairs = softmax_loss(self.model.ops, scores[0], labels)
        field_loss, d_fields = sigmoid_loss(self.model.ops, scores[1], field_targets(bounds))
        return pair_loss + field_loss, (d_pairs, d_fields)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, float | None]:
        """Return the share of the reference Docs' timex pairs that the model orders rightly."""
        self._ensure_weights()
        texts, _, pairs, labels = _gold(examples)
        if not pairs:
            return {"timex_pair_acc": None}
        ops = self.model.ops
        scores, _ = self.model.predict((texts, ops.asarray2i(pairs, dtype="int64")))
        return {"timex_pair_acc": float((scores.argmax(axis=1) == ops.asarray1i(labels)).mean())}


def _gold(
    examples: Iterable[Example],
) -> tuple[list[str], list[Bounds | None], list[Any], list[int]]:
    """Return the timexes' texts and bounds, and the pairs of known order with their labels."""
    texts: list[str] = []
    bounds: list[Bounds | None] = []
    pairs, labels = [], []
    for example in examples:
        first, text = len(texts), example.reference.text
        for (start, end), timex in read_timexes(example.reference).items():
            texts.append(text[start:end])
            bounds.append(timex.bounds)
        for i in range(first, len(texts)):
            for j in range(i + 1, min(i + 1 + _FOLLOWING_TIMEXES, len(texts))):
                if (label := pair_label(bounds[i], bounds[j])) is not None:
                    pairs.append((i, j))
                    labels.append(label)
    return texts, bounds, pairs, labels
