"""`merge_timelines`."""

from collections.abc import Iterable

from spacy.tokens import Doc

from ..errors import TempordError
from ..formats.notebook import Timeline
from .account import MergedAccount
from .grouping import Ruling, group_tellings, similar_groups
from .limits import Tally
from .matching import JOIN_FROM, match_entries
from .repeats import mark_repeats
from .tellings import read_documents


def merge_timelines(docs: Iterable[Doc], corrections: object = None) -> Timeline:
    """Return one timeline of some annotated Docs, with one entry for each event."""
    documents = read_documents(_checked(docs))
    mark_repeats(documents)
    originals = [[one for one in x.tellings if not one.original] for x in documents]
    matches = match_entries([[one.entry for one in own] for own in originals])
    pairs = [(originals[x.a[0]][x.a[1]], originals[x.b[0]][x.b[1]]) for x in matches]
    sure = (pair for pair, match in zip(pairs, matches, strict=True) if match.chance >= JOIN_FROM)
    rulings: list[Ruling] = []
    groups = group_tellings([one for x in documents for one in x.tellings], sure, rulings)
    return Timeline(MergedAccount(documents, groups.all(), similar_groups(groups, pairs)))


def _checked(docs: Iterable[Doc]) -> list[Doc]:
    if isinstance(docs, Doc | str) or not isinstance(docs, Iterable):
        raise TempordError(f"merge_timelines takes a list of Docs, not one {type(docs).__name__}.")
    found: dict[int, Doc] = {}
    tally = Tally()
    for doc in docs:
        if not isinstance(doc, Doc):
            raise TempordError(f"{doc!r:.60} is not a Doc. Pass what the pipeline returned.")
        if id(doc) not in found:
            tally.add(doc[-1].idx + len(doc[-1]) if len(doc) else 0)
            found[id(doc)] = doc
    return list(found.values())
