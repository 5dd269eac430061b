"""The transformer architecture of `event_pair_orderer`.

Each window is encoded once. Its events and all its pairs are scored from those states.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from thinc.api import Model

from ..relations import RELATIONS
from .event_timexes import event_timex_vectors
from .interface import Pair, Request, Scores, as_requests
from .modules.heads import EventHead, PairHead
from .reading import Reading, read_in_batches
from .threads import one_thread
from .timex import timex_encoder, vector_width
from .torch_layer import shim_of, torch_layer
from .transformer import piece_encoder
from .windows import Window

#: How many pairs' inputs are in memory at once.
_PAIRS_AT_ONCE = 4096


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


def _forward(model: Model, requests: list[Request], is_train: bool) -> tuple[list[Scores], Any]:
    if is_train:
        return begin_update(model, requests, partial(begin_heads, model))
    scores = []
    for batch, encoded in read_in_batches(model, as_requests(requests)):
        with one_thread():
            for (reading, number), states in zip(batch.windows, encoded, strict=True):
                _find_events(model, reading, number, states)
            scores += [_order(model, reading) for reading in batch.finished]
    return scores, None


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
