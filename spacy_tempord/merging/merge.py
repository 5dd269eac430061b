"""`merge_timelines`."""

import warnings
from collections.abc import Iterable, Iterator

from spacy.tokens import Doc, Span

from ..annotations.events import EVENTS, event_extents
from ..corrections.applying import Corrected, apply_corrections
from ..corrections.file import read_corrections
from ..errors import TempordError
from ..formats.notebook import Timeline
from .account import MergedAccount
from .grouping import Pair, Ruling, group_tellings, similar_groups
from .limits import Tally
from .matching import JOIN_FROM, LIKELY_FROM, match_entries
from .repeats import mark_repeats
from .tellings import Document, Telling, read_documents


def merge_timelines(docs: Iterable[Doc], corrections: object = None) -> Timeline:
    """Return one timeline of some annotated Docs, with one entry for each event.

    `corrections` is a file's path, its contents or its list of changes. Each that no longer fits
    gives a warning.
    """
    read = read_corrections(corrections)
    timeline = merge_corrected(apply_corrections(_checked(docs), read, retellings))
    for message in timeline.corrections.unfit:
        warnings.warn(message, stacklevel=2)
    return timeline


def merge_corrected(corrected: Corrected) -> Timeline:
    documents = read_documents(corrected.docs)
    mark_repeats(documents)
    pairs = _matches(documents)
    named = _tellings(documents) if corrected.fitted else {}
    rulings = [
        Ruling(named[_place(a)], named[_place(b)], joins)
        for joins, own in ((False, corrected.splits), (True, corrected.joins))
        for a, b in own
    ]
    settled = {named[_place(span)] for span in corrected.settled}
    tellings = [one for x in documents for one in x.tellings]
    groups = group_tellings(tellings, _from(JOIN_FROM, pairs), rulings, settled)
    rows = [group for group in groups.all() if not all(one.is_surplus for one in group)]
    similar, likely = (similar_groups(groups, own) for own in (pairs, _from(LIKELY_FROM, pairs)))
    timeline = Timeline(MergedAccount(documents, rows, similar, likely))
    timeline.corrections = corrected.applied()
    return timeline


def _matches(documents: list[Document]) -> dict[Pair, float]:
    """Return the pairs that may be one event, with their chances, the likeliest first."""
    originals = [
        [one for one in x.tellings if not (one.original or one.is_surplus)] for x in documents
    ]
    matches = match_entries([[one.entry for one in own] for own in originals])
    return {(originals[x.a[0]][x.a[1]], originals[x.b[0]][x.b[1]]): x.chance for x in matches}


def _from(least: float, pairs: dict[Pair, float]) -> list[Pair]:
    return [pair for pair, chance in pairs.items() if chance >= least]


def retellings(docs: list[Doc], listed: list[Span], others: list[Span]) -> Iterator[Span]:
    """Yield the copies of `listed`, and all that would share a row with `others`."""
    documents = read_documents(docs)
    mark_repeats(documents)
    named, tellings = _tellings(documents), [one for x in documents for one in x.tellings]
    for spans, sure in (
        (listed, []),
        (others, _from(JOIN_FROM, _matches(documents)) if others else []),
    ):
        groups = group_tellings(tellings, sure, [])
        yield from (one.entry.event for span in spans for one in groups.of[named[_place(span)]])


def _place(span: Span) -> tuple[int, int]:
    return id(span.doc), span.start_char


def _tellings(documents: list[Document]) -> dict[tuple[int, int], Telling]:
    return {_place(x): one for doc in documents for one in doc.tellings for x in one.entry.mentions}


def _checked(docs: Iterable[Doc]) -> list[Doc]:
    if isinstance(docs, Doc | str) or not isinstance(docs, Iterable):
        raise TempordError(f"merge_timelines takes a list of Docs, not one {type(docs).__name__}.")
    found: dict[int, Doc] = {}
    tally = Tally()
    for doc in docs:
        if not isinstance(doc, Doc):
            raise TempordError(f"{doc!r:.60} is not a Doc. Pass what the pipeline returned.")
        if len(doc) and EVENTS not in doc.spans and not event_extents(doc):
            raise TempordError(
                f"The Doc {doc[:8].text!r} has not been annotated. Pass what the pipeline "
                "returned, as in merge_timelines(nlp.pipe(docs))."
            )
        if id(doc) not in found:
            tally.add(doc[-1].idx + len(doc[-1]) if len(doc) else 0)
            found[id(doc)] = doc
    return list(found.values())
