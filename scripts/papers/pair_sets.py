"""A set's pairs as the LSTM models' inputs, made once, from which any batch is cut quickly."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy
import torch
from spacy.tokens import Doc
from thinc.api import Model
from torch import Tensor

from spacy_tempord.models.papers.lstm_inputs import DocInputs, join_pairs, join_tokens
from spacy_tempord.models.torch_layer import shim_of
from spacy_tempord.relations import RELATIONS

from .data import gold_pairs

#: For each Doc, a row for each pair: its two events' numbers, the gold label and the answer.
Answers = list[list[list[Any]]]
_PAIRS_AT_ONCE = 256


def accuracy(answers: Answers) -> float:
    rows = [row for rows in answers for row in rows]
    return sum(gold == given for *_, gold, given in rows) / len(rows)


class PairSet:
    """The gold pairs of some Docs, numbered in order. It suits any model with the same inputs."""

    def __init__(self, model: Model, docs: list[Doc]) -> None:
        tokens, pairs = [], []
        self._gold: Answers = []
        for doc in docs:
            events, own, labels = gold_pairs(doc)
            self._gold.append([[*pair, label] for pair, label in zip(own, labels, strict=True)])
            if own:
                inputs = DocInputs(model.attrs["config"], doc)
                parts = inputs.parts_of(events, own)
                tokens.append(inputs.tokens(model, parts))
                pairs.append(inputs.pairs(model, events, own, inputs.rows(parts)))
        self._tokens = join_tokens(tokens)
        self._pairs = join_pairs(pairs, [0, *numpy.cumsum([len(one.tags) for one in tokens])])
        lengths = self._tokens.lengths
        self._sentence_of = numpy.repeat(numpy.arange(len(lengths)), lengths)
        self._starts = lengths.cumsum() - lengths
        self.labels = torch.tensor([RELATIONS.index(row[2]) for own in self._gold for row in own])

    def runs(self, length: int) -> Iterator[range]:
        """Cut the pairs into runs. Those of a run share sentences, which are read once."""
        count = len(self.labels)
        return (range(first, min(first + length, count)) for first in range(0, count, length))

    def logits(self, model: Model, numbers: Sequence[int], word_dropout: float = 0.0) -> Tensor:
        """`word_dropout` is the share of tokens that are read as unknown words."""
        tokens, own = self._tokens, self._pairs.pairs[numbers]
        used, pairs = numpy.unique(own, return_inverse=True)
        sequences = self._pairs.sequences[used]
        sentences = numpy.unique(self._sentence_of[sequences[sequences >= 0]])
        lengths = tokens.lengths[sentences]
        shifts = self._starts[sentences] - (lengths.cumsum() - lengths)
        rows = numpy.arange(lengths.sum()) + shifts.repeat(lengths)
        timexes, timex_rows = numpy.unique(tokens.timex_rows[rows], return_inverse=True)
        words = tokens.words[rows]
        if word_dropout:
            words[torch.rand(len(rows)).numpy() < word_dropout] = 0
        read = words, tokens.tags[rows], tokens.timexes[timexes], timex_rows, lengths
        sequences = numpy.where(sequences < 0, sequences, rows.searchsorted(sequences))
        paired = sequences, pairs.reshape(own.shape), self._pairs.extra[numbers]
        reader, classifier = networks(model)
        states = reader(*map(torch.from_numpy, read))
        return classifier(states, *map(torch.from_numpy, paired))

    @torch.no_grad()
    def answer(self, model: Model) -> Answers:
        networks(model).eval()
        logits = torch.cat([self.logits(model, run) for run in self.runs(_PAIRS_AT_ONCE)])
        best = iter(logits.argmax(dim=1).tolist())
        return [[[*row, RELATIONS[next(best)]] for row in own] for own in self._gold]


def networks(model: Model) -> torch.nn.ModuleList:
    """Return the two parts of an LSTM orderer that learn: its reader and its classifier."""
    return torch.nn.ModuleList(shim_of(model.get_ref(x))._model for x in ("reader", "classifier"))
