"""The chronology architecture: the transformer orderer, with more heads on the same states.

Each word is tagged. A BiLSTM reads the events and times in text order. Pair heads then point each
event at its times and at an earlier mention, each counted time at its origin, and order the events.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy
from thinc.api import Model

from ...annotations.reference_date import get_reference_date
from ...annotations.stretches import Part
from ...annotations.timexes import read_timexes
from ...errors import TempordError
from .. import orderer
from ..interface import Request, Scores, as_requests
from ..modules.story import PairScorer, StoryReader, TagHead
from ..reading import Reading
from ..timex import vector_width
from ..torch_layer import shim_of, torch_layer
from ..transformer import encoder_shims
from .heads import PAIR_HEADS, Heads, end_tokens
from .outline import N_NODE_FEATURES, Outline, Times
from .pair_features import N_PAIR_FEATURES
from .places import N_TOKEN_FEATURES, Places
from .predicting import predict
from .story import TAGS

#: The name of the model that is built here.
CHRONOLOGY = "chronology_orderer"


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
    heads = {"tags": TagHead, "story": StoryReader, **dict.fromkeys(PAIR_HEADS, PairScorer)}
    layers = {name: torch_layer(name, one, head_lr_scale) for name, one in heads.items()}
    return Model(
        CHRONOLOGY,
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
    for name, n_out in PAIR_HEADS.items():
        shim_of(model.get_ref(name)).build(
            n_in=2 * width, n_features=N_PAIR_FEATURES, width=config["pair_width"], n_out=n_out
        )


def borrow_heads(model: Model, trained: Model) -> None:
    """Start a model's heads from another's, as far as their shapes agree."""
    for name in ("tags", "story", *PAIR_HEADS):
        ours, theirs = (shim_of(one.get_ref(name))._model for one in (model, trained))
        shapes = {key: tensor.shape for key, tensor in ours.state_dict().items()}
        fitting = {key: x for key, x in theirs.state_dict().items() if x.shape == shapes[key]}
        ours.load_state_dict(fitting, strict=False)


def _forward(model: Model, requests: list[Request], is_train: bool) -> tuple[list[Scores], Any]:
    verbs = model.get_ref("verbs")
    requests = as_requests(requests)
    for_story = any(request.statuses is not None for request in requests)
    if for_story and not is_train:
        return [scores for some in predict(model, requests) for scores in some], None
    encoder_shims(verbs)[0].use_story_adapter(for_story)
    if not for_story:
        return verbs(requests, is_train)
    return orderer.begin_update(verbs, requests, partial(_begin_heads, model))


def _begin_heads(
    model: Model, reading: Reading, encoded: list[Any], d_encoded: list[Any]
) -> tuple[Scores, Callable]:
    ops: Any = model.ops
    request = reading.request
    scores, backprop_verbs = orderer.begin_heads(
        model.get_ref("verbs"), reading, encoded, d_encoded
    )
    states = reading.token_states(ops, encoded)
    places = Places(request.doc)
    tags, backprop_tags = model.get_ref("tags").begin_update((states, ops.asarray(places.features)))
    whole = Part(0, len(places.text), get_reference_date(request.doc))
    outline = Outline(places, Times(places, whole, read_timexes(request.doc)), request.mentions)
    ends = end_tokens(outline.times.ranges + outline.mentions)
    heads = Heads(model, [outline], states[ends], is_train=True)
    scores.stories = (story,) = heads.tell([ops.to_numpy(tags)])
    (story.order,) = heads.order([request.mention_pairs])

    def backprop(d_pairs: Any, d_events: Any, d_tags: Any, *d_story: numpy.ndarray) -> None:
        if not model.attrs["config"]["adapter_rank"]:
            backprop_verbs(d_pairs, d_events)
        d_states = backprop_tags(ops.asarray2f(d_tags))[0]
        d_ends = heads.backprop(list(d_story)).reshape(-1, states.shape[1])
        if ends:
            ops.scatter_add(d_states, ops.asarray1i(ends), ops.as_contig(d_ends))
        reading.add_token_gradients(ops, d_encoded, d_states)

    return scores, backprop
