"""A Doc as the story heads see it: a row of numbers for each time and each mention of an event.

The rows are called nodes. Node 0 is the date on which the text was written, the times follow it,
and the mentions follow them.
"""

import re
from bisect import bisect_left, bisect_right

import numpy

from ...annotations.events import token_range
from ...annotations.store import Extent
from ...annotations.stretches import Part
from ...bounds import CALENDAR, Bounds
from ...timex import Timex, bounds_of_value
from ...timex.counted import Count, count_of
from ...timex.gregorian import DAY
from ..interface import Range
from .places import Places

N_NODE_FEATURES = 14
_EVENT, _WRITTEN, _UNKNOWN_WRITTEN, _DURATION, _SET, _NO_PLACE, _OPEN, _COUNTED = range(8)
_COUNT_KINDS = ("point", "since", "within")
_STRETCH = _COUNTED + len(_COUNT_KINDS)
_WIDTHS = [days * DAY for days in (0.05, 0.99, 1, 8, 31, 200, 367)]
_DISTANCES = [days * DAY for days in (7, 60, 400, 4000)]


class Times:
    """A text's time expressions. The heads are not told the value of one that is counted."""

    def __init__(self, places: Places, part: Part, found: dict[Extent, Timex]) -> None:
        self.extents: list[Extent] = list(found)
        self.timexes: list[Timex] = list(found.values())
        self.ranges = [token_range(places.doc, where) for where in found]
        #: By node.
        self.counts: dict[int, Count] = {
            node: count
            for node, (where, timex) in enumerate(found.items(), start=1)
            if (count := count_of(places.text, *where))
            and not (count.origin == "birth" and timex.type == "TIME")  # "at 15.49"
        }
        #: Plain lengths. One that dates an event is counted back: "a cold for three days".
        self.lengths = {
            node: Count(f"-{one.value}", kind="since", vague="X" in one.value)
            for node, one in enumerate(self.timexes, start=1)
            if one.type == "DURATION" and one.value and node not in self.counts
        }
        #: All the times that may have an origin.
        self.countable = dict(sorted((self.counts | self.lengths).items()))
        self.today = part.reference_date and part.reference_date[:10]
        self._layout = places.layout

    def today_at(self, node: int) -> str | None:
        """Return the day on which the message that holds a time was written."""
        lines, messages = self._layout
        number = lines[self._layout.line_at(self.extents[node - 1][0])].message
        if (stamp := messages[number].date) is None or (number == 0 and self.today):
            return self.today if number == 0 else None
        time = bisect_left(self.extents, (stamp[1],)) - 1
        value = self.timexes[time].value if time >= 0 and self.extents[time][1] > stamp[0] else None
        return value[:10] if value and re.match(r"\d{4}-\d\d-\d\d", value) else None

    def is_ahead(self, node: int) -> bool:
        """Say whether a time starts later than the day after that on which it was written.

        That one day allows for logs that run past midnight, and for other clocks.
        """
        bounds = self.timexes[node - 1].bounds if node and node not in self.counts else None
        today = bounds and bounds.frame == CALENDAR and bounds_of_value(self.today_at(node) or "")
        return bool(bounds and today and (bounds.earliest or 0) > (today.latest or 0) + DAY)


class Outline:
    def __init__(self, places: Places, times: Times, mentions: list[Range]) -> None:
        self.places, self.times, self.mentions = places, times, mentions
        self.first_mention = 1 + len(times.ranges)
        #: Each node's first token.
        self.token = numpy.array([0, *(start for start, _ in times.ranges + mentions)])
        self.order = self.token.argsort(kind="stable")
        is_mention = numpy.arange(len(self.token)) >= self.first_mention
        back = self.order.argsort()
        #: How many mentions, and how many times, the text has had at each node.
        self.mentions_so_far = is_mention[self.order].cumsum()[back]
        self.times_so_far = (~is_mention)[self.order].cumsum()[back] - 1
        doc = places.doc
        self.words = [""] * self.first_mention + [doc[a:b].text.lower() for a, b in mentions]

    def __len__(self) -> int:
        return len(self.token)

    def features(self) -> numpy.ndarray:
        places, token = self.places, self.token
        table = numpy.zeros((len(self), N_NODE_FEATURES), dtype="int64")
        table[: self.first_mention, :5] = _time_features(self.times)
        previous = numpy.roll(token[self.order], 1)[self.order.argsort()]
        levels = (places.sentence, places.line, places.paragraph, places.message)
        table[:, 5] = numpy.max([n * (x[token] != x[previous]) for n, x in enumerate(levels, 1)], 0)
        table[:, 6], table[:, 7] = places.kind[token], places.depth[token]
        table[:, 8] = places.column[token].clip(0, 4)
        text, starts = places.text, places.starts[token].tolist()
        table[:, 9] = [
            text.rfind("(", max(at - 60, 0), at) > text.rfind(")", max(at - 60, 0), at)
            for at in starts
        ]
        ranges = numpy.array([(0, 0), *self.times.ranges, *self.mentions])
        table[:, 10], table[:, 11] = places.lead_in(ranges[:, 0])
        table[:, 12] = places.follower(ranges[:, 1])
        opening = numpy.searchsorted(places.sentence, places.sentence[token])
        table[:, 13] = (places.word[token] - places.word[opening]).clip(0, 5)
        table[0, 5:] = 0
        return table


def _time_features(times: Times) -> list[list[int]]:
    """Give each time's kind, frame and side of the date written and of the last date."""
    today = bounds_of_value(times.today) if times.today else None
    rows, last = [[_WRITTEN if today else _UNKNOWN_WRITTEN, 0, 0, 0, 0]], None
    for node, timex in enumerate(times.timexes, start=1):
        bounds, is_range = timex.bounds, int("/" in (timex.value or ""))
        if count := times.counts.get(node):
            direction = 1 + (count.offset[0] == "-") + 2 * count.vague
            rows.append([_COUNTED + _COUNT_KINDS.index(count.kind), 3, 0, 0, 1 + direction])
        elif timex.type in ("DURATION", "SET"):
            rows.append([_DURATION if timex.type == "DURATION" else _SET, 0, 0, 0, is_range])
        elif bounds is None or bounds.earliest is None or bounds.latest is None:
            rows.append([_NO_PLACE if bounds is None else _OPEN, 0, 0, 0, is_range])
        else:
            width = _STRETCH + bisect_right(_WIDTHS, bounds.latest - bounds.earliest)
            frame = 1 + (bounds.frame != CALENDAR)
            rows.append([width, frame, _side(bounds, today), _side(bounds, last), is_range])
            last = bounds
    return rows


def _side(one: Bounds, other: Bounds | None) -> int:
    """Say on which side of `other` a closed stretch lies, and how far off; 0 if nobody knows."""
    if other is None or other.frame != one.frame:
        return 0
    (start, end), (other_start, other_end) = (
        (x.earliest or 0, x.latest or 0) for x in (one, other)
    )
    if end < other_start:
        return 4 + bisect_right(_DISTANCES, other_start - end)
    if other_end < start:
        return 5 + len(_DISTANCES) + bisect_right(_DISTANCES, start - other_end)
    return (
        1
        if (start, end) == (other_start, other_end)
        else 2 + (start < other_start or end > other_end)
    )
