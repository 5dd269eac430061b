"""Where to list an event, as far as the dates and the documents' own order leave that open."""

from collections import defaultdict

from ..bounds import CALENDAR, Bounds
from .tellings import Document, Telling


def listing_hints(
    documents: list[Document],
    groups: list[list[Telling]],
    bounds: list[Bounds | None],
    whens: list[str],
    clock: int | None,
) -> list[float | None]:
    """Return a second for each group: its date's, one of its sentence, or its document's choice."""
    hints = list(map(_own_second, bounds, whens))
    dated: dict[object, list[tuple[int, float]]] = defaultdict(list)
    for group, second in zip(groups, hints, strict=True):
        if second is not None:
            for one in group:
                place = one.document, one.passages[0].sentences
                dated[place].append((one.entry.event.start, second))
    for number, (first, *others) in enumerate(groups):
        if hints[number] is not None:
            continue
        if beside := dated.get((first.document, first.passages[0].sentences)):
            at = first.entry.event.start
            hints[number] = min((abs(start - at), second) for start, second in beside)[1]
            continue
        placed = next((x for x in (first, *others) if x.hint is not None), first)
        if placed.hint is not None:
            own = documents[placed.document].clock
            hints[number] = placed.hint + (0 if own is None or clock is None else clock - own) * 60
    return hints


def _own_second(bounds: Bounds | None, when: str) -> float | None:
    """A period is listed at its start, but "about 3 am" at 3 am."""
    if not bounds or bounds.frame != CALENDAR or bounds.earliest is None or bounds.latest is None:
        return None
    return (
        (bounds.earliest + bounds.latest + 1) // 2 if when.startswith("about") else bounds.earliest
    )
