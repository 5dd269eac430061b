"""Fit the matcher's word vectors and its two networks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from ...merging.matching.accounts import Array
from ...merging.matching.candidates import find_candidates
from ...merging.matching.events import Events
from ...merging.matching.features import Features, compare
from ...merging.matching.lexicon import Meanings, unit, word_pieces
from ...merging.matching.matcher import FLOOR, Matcher, Network
from ...merging.matching.support import support
from .folders import UNMARKED, Folder, with_variations

_WIDTH = 160
#: A network is the mean of so many members of so many units. Each leaves out some of the cases.
_MEMBERS, _UNITS = 5, 32
_EPOCHS, _BATCH, _RATE, _DECAY = 12, 256, 6e-3, 1.0
#: The pieces that are whole, fairly common words.
_WORDS = slice(2000, 22000)


class Pairs(NamedTuple):
    """The candidates of one folder."""

    events: Events
    a: Array
    b: Array
    features: Features
    labels: Array
    #: The member that never sees them.
    fold: int
    weight: float

    def rows(self, which: Array) -> "Pairs":
        return self._replace(a=self.a[which], b=self.b[which], features=self.features.rows(which))

    @property
    def same(self) -> Array:
        return (self.labels[self.a] == self.labels[self.b]) & (self.labels[self.a] >= 0)

    @property
    def weights(self) -> Array:
        """An entry on no marked event may still mean one."""
        is_open = (self.labels[self.a] == UNMARKED) | (self.labels[self.b] == UNMARKED)
        return self.weight * numpy.where(is_open, 0.5, 1.0)


def fit_matcher(cases: Sequence[Folder], synonyms: list[list[str]], seed: int = 0) -> Matcher:
    """The second network learns from scores that members gave to cases which they had not seen."""
    random = numpy.random.default_rng(seed)
    meanings = _fit_meanings(cases, synonyms)
    folders = [
        _candidates_of(folder, meanings, number % _MEMBERS, weight)
        for number in range(len(cases))
        for folder, weight in with_variations(cases, number, random)
    ]
    members = _fit_members(folders, seed)
    supported = [_with_support(one, members[one.fold]) for one in folders]
    return Matcher(meanings, _mean_of(members), _mean_of(_fit_members(supported, seed)))


def _fit_meanings(cases: Sequence[Folder], synonyms: list[list[str]]) -> Meanings:
    """Shrink the directions in which synonyms differ, and keep those in which other words do."""
    _, table, scales = word_pieces()
    common = table[_WORDS] * scales[_WORDS]
    projection = numpy.vstack([numpy.eye(table.shape[1], dtype=numpy.float32), -common.mean(0)])
    plain = Meanings(projection, synonyms)
    lists = [plain.embed([word for word in one if "_" not in word])[0] for one in synonyms]
    spread, axes = numpy.linalg.eigh(numpy.cov(numpy.vstack([x - x.mean(0) for x in lists]).T))
    shrink = (axes / numpy.sqrt(1 + spread / spread.mean())).astype(numpy.float32)
    projection = projection @ shrink @ _axes(unit(common + projection[-1]) @ shrink)[:, :_WIDTH]
    heads = [x.words[i] for case in cases for x, _ in case for i in x.mentions[:, 0]]
    projection = projection @ _axes(Meanings(projection, synonyms).read(heads).vectors)
    return Meanings(projection.astype(numpy.float16).astype(numpy.float32), synonyms)


def _axes(vectors: Array) -> Array:
    """Return the principal axes as columns, the widest first."""
    return numpy.linalg.eigh(numpy.cov(vectors.T))[1][:, ::-1].astype(numpy.float32)


def _candidates_of(folder: Folder, meanings: Meanings, fold: int, weight: float) -> Pairs:
    events = Events([one.account for one in folder], meanings)
    a, b = find_candidates(events)
    labels = numpy.concatenate([one.labels for one in folder])
    return Pairs(events, a, b, compare(events, a, b), labels, fold, weight)


def _with_support(pairs: Pairs, first: Network) -> Pairs:
    logits = first.logits(pairs.features)
    pairs = pairs.rows(likely := logits > FLOOR)
    if not likely.any():
        return pairs
    around = support(pairs.events, pairs.a, pairs.b, logits[likely])
    return pairs._replace(features=pairs.features.beside(around))


def _fit_members(folders: Sequence[Pairs], seed: int) -> list[Network]:
    folders = [one for one in folders if len(one.a)]
    inputs = numpy.concatenate([one.features.both_ways() for one in folders], axis=1)
    mean, spread = inputs.mean(axis=(0, 1)), inputs.std(axis=(0, 1)) + 0.05
    seen = [x.weights[:, None] * (numpy.arange(_MEMBERS) != x.fold) for x in folders]
    same = [one.same[:, None].repeat(_MEMBERS, 1) for one in folders]
    x = torch.from_numpy((inputs - mean) / spread)
    y, weights = (torch.from_numpy(numpy.concatenate(one)).float() for one in (same, seen))

    random, width = torch.Generator().manual_seed(seed), inputs.shape[2]
    hidden = torch.randn(width, _MEMBERS * _UNITS, generator=random) * 0.5 / width**0.5
    output = torch.randn(_MEMBERS, _UNITS, generator=random) * 0.1
    biases = [torch.zeros(_MEMBERS * _UNITS), torch.full((_MEMBERS,), -3.0)]
    for tensor in (hidden, output, *biases):
        tensor.requires_grad_()
    groups: list[dict] = [{"params": [hidden, output]}, {"params": biases, "weight_decay": 0.0}]
    optimizer = torch.optim.AdamW(groups, _RATE, weight_decay=_DECAY, fused=True)
    rounds = (torch.randperm(len(y), generator=random) for _ in range(_EPOCHS))
    batches = [batch for order in rounds for batch in order.split(_BATCH)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, len(batches))
    for batch in batches:
        states = (x[:, batch] @ hidden + biases[0]).relu().sum(0)
        logits = (states.view(-1, _MEMBERS, _UNITS) * output).sum(2) + biases[1]
        optimizer.zero_grad()
        binary_cross_entropy_with_logits(logits, y[batch], weights[batch]).backward()
        optimizer.step()
        schedule.step()

    matrix = hidden.detach().numpy() / spread[:, None]
    bias = biases[0].detach().numpy() - mean @ matrix
    arrays = matrix, bias, output.detach().numpy().ravel(), biases[1].detach().numpy()
    parts = (numpy.split(one, _MEMBERS, axis=-1) for one in arrays)
    return [Network(*member) for member in zip(*parts, strict=True)]


def _mean_of(members: Sequence[Network]) -> Network:
    hidden, bias, output, last = map(numpy.hstack, zip(*members, strict=True))
    return Network(hidden, bias, output / len(members), last.mean(keepdims=True))
