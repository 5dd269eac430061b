"""Goyal and Durrett's timex model."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from .bilstm import BiLSTM
from .rowwise import read_both_ways

N_CHARACTERS = 128


class CharEncoder(nn.Module):
    """The timex vector: the mean output of a BiLSTM over the characters."""

    def __init__(self, embed_width: int, width: int, depth: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(N_CHARACTERS, embed_width)
        self.lstm = BiLSTM(embed_width, width, depth)
        self.norm = nn.LayerNorm(2 * width)

    def forward(self, characters: Tensor) -> Tensor:
        lengths = (characters > 0).sum(dim=1)
        if torch.is_grad_enabled():
            sums = self.lstm(self.embed(characters), lengths).sum(dim=1)
        else:
            sums = self._sum_apart(characters[characters > 0], lengths)
        return self.norm(sums / lengths[:, None])

    def _sum_apart(self, characters: Tensor, lengths: Tensor) -> Tensor:
        """Sum the states of each text, so that no bit of the sum depends on the other texts."""
        states = self.embed(characters)
        for ahead, back in zip(self.lstm.forwards, self.lstm.backwards, strict=True):
            states = read_both_ways(
                [*ahead.all_weights, *back.all_weights], states, lengths.tolist()
            )
        rows = torch.arange(len(states), device=states.device)
        return embedding_bag(rows, states, lengths.cumsum(0) - lengths, mode="sum")


class TimexHead(nn.Module):
    """Scores before, after and simultaneous for pairs of vectors, and each vector's fields."""

    def __init__(self, n_in: int, hidden_width: int, n_fields: int) -> None:
        super().__init__()
        self.project = nn.Linear(n_in, hidden_width)
        self.compare = nn.Sequential(
            nn.Linear(2 * hidden_width, hidden_width),
            nn.ReLU(),
            nn.Linear(hidden_width, hidden_width),
            nn.ReLU(),
            nn.Linear(hidden_width, 3),
        )
        self.fields = nn.Linear(n_in, n_fields)

    def forward(self, vectors: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor]:
        projected = self.project(vectors)
        difference = projected[pairs[:, 0]] - projected[pairs[:, 1]]
        both = torch.cat([difference, difference.abs()], dim=-1)
        return self.compare(both), self.fields(vectors)
