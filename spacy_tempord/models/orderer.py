"""The transformer architecture of `event_pair_orderer`.

Each window is encoded once. Its events and all its pairs are scored from those states.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from thinc.api import Model, Ops

from ..relations import RELATIONS
from .event_timexes import event_timex_vectors
from .interface import Pair, Range, Request, Scores, add_found_events, as_requests
from .modules.heads import EventHead, PairHead
from .timex import timex_encoder, vector_width
from .torch_layer import shim_of, torch_layer
from .transformer import encode_texts, piece_encoder
from .windows import Window, cut_into_pieces, sentence_windows

#: How many pairs' inputs are in memory at once, and how many tokens are read as one group.
_PAIRS_AT_ONCE, _TOKENS_AT_ONCE = 4096, 4000


def build_transformer_orderer(
    name: str = "sentence-transformers/all-MiniLM-L6-v2",
    window_size: int = 100,
    hidden_width: int = 256,
    timex_width: int = 16,
    dropout: float = 0.1,
    head_lr_scale: float = 3.0,
    depth: int | None = None,
    adapter_rank: int = 0,
    adapted_blocks: int = 9,
    eight_bit: bool = False,
    symmetric: bool = False,
    bounded: bool = False,
) -> Model:
    """Build an `OrdererModel`. `name` is read only when training starts."""
    config = {"@architectures": "spacy-tempord.TransformerOrderer.v1", **locals()}
    refs: dict[str, Any] = {
        "encoder": piece_encoder(adapter_rank, adapted_blocks, eight_bit, bounded),
        "timex_encoder": timex_encoder(),
        "event_head": torch_layer("event_head", EventHead, head_lr_scale),
        "pair_head": torch_layer("pair_head", PairHead, head_lr_scale),
    }
    return Model(
        "transformer_orderer",
        _forward,
        init=_init,
        layers=list(refs.values()),
        refs=refs,
        attrs={"config": config},
    )


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    config = model.attrs["config"]
    encoder: Any = model.get_ref("encoder").shims[0]
    encoder.start_from(config["name"], config["dropout"], config["depth"])
    shim_of(model.get_ref("event_head")).build(n_in=encoder.width)
    shim_of(model.get_ref("pair_head")).build(
        n_in=encoder.width,
        n_timex=vector_width(model.get_ref("timex_encoder")),
        **{key: config[key] for key in ("timex_width", "hidden_width", "dropout", "symmetric")},
    )


class Reading:
    """The events of one Doc, and their states, gathered window by window.

    An event in the sentence that two windows share has a state in each, so that both events of a
    pair can come from the same window.
    """

    def __init__(self, model: Model, request: Request) -> None:
        shim: Any = model.get_ref("encoder").shims[0]
        self.request = request
        self.windows = [
            cut_into_pieces(request.doc, where, shim.tokenizer, shim.max_pieces)
            for where in sentence_windows(request.doc, model.attrs["config"]["window_size"])
        ]
        self.events: list[Range] = []
        #: The first window in which each event lies.
        self.homes: list[int] = []
        #: The row of `states` for each window and event in it.
        self.slots: dict[tuple[int, int], int] = {}
        self.states: list[Any] = []

    def new_tokens(self, number: int) -> range:
        """Return the tokens that no earlier window has."""
        return range(self.windows[number - 1].end if number else 0, self.windows[number].end)

    def new_pieces(self, number: int) -> list[int]:
        window = self.windows[number]
        return window.first_pieces[self.new_tokens(number).start - window.start :]

    def token_states(self, ops: Ops, encoded: list[Any]) -> Any:
        return ops.xp.concatenate([own[self.new_pieces(n)] for n, own in enumerate(encoded)])

    def add_token_gradients(self, ops: Ops, d_encoded: list[Any], d_tokens: Any) -> None:
        for number, d_states in enumerate(d_encoded):
            tokens, rows = self.new_tokens(number), ops.asarray1i(self.new_pieces(number))
            ops.scatter_add(d_states, rows, d_tokens[tokens.start : tokens.stop])

    def pieces_of(self, number: int, event: int) -> list[int]:
        window, (start, end) = self.windows[number], self.events[event]
        return window.first_pieces[start - window.start : end - window.start]

    def read(self, number: int, states: Any, found: list[int]) -> None:
        tokens, known = self.new_tokens(number), self.request.events
        known = known[bisect_left(known, (tokens.start,)) : bisect_left(known, (tokens.stop,))]
        found = [i for i in found if self.request.doc[i].is_alpha]
        self.events += add_found_events(known, found)
        self.homes += [number] * (len(self.events) - len(self.homes))
        first = bisect_left(self.events, (self.windows[number].start,))
        for event in range(first, len(self.events)):
            self.slots[number, event] = len(self.states)
            self.states.append(states[self.pieces_of(number, event)].mean(axis=0))

    def slots_of(self, pair: Pair) -> Pair:
        first, second = pair
        number = self.homes[second]
        fallback = self.slots[self.homes[first], first]
        return self.slots.get((number, first), fallback), self.slots[number, second]


def _forward(model: Model, requests: list[Request], is_train: bool) -> tuple[list[Scores], Any]:
    if is_train:
        return begin_update(model, requests, partial(begin_heads, model))
    scores = []
    for readings in read_in_groups(model, as_requests(requests)):
        for reading, number, states in encode(model, readings):
            _find_events(model, reading, number, states)
        scores += [_order(model, reading) for reading in readings]
    return scores, None


def read_in_groups(model: Model, requests: list[Request]) -> Iterator[list[Reading]]:
    """Yield a few Docs at a time: a step is quicker done for all of them than between others.

    The heads still take each Doc alone, or its neighbours would nudge its scores.
    """
    group, size = [], 0
    for number, request in enumerate(requests, start=1):
        group.append(Reading(model, request))
        size += len(request.doc)
        if size >= _TOKENS_AT_ONCE or number == len(requests):
            yield group
            group, size = [], 0


def encode(model: Model, readings: list[Reading]) -> Iterator[tuple[Reading, int, Any]]:
    """Yield each window's reading, number and states."""
    texts = [[window.ids for window in reading.windows] for reading in readings]
    states = encode_texts(model.get_ref("encoder"), texts)
    for reading in readings:
        for number in range(len(reading.windows)):
            yield reading, number, next(states)


def _pair_inputs(model: Model, reading: Reading) -> tuple[list[Pair], tuple[Any, Any, Any]]:
    """Return the pairs to score, and the pair head's inputs."""
    pairs = reading.request.get_pairs(reading.events)
    if not pairs:
        return pairs, (None, None, None)
    vectors: Any = event_timex_vectors(
        model.get_ref("timex_encoder"), reading.request.doc, reading.events
    )
    return pairs, (
        model.ops.xp.stack(reading.states),
        vectors[[event for _, event in reading.slots]],
        model.ops.asarray([reading.slots_of(pair) for pair in pairs], dtype="int64"),
    )


def _find_events(model: Model, reading: Reading, number: int, states: Any) -> None:
    found = []
    if reading.request.find_events:
        logits = model.get_ref("event_head").predict(states[reading.new_pieces(number)])
        found = ((logits > 0).nonzero()[0] + reading.new_tokens(number).start).tolist()
    reading.read(number, states, found)


def _order(model: Model, reading: Reading) -> Scores:
    pairs, (states, vectors, slots) = _pair_inputs(model, reading)
    logits = [model.ops.alloc2f(0, len(RELATIONS))]
    for offset in range(0, len(pairs), _PAIRS_AT_ONCE):
        some = slots[offset : offset + _PAIRS_AT_ONCE]
        low, high = int(some.min()), int(some.max()) + 1
        inputs = states[low:high], vectors[low:high], some - low
        logits.append(model.get_ref("pair_head").predict(inputs))
    return Scores(reading.events, pairs, model.ops.xp.concatenate(logits))


def begin_update(
    model: Model, requests: list[Request], heads: Callable
) -> tuple[list[Scores], Callable]:
    """Encode all the Docs at once, and score each with a function like `begin_heads`."""
    readings = [Reading(model, request) for request in requests]
    windows: list[Window] = [window for reading in readings for window in reading.windows]
    encoded, backprop_encoder = model.get_ref("encoder").begin_update([w.ids for w in windows])
    d_encoded = [states * 0 for states in encoded]
    results, callbacks, offset = [], [], 0
    for reading in readings:
        own = slice(offset, offset + len(reading.windows))
        scores, callback = heads(reading, encoded[own], d_encoded[own])
        results.append(scores)
        callbacks.append(callback)
        offset = own.stop

    def backprop(gradients: list[tuple[Any, ...]]) -> None:
        for callback, own in zip(callbacks, gradients, strict=True):
            callback(*own)
        backprop_encoder(d_encoded)

    return results, backprop


def begin_heads(
    model: Model, reading: Reading, encoded: list[Any], d_encoded: list[Any]
) -> tuple[Scores, Callable]:
    """Score one Doc. The callback adds the gradients of its windows' states to `d_encoded`."""
    ops = model.ops
    for number, states in enumerate(encoded):
        reading.read(number, states, [])
    tokens = reading.token_states(ops, encoded)
    event_logits, backprop_events = model.get_ref("event_head").begin_update(tokens)
    pairs, inputs = _pair_inputs(model, reading)
    pair_logits, backprop_pairs = ops.alloc2f(0, len(RELATIONS)), None
    if pairs:
        pair_logits, backprop_pairs = model.get_ref("pair_head").begin_update(inputs)

    def backprop(d_pairs: Any, d_events: Any) -> None:
        reading.add_token_gradients(ops, d_encoded, backprop_events(d_events))
        if backprop_pairs is not None:
            d_states = backprop_pairs(d_pairs)[0]
            for (number, event), slot in reading.slots.items():
                rows = reading.pieces_of(number, event)
                for row in rows:
                    d_encoded[number][row] += d_states[slot] / len(rows)

    return Scores(reading.events, pairs, pair_logits, event_logits), backprop
