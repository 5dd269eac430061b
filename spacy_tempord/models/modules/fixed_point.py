"""8-bit products for an encoder that was trained with bounded inputs.

Fixed bounds give fixed scales. So nothing is measured at run time, and the bias, the activation,
the residual and the next rounding all happen inside the product.
"""

from functools import cache
from typing import Any, NamedTuple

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

    def round(self, inputs: Tensor) -> Tensor:
        values = torch.add(self.zero + 0.5, inputs, alpha=1 / self.step).clamp_(0, 255)
        return values.short().byte()  # torch's cast from floats to bytes is not vectorised.


#: Trained weights depend on these, so they never change.
STATES, CONTEXT, HIDDEN = Grid(1 / 16, 128), Grid(1 / 32, 128), Grid(1 / 32, 8)


class FixedMatrix:
    """A linear layer on the rounded inputs of one grid. It cannot be pickled."""

    def __init__(self, weight: Tensor, bias: Tensor, grid: Grid) -> None:
        self.grid = grid
        values, scale, sums = pack(weight)
        self._weights = values, scale * grid.step, torch.zeros(len(weight), dtype=torch.int64)
        self._bias = bias - sums * (grid.zero * grid.step)

    def _product(self, values: Tensor, *output: Any) -> Tensor:
        return torch.ops.onednn.qlinear_pointwise(
            values, 1.0, 0, *self._weights, self._bias, *output
        )

    def linear(self, values: Tensor) -> Tensor:
        return self._product(values, 1.0, 0, torch.float32, "none", [], "")

    def activate(self, values: Tensor) -> Tensor:
        """Return the GELU of the outputs, rounded to `HIDDEN`."""
        return self._product(values, *HIDDEN, None, "gelu", [], "none")

    def add_to(self, residual: Tensor, values: Tensor) -> Tensor:
        """Add the outputs to the residual, in place."""
        return torch.ops.onednn.qlinear_pointwise.binary(
            *(values, 1.0, 0, *self._weights, residual, self._bias),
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
        matrix, values = FixedMatrix(weight, bias, STATES), STATES.round(weight)
        return torch.equal(matrix.activate(values), HIDDEN.round(gelu(truth))) and torch.allclose(
            matrix.add_to(torch.ones(16, 16), values), truth + 1, atol=0.01
        )
    except (AttributeError, RuntimeError, TypeError):
        return False
