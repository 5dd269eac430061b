"""Score a merged timeline against the events that its documents are known to share."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from ..annotations.timeline_views import TimelineEntry
from ..training.matching.cases import Case

#: Each figure's two counts. docs/evaluation.md defines them.
FIGURES = {
    "precision": ("right", "joined"),
    "recall": ("right", "true"),
    "suggested": ("suggested", "true"),
    "disputed": ("disputes flagged", "disputes"),
    "alarms": ("agreements flagged", "agreements"),
    "flagged": ("rows flagged", "rows"),
    "likely": ("flags right", "flags"),
}


def count_merges(case: Case, entries: Sequence[TimelineEntry]) -> Counter[str]:
    """A pair is two true events of different documents that were both found."""
    found = {telling: entries[n] for telling, n in case.found(entries).items()}
    events = {telling: n for n, tellings in enumerate(case.shared) for telling in tellings}
    flags = {frozenset([x.id, other]) for x in entries for other in x.likely}
    right = set()
    counts = Counter({"rows": len(entries), "rows flagged": sum(bool(x.likely) for x in entries)})
    for (a, x), (b, y) in combinations(found.items(), 2):
        if a[0] != b[0]:
            same, joined = a in events and events[a] == events.get(b), x is y
            counts.update(true=same, joined=joined, right=same and joined)
            counts.update(suggested=same and (joined or x.id in y.similar or y.id in x.similar))
            if same and (pair := frozenset([x.id, y.id])) in flags:
                right.add(pair)
    counts.update({"flags": len(flags), "flags right": len(right)})
    for tellings in case.shared:
        starts = filter(None, (case.truth[doc][event].start for doc, event in tellings))
        differ = any(a[1] <= b[0] or b[1] <= a[0] for a, b in combinations(starts, 2))
        kind = "disputes" if differ else "agreements"
        counts[kind] += 1
        counts[f"{kind} flagged"] += any(found[one].disputed for one in tellings if one in found)
    return counts
