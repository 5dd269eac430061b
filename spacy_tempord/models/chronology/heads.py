"""Run the story heads on several texts at once."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any

import numpy
from thinc.api import Model

from ...relations import RELATIONS
from ..interface import Pair, Range
from ..timex import embed, vector_width
from .outline import Outline
from .pair_features import PairFeatures
from .questions import Questions
from .story import ROLES, Choices, Story

#: Each pair head, and how many logits it gives a pair.
PAIR_HEADS = {"anchors": len(ROLES), "repeats": 1, "origins": 1, "order": len(RELATIONS)}
#: The logit of a cell that holds no candidate.
_NEVER = -1e4
_NO_PAIRS = numpy.zeros((0, 2), dtype="int64")
#: In training, this share of the texts is read without timex vectors, so that they can be left out.
_WITHOUT_VECTORS = 0.15


class Heads:
    """The story heads at work. In training, `backprop` takes them back in turn.

    In prediction, no bit of a text's logits depends on the other texts.
    """

    def __init__(self, model: Model, outlines: list[Outline], ends: Any, is_train: bool) -> None:
        """`ends` has the states of the first and the last token of each time and mention."""
        self.model, self.outlines, self.is_train = model, outlines, is_train
        ops: Any = model.ops
        lengths = numpy.array([len(outline) for outline in outlines])
        self._in_text = numpy.concatenate([numpy.arange(n) for n in lengths]).nonzero()[0]
        states = ops.alloc2f(int(lengths.sum()), 2 * ends.shape[1])
        states[self._in_text] = ends.reshape(len(self._in_text), states.shape[1])
        self._questions = [Questions(outline) for outline in outlines]
        self._features = PairFeatures(self._questions, ops.to_numpy(states[:, : ends.shape[1]]))
        self._firsts: list[int] = self._features.firsts.tolist()
        features = numpy.concatenate([outline.features() for outline in outlines])
        order = numpy.concatenate([x.order for x in outlines]) + numpy.repeat(self._firsts, lengths)
        inputs = states, self._timex_vectors(), *map(ops.asarray, (features, order, lengths))
        self._nodes, self._backprop_story = model.get_ref("story")(inputs, is_train)
        self._callbacks: list[Callable] = []

    def _timex_vectors(self) -> Any:
        encoder = self.model.get_ref("timex_encoder")
        vectors: Any = self.model.ops.alloc2f(sum(map(len, self.outlines)), vector_width(encoder))
        left_out = self.is_train and numpy.random.random() < _WITHOUT_VECTORS
        texts = {
            node: outline.places.text[start:end]
            for outline, first in zip(self.outlines, self._firsts, strict=True)
            for node, (start, end) in enumerate(outline.times.extents, start=first + 1)
        }
        if texts and self.model.attrs["config"]["timex_vectors"] and not left_out:
            vectors[list(texts)] = embed(encoder, list(texts.values()))
        return vectors

    def tell(self, tags: list[numpy.ndarray]) -> list[Story]:
        """Take each text's tag logits."""
        choices = [self._choose(head) for head in ("anchors", "repeats", "origins")]
        return [Story(*own) for own in zip(self.outlines, tags, *choices, strict=True)]

    def order(self, pairs: list[list[Pair]]) -> list[numpy.ndarray]:
        """Score each text's pairs of mentions, the first in the text first."""
        nodes = [
            numpy.array(own, dtype="int64").reshape(-1, 2) + outline.first_mention
            for own, outline in zip(pairs, self.outlines, strict=True)
        ]
        return self._score("order", nodes)

    def backprop(self, gradients: list[numpy.ndarray]) -> Any:
        """Return the gradient of `ends`. Training reads one text at a time."""
        d_nodes = self._nodes * 0
        for callback, d_logits in zip(self._callbacks, gradients, strict=True):
            d_nodes += callback(d_logits)
        return self._backprop_story(d_nodes)[0][self._in_text]

    def _choose(self, head: str) -> list[Choices]:
        tables = [one.tables[head] for one in self._questions]
        cells, pairs = [(nodes >= 0).nonzero() for nodes in tables], []
        for nodes, own in zip(tables, cells, strict=True):
            has_choice = self.is_train or len(own[0]) > len(nodes)
            pairs.append(numpy.array([nodes[own[0], 0], nodes[own]]).T if has_choice else _NO_PAIRS)
        choices = []
        for nodes, own, scores in zip(
            tables, cells, self._score(head, pairs, cells[0]), strict=True
        ):
            logits = numpy.full((*nodes.shape, PAIR_HEADS[head]), _NEVER, dtype="float32")
            logits[own] = scores if len(scores) else 0
            choices.append(Choices(nodes, logits))
        return choices

    def _score(
        self, head: str, pairs: list[numpy.ndarray], cells: Any = ...
    ) -> list[numpy.ndarray]:
        """`cells` picks the pairs' rows from the head's gradient."""
        ops: Any = self.model.ops
        counts = [len(own) for own in pairs]
        joined = numpy.concatenate(pairs) + numpy.repeat(self._firsts, counts)[:, None]
        if len(joined):
            features = self._features(joined, likeness=head in ("repeats", "origins"))
            inputs = self._nodes, ops.asarray(joined), ops.asarray(features)
            scores, backprop = self.model.get_ref(head)(inputs, self.is_train)
            self._callbacks.append(lambda d_logits: backprop(ops.asarray2f(d_logits[cells]))[0])
            logits = ops.to_numpy(scores)
        else:
            self._callbacks.append(lambda d_logits: 0)
            logits = numpy.zeros((0, PAIR_HEADS[head]), dtype="float32")
        return [logits[first:end] for first, end in pairwise(accumulate(counts, initial=0))]


def end_tokens(ranges: list[Range]) -> list[int]:
    return [token for start, end in ranges for token in (start, end - 1)]
