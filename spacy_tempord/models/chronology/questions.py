"""Which nodes each node may point at.

A table of candidates has a row for each node that asks. The first column is that node itself,
which stands for "none", and -1 fills the rest of a row. Rows have a fixed length, so that cost
stays linear.
"""

from collections import defaultdict

import numpy

from .outline import Outline

_TIMES = numpy.arange(-13, 7)
_EARLIER_MENTIONS, _ORIGINS = numpy.arange(-24, 0), numpy.arange(-24, 6)
#: So many mentions with the right stem are candidates, however far back they lie.
_NAMESAKES = 4


def _stem(word: str) -> str:
    return word.rpartition("-")[2][:4] if len(word) > 3 else word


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
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.mentions = numpy.arange(outline.first_mention, len(outline))
        self.stems = [_stem(word) for word in outline.words]
        #: What the layout, and what a count's own words, say of particular pairs.
        self.above: dict[tuple[int, int], int] = {}
        self.named: dict[tuple[int, int], int] = {}
        #: By head.
        self.tables = {
            "anchors": self._anchors(),
            "repeats": self._repeats(),
            "origins": self._origins(),
        }

    def _anchors(self) -> numpy.ndarray:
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
            self.above |= {(node, time): how for time, how in filed.items()}
            further.append([*range(min(3, outline.first_mention)), *filed])
        near = outline.times_so_far[self.mentions, None] + _TIMES
        return _table(self.mentions, _between(near, 1, outline.first_mention), further)

    def _repeats(self) -> numpy.ndarray:
        """For each mention: those just before it, and the last with its stem."""
        namesakes: dict[str, list[int]] = defaultdict(list)
        further = []
        for node in self.mentions.tolist():
            further.append(namesakes[self.stems[node]][-_NAMESAKES:])
            namesakes[self.stems[node]].append(node)
        near = self.mentions[:, None] + _EARLIER_MENTIONS
        return _table(self.mentions, self._only_mentions(near), further)

    def _origins(self) -> numpy.ndarray:
        """For each counted time: the mentions around it, the first, and those that it names."""
        outline, namesakes, further = self.outline, defaultdict(list), []
        if not outline.times.countable:
            return numpy.zeros((0, 1 + len(_ORIGINS)), dtype="int64")
        for node in self.mentions.tolist():
            namesakes[self.stems[node]].append(node)
        for time, count in outline.times.countable.items():
            named = []
            for word in count.origin.replace("birth", "birth born").split():
                own = namesakes.get(_stem(word), [])
                next_one = numpy.searchsorted(
                    own, outline.first_mention + outline.mentions_so_far[time]
                )
                named += own[max(next_one - _NAMESAKES, 0) : next_one + 1]
            self.named |= {(time, node): 8 for node in named}
            further.append([*self.mentions[:3].tolist(), *named])
        times = numpy.array(list(outline.times.countable), dtype="int64")
        near = outline.first_mention + outline.mentions_so_far[times, None] + _ORIGINS
        return _table(times, self._only_mentions(near), further)

    def _only_mentions(self, nodes: numpy.ndarray) -> numpy.ndarray:
        return _between(nodes, self.outline.first_mention, len(self.outline))
