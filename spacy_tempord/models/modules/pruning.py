"""Narrow the feed-forward layers of a BERT encoder, changing their outputs as little as may be."""

from typing import Any

import torch
from torch import Tensor, nn

from .linear import forget

#: Keeps the fit stable, also when the sample has fewer pieces than the layer has units.
_RIDGE = 1e-3


@torch.no_grad()
def narrow(transformer: Any, width: int, windows: list[list[int]]) -> None:
    """Keep in each block the `width` units that matter most on a sample of windows."""
    transformer.eval()
    device = next(transformer.parameters()).device
    states = [transformer.embeddings(torch.tensor([ids], device=device)) for ids in windows]
    for block in transformer.encoder.layer:
        attended = [block.attention(one) for one in states]
        first, second = block.intermediate.dense, block.output.dense
        kept, weight, bias = _refit(block.intermediate(torch.cat(attended, 1))[0], second, width)
        _replace(first, first.weight[kept], first.bias[kept])
        _replace(second, weight, bias)
        forget(block)
        states = [block.feed_forward(one) for one in attended]
    transformer.config.intermediate_size = width


def _refit(hidden: Tensor, layer: Any, width: int) -> tuple[Tensor, Tensor, Tensor]:
    """Return the units to keep, and the weights with which they stand in for all."""
    mean, covariance = hidden.mean(dim=0), torch.cov(hidden.T, correction=0)
    importance = covariance.diagonal() * layer.weight.square().sum(dim=0)
    kept = importance.topk(width).indices.sort().values
    ridge = _RIDGE * covariance.diagonal().mean() * torch.eye(len(mean), device=mean.device)
    covariance = covariance + ridge
    weight = torch.linalg.solve(covariance[kept][:, kept], covariance[kept] @ layer.weight.T).T
    return kept, weight, layer.bias + layer.weight @ mean - weight @ mean[kept]


def _replace(layer: Any, weight: Tensor, bias: Tensor) -> None:
    trained = layer.weight.requires_grad
    layer.weight = nn.Parameter(weight.contiguous(), trained)
    layer.bias = nn.Parameter(bias, trained)
