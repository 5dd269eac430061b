"""BERT and RoBERTa in plain torch, with the weight names that `transformers` gives them.

Importing one of that library's models takes longer than all the rest of starting up.
"""

from types import SimpleNamespace
from typing import Any, NamedTuple, Self

import numpy
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention


def is_bert(config: dict[str, Any]) -> bool:
    return (
        config["model_type"] in ("bert", "roberta")
        and config["hidden_act"] == "gelu"
        and not config.get("is_decoder")
    )


class Config(SimpleNamespace):
    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))


class Output(NamedTuple):
    last_hidden_state: Tensor


class Norm(NamedTuple):
    weight: Tensor
    bias: Tensor
    epsilon: float


class Tables(NamedTuple):
    words: Tensor
    kind: Tensor
    positions: Tensor
    padding: int
    norm: Norm


def norm_of(layer: nn.LayerNorm) -> Norm:
    return Norm(layer.weight, layer.bias, layer.eps)


def normalize(norm: Norm, states: Tensor) -> Tensor:
    return torch.layer_norm(states, norm.weight.shape, norm.weight, norm.bias, norm.epsilon)


def embed(tables: Tables, ids: Tensor, counts: Tensor) -> Tensor:
    """This and `normalize` must stay valid TorchScript: see `compiling`."""
    positions = counts * (ids != tables.padding) + tables.padding
    states = torch.embedding(tables.words, ids).add_(tables.kind)
    return normalize(tables.norm, states.add_(torch.embedding(tables.positions, positions)))


class _Linear(nn.Linear):
    def reset_parameters(self) -> None:
        """The weights are always loaded."""


class _Table(nn.Embedding):
    def reset_parameters(self) -> None:
        """The weights are always loaded."""


class _Embeddings(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.word_embeddings = _Table(config.vocab_size, config.hidden_size)
        self.position_embeddings = _Table(config.max_position_embeddings, config.hidden_size)
        self.token_type_embeddings = _Table(config.type_vocab_size, config.hidden_size)
        self.LayerNorm = nn.LayerNorm(config.hidden_size, config.layer_norm_eps)
        self.dropout = nn.Dropout(config.hidden_dropout_prob)
        #: RoBERTa counts positions on from the number of its padding piece, and BERT from 0.
        self.padding = config.pad_token_id if config.model_type == "roberta" else -1

    def forward(self, ids: Tensor, counts: Tensor | None = None) -> Tensor:
        """`counts` numbers each window's pieces from 1, where windows lie end to end."""
        counts = (ids != self.padding).cumsum(dim=1) if counts is None else counts
        return self.dropout(embed(self.tables(), ids, counts))

    def tables(self) -> Tables:
        tables = self.word_embeddings, self.token_type_embeddings, self.position_embeddings
        words, kinds, positions = (one.weight for one in tables)
        return Tables(words, kinds[0], positions, self.padding, norm_of(self.LayerNorm))

    def end_to_end(self, windows: list[list[int]]) -> tuple[Tensor, Tensor]:
        """Return the `ids` and `counts` of windows on the CPU, with no padding between them."""
        ids = [numpy.array(window) for window in windows]
        counts = numpy.concatenate([(one != self.padding).cumsum() for one in ids])
        return torch.from_numpy(numpy.concatenate(ids)), torch.from_numpy(counts)


class _SelfAttention(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        width, self.num_attention_heads = config.hidden_size, config.num_attention_heads
        self.query, self.key, self.value = (_Linear(width, width) for _ in range(3))

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        query, key, value = (
            layer(states).unflatten(2, (self.num_attention_heads, -1)).transpose(1, 2)
            for layer in (self.query, self.key, self.value)
        )
        if mask is not None and query.is_cpu and torch.is_autocast_enabled("cpu"):
            # The fused kernel trains slowly in bfloat16 on a CPU.
            scores = query @ key.mT * query.shape[-1] ** -0.5
            contexts = scores.masked_fill(~mask, -torch.inf).softmax(-1, torch.float32) @ value
        else:
            contexts = scaled_dot_product_attention(query, key, value, mask)
        return contexts.transpose(1, 2).flatten(2)


class _Residual(nn.Module):
    def __init__(self, n_in: int, config: Config) -> None:
        super().__init__()
        self.dense = _Linear(n_in, config.hidden_size)
        self.LayerNorm = nn.LayerNorm(config.hidden_size, config.layer_norm_eps)
        self.dropout = nn.Dropout(config.hidden_dropout_prob)

    def forward(self, inputs: Tensor, residual: Tensor) -> Tensor:
        return self.LayerNorm(self.dropout(self.dense(inputs)) + residual)


class _Attention(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.self, self.output = _SelfAttention(config), _Residual(config.hidden_size, config)

    def forward(self, states: Tensor, mask: Tensor | None = None) -> Tensor:
        return self.output(self.self(states, mask), states)


class _Intermediate(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.dense = _Linear(config.hidden_size, config.intermediate_size)

    def forward(self, states: Tensor) -> Tensor:
        return gelu(self.dense(states))


class _Block(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.attention, self.intermediate = _Attention(config), _Intermediate(config)
        self.output = _Residual(config.intermediate_size, config)

    def feed_forward(self, states: Tensor) -> Tensor:
        return self.output(self.intermediate(states), states)


class Bert(nn.Module):
    """An encoder whose weights are yet to be loaded. It is called like one of `transformers`."""

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        self.config = Config(**config)
        self.embeddings = _Embeddings(self.config)
        blocks = (_Block(self.config) for _ in range(self.config.num_hidden_layers))
        self.encoder: Any = nn.ModuleDict({"layer": nn.ModuleList(blocks)})

    @classmethod
    def take_over(cls, transformer: Any) -> Self:
        """Take the settings and the very tensors of an encoder of `transformers`."""
        bert, state = cls(transformer.config.to_dict()), transformer.state_dict()
        bert.load_state_dict({name: state[name] for name in bert.state_dict()}, assign=True)
        return bert.train(transformer.training)

    def forward(self, input_ids: Tensor, attention_mask: Tensor | None = None) -> Output:
        mask = None if attention_mask is None else attention_mask.bool()[:, None, None]
        states = self.embeddings(input_ids)
        for block in self.encoder.layer:
            states = block.feed_forward(block.attention(states, mask))
        return Output(states)
