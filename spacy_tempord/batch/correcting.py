"""Make a run's timelines from its documents and the user's corrections."""

from collections import defaultdict

from spacy.tokens import Doc

from ..annotations.timeline import Timeline
from ..annotations.timeline_views import Applied
from ..corrections.applying import Corrected, apply_corrections
from ..corrections.file import Corrections
from ..corrections.fitting import Unfit
from ..formats.writers import FORMATS
from ..merging.merge import merge_corrected, retellings


def corrected_timelines(
    docs: list[Doc], corrections: Corrections, merges: bool, format: str
) -> tuple[list[Timeline], list[str]]:
    """Return the merged timeline or that of each document, and why any change does not fit."""
    corrected = apply_corrections(docs, corrections, retellings if merges else None)
    is_single, has_added = len(docs) == 1, len(corrected.docs) > len(docs)
    if merges or (is_single and has_added and FORMATS[format].selects):
        timeline = merge_corrected(corrected)
        return [timeline], list(timeline.corrections.unfit)
    unfit = list(corrected.unfit)
    for one in corrected.fitted:
        if is_single and one.mentions[0].doc:
            reason = f"a {format} file holds only the events of its own text."
            unfit.append(Unfit(one.number, one.change, reason))
        elif one.merge and one.merge.doc != one.mentions[0].doc:
            reason = "it merges the rows of two documents, which takes --merge."
            unfit.append(Unfit(one.number, one.change, reason))
    corrected = corrected._replace(unfit=sorted(unfit, key=lambda one: one.number))
    timelines = [Timeline(doc) for doc in (corrected.docs[:1] if is_single else corrected.docs)]
    shares = {0: corrected.applied()} if is_single else _shares(corrected)
    for number, applied in shares.items():
        timelines[number].corrections = applied
    return timelines, list(corrected.applied().unfit)


def _shares(corrected: Corrected) -> dict[int, Applied]:
    """One document's page holds no changes to the others."""
    changes = defaultdict(list)
    for one in corrected.fitted:
        for number in {mention.doc for mention in one.mentions}:
            changes[number].append(one.change)
    return {number: Applied(own) for number, own in changes.items()}
