"""The `timex_finder` component."""

from spacy.pipeline import Pipe
from spacy.tokens import Doc

from .. import timex as rules
from ..annotations import store
from ..annotations.groups import group_extents, read_group, write_group
from ..annotations.reference_date import get_reference_date
from ..annotations.store import Extent
from ..annotations.timexes import TIMEXES, write_timex
from ..timex import Timex


class TimexFinder(Pipe):
    """Finds time expressions by rules on characters, and resolves them to TIMEX3 values."""

    def __init__(self, name: str = "timex_finder", *, day_first: bool = False) -> None:
        self.name = name
        self.day_first = day_first

    def __call__(self, doc: Doc) -> Doc:
        annotate_timexes(doc, self.day_first)
        return doc


def annotate_timexes(doc: Doc, day_first: bool) -> None:
    """Find and resolve the Doc's timexes. Extents and values that a user set are kept."""
    reference = get_reference_date(doc)
    rows = store.read_all(doc, "timex")
    given = {where for where, row in rows.items() if row["origin"] == "given"}
    found = {store.widened(doc, where) for where, row in rows.items() if row["origin"] == "found"}
    marked = [store.widened(doc, at) for at in group_extents(doc, TIMEXES)]
    if TIMEXES not in doc.spans or (marked and set(marked) == found):
        origin, timexes = "found", _find(doc, reference, day_first)
        for start, end in given:
            timexes = {at: one for at, one in timexes.items() if at[1] <= start or end <= at[0]}
    else:
        values = rules.resolve_extents(doc.text, marked, reference, day_first=day_first)
        origin, timexes = "marked", dict(zip(marked, values, strict=True))
    for where in rows.keys() - given:
        store.remove(doc, "timex", where)
    for where in timexes.keys() - given:
        write_timex(doc, where, timexes[where], origin)
    extents = sorted(timexes.keys() | given)
    write_group(doc, TIMEXES, extents, reference_date=reference, day_first=day_first)


def ensure_timexes(doc: Doc) -> None:
    """Supply timexes, unless the Doc has them, resolved against its present reference date."""
    if TIMEXES not in doc.spans:
        annotate_timexes(doc, day_first=False)
        return
    attrs, reference = doc.spans[TIMEXES].attrs, get_reference_date(doc)
    unresolved = any(not store.locate(span, "timex") for span in read_group(doc, TIMEXES))
    if unresolved or attrs.get("reference_date", reference) != reference:
        annotate_timexes(doc, attrs.get("day_first", False))
    else:  # A stored Doc's group may have gone stale in a merge since.
        write_group(doc, TIMEXES, sorted({store.extent(x) for x in read_group(doc, TIMEXES)}))


def _find(doc: Doc, reference: str | None, day_first: bool) -> dict[Extent, Timex]:
    """Widen the rules' matches to whole tokens; matches that share a token become one range."""
    found: list[tuple[Extent, Timex]] = []
    for start, end, timex in rules.find_timexes(doc.text, reference, day_first=day_first):
        start, end = store.widened(doc, (start, end))
        if found and start < found[-1][0][1]:
            (start, _), first = found.pop()
            timex = rules.join_range(first, timex)
        found.append(((start, end), timex))
    return dict(found)
