"""Run a BERT or RoBERTa encoder on windows laid end to end.

It computes what the encoder's own forward pass does, with no padding and in fewer, larger steps.
"""

from typing import Any

import torch
from torch import Tensor

from .attention import attend, attend_within
from .eight_bit import ROW_STEP
from .fixed_point import CONTEXT, STATES, has_fused_products


def train(transformer: Any, windows: list[list[int]]) -> Tensor:
    """Return the last states of all the windows' pieces, with their graph."""
    lengths, states = list(map(len, windows)), transformer.embeddings.end_to_end(windows)
    for block in transformer.encoder.layer:
        attention, heads = block.attention.self, block.attention.self.num_attention_heads
        parts = [layer(states) for layer in (attention.query, attention.key, attention.value)]
        projected = torch.cat(parts, dim=1).split(lengths)
        attended = torch.cat([attend_within(own, heads) for own in projected])
        states = block.feed_forward(block.attention.output(attended, states))
    return states


def has_fixed_scales(transformer: Any) -> bool:
    """With them, a window's states do not depend on the windows beside it."""
    return transformer.encoder.layer[0].output.dense.grid is not None and has_fused_products()


@torch.inference_mode()
def encode(transformer: Any, windows: list[list[int]]) -> tuple[Tensor, ...]:
    """Return each window's last states, computed in 8 bits."""
    fixed, spare = has_fixed_scales(transformer), -sum(map(len, windows)) % ROW_STEP
    filled = [*windows, [0] * spare] if fixed and spare else windows
    lengths, states = list(map(len, filled)), transformer.embeddings.end_to_end(filled)
    for block in transformer.encoder.layer:
        states = (_fixed_block if fixed else _block)(block, states, lengths)
    return states.split(lengths)[: len(windows)]


def _block(block: Any, states: Tensor, lengths: list[int]) -> Tensor:
    attention = block.attention.self
    projected = attention.query.jointly(states, attention.key, attention.value)
    attended = attend(projected, lengths, attention.num_attention_heads)
    states = _add_and_norm(block.attention.output, attended, states)
    hidden = torch.ops.aten.gelu_(block.intermediate.dense(states))
    return _add_and_norm(block.output, hidden, states)


def _add_and_norm(output: Any, inputs: Tensor, residual: Tensor) -> Tensor:
    return output.LayerNorm(output.dense(inputs).add_(residual))


def _fixed_block(block: Any, states: Tensor, lengths: list[int]) -> Tensor:
    attention, mixing, output = block.attention.self, block.attention.output, block.output
    projected = attention.query.fixed(attention.key, attention.value).linear(STATES.round(states))
    attended = CONTEXT.round(attend(projected, lengths, attention.num_attention_heads))
    states = mixing.LayerNorm(mixing.dense.fixed().add_to(states, attended))
    hidden = block.intermediate.dense.fixed().activate(STATES.round(states))
    return output.LayerNorm(output.dense.fixed().add_to(states, hidden))
