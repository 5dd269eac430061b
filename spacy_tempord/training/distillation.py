"""Label text with a teacher's verbs and probabilities, for another model to learn."""

from functools import partial

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import store
from ..annotations.events import token_range, write_events
from ..annotations.groups import write_group
from ..annotations.reference_date import set_reference_date
from ..annotations.soft_labels import VERBS, SoftLabels, write_soft_labels
from ..inputs.timeml import TimeMLDocument
from ..models.interface import Range, Request
from ..pipeline.loading import orderer_of
from .references import bare_copy

#: Against a MATRES label's 1: near pairs of verbs, and the many others.
_NEAR_WEIGHT, _OTHER_WEIGHT = 1.0, 0.3
#: The share of those weights in a marked text, whose own labels matter more.
_MARKED_SHARE = 0.4


def label_text(teacher: Language, source: TimeMLDocument) -> Doc:
    """Return a Doc with the teacher's events, and its probabilities for their pairs.

    Nouns that the source marks as events join the pairs, as users may give such events, but are
    not taught as events to find.
    """
    doc = teacher.make_doc(source.text)
    set_reference_date(doc, source.creation_time)
    nouns = {
        token_range(doc, (tag.start, tag.end))
        for eiid, instance in source.instances.items()
        if instance.get("pos") == "NOUN" and (tag := source.event_of(eiid))
    }
    verbs, labels = _ask(teacher, doc, nouns, 1.0)
    write_events(doc, verbs)
    write_soft_labels(doc, labels)
    return doc


def add_verbs(teacher: Language, reference: Doc) -> Doc:
    """Give a marked text the teacher's labels too, so that the heads for verbs keep their skill."""
    verbs, labels = _ask(
        teacher, bare_copy(teacher, reference, gold_events=False), set(), _MARKED_SHARE
    )
    write_group(reference, VERBS, dict.fromkeys(verbs, ""))
    write_soft_labels(reference, labels)
    return reference


def _ask(
    teacher: Language, doc: Doc, nouns: set[Range], share: float
) -> tuple[list[store.Extent], SoftLabels]:
    orderer = orderer_of(teacher)
    request = Request(doc, sorted(nouns), True, partial(orderer.pairs, doc))
    (scores,) = orderer.score_requests([request])
    extents = [store.extent(doc[start:end]) for start, end in scores.events]
    near = set(orderer.candidates(doc, scores.events))
    verbs = {i for i, event in enumerate(scores.events) if event not in nouns}
    labels = {}
    for (i, j), row in zip(scores.pairs, orderer.probabilities(scores), strict=True):
        weight = _NEAR_WEIGHT if (i, j) in near and {i, j} <= verbs else _OTHER_WEIGHT
        labels[extents[i], extents[j]] = [share * weight * one for one in row]
    return [extents[i] for i in sorted(verbs)], labels
