"""Which rows the user has had before them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..annotations.given_events import is_given
from ..annotations.timeline_views import TimelineEntry
from .quoting import Quoter


def were_seen(entries: Iterable[TimelineEntry], seen: Sequence[str]) -> Iterator[bool]:
    """Say of each whether the user has corrected it, or had it in a table or page that they did."""
    left, quoter = Counter(seen), Quoter()
    for entry in entries:
        marks = quoter.marks(entry.mentions) if seen else []
        yield any(left[mark] > 0 for mark in marks) or any(map(is_given, entry.mentions))
        left.subtract(marks)
