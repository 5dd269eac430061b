"""A spacy-transformers encoder from lists of word pieces to their states."""

import json
from collections.abc import Callable
from typing import Any, Self, cast

import numpy
import srsly
import torch
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_shim import HFShim
from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
from thinc.api import ArgsKwargs, Model, Optimizer, get_torch_default_device, torch2xp, xp2torch
from thinc.types import Floats2d
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel

from ..errors import WeightsError
from .tensors import dump_tensors, load_tensors
from .torch_layer import step

#: One pass through the encoder reads at most this many pieces, padding included.
_BATCH_PIECES = 1536


class EncoderShim(HFShim):
    """An `HFShim` whose saved form is exact, compact and checked.

    Its parent stores 32 bits a weight, skips weights whose names it does not know, and depends
    on the tokenizer files of the installed `transformers`.
    """

    def __init__(self) -> None:
        super().__init__(HFObjects(None, None, None), grad_scaler_config={})
        self.tokenizer: Any = None

    def start_from(self, name: str, dropout: float) -> None:
        """Take a pretrained encoder from the Hugging Face Hub or a folder."""
        try:
            objects = huggingface_from_pretrained(
                name, {}, {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": 0.0}
            )
        except (OSError, ValueError) as error:
            raise WeightsError(
                f"Cannot load the encoder {name!r} to train from. Connect to the Hugging Face "
                f"Hub, or set the model's `name` to a folder that holds it. ({error})"
            ) from error
        self._adopt(objects.transformer, objects.tokenizer.backend_tokenizer.to_str())

    def _adopt(self, transformer: Any, tokenizer: str) -> None:
        transformer.pooler = None
        # The fused attention kernel trains slowly in bfloat16 on a CPU, and windows are short.
        transformer.set_attn_implementation("eager")
        transformer.embeddings.requires_grad_(False)
        self._model = transformer.float().to(get_torch_default_device())
        self.tokenizer = Tokenizer.from_str(tokenizer)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()

    @property
    def width(self) -> int:
        return self._model.config.hidden_size

    @property
    def max_pieces(self) -> int:
        return self._model.config.max_position_embeddings - 2

    def finish_update(self, optimizer: Optimizer) -> None:
        step(cast(Any, self), optimizer, 1.0)

    def to_bytes(self) -> bytes:
        config = self._model.config.to_dict()
        config.pop("_name_or_path", None)
        return srsly.msgpack_dumps(
            {
                "config": json.dumps(config, sort_keys=True),
                "tokenizer": self.tokenizer.to_str(),
                "tensors": dump_tensors(self._model.state_dict()),
            }
        )

    def from_bytes(self, bytes_data: bytes) -> Self:
        message: Any = srsly.msgpack_loads(bytes_data)
        # Building draws random weights; the caller's random numbers should not move.
        with torch.random.fork_rng(devices=[]):
            transformer = AutoModel.from_config(
                AutoConfig.for_model(**json.loads(message["config"]))
            )
        self._adopt(transformer, message["tokenizer"])
        self._model.load_state_dict(load_tensors(message["tensors"]))
        return self


def piece_encoder() -> Model[list[list[int]], list[Floats2d]]:
    return Model("piece_encoder", _forward, shims=[cast(Any, EncoderShim())])


def _batches(lengths: list[int]) -> list[list[int]]:
    """Group rows of like length, so that little time goes into padding."""
    batches: list[list[int]] = []
    for row in sorted(range(len(lengths)), key=lambda row: -lengths[row]):
        longest = lengths[batches[-1][0]] if batches else 0
        if batches and lengths[row] > 0.7 * longest and longest * len(batches[-1]) < _BATCH_PIECES:
            batches[-1].append(row)
        else:
            batches.append([row])
    return batches


def _cpu_has_bfloat16() -> bool:
    """Training is faster in mixed precision where the processor has it, and slower elsewhere."""
    return getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


def _forward(model: Model, rows: list[list[int]], is_train: bool) -> tuple[list[Any], Callable]:
    shim: Any = model.shims[0]
    states: list[Any] = [None] * len(rows)
    passes = []
    for batch in _batches([len(row) for row in rows]):
        # Few different shapes keep down the kernels that torch compiles and caches.
        length = min(-(-len(rows[batch[0]]) // 8) * 8, shim.max_pieces)
        ids = numpy.full((len(batch), length), -1, dtype="int64")
        for padded, row in zip(ids, batch, strict=True):
            padded[: len(rows[row])] = rows[row]
        tensor = torch.from_numpy(ids).to(shim.device)
        inputs = {
            "input_ids": torch.where(tensor < 0, shim._model.config.pad_token_id, tensor),
            "attention_mask": (tensor >= 0).long(),
        }
        mixed = is_train and _cpu_has_bfloat16()
        with torch.autocast("cpu", dtype=torch.bfloat16, enabled=mixed):
            output, backprop_pass = shim(ArgsKwargs(args=(), kwargs=inputs), is_train)
        hidden = output.last_hidden_state
        array: Any = torch2xp(hidden.float())
        for i, row in enumerate(batch):
            states[row] = array[i, : len(rows[row])]
        if is_train:
            passes.append((batch, hidden, backprop_pass))

    def backprop(d_states: list[Floats2d]) -> None:
        for batch, hidden, backprop_pass in passes:
            d_hidden = model.ops.alloc3f(*hidden.shape)
            for i, row in enumerate(batch):
                d_hidden[i, : len(rows[row])] = d_states[row]
            gradient = xp2torch(d_hidden, device=hidden.device).to(hidden.dtype)
            backprop_pass(ArgsKwargs(args=([hidden],), kwargs={"grad_tensors": [gradient]}))

    return states, backprop
