"""A transformer encoder from lists of word pieces to their states."""

from collections.abc import Callable
from typing import Any, cast

import numpy
import torch
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d

from .encoder_shim import EncoderShim
from .modules import unpadded
from .modules.bert import Bert

#: One pass through the encoder stops taking windows at this many pieces, padding included.
_BATCH_PIECES = 1536
_FULL_RATE, _ADAPTER_RATE = 5e-5, 3e-4


def piece_encoder(
    rank: int = 0, adapted_blocks: int = 0, eight_bit: bool = False, bounded: bool = False
) -> Model[list[list[int]], list[Floats2d]]:
    shim = EncoderShim(rank, adapted_blocks, eight_bit, bounded)
    return Model("piece_encoder", _forward, shims=[cast(Any, shim)])


def encoder_shims(model: Model) -> list[EncoderShim]:
    return [shim for node in model.walk() for shim in node.shims if isinstance(shim, EncoderShim)]


def tuning_rate(model: Model) -> float:
    """Return a learning rate at which a trained model learns more, and keeps what it knows."""
    return _ADAPTER_RATE if any(shim.rank for shim in encoder_shims(model)) else _FULL_RATE


def _batches(lengths: list[int]) -> list[list[int]]:
    """Group rows of like length, so that little time goes into padding."""
    batches: list[list[int]] = []
    for row in sorted(range(len(lengths)), key=lambda row: -lengths[row]):
        longest = lengths[batches[-1][0]] if batches else 0
        if batches and lengths[row] > 0.85 * longest and longest * len(batches[-1]) < _BATCH_PIECES:
            batches[-1].append(row)
        else:
            batches.append([row])
    return batches


def has_bfloat16(device: torch.device) -> bool:
    """Mixed precision is faster where the device has it, and slower elsewhere."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


def _train_unpadded(transformer: Any, rows: list[list[int]]) -> tuple[list[Any], Callable]:
    with torch.enable_grad():
        hidden = unpadded.train(transformer, rows)

    def backprop(d_states: list[Any]) -> None:
        hidden.backward(torch.from_numpy(numpy.concatenate(d_states)))

    return [own.numpy() for own in hidden.detach().split([len(row) for row in rows])], backprop


def _forward(model: Model, rows: list[list[int]], is_train: bool) -> tuple[list[Any], Callable]:
    shim: Any = model.shims[0]
    transformer = shim._model
    # An adapter's frozen base is faster still in 8 bits.
    mixed = is_train and has_bfloat16(shim.device) and not (shim.rank and shim.in_8_bits)
    if transformer.training != is_train:
        transformer.train(is_train)
    if (
        is_train
        and rows
        and shim.device.type == "cpu"
        and not mixed
        and isinstance(transformer, Bert)
    ):
        return _train_unpadded(transformer, rows)
    states: list[Any] = [None] * len(rows)
    passes = []
    for batch in _batches([len(row) for row in rows]):
        # Few different shapes keep down the kernels that torch compiles and caches.
        multiple = 8 if mixed else 1
        length = min(-(-len(rows[batch[0]]) // multiple) * multiple, shim.max_pieces)
        ids = numpy.full((len(batch), length), -1, dtype="int64")
        for padded, row in zip(ids, batch, strict=True):
            padded[: len(rows[row])] = rows[row]
        tensor = torch.from_numpy(ids).to(shim.device)
        inputs = {
            "input_ids": torch.where(tensor < 0, transformer.config.pad_token_id, tensor),
            "attention_mask": (tensor >= 0).long(),
        }
        # The shim's own call would switch autocast off on a GPU.
        with (
            torch.set_grad_enabled(is_train),
            torch.autocast(shim.device.type, dtype=torch.bfloat16, enabled=mixed),
        ):
            hidden = transformer(**inputs).last_hidden_state
        array: Any = torch2xp(hidden.detach().float())
        for i, row in enumerate(batch):
            states[row] = array[i, : len(rows[row])]
        if is_train:
            passes.append((batch, hidden))

    def backprop(d_states: list[Floats2d]) -> None:
        for batch, hidden in passes:
            d_hidden = model.ops.alloc3f(*hidden.shape)
            for i, row in enumerate(batch):
                d_hidden[i, : len(rows[row])] = d_states[row]
            hidden.backward(xp2torch(d_hidden, device=hidden.device).to(hidden.dtype))

    return states, backprop
