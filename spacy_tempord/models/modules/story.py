"""The layers that tag words, follow a text's events and times, and score pairs of them."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, gelu

from .rowwise import Linear, read_both_ways

#: Every feature is a number below this.
N_VALUES = 32
_PAIRS_AT_ONCE = 1024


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
        self.words = nn.Sequential(nn.Dropout(dropout), Linear(n_in, width))
        self.features, self.output = Features(n_features, width), Linear(width, n_out)

    def forward(self, states: Tensor, features: Tensor) -> Tensor:
        return self.output(gelu(self.words(states) + self.features(features)))


class StoryReader(nn.Module):
    """Reads the events and times in text order, so that a date far above still reaches an event."""

    def __init__(
        self, n_in: int, n_timex: int, n_features: int, width: int, dropout: float
    ) -> None:
        super().__init__()
        self.words, self.timex = Linear(n_in, width), Linear(n_timex, width, bias=False)
        self.features, self.norm = Features(n_features, width), nn.LayerNorm(width)
        self.lstm = nn.LSTM(width, width // 2, bidirectional=True)
        self.dropout = nn.Dropout(dropout)

    def forward(
        self, states: Tensor, vectors: Tensor, features: Tensor, order: Tensor, lengths: Tensor
    ) -> Tensor:
        """Read texts that lie end to end. The result is twice `width` wide.

        `order` lists the rows in text order, and `lengths` says how many each text has.
        """
        own = self.words(self.dropout(states)) + self.timex(vectors) + self.features(features)
        own = self.norm(own)
        followed = self._follow(own.index_select(0, order), lengths.tolist())
        return self.dropout(torch.cat([own, followed.index_select(0, order.argsort())], dim=1))

    def _follow(self, rows: Tensor, lengths: list[int]) -> Tensor:
        if torch.is_grad_enabled():
            return torch.cat([self.lstm(text)[0] for text in rows.split(lengths)])
        return read_both_ways(self.lstm.all_weights, rows, lengths)


class PairScorer(nn.Module):
    """The logits of pairs of rows, from both rows and from what lies between them."""

    def __init__(self, n_in: int, n_features: int, width: int, n_out: int) -> None:
        super().__init__()
        self.first, self.second = Linear(n_in, 2 * width), Linear(n_in, 2 * width)
        self.features = Features(n_features, width)
        self.hidden, self.output = Linear(width, width // 2), Linear(width // 2, n_out)
        self.direct = Linear(width, n_out, bias=False)

    def forward(self, rows: Tensor, pairs: Tensor, features: Tensor) -> Tensor:
        first, askers = _project(self.first, rows, pairs[:, 0])
        second, others = _project(self.second, rows, pairs[:, 1])
        logits = []
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            some = slice(start, start + _PAIRS_AT_ONCE)
            a, left = first.index_select(0, askers[some]).chunk(2, dim=1)
            b, right = second.index_select(0, others[some]).chunk(2, dim=1)
            joint = self.features(features[some]).add_(a).add_(b).addcmul_(left, right).relu_()
            logits.append(self.direct(joint) + self.output(self.hidden(joint).relu_()))
        return torch.cat(logits)


def _project(layer: Linear, rows: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
    """Apply a layer once to each row that is wanted. Also return where each one's result is."""
    is_used = torch.bincount(wanted) > 0
    return layer(rows.index_select(0, is_used.nonzero()[:, 0])), (is_used.cumsum(0) - 1)[wanted]
