"""Run a BERT or RoBERTa encoder on windows laid end to end.

It computes what the encoder's own forward pass does, with no padding and in fewer, larger steps.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from .fixed_point import CONTEXT, STATES, has_fused_products


def train(transformer: Any, windows: list[list[int]]) -> Tensor:
    """Return the last states of all the windows' pieces, with their graph."""
    lengths, states = _embed(transformer, windows)
    for block in transformer.encoder.layer:
        attention, heads = block.attention.self, block.attention.self.num_attention_heads
        parts = [layer(states) for layer in (attention.query, attention.key, attention.value)]
        projected = torch.cat(parts, dim=1).split(lengths)
        attended = torch.cat([_attend_within(own, heads).flatten(1) for own in projected])
        states = block.feed_forward(block.attention.output(attended, states))
    return states


def _embed(transformer: Any, windows: list[list[int]]) -> tuple[list[int], Tensor]:
    states = [transformer.embeddings(torch.tensor([ids]))[0] for ids in windows]
    return [len(one) for one in states], torch.cat(states)


@torch.inference_mode()
def encode(transformer: Any, windows: list[list[int]]) -> tuple[Tensor, ...]:
    """Return each window's last states, computed in 8 bits."""
    lengths, states = _embed(transformer, windows)
    for block in transformer.encoder.layer:
        fixed = block.output.dense.grid is not None and has_fused_products()
        states = (_fixed_block if fixed else _block)(block, states, lengths)
    return states.split(lengths)


def _block(block: Any, states: Tensor, lengths: list[int]) -> Tensor:
    attention = block.attention.self
    projected = attention.query.jointly(states, attention.key, attention.value)
    attended = _attend(projected, lengths, attention.num_attention_heads)
    states = _add_and_norm(block.attention.output, attended, states)
    hidden = torch.ops.aten.gelu_(block.intermediate.dense(states))
    return _add_and_norm(block.output, hidden, states)


def _add_and_norm(output: Any, inputs: Tensor, residual: Tensor) -> Tensor:
    return output.LayerNorm(output.dense(inputs).add_(residual))


def _fixed_block(block: Any, states: Tensor, lengths: list[int]) -> Tensor:
    attention, mixing, output = block.attention.self, block.attention.output, block.output
    projected = attention.query.fixed(attention.key, attention.value).linear(STATES.round(states))
    attended = CONTEXT.round(_attend(projected, lengths, attention.num_attention_heads))
    states = mixing.LayerNorm(mixing.dense.fixed().add_to(states, attended))
    hidden = block.intermediate.dense.fixed().activate(STATES.round(states))
    return output.LayerNorm(output.dense.fixed().add_to(states, hidden))


def _attend(projected: Tensor, lengths: list[int], heads: int) -> Tensor:
    attended = projected.new_empty(len(projected), projected.shape[1] // 3)
    for own, result in zip(projected.split(lengths), attended.split(lengths), strict=True):
        result.view(len(own), heads, -1).copy_(_attend_within(own, heads))
    return attended


def _attend_within(projected: Tensor, heads: int) -> Tensor:
    """Map a window's queries, keys and values, side by side, to each piece's heads' contexts."""
    query, key, value = projected.view(1, len(projected), 3, heads, -1).permute(2, 0, 3, 1, 4)
    return scaled_dot_product_attention(query, key, value)[0].transpose(0, 1)
