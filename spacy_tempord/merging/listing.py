"""Where to list an event, as far as the dates and the documents' own order leave that open."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from ..bounds import CALENDAR, Bounds
from ..timex.gregorian import DAY
from .tellings import Document, Telling

#: For a sentence or a message, the token and the second of each of its dated events.
_Dated = dict[object, list[tuple[int, float]]]


def listing_hints(
    documents: list[Document],
    groups: list[list[Telling]],
    bounds: list[Bounds | None],
    whens: list[str],
    clock: int | None,
) -> list[float | None]:
    """Return a second for each group: that of its date or, without one, of what is near it."""
    seconds = list(map(_own_second, bounds, whens))
    dated: _Dated = defaultdict(list)
    for group, second in zip(groups, seconds, strict=True):
        for one in group:
            for place in _places(one) if second is not None else ():
                dated[place].append((one.entry.event.start, second or 0))
    for own in dated.values():
        own.sort()
    return [
        next(_near(group, dated, documents, clock), None) if second is None else second
        for group, second in zip(groups, seconds, strict=True)
    ]


def _places(telling: Telling) -> tuple[object, object]:
    """Return its sentence and its message."""
    passage = telling.passages[0]
    return (telling.document, passage.sentences), (telling.document, passage.voice)


def _near(
    group: list[Telling], dated: _Dated, documents: list[Document], clock: int | None
) -> Iterator[float]:
    """Yield ever weaker guesses. The last is the end of the day on which it was told."""
    first = group[0]
    sentence, message = (dated.get(place, []) for place in _places(first))
    yield from _nearest(first, sentence)
    for one in group:
        if one.hint is not None:
            own = documents[one.document].clock
            yield one.hint + (0 if own is None or clock is None else clock - own) * 60
    yield from _nearest(first, message)
    if (day := first.passages[0].day) is not None:
        yield (day + 1) * DAY - 1


def _nearest(telling: Telling, dated: list[tuple[int, float]]) -> list[float]:
    at = telling.entry.event.start
    after = bisect_left(dated, (at,))
    beside = dated[max(after - 1, 0) : after + 1]
    return [second for _, second in sorted(beside, key=lambda one: abs(one[0] - at))]


def _own_second(bounds: Bounds | None, when: str) -> float | None:
    """A period is listed at its start, but "about 3 am" at 3 am."""
    if not bounds or bounds.frame != CALENDAR or bounds.earliest is None or bounds.latest is None:
        return None
    return (
        (bounds.earliest + bounds.latest + 1) // 2 if when.startswith("about") else bounds.earliest
    )
