"""The linear layer that takes the place of a transformer's own."""

from typing import Any

import torch
from torch import Tensor, nn

from .eight_bit import PackedMatrix, multiply, pack_matrix, runs_in_8_bits
from .fixed_point import CONTEXT, HIDDEN, STATES, FixedMatrix, Grid, fix_matrix

_ADAPTER_SCALE = 2.0


class _FrozenProduct(torch.autograd.Function):
    """A product with a frozen matrix, in 8 bits in both directions."""

    @staticmethod
    def forward(context: Any, inputs: Tensor, layer: "EncoderLinear") -> Tensor:
        context.layer = layer
        return multiply(layer.packed("frozen"), inputs).detach()

    @staticmethod
    def backward(context: Any, d_outputs: Tensor) -> tuple[Tensor, None]:  # type: ignore[override]
        return multiply(context.layer.packed("transposed"), d_outputs), None


class EncoderLinear(nn.Module):
    """A linear layer with an optional low-rank adapter, and optional 8-bit products.

    The weights stay as they are, the adapter apart from them. Rounded and merged copies are
    only a cache, which `forget` clears.
    """

    def __init__(self, linear: nn.Linear, rank: int, eight_bit: bool) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias
        self.rank, self.eight_bit = rank, eight_bit
        if rank:
            self.down, self.up = self._new_adapter(rank)
        #: Whether a second adapter is at work, on top of the first. It then learns alone.
        self.for_story = False
        #: With a grid, the inputs are cut off at its ends.
        self.grid: Grid | None = None
        #: Without the second adapter, and with it. Dating verbs takes both for every text.
        self._caches: tuple[dict[str, Any], dict[str, Any]] = ({}, {})

    @property
    def _packed(self) -> dict[str, Any]:
        return self._caches[self.for_story]

    def _new_adapter(self, rank: int) -> tuple[nn.Parameter, nn.Parameter]:
        n_out, n_in = self.weight.shape
        down = self.weight.new_empty(rank, n_in).uniform_(-(n_in**-0.5), n_in**-0.5)
        return nn.Parameter(down), nn.Parameter(self.weight.new_zeros(n_out, rank))

    def add_story_adapter(self, rank: int) -> None:
        self.story_down, self.story_up = self._new_adapter(rank)

    def _adapter(self) -> tuple[Tensor, Tensor]:
        if not self.for_story:
            return self.down, self.up
        down = torch.cat([self.down.data, self.story_down])
        return down, torch.cat([self.up.data, self.story_up], dim=1)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_caches": ({}, {})}

    def forget(self) -> None:
        for cache in self._caches:
            for form in ("merged", "joint", "fixed"):
                cache.pop(form, None)

    def _merged(self) -> Tensor:
        if not self.rank:
            return self.weight.data
        down, up = self._adapter()
        return torch.addmm(self.weight.data, up.data, down.data, alpha=_ADAPTER_SCALE)

    def packed(self, form: str) -> PackedMatrix:
        """Return the matrix "merged" with its adapter, "frozen" without it, or "transposed"."""
        if form not in self._packed:
            weight = self._merged() if form == "merged" else self.weight.data
            inward = (weight.T,) if form == "transposed" else (weight, self.bias.data)
            self._packed[form] = pack_matrix(*inward)
        return self._packed[form]

    def joint(self, *others: "EncoderLinear") -> PackedMatrix:
        """Return this layer, merged with its adapter, and the others beside it."""
        if not others:
            return self.packed("merged")
        if "joint" not in self._packed:
            self._packed["joint"] = pack_matrix(*_side_by_side(self, *others))
        return self._packed["joint"]

    def fixed(self, *others: "EncoderLinear") -> FixedMatrix:
        """The same for inputs on its grid."""
        if "fixed" not in self._packed and self.grid is not None:
            self._packed["fixed"] = fix_matrix(*_side_by_side(self, *others), self.grid)
        return self._packed["fixed"]

    def forward(self, inputs: Tensor) -> Tensor:
        if self.grid is not None:
            inputs = self.grid.clamp(inputs)
        fast = self.eight_bit and runs_in_8_bits(inputs.device)
        if fast and not torch.is_grad_enabled():
            return multiply(self.packed("merged"), inputs)
        if fast and not self.weight.requires_grad:
            outputs = _FrozenProduct.apply(inputs.float(), self)
        else:
            outputs = nn.functional.linear(inputs, self.weight, self.bias)
        if self.rank:
            down, up = self._adapter()
            outputs = outputs + (inputs @ down.T * _ADAPTER_SCALE) @ up.T
        return outputs


def _side_by_side(*layers: EncoderLinear) -> tuple[Tensor, Tensor]:
    return torch.cat([x._merged() for x in layers]), torch.cat([x.bias.data for x in layers])


def forget(module: nn.Module) -> None:
    """Call this when the module's trainable weights have changed."""
    for layer in module.modules():
        if isinstance(layer, EncoderLinear):
            layer.forget()


def adapted_layers(module: nn.Module) -> list[EncoderLinear]:
    return [one for one in module.modules() if isinstance(one, EncoderLinear) and one.rank]


def replace_linears(module: nn.Module, rank: int, eight_bit: bool) -> None:
    for parent in list(module.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, EncoderLinear(child, rank, eight_bit))


def bound_inputs(block: Any) -> None:
    """Give each linear layer of a BERT block the grid of its inputs."""
    attention = block.attention.self
    for layer in (attention.query, attention.key, attention.value, block.intermediate.dense):
        layer.grid = STATES
    block.attention.output.dense.grid, block.output.dense.grid = CONTEXT, HIDDEN
