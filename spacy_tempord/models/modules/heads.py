"""The layers that read events and their order off an encoder's states."""

import torch
from torch import Tensor, nn

from ...relations import RELATIONS


class EventHead(nn.Module):
    """One logit for each token: is it an event?"""

    def __init__(self, n_in: int) -> None:
        super().__init__()
        self.linear = nn.Linear(n_in, 1)

    def forward(self, states: Tensor) -> Tensor:
        return self.linear(states)[:, 0]


class PairHead(nn.Module):
    """The logits of each pair, from its two events' states and timex vectors."""

    def __init__(
        self, n_in: int, n_timex: int, timex_width: int, hidden_width: int, dropout: float
    ) -> None:
        super().__init__()
        self.timex = nn.Linear(n_timex, timex_width, bias=False)
        self.classify = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(4 * (n_in + timex_width), hidden_width),
            nn.GELU(),
            nn.Linear(hidden_width, len(RELATIONS)),
        )

    def forward(self, states: Tensor, timexes: Tensor, pairs: Tensor) -> Tensor:
        events = torch.cat([states, self.timex(timexes)], dim=-1)
        a, b = events[pairs[:, 0]], events[pairs[:, 1]]
        return self.classify(torch.cat([a, b, a - b, a * b], dim=-1))
