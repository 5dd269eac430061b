"""The architecture of `timex_embedder`."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

import numpy
from spacy.tokens import Doc
from thinc.api import Model
from thinc.types import Floats2d, Ints2d

from .modules.timex import N_CHARACTERS, CharEncoder, TimexHead
from .threads import limit_worker_threads
from .timex_targets import N_FIELDS
from .torch_layer import shim_of, torch_layer

#: Longer expressions are embedded by their first characters.
MAX_CHARACTERS = 64
_BATCH_SIZE = 512

TimexModel = Model[tuple[list[str], Ints2d], tuple[Floats2d, Floats2d]]


def build_timex_model(
    embed_width: int = 32, width: int = 64, depth: int = 2, hidden_width: int = 128
) -> Model:
    """Build a model from texts and pairs of their indices to pair scores and field scores."""
    encoder, head = timex_encoder(), torch_layer("timex_head", TimexHead)
    config = {
        "@architectures": "spacy-tempord.TimexCharLSTM.v1",
        "embed_width": embed_width,
        "width": width,
        "depth": depth,
        "hidden_width": hidden_width,
    }
    return Model(
        "timex_model",
        _forward,
        init=_init,
        layers=[encoder, head],
        refs={"encoder": encoder},
        attrs={"config": config},
    )


def timex_encoder() -> Model[list[str], Floats2d]:
    """Return the layer from texts to timex vectors."""
    return Model("timex_encoder", _encode, layers=[torch_layer("char_lstm", CharEncoder)])


def vector_width(encoder: Model) -> int:
    return 2 * shim_of(encoder.layers[0]).settings["width"]


def embed(encoder: Model, texts: Sequence[str]) -> Floats2d:
    """Return frozen vectors in bounded memory, reading each different text once."""
    limit_worker_threads()
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    if not rows:
        return encoder.ops.alloc2f(0, vector_width(encoder))
    distinct = list(rows)
    batches = [distinct[i : i + _BATCH_SIZE] for i in range(0, len(distinct), _BATCH_SIZE)]
    vectors = encoder.ops.xp.concatenate([encoder.predict(batch) for batch in batches])
    return vectors[[rows[text] for text in texts]]


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    config = model.attrs["config"]
    encoder, head = model.layers
    shim_of(encoder.layers[0]).build(**{k: config[k] for k in ("embed_width", "width", "depth")})
    shim_of(head).build(
        n_in=vector_width(encoder), hidden_width=config["hidden_width"], n_fields=N_FIELDS
    )


def _codes(text: str) -> list[int]:
    """Fold case, white space and typography, so that spellings of one date read the same."""
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    text = text.replace("’", "'").replace("–", "-")[:MAX_CHARACTERS] or " "
    return [code if 1 < (code := ord(char)) < N_CHARACTERS else 1 for char in text]


def character_codes(texts: list[str]) -> Any:
    """Return the encoder's input: a row for each text, padded with zeros."""
    codes = [_codes(text) for text in texts]
    padded: Any = numpy.zeros((len(codes), max(map(len, codes))), dtype="int64")
    for row, text_codes in zip(padded, codes, strict=True):
        row[: len(text_codes)] = text_codes
    return padded


def _encode(model: Model, texts: list[str], is_train: bool) -> tuple[Floats2d, Callable]:
    return model.layers[0](model.ops.asarray(character_codes(texts)), is_train)


def _forward(
    model: TimexModel, inputs: tuple[list[str], Ints2d] | list[Doc], is_train: bool
) -> tuple[tuple[Floats2d, Floats2d], Callable]:
    encoder, head = model.layers
    if isinstance(inputs, list):  # `spacy debug model` passes Docs: read each as one expression.
        inputs = [doc.text for doc in inputs], model.ops.alloc2i(0, 2, dtype="int64")
    texts, pairs = inputs
    vectors, backprop_encoder = encoder(texts, is_train)
    scores, backprop_head = head((vectors, pairs), is_train)

    def backprop(d_scores: tuple[Floats2d, Floats2d]) -> None:
        backprop_encoder(backprop_head(d_scores)[0])

    return scores, backprop
