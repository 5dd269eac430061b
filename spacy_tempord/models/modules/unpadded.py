"""Run a BERT or RoBERTa encoder for prediction, in 8 bits, on windows laid end to end.

It computes what the encoder's own forward pass does, with no padding and in fewer, larger steps.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention


def is_supported(transformer: Any) -> bool:
    config = transformer.config
    return config.model_type in ("bert", "roberta") and config.hidden_act == "gelu"


@torch.inference_mode()
def encode(transformer: Any, windows: list[list[int]]) -> tuple[Tensor, ...]:
    """Return each window's last states."""
    lengths = [len(window) for window in windows]
    heads = transformer.config.num_attention_heads
    states = torch.cat([transformer.embeddings(torch.tensor([ids]))[0] for ids in windows])
    for block in transformer.encoder.layer:
        attention = block.attention.self
        projected = attention.query.jointly(states, attention.key, attention.value)
        attended = torch.empty_like(states)
        for own, result in zip(projected.split(lengths), attended.split(lengths), strict=True):
            query, key, value = own.view(1, len(own), 3, heads, -1).permute(2, 0, 3, 1, 4)
            context = scaled_dot_product_attention(query, key, value)[0]
            result.view(len(own), heads, -1).copy_(context.transpose(0, 1))
        states = _add_and_norm(block.attention.output, attended, states)
        hidden = torch.ops.aten.gelu_(block.intermediate.dense(states))
        states = _add_and_norm(block.output, hidden, states)
    return states.split(lengths)


def _add_and_norm(output: Any, inputs: Tensor, residual: Tensor) -> Tensor:
    return output.LayerNorm(output.dense(inputs).add_(residual))
