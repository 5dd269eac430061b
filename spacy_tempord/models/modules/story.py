"""The layers that tag words, follow a text's events and times, and score pairs of them."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, gelu
from torch.nn.utils.rnn import PackedSequence

#: Every feature is a number below this.
N_VALUES = 32
_PAIRS_AT_ONCE = 1024
#: Up to so many rows, torch's plain LSTM is done before oneDNN's has laid out its weights.
_FEW_ROWS = 8


class Features(nn.Module):
    """The sum of one learned vector for each column of small numbers."""

    def __init__(self, n_features: int, width: int) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(n_features * N_VALUES, width, mode="sum")
        nn.init.normal_(self.table.weight, std=0.1)

    def forward(self, values: Tensor) -> Tensor:
        rows = values + torch.arange(0, self.table.num_embeddings, N_VALUES, device=values.device)
        # Given weights that can learn, torch prepares for a backward pass even under `no_grad`.
        weight = self.table.weight if torch.is_grad_enabled() else self.table.weight.detach()
        return embedding_bag(rows, weight, mode="sum")


class TagHead(nn.Module):
    """The logits of each token's tag, from its state and its place in the layout."""

    def __init__(self, n_in: int, n_features: int, width: int, n_out: int, dropout: float) -> None:
        super().__init__()
        self.words = nn.Sequential(nn.Dropout(dropout), nn.Linear(n_in, width))
        self.features, self.output = Features(n_features, width), nn.Linear(width, n_out)

    def forward(self, states: Tensor, features: Tensor) -> Tensor:
        return self.output(gelu(self.words(states) + self.features(features)))


class StoryReader(nn.Module):
    """Reads the events and times in text order, so that a date far above still reaches an event."""

    def __init__(
        self, n_in: int, n_timex: int, n_features: int, width: int, dropout: float
    ) -> None:
        super().__init__()
        self.words, self.timex = nn.Linear(n_in, width), nn.Linear(n_timex, width, bias=False)
        self.features, self.norm = Features(n_features, width), nn.LayerNorm(width)
        self.lstm = nn.LSTM(width, width // 2, bidirectional=True)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, vectors: Tensor, features: Tensor, order: Tensor) -> Tensor:
        """`order` lists the rows in text order. The result is twice `width` wide."""
        own = self.words(self.dropout(states)) + self.timex(vectors) + self.features(features)
        own = self.norm(own)
        return self.dropout(torch.cat([own, self._follow(own[order])[order.argsort()]], dim=1))

    def _follow(self, rows: Tensor) -> Tensor:
        if len(rows) > _FEW_ROWS:
            return self.lstm(rows[:, None])[0][:, 0]
        return self.lstm(PackedSequence(rows, torch.ones(len(rows), dtype=torch.int64)))[0].data


class PairScorer(nn.Module):
    """The logits of pairs of rows, from both rows and from what lies between them."""

    def __init__(self, n_in: int, n_features: int, width: int, n_out: int) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(n_in, 2 * width), nn.Linear(n_in, 2 * width)
        self.features = Features(n_features, width)
        self.hidden, self.output = nn.Linear(width, width // 2), nn.Linear(width // 2, n_out)
        self.direct = nn.Linear(width, n_out, bias=False)

    def forward(self, rows: Tensor, pairs: Tensor, features: Tensor) -> Tensor:
        first, second, logits = self.first(rows), self.second(rows), []
        for some, own in zip(*(x.split(_PAIRS_AT_ONCE) for x in (pairs, features)), strict=True):
            a, left = first.index_select(0, some[:, 0]).chunk(2, dim=1)
            b, right = second.index_select(0, some[:, 1]).chunk(2, dim=1)
            joint = self.features(own).add_(a).add_(b).addcmul_(left, right).relu_()
            logits.append(self.direct(joint) + self.output(self.hidden(joint).relu_()))
        return torch.cat(logits)
