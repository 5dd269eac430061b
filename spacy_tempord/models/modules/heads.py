"""The layers that read events and their order off an encoder's states."""

from typing import cast

import torch
from torch import Tensor, nn

from ...relations import AFTER, BEFORE, INVERSE, RELATIONS

_INVERSES = [RELATIONS.index(INVERSE[relation]) for relation in RELATIONS]
_DIRECTIONS = [{BEFORE: 1.0, AFTER: -1.0}.get(relation, 0.0) for relation in RELATIONS]


class EventHead(nn.Module):
    """One logit for each token: is it an event?"""

    def __init__(self, n_in: int) -> None:
        super().__init__()
        self.linear = nn.Linear(n_in, 1)

    def forward(self, states: Tensor) -> Tensor:
        return self.linear(states)[:, 0]


class PairHead(nn.Module):
    """The logits of each pair, from its two events' states and timex vectors.

    A `symmetric` head also reads each pair the other way round, and gives each event a relative
    time whose difference counts for the order. Only a bias then favours the order of the text.
    """

    def __init__(
        self,
        n_in: int,
        n_timex: int,
        timex_width: int,
        hidden_width: int,
        dropout: float,
        symmetric: bool = False,
    ) -> None:
        super().__init__()
        self.timex = nn.Linear(n_timex, timex_width, bias=False)
        self.classify = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(4 * (n_in + timex_width), hidden_width),
            nn.GELU(),
            nn.Linear(hidden_width, len(RELATIONS)),
        )
        self.symmetric = symmetric
        if symmetric:
            self.time = nn.Parameter(torch.zeros(n_in + timex_width))
            self.text_order = nn.Parameter(torch.zeros(len(RELATIONS)))

    def forward(self, states: Tensor, timexes: Tensor, pairs: Tensor) -> Tensor:
        dropout, hidden, activation, output = self.classify
        events = dropout(torch.cat([states, self.timex(timexes)], dim=-1))
        a, b = pairs.T
        # The hidden layer reads [a; b; a - b; a * b]. Only the product is computed pair by pair.
        of_a, of_b, of_difference, of_product = cast(Tensor, hidden.weight).chunk(4, dim=1)
        first, second = events @ (of_a + of_difference).T, events @ (of_b - of_difference).T
        shared = _rows(events, a) * _rows(events, b) @ of_product.T + cast(Tensor, hidden.bias)
        logits = output(activation(shared + _rows(first, a) + _rows(second, b)))
        if not self.symmetric:
            return logits
        reverse = output(activation(shared + _rows(first, b) + _rows(second, a)))
        times = events @ self.time
        gaps = (times[b] - times[a])[:, None] * logits.new_tensor(_DIRECTIONS)
        return (logits + reverse[:, _INVERSES]) / 2 + gaps + self.text_order


def _rows(table: Tensor, numbers: Tensor) -> Tensor:
    return table.index_select(0, numbers)
