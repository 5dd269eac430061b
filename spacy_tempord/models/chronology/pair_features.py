"""What the heads are told of a pair of nodes."""

import numpy

from .questions import Questions

N_PAIR_FEATURES = 12
_STEPS = numpy.array([0, 1, 2, 3, 4, 6, 8, 12, 18, 28, 45, 80, 160, 400])
_STEP_OF = _STEPS.searchsorted(numpy.arange(_STEPS[-1] + 2))
_LIKENESS = numpy.linspace(0.1, 0.9, 9)


def _numbers(words: list[str]) -> list[int]:
    numbers = {word: number for number, word in enumerate(words)}
    return [numbers[word] for word in words]


def _facts(questions: Questions) -> numpy.ndarray:
    """Return a column for each node, whose differences give most of a pair's features."""
    outline = questions.outline
    places, token = outline.places, outline.token
    counters = [x[token] for x in (places.word, places.sentence, places.line, places.paragraph)]
    counters += [outline.times_so_far, outline.mentions_so_far]
    labels = [places.message[token], _numbers(outline.words), _numbers(questions.stems)]
    return numpy.array([*counters, *labels, places.commas[token], token], dtype="int32")


class PairFeatures:
    """For several texts, whose nodes are numbered on from one to the next."""

    def __init__(self, texts: list[Questions], states: numpy.ndarray) -> None:
        """`states` has the encoder's state of each node."""
        self._directions = states / (numpy.linalg.norm(states, axis=1, keepdims=True) + 1e-6)
        self._facts = numpy.concatenate([_facts(one) for one in texts], axis=1)
        #: The number of each text's node 0.
        self.firsts = numpy.cumsum([0, *(len(one.outline) for one in texts[:-1])])
        self._in_text = numpy.ones(len(states), dtype=bool)
        self._in_text[self.firsts] = False
        self._above = self._sorted([one.above for one in texts])
        self._named = self._sorted([one.named for one in texts])

    def _sorted(self, known: list[dict[tuple[int, int], int]]) -> numpy.ndarray:
        """Return a row for each pair, with its key and its value."""
        rows = (
            ((first + a) * len(self._in_text) + first + b, value)
            for first, own in zip(self.firsts.tolist(), known, strict=True)
            for (a, b), value in own.items()
        )
        return numpy.array(sorted(rows))

    def __call__(self, pairs: numpy.ndarray, likeness: bool) -> numpy.ndarray:
        a, b = pairs.T
        table, in_text = numpy.zeros((len(pairs), N_PAIR_FEATURES), dtype="int64"), self._in_text[b]
        gaps = self._facts.take(b, axis=1) - self._facts.take(a, axis=1)
        counters, (message, word, stem, commas, token) = abs(gaps[:6]), gaps[6:]
        side = 2 + (len(_STEPS) + 1) * (token > 0)
        table[:, :6] = numpy.where(in_text, side + _STEP_OF.take(counters, mode="clip"), 1).T
        table[:, 6], table[:, 7] = 1 + (message == 0), 1 + (word == 0) + (stem == 0)
        if likeness:
            for first in range(0, len(pairs), 256):
                left, right = (self._directions[x[first : first + 256]] for x in (a, b))
                cosines = numpy.einsum("ij,ij->i", left, right)
                table[first : first + 256, 8] = 1 + numpy.searchsorted(_LIKENESS, cosines)
        keys = a * len(self._in_text) + b
        for column, own in ((9, self._above), (10, self._named)):
            if len(own):
                at = numpy.searchsorted(own[:, 0], keys).clip(0, len(own) - 1)
                table[:, column] = own[at, 1] * (own[at, 0] == keys)
        table[:, 11] = (1 + numpy.minimum(abs(commas), 4)) * ((counters[1] == 0) & in_text)
        table[a == b] = 0
        return table
