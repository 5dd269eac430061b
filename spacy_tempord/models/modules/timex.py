"""Goyal and Durrett's timex model."""

import torch
from torch import Tensor, nn

from .bilstm import BiLSTM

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
        states = self.lstm(self.embed(characters), lengths)
        return self.norm(states.sum(dim=1) / lengths[:, None])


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
