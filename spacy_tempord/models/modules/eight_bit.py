"""Matrix products in 8-bit integers, on processors where torch has fast ones."""

from functools import cache

import torch
from torch import Tensor

#: AVX2 adds two products in 16 bits, which only weights of 7 bits cannot overflow.
_LARGEST_WEIGHT = 63
#: A few features of a transformer's states dwarf the rest, and would leave them no resolution.
#: So many stay in floating point, chosen from so many rows.
_OUTLIERS, _SAMPLE = 8, 32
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


class PackedMatrix:
    """A weight matrix for fast products with inputs of any size. It cannot be pickled."""

    def __init__(self, weight: Tensor) -> None:
        self.values, self.scale, self.sums = pack(weight)
        self.zeros = torch.zeros(len(weight), dtype=torch.int64)
        self.columns = weight.T.to(torch.float16, memory_format=torch.contiguous_format)

    def linear(self, inputs: Tensor, bias: Tensor | None = None) -> Tensor:
        """Like `functional.linear`. Each row of the inputs is rounded on a scale of its own."""
        rows = inputs.reshape(-1, inputs.shape[-1])
        n_rows, width = rows.shape
        outliers = rows[:_SAMPLE].abs().amax(dim=0).topk(min(_OUTLIERS, width)).indices
        rest = rows.index_fill(1, outliers, 0)
        low = rest.amin(dim=1, keepdim=True)
        step = (rest.amax(dim=1, keepdim=True) - low).clamp_min_(1e-12).div_(255)
        values = torch.empty(-(-n_rows // ROW_STEP) * ROW_STEP, width, dtype=torch.uint8)
        values[:n_rows] = rest.mul_(1 / step).add_(0.5 - low / step).short()
        products = torch.ops.onednn.qlinear_pointwise(
            *(values, 1.0, 0, self.values, self.scale, self.zeros),
            *(None, 1.0, 0, torch.float32, "none", [], ""),
        )[:n_rows].mul_(step)
        # One thin product adds the outliers, each row's offset, and the bias.
        left = [rows.gather(1, outliers.expand(n_rows, -1)), low]
        right = [self.columns.index_select(0, outliers).float(), self.sums[None]]
        if bias is not None:
            left.append(torch.ones_like(low))
            right.append(bias[None])
        products.addmm_(torch.cat(left, dim=1), torch.cat(right))
        return products.view(*inputs.shape[:-1], -1)


def runs_in_8_bits(device: torch.device) -> bool:
    return device.type == "cpu" and has_fast_products()


@cache
def has_fast_products() -> bool:
    """The operators are not a public part of torch, so try them before relying on them."""
    if torch.backends.cpu.get_cpu_capability() not in ("AVX2", "AVX512"):
        return False
    weight = torch.tensor([[1.0] * 64, [1.0, -1.0] * 32] * 8)
    try:
        return torch.allclose(PackedMatrix(weight).linear(weight), weight @ weight.T, atol=0.1)
    except (AttributeError, RuntimeError, TypeError):
        return False
