"""The LSTM architectures of `event_pair_orderer`: Goyal and Durrett's, and Ning et al.'s.

A reader gives each token a state, one sentence at a time. A classifier then reads the sequences
of states that stand for a pair: two dependency paths, the two events alone, or their sentences
with position indicators.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy
from spacy.tokens import Doc
from thinc.api import Model

from ...errors import TempordError
from ...relations import RELATIONS
from ..interface import Request, Scores, add_found_events, as_requests
from ..modules.heads import EventHead
from ..timex import timex_encoder, vector_width
from ..torch_layer import shim_of, torch_layer
from .common_sense import N_FEATURES, common_sense_encoder, fit_to_counts
from .lstm_inputs import DocInputs, PairInputs, TokenInputs, frozen_states, join_pairs, join_tokens
from .modules.lstm import PairClassifier, TokenReader
from .syntax import TAGS

_CHOICES = {
    "pairs": ("paths", "concat", "indicators"),
    "timexes": ("vectors", "none", "masked"),
    "words": ("static", "contextual"),
    "precision": ("float32", "bfloat16"),
}
#: How many sentences' and pairs' inputs are in memory at once.
_SENTENCES_AT_ONCE = 256
_PAIRS_AT_ONCE = 512


def build_lstm_orderer(
    pairs: str = "paths",
    lower: bool = True,
    timexes: str = "vectors",
    words: str = "static",
    verb_counts: str | None = None,
    find_events: bool = True,
    vector_width: int = 300,
    transformer: str = "FacebookAI/roberta-base",
    layer: int = 8,
    precision: str = "float32",
    cache: str | None = None,
    word_width: int = 96,
    tag_width: int = 32,
    timex_width: int = 32,
    width: int = 64,
    hidden_width: int = 128,
    dropout: float = 0.3,
) -> Model:
    """Build an `OrdererModel`. docs/lstm.md describes the settings."""
    config = {**locals(), "@architectures": "spacy-tempord.LSTMOrderer.v1"}
    for key, choices in _CHOICES.items():
        if config[key] not in choices:
            raise TempordError(f"The model's `{key}` is {config[key]!r}. Use one of {choices}.")
    refs: dict[str, Any] = {
        "timex_encoder": timex_encoder(),
        "reader": torch_layer("token_reader", TokenReader),
        "classifier": torch_layer("pair_classifier", PairClassifier),
    }
    if find_events:
        refs["event_head"] = torch_layer("event_head", EventHead)
    if verb_counts:
        refs["common_sense"] = common_sense_encoder()
    return Model(
        "lstm_orderer",
        _forward,
        init=_init,
        layers=list(refs.values()),
        refs=refs,
        attrs={"config": config},
    )


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    config = model.attrs["config"]
    reader: Any = shim_of(model.get_ref("reader"))
    static, with_timexes = config["words"] == "static", config["timexes"] == "vectors"
    reader.build(
        n_word=config["vector_width"] if static else frozen_states(config).width,
        n_tags=len(TAGS) + 1,
        n_timex=vector_width(model.get_ref("timex_encoder")) if with_timexes else 0,
        **{key: config[key] for key in ("word_width", "tag_width", "timex_width")},
        **{key: config[key] for key in ("width", "lower", "dropout")},
    )
    shim_of(model.get_ref("classifier")).build(
        n_in=reader._model.n_out,
        n_sequences=1 if config["pairs"] == "indicators" else 2,
        n_extra=N_FEATURES if config["verb_counts"] else 0,
        upper=config["pairs"] != "concat",
        **{key: config[key] for key in ("width", "hidden_width", "dropout")},
    )
    if config["find_events"]:
        shim_of(model.get_ref("event_head")).build(n_in=reader._model.n_out)
    if config["verb_counts"]:
        fit_to_counts(model.get_ref("common_sense"), Path(config["verb_counts"]))


def _forward(model: Model, requests: list[Request], is_train: bool) -> tuple[list[Scores], Any]:
    if is_train:
        return _begin_update(model, requests)
    # One Doc at a time: the size of a batch can nudge the last bits of a matrix product.
    return [_predict(model, request) for request in as_requests(requests)], None


def _on_device(model: Model, arrays: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(model.ops.asarray(array) for array in arrays)


def _predict(model: Model, request: Request) -> Scores:
    config, doc, events, xp = model.attrs["config"], request.doc, request.events, model.ops.xp
    if request.find_events and not config["find_events"]:
        raise TempordError(
            "This model was trained with find_events = false, so it needs the events. "
            'Set doc.spans["events"] first.'
        )
    inputs = DocInputs(config, doc)
    pairs = [] if request.find_events else request.get_pairs(events)
    parts = inputs.parts if request.find_events else inputs.parts_of(events, pairs)
    logits = [model.ops.alloc2f(0, len(RELATIONS))]
    if not parts:
        return Scores(events, [], logits[0])
    chunks = []
    for offset in range(0, len(parts), _SENTENCES_AT_ONCE):
        tokens = inputs.tokens(model, parts[offset : offset + _SENTENCES_AT_ONCE])
        chunks.append(model.get_ref("reader").predict(_on_device(model, tokens)))
    states = xp.concatenate(chunks)
    if request.find_events:
        found = (model.get_ref("event_head").predict(states) > 0).nonzero()[0].tolist()
        events = add_found_events(events, [i for i in found if doc[i].is_alpha])
        pairs = request.get_pairs(events)
    rows = inputs.rows(parts)
    for offset in range(0, len(pairs), _PAIRS_AT_ONCE):
        some = inputs.pairs(model, events, pairs[offset : offset + _PAIRS_AT_ONCE], rows)
        used = some.sequences[some.sequences >= 0]
        low, high = int(used.min()), int(used.max()) + 1
        arrays = _on_device(model, join_pairs([some], [-low]))
        logits.append(model.get_ref("classifier").predict((states[low:high], *arrays)))
    return Scores(events, pairs, xp.concatenate(logits))


class _Prepared(NamedTuple):
    """A training Doc's arrays, and everything that they were made from."""

    made_from: tuple[Any, ...]
    tokens: TokenInputs | None
    pairs: PairInputs | None


#: Training meets each Doc once an epoch, and its arrays cost more to make than to read.
_PREPARED: WeakKeyDictionary[Doc, _Prepared] = WeakKeyDictionary()


def _prepare(model: Model, request: Request) -> _Prepared:
    config, doc, events = model.attrs["config"], request.doc, request.events
    pairs = request.get_pairs(events)
    made_from = (
        shim_of(model.get_ref("reader"))._model,  # Initializing and loading make a new one.
        doc.to_array(["ORTH", "TAG", "HEAD", "LEMMA"]).tobytes(),
        [(span.start, span.end) for span in doc.spans.get("timexes", ())],
        list(events),
        list(pairs),
    )
    if doc not in _PREPARED or _PREPARED[doc].made_from != made_from:
        inputs = DocInputs(config, doc)
        parts = inputs.parts if config["find_events"] else inputs.parts_of(events, pairs)
        _PREPARED[doc] = _Prepared(
            made_from,
            inputs.tokens(model, parts) if parts else None,
            inputs.pairs(model, events, pairs, inputs.rows(parts)) if pairs else None,
        )
    return _PREPARED[doc]


def _begin_update(model: Model, requests: list[Request]) -> tuple[list[Scores], Callable]:
    ops, xp = model.ops, model.ops.xp
    prepared = [_prepare(model, request) for request in requests]
    tokens = [one.tokens for one in prepared if one.tokens]
    pairs = [one.pairs for one in prepared if one.pairs]
    first_rows = numpy.cumsum([0, *(len(one.tokens.tags) if one.tokens else 0 for one in prepared)])
    pair_logits = ops.alloc2f(0, len(RELATIONS))
    event_logits = ops.alloc1f(sum(len(request.doc) for request in requests))
    backprop_reader = backprop_pairs = backprop_events = None
    if tokens:
        arrays = _on_device(model, join_tokens(tokens))
        states, backprop_reader = model.get_ref("reader").begin_update(arrays)
        if model.attrs["config"]["find_events"]:
            event_logits, backprop_events = model.get_ref("event_head").begin_update(states)
    if pairs:
        firsts = [first for first, one in zip(first_rows, prepared, strict=False) if one.pairs]
        arrays = _on_device(model, join_pairs(pairs, firsts))
        pair_logits, backprop_pairs = model.get_ref("classifier").begin_update((states, *arrays))

    results, pair, token = [], 0, 0
    for request in requests:
        own = request.get_pairs(request.events)
        logits = pair_logits[pair : pair + len(own)], event_logits[token : token + len(request.doc)]
        results.append(Scores(request.events, own, *logits))
        pair, token = pair + len(own), token + len(request.doc)

    def backprop(gradients: list[tuple[Any, Any]]) -> None:
        if backprop_reader is None:
            return
        d_pairs, d_events = (xp.concatenate(part) for part in zip(*gradients, strict=True))
        d_states = xp.zeros_like(states)
        if backprop_pairs is not None:
            d_states += backprop_pairs(d_pairs)[0]
        if backprop_events is not None:
            d_states += backprop_events(d_events)
        backprop_reader(d_states)

    return results, backprop
