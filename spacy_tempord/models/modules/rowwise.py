"""Layers that predict the same for a row whatever rows lie beside it, down to the last bit.

The kernel of a product in floats, and so its rounding, changes with the number of rows. Here every
product has one shape: the rows go through in tiles, the last of them filled up.
"""

from collections.abc import Sequence

import numpy
import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from .compiling import compiled

#: An LSTM reads so many sequences side by side.
_SEQUENCES = 8


class Linear(nn.Linear):
    """Training has no need of tiles."""

    def forward(self, input: Tensor) -> Tensor:
        if torch.is_grad_enabled():
            return super().forward(input)
        return compiled(_product)(input, self.weight, self.bias)


def _product(rows: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    tile, count, columns = 32 if weight.numel() > 8192 else 256, len(rows), weight.t()
    outputs = rows.new_empty(-(-count // tile) * tile, len(weight))
    # A kernel may also round by where in memory a row lies, so each is copied to a multiple of 64
    # bytes.
    some = rows.new_zeros(tile, -(-len(columns) // 16) * 16)[:, : len(columns)]
    for first in range(0, count, tile):
        some[: count - first] = rows[first : first + tile]
        torch.mm(some, columns, out=outputs[first : first + tile])
    return outputs[:count] if bias is None else outputs[:count].add_(bias)


def read_both_ways(directions: Sequence[list], rows: Tensor, lengths: list[int]) -> Tensor:
    """Run a layer of a BiLSTM over sequences that lie end to end. No gradients.

    `directions` has the forward and the backward weights, as `nn.LSTM.all_weights` lists them.
    """
    # A last row takes the steps past a sequence's end.
    rows, product = pad(rows, (0, 0, 0, 1)), compiled(_product)
    inputs = torch.cat([product(rows, weight, a + b) for weight, _, a, b in directions])
    recurrent = torch.stack([weights[1].T for weights in directions])
    states = rows.new_empty(len(inputs), recurrent.shape[1])
    sizes = numpy.array(lengths + [0] * (-len(lengths) % _SEQUENCES))
    starts = sizes.cumsum() - sizes
    for tile in (-sizes).argsort().reshape(-1, _SEQUENCES):
        steps = numpy.arange(sizes[tile[0]])[:, None, None]
        places = numpy.concatenate([starts[tile] + steps, (starts + sizes)[tile] - 1 - steps], 1)
        places = numpy.where(steps < sizes[tile], places, len(rows) - 1)
        places[:, 1] += len(rows)
        compiled(_read_tile)(inputs, recurrent, torch.from_numpy(places).to(rows.device), states)
    return torch.cat([one[:-1] for one in states.chunk(2)], dim=1)


def _read_tile(inputs: Tensor, recurrent: Tensor, places: Tensor, states: Tensor) -> None:
    """`places` has the row of `inputs` and of `states` for each step, direction and sequence."""
    gates = inputs.new_empty(2, places.shape[2], inputs.shape[1])
    admit, keep, offered, show = gates.chunk(4, dim=-1)
    state, cell, new = (
        inputs.new_zeros(show.shape),
        inputs.new_zeros(show.shape),
        inputs.new_empty(show.shape),
    )
    for some in places.split(32):  # Which bounds the memory.
        gathered = inputs.index_select(0, some.flatten()).unflatten(0, some.shape)
        results = inputs.new_empty(some.numel(), states.shape[1])
        for own, result in zip(gathered.unbind(), results.unflatten(0, some.shape).unbind()):  # noqa: B905
            torch.baddbmm(own, state, recurrent, out=gates)
            new.copy_(offered).tanh_()
            gates.sigmoid_()
            cell.mul_(keep).addcmul_(admit, new)
            state = torch.tanh(cell, out=result).mul_(show)
        states.index_copy_(0, some.flatten(), results)
