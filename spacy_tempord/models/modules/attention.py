"""Self-attention within each of several windows that lie end to end.

A window's result depends on nothing but its own rows, down to the last bit. What `attend` calls
must stay valid TorchScript: see `compiling`.
"""

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention


def attend(projected: Tensor, shapes: list[tuple[int, int]], heads: int) -> Tensor:
    """Map the pieces' queries, keys and values, side by side, to their contexts. No gradients.

    `shapes` has a count and a length for each row of neighbours that are equally long.
    """
    contexts, first = projected.new_empty(projected.shape[0], projected.shape[1] // 3), 0
    for count, length in shapes:
        windows = projected.narrow(0, first, count * length).view(count, length, 3, heads, -1)
        results = contexts.narrow(0, first, count * length).view(count, length, heads, -1)
        first += count * length
        if length <= 40:  # A call then costs more than its sums, so the windows share one.
            results.copy_(_fused(windows))
        else:
            for number in range(count):
                _attend_long(windows[number], results[number])
    return contexts


def attend_within(projected: Tensor, heads: int) -> Tensor:
    """The same for one window, with gradients."""
    return _fused(projected.view(1, len(projected), 3, heads, -1))[0].flatten(1)


def _fused(windows: Tensor) -> Tensor:
    query, key, value = windows.permute(2, 0, 3, 1, 4).unbind()
    return scaled_dot_product_attention(query, key, value).transpose(1, 2)


def _attend_long(window: Tensor, result: Tensor) -> None:
    """Softmax is quicker without first taking each row's largest score off, and seldom needs it."""
    length, _, heads, width = window.shape
    step = 4 if length > 100 else heads  # So many heads' weights stay in the processor's cache.
    for first in range(0, heads, step):
        some, own = window[:, :, first : first + step], result[:, first : first + step]
        query, key, value = some.permute(1, 2, 0, 3).unbind()
        weights = window.new_empty(len(query), length, length)
        weights.baddbmm_(query, key.mT, beta=0.0, alpha=width**-0.5).exp_()
        totals = weights.sum(dim=-1, keepdim=True)
        least, most = totals.aminmax()
        if float(least) > 1e-20 and float(most) < 1e30:  # The range of a float has lost nothing.
            torch.div(weights.bmm(value), totals, out=own.transpose(0, 1))
        else:
            own.copy_(_fused(some[None])[0])
