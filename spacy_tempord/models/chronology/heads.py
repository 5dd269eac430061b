"""Run the story heads on one text."""

from collections.abc import Callable
from typing import Any

import numpy
from thinc.api import Model

from ...relations import RELATIONS
from ..interface import Pair, Range
from ..timex import embed, vector_width
from .outline import Outline
from .questions import Questions
from .story import ROLES, Choices, Story

#: Each pair head, and how many logits it gives a pair.
PAIR_HEADS = {"anchors": len(ROLES), "repeats": 1, "origins": 1, "order": len(RELATIONS)}
#: The logit of a cell that holds no candidate.
_NEVER = -1e4
#: In training, this share of the texts is read without timex vectors, so that they can be left out.
_WITHOUT_VECTORS = 0.15


class Heads:
    """The story heads at work on one text. In training, `backprop` takes them back in turn."""

    def __init__(self, model: Model, outline: Outline, states: Any, is_train: bool) -> None:
        """`states` holds the states of each node's first and last token, side by side."""
        self.model, self.is_train = model, is_train
        ops: Any = model.ops
        text, times = outline.places.text, outline.times.extents
        encoder = model.get_ref("timex_encoder")
        vectors = ops.alloc2f(len(outline), vector_width(encoder))
        left_out = is_train and numpy.random.random() < _WITHOUT_VECTORS
        if model.attrs["config"]["timex_vectors"] and not left_out:
            vectors[1 : outline.first_mention] = embed(encoder, [text[a:b] for a, b in times])
        inputs = states, vectors, ops.asarray(outline.features()), ops.asarray(outline.order)
        self.nodes, self._backprop_story = model.get_ref("story")(inputs, is_train)
        self.questions = Questions(outline, ops.to_numpy(states[:, : states.shape[1] // 2]))
        self._callbacks: list[Callable] = []

    def score(self, head: str, pairs: numpy.ndarray, cells: Any = ...) -> numpy.ndarray:
        ops: Any = self.model.ops
        if not len(pairs):
            self._callbacks.append(lambda d_logits: 0)
            return numpy.zeros((0, PAIR_HEADS[head]), dtype="float32")
        features = self.questions.features(pairs, likeness=head in ("repeats", "origins"))
        inputs = self.nodes, ops.asarray(pairs), ops.asarray(features)
        logits, backprop = self.model.get_ref(head)(inputs, self.is_train)
        self._callbacks.append(lambda d_logits: backprop(ops.asarray2f(d_logits[cells]))[0])
        return ops.to_numpy(logits)

    def choose(self, head: str) -> Choices:
        nodes = getattr(self.questions, head)()
        cells = nodes >= 0
        pairs = numpy.stack([nodes[cells.nonzero()[0], 0], nodes[cells]], axis=1)
        logits = numpy.full((*nodes.shape, PAIR_HEADS[head]), _NEVER, dtype="float32")
        has_choice = self.is_train or len(pairs) > len(nodes)
        logits[cells] = self.score(head, pairs, cells) if has_choice else 0
        return Choices(nodes, logits)

    def order(self, pairs: list[Pair]) -> numpy.ndarray:
        """Score pairs of mentions, the first in the text first."""
        nodes = numpy.array(pairs, dtype="int64").reshape(-1, 2)
        return self.score("order", nodes + self.questions.outline.first_mention)

    def backprop(self, gradients: list[numpy.ndarray]) -> Any:
        d_nodes = self.nodes * 0
        for callback, d_logits in zip(self._callbacks, gradients, strict=True):
            d_nodes += callback(d_logits)
        return self._backprop_story(d_nodes)[0]


def tell_stories(texts: list[tuple[Heads, numpy.ndarray]]) -> list[Story]:
    """Take each text's heads and tag logits. A head does all the texts while it is in the cache."""
    choices = [[one.choose(head) for one, _ in texts] for head in ("anchors", "repeats", "origins")]
    return [
        Story(heads.questions.outline, tags, *own)
        for (heads, tags), *own in zip(texts, *choices, strict=True)
    ]


def end_tokens(ranges: list[Range]) -> list[int]:
    return [token for start, end in ranges for token in (start, end - 1)]


def node_states(ops: Any, ends: Any) -> Any:
    """Pair up the states of first and last tokens, below a blank row for the date written."""
    paired = ends.reshape(-1, 2 * ends.shape[1])
    return ops.xp.concatenate([ops.alloc2f(1, paired.shape[1]), paired])
