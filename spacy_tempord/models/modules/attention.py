"""Self-attention within each of several windows that lie end to end.

A window's result depends on nothing but its own rows, down to the last bit.
"""

from itertools import groupby

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

#: Up to this length a call costs more than its sums, so neighbours of one length share it.
_SHORT = 40
#: Weights that add up to something between these have lost nothing to the range of a float.
_LEAST, _MOST = 1e-20, 1e30


def attend(projected: Tensor, lengths: list[int], heads: int) -> Tensor:
    """Map the pieces' queries, keys and values, side by side, to their contexts. No gradients."""
    contexts, first = projected.new_empty(len(projected), projected.shape[1] // 3), 0
    for length, same in groupby(lengths):
        rows = slice(first, first := first + length * len(list(same)))
        windows = projected[rows].view(-1, length, 3, heads, contexts.shape[1] // heads)
        results = contexts[rows].view_as(windows[:, :, 0])
        if length <= _SHORT:
            results.copy_(_fused(windows))
        else:
            for window, result in zip(windows, results, strict=True):
                _attend_long(window, result)
    return contexts


def attend_within(projected: Tensor, heads: int) -> Tensor:
    """The same for one window, with gradients."""
    return _fused(projected.view(1, len(projected), 3, heads, -1))[0].flatten(1)


def _fused(windows: Tensor) -> Tensor:
    return scaled_dot_product_attention(*windows.permute(2, 0, 3, 1, 4)).transpose(1, 2)


def _attend_long(window: Tensor, result: Tensor) -> None:
    """Softmax is quicker without first taking each row's largest score off, and seldom needs it."""
    query, key, value = window.permute(1, 2, 0, 3)
    weights = window.new_empty(len(query), len(window), len(window))
    weights.baddbmm_(query, key.mT, beta=0, alpha=query.shape[-1] ** -0.5).exp_()
    totals = weights.sum(dim=-1, keepdim=True)
    least, most = totals.aminmax()
    if least.item() > _LEAST and most.item() < _MOST:
        torch.div(weights.bmm(value), totals, out=result.transpose(0, 1))
    else:
        result.copy_(_fused(window[None])[0])
