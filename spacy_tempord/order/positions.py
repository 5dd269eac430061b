"""A list whose items can be moved, and compared by position, in about constant time."""

_GAP = 1 << 24


class Positions:
    """Items 0..size-1 in a linked list, numbered with gaps (Dietz and Sleator 1987).

    `label[a] < label[b]` exactly when `a` comes first.
    """

    def __init__(self, size: int) -> None:
        # The list is a ring, closed by an extra item whose label, 0, is below all others.
        self._ends = size
        self.label = [*range(_GAP, (size + 1) * _GAP, _GAP), 0]
        self.previous = [size, *range(size)]
        self._next = [*range(1, size + 1), 0]

    def remove(self, item: int) -> None:
        before, after = self.previous[item], self._next[item]
        self._next[before], self.previous[after] = after, before

    def move(self, items: list[int], anchor: int) -> None:
        """Put the items, in this order, just after `anchor`, or in its place if it is one."""
        label, previous, following = self.label, self.previous, self._next
        for item in items:
            if item == anchor:
                anchor = previous[item]
            self.remove(item)
        end, last = following[anchor], anchor
        for item in items:
            following[last], previous[item] = item, last
            last = item
        following[last], previous[end] = end, last

        # Take in further items until there is ample room, so that renumbering stays rare.
        base, slots = label[anchor], len(items) + 1
        while end != self._ends and label[end] - base <= slots * slots:
            end, slots = following[end], slots + 1
        step = _GAP if end == self._ends else (label[end] - base) // slots
        item = following[anchor]
        while item != end:
            base += step
            label[item] = base
            item = following[item]
