"""The `timex_finder` component."""

from spacy.pipeline import Pipe
from spacy.tokens import Doc, SpanGroup

from .. import timex as rules
from ..annotations import store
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
    found = {where for where, row in rows.items() if row["origin"] == "found"}
    marked = store.group_extents(doc, TIMEXES) if TIMEXES in doc.spans else None
    if marked is None or (marked and set(marked) == found):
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
    own = {store.extent(span): span for span in doc.spans.get(TIMEXES, [])}
    spans = []
    for where in sorted(timexes.keys() | given):
        spans.append(store.span_at(doc, where))
        if where in own:
            spans[-1].label, spans[-1].kb_id = own[where].label, own[where].kb_id
    attrs = {"reference_date": reference, "day_first": day_first}
    doc.spans[TIMEXES] = SpanGroup(doc, name=TIMEXES, spans=spans, attrs=attrs)


def ensure_timexes(doc: Doc) -> None:
    """Supply timexes, unless the Doc has them, resolved against its present reference date."""
    if TIMEXES not in doc.spans:
        annotate_timexes(doc, day_first=False)
        return
    attrs, reference = doc.spans[TIMEXES].attrs, get_reference_date(doc)
    unresolved = any(not store.read(doc, "timex", at) for at in store.group_extents(doc, TIMEXES))
    if unresolved or attrs.get("reference_date", reference) != reference:
        annotate_timexes(doc, attrs.get("day_first", False))


def _find(doc: Doc, reference: str | None, day_first: bool) -> dict[Extent, Timex]:
    """Widen the rules' matches to whole tokens; matches that share a token become one range."""
    found: list[tuple[Extent, Timex]] = []
    for start, end, timex in rules.find_timexes(doc.text, reference, day_first=day_first):
        start, end = store.extent(store.span_at(doc, (start, end)))
        if found and start < found[-1][0][1]:
            (start, _), first = found.pop()
            timex = rules.join_range(first, timex)
        found.append(((start, end), timex))
    return dict(found)
