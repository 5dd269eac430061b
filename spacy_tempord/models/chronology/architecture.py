"""The chronology architecture: the transformer orderer, with more heads on the same states.

Each word is tagged. A BiLSTM reads the events and times in text order. Pair heads then point each
event at its times and at an earlier mention, each counted time at its origin, and order the events.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy
from scipy.special import softmax
from thinc.api import Model

from ...errors import TempordError
from ...relations import RELATIONS
from .. import orderer
from ..interface import Pair, Range, Request, Scores, as_requests
from ..modules.story import PairScorer, StoryReader, TagHead
from ..timex import embed, vector_width
from ..torch_layer import shim_of, torch_layer
from ..transformer import encoder_shims
from .grouping import group_mentions
from .outline import N_NODE_FEATURES, Outline, Times
from .places import N_TOKEN_FEATURES, Places
from .questions import N_PAIR_FEATURES, Questions
from .story import EVENT_FROM, ROLES, TAGS, Choices, Story

#: Each pair head, and how many logits it gives a pair.
_PAIR_HEADS = {"anchors": len(ROLES), "repeats": 1, "origins": 1, "order": len(RELATIONS)}
#: The logit of a cell that holds no candidate.
_NEVER = -1e4
#: In training, this share of the Docs is read without timex vectors, so that they can be left out.
_WITHOUT_VECTORS = 0.15


def build_chronology_orderer(
    encoder: Model,
    story_width: int = 256,
    pair_width: int = 128,
    dropout: float = 0.15,
    head_lr_scale: float = 8.0,
    timex_vectors: bool = True,
    adapter_rank: int = 0,
) -> Model:
    """Build an `OrdererModel`. `encoder` is a `TransformerOrderer`, whose heads serve for verbs.

    If it has an adapter, `adapter_rank` adds another, which leaves the answers for verbs alone.
    """
    config = {"@architectures": "spacy-tempord.ChronologyOrderer.v1", **locals()}
    config["encoder"] = encoder.attrs["config"]
    (shim,) = encoder_shims(encoder)
    if adapter_rank and not shim.rank:
        raise TempordError("`adapter_rank` needs an encoder that has an adapter. Set it to 0.")
    shim.story_rank = adapter_rank
    heads = {"tags": TagHead, "story": StoryReader, **dict.fromkeys(_PAIR_HEADS, PairScorer)}
    layers = {name: torch_layer(name, one, head_lr_scale) for name, one in heads.items()}
    return Model(
        "chronology_orderer",
        _forward,
        init=_init,
        layers=[encoder, *layers.values()],
        refs={"verbs": encoder, "timex_encoder": encoder.get_ref("timex_encoder"), **layers},
        attrs={"config": config},
    )


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    config, verbs = model.attrs["config"], model.get_ref("verbs")
    (shim,) = encoder_shims(verbs)
    if shim.tokenizer is None:  # Else it was started from trained weights.
        verbs.initialize()
    shim.set_dropout(config["encoder"]["dropout"])
    width, shared = config["story_width"], {"dropout": config["dropout"]}
    shim_of(model.get_ref("tags")).build(
        n_in=shim.width, n_features=N_TOKEN_FEATURES, width=width, n_out=len(TAGS), **shared
    )
    n_timex = vector_width(model.get_ref("timex_encoder"))
    shim_of(model.get_ref("story")).build(
        n_in=2 * shim.width, n_timex=n_timex, n_features=N_NODE_FEATURES, width=width, **shared
    )
    for name, n_out in _PAIR_HEADS.items():
        shim_of(model.get_ref(name)).build(
            n_in=2 * width, n_features=N_PAIR_FEATURES, width=config["pair_width"], n_out=n_out
        )


def borrow_heads(model: Model, trained: Model) -> None:
    """Start a model's heads from another's, as far as their shapes agree."""
    for name in ("tags", "story", *_PAIR_HEADS):
        ours, theirs = (shim_of(one.get_ref(name))._model for one in (model, trained))
        shapes = {key: tensor.shape for key, tensor in ours.state_dict().items()}
        fitting = {key: x for key, x in theirs.state_dict().items() if x.shape == shapes[key]}
        ours.load_state_dict(fitting, strict=False)


def _forward(model: Model, requests: list[Request], is_train: bool) -> tuple[list[Scores], Any]:
    verbs = model.get_ref("verbs")
    requests = as_requests(requests)
    for_story = any(request.statuses is not None for request in requests)
    encoder_shims(verbs)[0].use_story_adapter(for_story)
    if not for_story:
        return verbs(requests, is_train)
    if is_train:
        return orderer.begin_update(verbs, requests, partial(_begin_heads, model))
    return [_predict(model, request) for request in requests], None


class _Heads:
    """The story heads at work on one Doc. In training, `backprop` takes them back in turn."""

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
        rules = numpy.random.random() < 0.75 if is_train else model.attrs.get("rules", True)
        self.questions = Questions(outline, ops.to_numpy(states[:, : states.shape[1] // 2]), rules)
        self._callbacks: list[Callable] = []

    def score(self, head: str, pairs: numpy.ndarray, cells: Any = ...) -> numpy.ndarray:
        ops: Any = self.model.ops
        if not len(pairs):
            self._callbacks.append(lambda d_logits: 0)
            return numpy.zeros((0, _PAIR_HEADS[head]), dtype="float32")
        features = self.questions.features(pairs, likeness=head in ("repeats", "origins"))
        inputs = self.nodes, ops.asarray(pairs), ops.asarray(features)
        logits, backprop = self.model.get_ref(head)(inputs, self.is_train)
        self._callbacks.append(lambda d_logits: backprop(ops.asarray2f(d_logits[cells]))[0])
        return ops.to_numpy(logits)

    def choose(self, head: str) -> Choices:
        nodes = getattr(self.questions, head)()
        cells = nodes >= 0
        pairs = numpy.stack([nodes[cells.nonzero()[0], 0], nodes[cells]], axis=1)
        logits = numpy.full((*nodes.shape, _PAIR_HEADS[head]), _NEVER, dtype="float32")
        logits[cells] = self.score(head, pairs, cells)
        return Choices(nodes, logits)

    def story(self, tags: numpy.ndarray) -> Story:
        anchors, repeats, origins = map(self.choose, ("anchors", "repeats", "origins"))
        return Story(self.questions.outline, tags, anchors, repeats, origins)

    def order(self, pairs: list[Pair]) -> numpy.ndarray:
        """Score pairs of mentions, the first in the text first."""
        nodes = numpy.array(pairs, dtype="int64").reshape(-1, 2)
        return self.score("order", nodes + self.questions.outline.first_mention)

    def backprop(self, gradients: list[numpy.ndarray]) -> Any:
        d_nodes = self.nodes * 0
        for callback, d_logits in zip(self._callbacks, gradients, strict=True):
            d_nodes += callback(d_logits)
        return self._backprop_story(d_nodes)[0]


def _ends(ranges: list[Range]) -> list[int]:
    return [token for start, end in ranges for token in (start, end - 1)]


def _node_states(ops: Any, ends: Any) -> Any:
    """Pair up the states of first and last tokens, below a blank row for the date written."""
    paired = ends.reshape(-1, 2 * ends.shape[1])
    return ops.xp.concatenate([ops.alloc2f(1, paired.shape[1]), paired])


def _begin_heads(
    model: Model, reading: orderer.Reading, encoded: list[Any], d_encoded: list[Any]
) -> tuple[Scores, Callable]:
    ops: Any = model.ops
    request = reading.request
    scores, backprop_verbs = orderer.begin_heads(
        model.get_ref("verbs"), reading, encoded, d_encoded
    )
    states = reading.token_states(ops, encoded)
    places = Places(request.doc)
    tags, backprop_tags = model.get_ref("tags").begin_update((states, ops.asarray(places.features)))
    outline = Outline(places, Times(places), request.mentions)
    ends = _ends(outline.times.ranges + outline.mentions)
    heads = _Heads(model, outline, _node_states(ops, states[ends]), is_train=True)
    scores.story = heads.story(ops.to_numpy(tags))
    scores.story.order = heads.order(request.mention_pairs)

    def backprop(d_pairs: Any, d_events: Any, d_tags: Any, *d_story: numpy.ndarray) -> None:
        if not model.attrs["config"]["adapter_rank"]:
            backprop_verbs(d_pairs, d_events)
        d_states = backprop_tags(ops.asarray2f(d_tags))[0]
        d_ends = heads.backprop(list(d_story))[1:].reshape(-1, states.shape[1])
        if ends:
            ops.scatter_add(d_states, ops.asarray1i(ends), ops.as_contig(d_ends))
        reading.add_token_gradients(ops, d_encoded, d_states)

    return scores, backprop


def _predict(model: Model, request: Request) -> Scores:
    ops: Any = model.ops
    doc = request.doc
    if not len(doc):
        return Scores([], [], ops.alloc2f(0, len(RELATIONS)))
    places = Places(doc)
    times = Times(places)
    needed = sorted({*_ends(times.ranges + request.events)})
    taken = {i for start, end in request.events for i in range(start, end)}
    mentions, states, tags = set(request.events), {}, {}
    threshold = model.attrs.get("calibration", {}).get("event_from", EVENT_FROM)
    reading = orderer.Reading(model.get_ref("verbs"), request)
    for number, encoded in reading.encode(model.get_ref("verbs")):
        tokens, own = reading.new_tokens(number), encoded[reading.new_pieces(number)]
        features = ops.asarray(places.features[tokens.start : tokens.stop])
        logits = ops.to_numpy(model.get_ref("tags").predict((own, features)))
        chances = 1 - softmax(logits, axis=1)[:, 0]
        kept = needed[bisect_left(needed, tokens.start) : bisect_left(needed, tokens.stop)]
        for token in ((chances >= threshold).nonzero()[0] + tokens.start).tolist():
            start, end = places.whole_word(token)
            start, end = max(start, tokens.start), min(end, tokens.stop)
            if any(map(str.isalpha, doc[token].text)) and taken.isdisjoint(range(start, end)):
                mentions.add((start, end))
                taken.update(range(start, end))
                kept += [start, end - 1]
        for token in kept:
            states[token], tags[token] = (
                own[token - tokens.start].copy(),
                logits[token - tokens.start],
            )
    outline = Outline(places, times, sorted(mentions))
    if not mentions:
        return Scores([], [], ops.alloc2f(0, len(RELATIONS)))
    ends = ops.xp.stack([states[token] for token in _ends(times.ranges + outline.mentions)])
    heads = _Heads(model, outline, _node_states(ops, ends), is_train=False)
    story = heads.story(numpy.array([tags[start] for start, _ in outline.mentions]))
    story.events = group_mentions(story, request)
    events = [outline.mentions[event.best] for event in story.events]
    pairs = request.get_pairs(events)
    logits = heads.order([(story.events[i].best, story.events[j].best) for i, j in pairs])
    return Scores(events, pairs, ops.asarray2f(logits), story=story)
