"""Matrix products in 8-bit integers, on processors where torch has fast ones.

`multiply` must stay valid TorchScript, which cannot read a module's constants: see `compiling`.
"""

from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor

#: AVX2 adds two products in 16 bits, which only weights of 7 bits cannot overflow.
_LARGEST_WEIGHT = 63
#: torch compiles a kernel for each shape, so rows come in multiples of this.
ROW_STEP = 32


def pack(weight: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Round a matrix and lay it out for fast products. Also return its rows' scales and sums."""
    scale = weight.abs().amax(dim=1).clamp_min(1e-12) / _LARGEST_WEIGHT
    values = (weight / scale[:, None]).round_()
    packed = torch.ops.onednn.qlinear_prepack(
        values.to(torch.int8).contiguous(), [512, weight.shape[1]]
    )
    return packed, scale, values.sum(dim=1) * scale


class PackedMatrix(NamedTuple):
    """A linear layer for fast products with inputs of any size. It cannot be pickled."""

    values: Tensor
    scale: Tensor
    zeros: Tensor
    #: The weights of each input, then their sums and the bias.
    columns: Tensor
    extra: Tensor


def pack_matrix(weight: Tensor, bias: Tensor | None = None) -> PackedMatrix:
    values, scale, sums = pack(weight)
    return PackedMatrix(
        values,
        scale,
        torch.zeros(len(weight), dtype=torch.int64),
        weight.T.to(torch.float16, memory_format=torch.contiguous_format),
        torch.stack([sums, torch.zeros_like(sums) if bias is None else bias]),
    )


def multiply(matrix: PackedMatrix, inputs: Tensor, row_step: int = ROW_STEP) -> Tensor:
    """Like `functional.linear`. Each row of the inputs is rounded on a scale of its own."""
    rows = inputs.reshape(-1, inputs.shape[-1])
    n_rows, width = rows.shape
    # A few features of a transformer's states dwarf the rest, and would leave them no resolution.
    # They stay in floating point.
    outliers = rows[:32].abs().amax(dim=0).topk(min(8, width))[1]
    rest = rows.index_fill(1, outliers, 0.0)
    low = rest.amin(dim=1, keepdim=True)
    step = (rest.amax(dim=1, keepdim=True) - low).clamp_min_(1e-12).div_(255)
    values = torch.empty(-(-n_rows // row_step) * row_step, width, dtype=torch.uint8)
    values[:n_rows] = rest.mul_(1 / step).add_(0.5 - low / step).to(torch.int16)
    products = torch.ops.onednn.qlinear_pointwise(
        *(values, 1.0, 0, matrix.values, matrix.scale, matrix.zeros),
        *(None, 1.0, 0, torch.float32, "none", [], ""),
    )[:n_rows].mul_(step)
    # One thin product adds the outliers, each row's offset, and the bias.
    left = [rows.gather(1, outliers.expand(n_rows, -1)), low, torch.ones_like(low)]
    right = [matrix.columns.index_select(0, outliers).float(), matrix.extra]
    products.addmm_(torch.cat(left, dim=1), torch.cat(right))
    return products.unflatten(0, inputs.shape[:-1])


def runs_in_8_bits(device: torch.device) -> bool:
    return device.type == "cpu" and has_fast_products()


@cache
def has_fast_products() -> bool:
    """The operators are not a public part of torch, so try them before relying on them."""
    if torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512"):
        return False
    weight = torch.tensor([[1.0] * 64, [1.0, -1.0] * 32] * 8)
    try:
        return torch.allclose(multiply(pack_matrix(weight), weight), weight @ weight.T, atol=0.1)
    except (AttributeError, RuntimeError, TypeError):
        return False
