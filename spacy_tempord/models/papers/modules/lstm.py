"""The token reader and the pair classifier of the LSTM models."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn

from ....relations import RELATIONS
from ...modules.bilstm import BiLSTM

#: In a sequence of rows of states, these stand for padding and for the position indicators.
PAD = -5
OPEN_FIRST, CLOSE_FIRST, OPEN_SECOND, CLOSE_SECOND = -4, -3, -2, -1


def _read_sequences(
    lstm: BiLSTM, table: Tensor, rows: Tensor, lengths: Tensor
) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield the numbers and states of sequences of a table's rows, in groups of like length."""
    order = lengths.argsort(descending=True, stable=True)
    while len(order):
        longest = int(lengths[order[0]])
        count = int((2 * lengths[order] > longest).sum())
        group, order = order[:count], order[count:]
        inputs = table.index_select(0, rows[group, :longest].reshape(-1))
        yield group, lstm(inputs.view(count, longest, -1), lengths[group])


class TokenReader(nn.Module):
    """Joins each token's word, tag and timex vectors, and runs the lower BiLSTM over them."""

    def __init__(
        self,
        n_word: int,
        n_tags: int,
        n_timex: int,
        word_width: int,
        tag_width: int,
        timex_width: int,
        width: int,
        lower: bool,
        dropout: float,
    ) -> None:
        super().__init__()
        self.word = nn.Sequential(
            nn.Linear(n_word, word_width), nn.LayerNorm(word_width), nn.Dropout(dropout)
        )
        self.tag = nn.Embedding(n_tags, tag_width)
        self.timex = nn.Linear(n_timex, timex_width, bias=False) if n_timex else None
        n_in = word_width + tag_width + (timex_width if n_timex else 0)
        self.lstm = BiLSTM(n_in, width) if lower else None
        self.n_out = 2 * width if lower else n_in

    def forward(
        self, words: Tensor, tags: Tensor, timexes: Tensor, timex_rows: Tensor, lengths: Tensor
    ) -> Tensor:
        """Read sentences of the given lengths, laid end to end."""
        parts = [self.word(words.detach().float()), self.tag(tags)]
        if self.timex is not None:
            parts.append(self.timex(timexes.detach()).index_select(0, timex_rows))
        tokens = torch.cat(parts, dim=-1)
        if self.lstm is None:
            return tokens
        steps = torch.arange(int(lengths.max()), device=lengths.device)
        rows = (lengths.cumsum(0) - lengths)[:, None] + steps
        rows = torch.where(steps < lengths[:, None], rows, 0)
        states, places = [], []
        for group, padded in _read_sequences(self.lstm, tokens, rows, lengths):
            real = steps[: padded.shape[1]] < lengths[group, None]
            states.append(padded.flatten(0, 1).index_select(0, real.flatten().nonzero()[:, 0]))
            places.append(rows[group, : padded.shape[1]][real])
        return torch.cat(states).index_select(0, torch.cat(places).argsort())


class PairClassifier(nn.Module):
    """Sums up each sequence of states, and classifies the sequences of a pair by ReLU layers.

    The upper BiLSTM gives its two final states. Without it, a sequence is its first state.
    """

    def __init__(
        self,
        n_in: int,
        n_sequences: int,
        n_extra: int,
        width: int,
        upper: bool,
        hidden_width: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.markers = nn.Parameter(torch.randn(-PAD, n_in))
        self.lstm = BiLSTM(n_in, width) if upper else None
        self.dropout = nn.Dropout(dropout)
        self.classify = nn.Sequential(
            nn.Linear(n_sequences * (2 * width if upper else n_in) + n_extra, hidden_width),
            nn.ReLU(),
            nn.Linear(hidden_width, hidden_width),
            nn.ReLU(),
            nn.Linear(hidden_width, len(RELATIONS)),
        )

    def forward(self, states: Tensor, sequences: Tensor, pairs: Tensor, extra: Tensor) -> Tensor:
        if self.lstm is None:
            summaries = states.index_select(0, sequences[:, 0])
        else:
            table, lengths = torch.cat([self.markers, states]), (sequences != PAD).sum(dim=1)
            finals, numbers = [], []
            for group, padded in _read_sequences(self.lstm, table, sequences - PAD, lengths):
                ahead, back = padded.chunk(2, dim=-1)
                last = (lengths[group] - 1)[:, None, None].expand(-1, 1, ahead.shape[-1])
                finals.append(torch.cat([ahead.gather(1, last)[:, 0], back[:, 0]], dim=-1))
                numbers.append(group)
            summaries = torch.cat(finals).index_select(0, torch.cat(numbers).argsort())
        joined = summaries.index_select(0, pairs.flatten()).view(len(pairs), -1)
        return self.classify(torch.cat([self.dropout(joined), extra.detach()], dim=-1))
