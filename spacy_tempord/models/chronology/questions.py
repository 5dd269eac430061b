"""Which nodes each node may point at, and what the heads are told of such a pair.

A table of candidates has a row for each node that asks. The first column is that node itself,
which stands for "none", and -1 fills the rest of a row. Rows have a fixed length, so that cost
stays linear.
"""

from collections import defaultdict

import numpy

from .outline import Outline

N_PAIR_FEATURES = 12
_TIMES = numpy.arange(-13, 7)
_EARLIER_MENTIONS, _ORIGINS = numpy.arange(-24, 0), numpy.arange(-24, 6)
#: So many mentions with the right stem are candidates, however far back they lie.
_NAMESAKES = 4
_STEPS = numpy.array([0, 1, 2, 3, 4, 6, 8, 12, 18, 28, 45, 80, 160, 400])
_STEP_OF = _STEPS.searchsorted(numpy.arange(_STEPS[-1] + 2))
_LIKENESS = numpy.linspace(0.1, 0.9, 9)


def _stem(word: str) -> str:
    return word.rpartition("-")[2][:4] if len(word) > 3 else word


def _numbers(words: list[str]) -> list[int]:
    numbers = {word: number for number, word in enumerate(words)}
    return [numbers[word] for word in words]


def _table(askers: numpy.ndarray, near: numpy.ndarray, further: list[list[int]]) -> numpy.ndarray:
    width = max(map(len, further), default=0)
    table = numpy.full((len(askers), 1 + near.shape[1] + width), -1)
    table[:, 0], table[:, 1 : table.shape[1] - width] = askers, near
    for number, (row, nodes) in enumerate(zip(table.tolist(), further, strict=True)):
        if new := set(nodes).difference(row):
            table[number, -len(new) :] = sorted(new)
    return table


def _between(nodes: numpy.ndarray, first: int, end: int) -> numpy.ndarray:
    return numpy.where((first <= nodes) & (nodes < end), nodes, -1)


class Questions:
    def __init__(self, outline: Outline, states: numpy.ndarray) -> None:
        """`states` has the encoder's state of each node."""
        self.outline = outline
        self.mentions = numpy.arange(outline.first_mention, len(outline))
        self._directions = states / (numpy.linalg.norm(states, axis=1, keepdims=True) + 1e-6)
        self._stems = [_stem(word) for word in outline.words]
        places, token = outline.places, outline.token
        counters = [x[token] for x in (places.word, places.sentence, places.line, places.paragraph)]
        counters += [outline.times_so_far, outline.mentions_so_far]
        labels = [places.message[token], _numbers(outline.words), _numbers(self._stems)]
        #: A column for each node, whose differences give most of a pair's features.
        self._facts = numpy.array([*counters, *labels, places.commas[token], token], dtype="int32")
        #: What the layout, and what a count's own words, say of particular pairs.
        self._above: dict[tuple[int, int], int] = {}
        self._named: dict[tuple[int, int], int] = {}

    def anchors(self) -> numpy.ndarray:
        """For each mention: the nearest times, the first, and those that it is filed under."""
        outline, places = self.outline, self.outline.places
        lines, messages = places.layout
        on_row: dict[int, int] = {}
        for node in range(1, outline.first_mention):
            on_row.setdefault(int(places.opening_row[outline.token[node]]), node)
        starts = [start for start, _ in outline.times.extents]
        further = []
        for node, row in zip(
            self.mentions.tolist(), places.opening_row[outline.token[self.mentions]], strict=True
        ):
            above, heading = {on_row.get(row): 1}, lines[row].heading
            while heading is not None and len(above) < 3:
                if heading in on_row:
                    above[on_row[heading]] = 1 + len(above)
                heading = lines[heading].heading
            if date := messages[lines[row].message].date:
                above.setdefault(int(numpy.searchsorted(starts, date[1])) or None, 4)
            filed = {time: how for time, how in above.items() if time is not None}
            self._above |= {(node, time): how for time, how in filed.items()}
            further.append([*range(min(3, outline.first_mention)), *filed])
        near = outline.times_so_far[self.mentions, None] + _TIMES
        return _table(self.mentions, _between(near, 1, outline.first_mention), further)

    def repeats(self) -> numpy.ndarray:
        """For each mention: those just before it, and the last with its stem."""
        namesakes: dict[str, list[int]] = defaultdict(list)
        further = []
        for node in self.mentions.tolist():
            further.append(namesakes[self._stems[node]][-_NAMESAKES:])
            namesakes[self._stems[node]].append(node)
        near = self.mentions[:, None] + _EARLIER_MENTIONS
        return _table(self.mentions, self._only_mentions(near), further)

    def origins(self) -> numpy.ndarray:
        """For each counted time: the mentions around it, the first, and those that it names."""
        outline, namesakes, further = self.outline, defaultdict(list), []
        for node in self.mentions.tolist():
            namesakes[self._stems[node]].append(node)
        for time, count in outline.times.countable.items():
            named = []
            for word in count.origin.replace("birth", "birth born").split():
                own = namesakes.get(_stem(word), [])
                next_one = numpy.searchsorted(
                    own, outline.first_mention + outline.mentions_so_far[time]
                )
                named += own[max(next_one - _NAMESAKES, 0) : next_one + 1]
            self._named |= {(time, node): 8 for node in named}
            further.append([*self.mentions[:3].tolist(), *named])
        times = numpy.array(list(outline.times.countable), dtype="int64")
        near = outline.first_mention + outline.mentions_so_far[times, None] + _ORIGINS
        return _table(times, self._only_mentions(near), further)

    def _only_mentions(self, nodes: numpy.ndarray) -> numpy.ndarray:
        return _between(nodes, self.outline.first_mention, len(self.outline))

    def features(self, pairs: numpy.ndarray, likeness: bool) -> numpy.ndarray:
        outline, (a, b) = self.outline, pairs.T
        table = numpy.zeros((len(pairs), N_PAIR_FEATURES), dtype="int64")
        gaps = self._facts.take(b, axis=1) - self._facts.take(a, axis=1)
        counters, (message, word, stem, commas, token) = abs(gaps[:6]), gaps[6:]
        side = 2 + (len(_STEPS) + 1) * (token > 0)
        table[:, :6] = numpy.where(b, side + _STEP_OF.take(counters, mode="clip"), 1).T
        table[:, 6], table[:, 7] = 1 + (message == 0), 1 + (word == 0) + (stem == 0)
        if likeness:
            for first in range(0, len(pairs), 4096):
                left, right = (self._directions[x[first : first + 4096]] for x in (a, b))
                cosines = numpy.einsum("ij,ij->i", left, right)
                table[first : first + 4096, 8] = 1 + numpy.searchsorted(_LIKENESS, cosines)
        keys = a * len(outline) + b
        for column, known in ((9, self._above), (10, self._named)):
            if known:
                own = numpy.array(sorted((x * len(outline) + y, n) for (x, y), n in known.items()))
                at = numpy.searchsorted(own[:, 0], keys).clip(0, len(own) - 1)
                table[:, column] = own[at, 1] * (own[at, 0] == keys)
        table[:, 11] = (1 + numpy.minimum(abs(commas), 4)) * ((counters[1] == 0) & (b > 0))
        table[a == b] = 0
        return table
