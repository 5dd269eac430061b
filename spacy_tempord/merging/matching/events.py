"""The entries of all documents as one table, with the words and the passage around each."""

from collections.abc import Sequence
from itertools import takewhile

import numpy
from scipy.sparse import csr_array

from .accounts import MENTIONS, Account, Array
from .lexicon import Meanings, unit

#: An entry is compared by so many of the words around it.
AROUND = 13
#: A longer document is cut into passages of at most so many entries.
_PASSAGE = 40
#: How far to look from a mention, in telling words; and what a word, and a full stop, take away.
_REACH, _FADING, _STOP = 10, 0.8, 0.25


class Events:
    """The rows are the accounts' entries, one account after another."""

    def __init__(self, accounts: Sequence[Account], meanings: Meanings) -> None:
        def joined(field: str) -> Array:
            return numpy.concatenate([getattr(one, field) for one in accounts])

        sizes = numpy.array([len(one.mentions) for one in accounts])
        self.doc = numpy.arange(len(accounts)).repeat(sizes)
        self.size = sizes[self.doc]
        self.first = (sizes.cumsum() - sizes)[self.doc]
        self.bounds, self.named, self.basis, self.score, self.status = map(
            joined, ("bounds", "named", "basis", "score", "status")
        )
        self.written = numpy.array([one.written for one in accounts])[self.doc]
        self.zone = numpy.array([one.zone for one in accounts])[self.doc]
        self.time = numpy.concatenate([_likely_times(one) for one in accounts])
        #: Its place in the text, counted in entries from the first document's start.
        self.place = numpy.lexsort((joined("mentions")[:, 0], self.doc)).argsort()
        self.repeats = (joined("mentions") != joined("mentions")[:, :1]).sum(axis=1)

        numbers: dict[str, int] = {"": 0}
        words = [
            numpy.array([numbers.setdefault(word, len(numbers)) for word in _words(one, meanings)])
            for one in accounts
        ]
        self.lexicon = meanings.read(list(numbers))
        read = [self._read(*one) for one in zip(accounts, words, strict=True)]
        #: The mentions' words, and then those around them; word 0 fills a gap. For each: how near
        #: it is (negative if before), how much it tells in its document, and whether it is a name.
        self.words, self.near, self.weight, self.name = (
            numpy.concatenate([one[0][i] for one in read]) for i in range(4)
        )
        self.capital, self.number = (
            self.lexicon.capital[self.words],
            self.lexicon.number[self.words],
        )
        #: How near a word like "again" is.
        self.again = (self.lexicon.again[self.words] * self.near**2).max(axis=1)
        passages = numpy.array([one[1].max() + 1 for one in read])
        firsts = passages.cumsum() - passages
        self.passage = numpy.concatenate([one[1] for one in read]) + firsts[self.doc]
        rows = numpy.concatenate([one[2][0] + n for one, n in zip(read, firsts, strict=True)])
        terms, names = (numpy.concatenate([one[2][i] for one in read]) for i in (1, 2))
        #: For each passage, the rarity of its stems, and of those that are names or numbers.
        self.terms = self._by_passage(rows, terms)
        self.names = self._by_passage(rows[names], terms[names])
        self.figures = self._by_passage(*(x[self.lexicon.number[terms]] for x in (rows, terms)))
        heads, around = self.weight[:, :MENTIONS], (self.weight * abs(self.near))[:, MENTIONS:]
        self.head = unit(self._sum(self.words[:, :MENTIONS], heads) @ self.lexicon.vectors)
        self.context = unit(self._sum(self.words[:, MENTIONS:], around) @ self.lexicon.vectors)
        #: The lists of synonyms that hold its mentions, and the words next to them.
        self.kinds = (self._sum(self.words[:, :MENTIONS], heads) @ self.lexicon.kinds).sign()
        close = self._sum(self.words[:, MENTIONS:], self.near[:, MENTIONS:] ** 2)
        self.close_kinds = close @ self.lexicon.kinds

    def __len__(self) -> int:
        return len(self.doc)

    def _sum(self, words: Array, weights: Array) -> csr_array:
        """Return the matrix that adds up each row's words."""
        starts = numpy.arange(len(words) + 1) * words.shape[1]
        shape = len(words), len(self.lexicon.vectors)
        return csr_array((weights.flatten(), words.flatten(), starts), shape)

    def _by_passage(self, passages: Array, words: Array) -> csr_array:
        stems, width = self.lexicon.stems[words], len(self.lexicon.stems)
        _, once = numpy.unique(passages * width + stems, return_index=True)
        cells = self.lexicon.rarity[words[once]], (passages[once], stems[once])
        return csr_array(cells, (self.passage.max() + 1, width))

    def _read(self, account: Account, words: Array) -> tuple:
        lexicon, mentions = self.lexicon, account.mentions
        _, stem, times = numpy.unique(lexicon.stems[words], return_inverse=True, return_counts=True)
        weight = numpy.maximum(lexicon.rarity[words], 0.1) / numpy.sqrt(times[stem])
        opens = numpy.diff(account.sentences, prepend=-1) > 0
        capital = lexicon.capital[words] & (~opens | (lexicon.rarity[words] > 0.85))
        name = (numpy.bincount(stem, capital) > 0) & (
            numpy.bincount(stem, ~lexicon.capital[words]) == 0
        )
        name = name[stem]
        telling = (lexicon.rarity[words] > 0) & ~account.timed
        telling[mentions] = True
        (kept,) = telling.nonzero()

        steps = numpy.r_[-_REACH:0, 1 : _REACH + 1]
        at = kept.searchsorted(mentions)[..., None] + steps
        tokens = kept[at.clip(0, len(kept) - 1)]
        stops = abs(account.sentences[tokens] - account.sentences[mentions][..., None])
        near = _FADING ** (abs(steps) - 1) * _STOP**stops * ((at >= 0) & (at < len(kept)))
        near[:, 1:] *= 0.7 * (mentions[:, 1:] != mentions[:, :1])[..., None]
        near = (near * numpy.sign(steps)).reshape(len(mentions), -1)
        tokens = tokens.reshape(len(mentions), -1)
        best = (-abs(near) * weight[tokens] ** 0.5).argsort(axis=1, kind="stable")[:, :AROUND]
        tokens = numpy.hstack([mentions, numpy.take_along_axis(tokens, best, 1)])
        near = numpy.hstack([numpy.ones(mentions.shape), numpy.take_along_axis(near, best, 1)])
        real = near != 0
        columns = (
            (words[tokens] * real).astype(numpy.int32),
            near.astype(numpy.float32),
            (weight[tokens] * real).astype(numpy.float32),
            name[tokens] & real,
        )

        ordered = numpy.sort(mentions[:, 0])
        parts = -(-len(ordered) // _PASSAGE)
        cuts = numpy.unique(ordered[numpy.arange(1, parts) * len(ordered) // parts])
        passage = cuts.searchsorted(mentions[:, 0], "right")
        return columns, passage, (cuts.searchsorted(kept, "right"), words[kept], name[kept])


def _words(account: Account, meanings: Meanings) -> list[str]:
    """Join each mention to its particle. That of "fell in May" belongs to the time."""
    words, leads_time = list(account.words), numpy.append(account.timed[1:], False)
    for i in numpy.unique(account.mentions).tolist():
        following = enumerate(takewhile(str.isalpha, account.words[i + 1 : i + 3]), i + 1)
        free = [word for j, word in following if not (leads_time[j] and word in ("in", "on"))]
        words[i] = meanings.with_particle(words[i], free)
    return words


def _likely_times(account: Account) -> Array:
    """Guess each start: its bounds' middle if they are narrow, or else between its neighbours'."""
    first, last = account.bounds[:, :2].T
    (dated,) = (last - first < 32).nonzero()
    middle = (first + last) / 2
    if len(dated):
        guess = numpy.interp(numpy.arange(len(first)), dated, middle[dated])
    else:
        guess = numpy.full(len(first), account.written)
    guess = numpy.where((account.basis > 1) & ~numpy.isnan(middle), middle, guess)
    return numpy.fmin(numpy.fmax(guess, first), last)
