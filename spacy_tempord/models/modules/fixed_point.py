"""8-bit products for an encoder that was trained with bounded inputs.

Fixed bounds give fixed scales. So nothing is measured at run time, and the bias, the activation,
the residual and the next rounding all happen inside the product. What takes a `FixedMatrix` must
stay valid TorchScript: see `compiling`.
"""

from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import gelu

from .eight_bit import has_fast_products, pack


class Grid(NamedTuple):
    """The 256 values that an input may take, `step` apart, of which number `zero` is 0."""

    step: float
    zero: int

    def clamp(self, inputs: Tensor) -> Tensor:
        return inputs.clamp(-self.zero * self.step, (255 - self.zero) * self.step)


#: Trained weights depend on these, so they never change.
STATES, CONTEXT, HIDDEN = Grid(1 / 16, 128), Grid(1 / 32, 128), Grid(1 / 32, 8)


class FixedMatrix(NamedTuple):
    """A linear layer on the rounded inputs of one grid. It cannot be pickled."""

    values: Tensor
    scale: Tensor
    zeros: Tensor
    bias: Tensor
    grid: Grid


def fix_matrix(weight: Tensor, bias: Tensor, grid: Grid) -> FixedMatrix:
    values, scale, sums = pack(weight)
    zeros = torch.zeros(len(weight), dtype=torch.int64)
    return FixedMatrix(
        values, scale * grid.step, zeros, bias - sums * (grid.zero * grid.step), grid
    )


def round_to(grid: Grid, inputs: Tensor) -> Tensor:
    values = torch.add(torch.full((1,), grid.zero + 0.5), inputs, alpha=1 / grid.step)
    # torch's cast from floats to bytes is not vectorised.
    return values.clamp_(0.0, 255.0).to(torch.int16).to(torch.uint8)


def project(matrix: FixedMatrix, values: Tensor) -> Tensor:
    return torch.ops.onednn.qlinear_pointwise(
        *(values, 1.0, 0, matrix.values, matrix.scale, matrix.zeros, matrix.bias),
        *(1.0, 0, torch.float32, "none", [], ""),
    )


def activate(matrix: FixedMatrix, values: Tensor, grid: Grid) -> Tensor:
    """Return the GELU of the outputs, rounded to a grid."""
    return torch.ops.onednn.qlinear_pointwise(
        *(values, 1.0, 0, matrix.values, matrix.scale, matrix.zeros, matrix.bias),
        *(grid.step, grid.zero, None, "gelu", [], "none"),
    )


def add_to(residual: Tensor, matrix: FixedMatrix, values: Tensor) -> Tensor:
    """Add the outputs to the residual, in place."""
    return torch.ops.onednn.qlinear_pointwise(
        *(values, 1.0, 0, matrix.values, matrix.scale, matrix.zeros, residual, matrix.bias),
        *(1.0, 0, torch.float32, 1.0, 0, "sum", 1.0, "none", [], ""),
    )


@cache
def has_fused_products() -> bool:
    """The operators are not a public part of torch, so try them before relying on them."""
    if not has_fast_products():
        return False
    weight = torch.tensor([[1.0] * 64, [1.0, -1.0] * 32] * 8) / 8
    bias, truth = -torch.ones(16), weight @ weight.T - 1
    try:
        matrix, values = fix_matrix(weight, bias, STATES), round_to(STATES, weight)
        hidden, sums = activate(matrix, values, HIDDEN), add_to(torch.ones(16, 16), matrix, values)
        activates = torch.equal(hidden, round_to(HIDDEN, gelu(truth)))
        return activates and torch.allclose(sums, truth + 1, atol=0.01)
    except (AttributeError, RuntimeError, TypeError):
        return False
