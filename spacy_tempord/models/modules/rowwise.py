"""Layers that predict the same for a row whatever rows lie beside it, down to the last bit.

The kernel of a product in floats, and so its rounding, changes with the number of rows. Here every
product has one shape: the rows go through in tiles, the last of them filled up with zeros.
"""

from collections.abc import Sequence

import numpy
import torch
from torch import Tensor, nn
from torch.nn.functional import pad

#: The rows of a tile, for a matrix with more weights than `_SMALL` and for one with fewer.
_ROWS, _MORE_ROWS, _SMALL = 32, 256, 2**13
#: A kernel may also round by where its inputs start, unless that is a multiple of so many bytes.
_ALIGNED = 64
#: An LSTM reads so many sequences side by side, and has the inputs of so many steps at hand.
_SEQUENCES, _STEPS = 8, 32


class Linear(nn.Linear):
    """Training has no need of tiles."""

    def forward(self, input: Tensor) -> Tensor:
        if torch.is_grad_enabled():
            return super().forward(input)
        return _product(input, self.weight, self.bias)


def _product(rows: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    tile, columns = _ROWS if weight.numel() > _SMALL else _MORE_ROWS, weight.T
    if rows.data_ptr() % _ALIGNED:
        rows = rows.clone()
    *full, last = rows.contiguous().split(tile)
    outputs = rows.new_empty(tile * (len(full) + 1), len(weight))
    tiles = *full, pad(last, (0, 0, 0, tile - len(last)))
    for some, own in zip(tiles, outputs.split(tile), strict=True):
        torch.mm(some, columns, out=own)
    return outputs[: len(rows)] if bias is None else outputs[: len(rows)].add_(bias)


def read_both_ways(directions: Sequence[list], rows: Tensor, lengths: list[int]) -> Tensor:
    """Run a layer of a BiLSTM over sequences that lie end to end. No gradients.

    `directions` has the forward and the backward weights, as `nn.LSTM.all_weights` lists them.
    """
    # A last row takes the steps past a sequence's end.
    inputs = torch.cat(
        [_product(pad(rows, (0, 0, 0, 1)), weight, a + b) for weight, _, a, b in directions]
    )
    recurrent = torch.stack([weights[1].T for weights in directions])
    states = rows.new_empty(len(inputs), recurrent.shape[1])
    sizes = numpy.array(lengths + [0] * (-len(lengths) % _SEQUENCES))
    starts = sizes.cumsum() - sizes
    for tile in (-sizes).argsort().reshape(-1, _SEQUENCES):
        steps = numpy.arange(sizes[tile[0]])[:, None, None]
        places = numpy.concatenate([starts[tile] + steps, (starts + sizes)[tile] - 1 - steps], 1)
        places = numpy.where(steps < sizes[tile], places, len(rows))
        places[:, 1] += len(rows) + 1
        _read_tile(inputs, recurrent, torch.from_numpy(places).to(rows.device), states)
    return torch.cat([one[:-1] for one in states.chunk(2)], dim=1)


def _read_tile(inputs: Tensor, recurrent: Tensor, places: Tensor, states: Tensor) -> None:
    """`places` has the row of `inputs` and of `states` for each step, direction and sequence."""
    gates = inputs.new_empty(*places.shape[1:], inputs.shape[1])
    admit, keep, offered, show = gates.chunk(4, dim=-1)
    state, cell = inputs.new_zeros(2, *show.shape)
    for some in places.split(_STEPS):
        gathered = inputs.index_select(0, some.flatten()).view(-1, *gates.shape)
        results = inputs.new_empty(len(some), *state.shape)
        for own, result in zip(gathered, results, strict=True):
            torch.baddbmm(own, state, recurrent, out=gates)
            new = offered.tanh()
            gates.sigmoid_()
            state = torch.mul(show, cell.mul_(keep).addcmul_(admit, new).tanh(), out=result)
        states.index_copy_(0, some.flatten(), results.flatten(0, 2))
