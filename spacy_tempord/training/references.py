"""Make Docs from labelled texts, and bare copies of Docs for a pipeline to annotate."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..annotations import soft_labels, store
from ..annotations.events import event_extents, write_events
from ..annotations.links import LinkRow, write_links
from ..annotations.reference_date import get_reference_date, set_reference_date
from ..corpora.labelled import LabelledText
from ..corpora.marked import read_marked
from ..errors import CorpusError
from ..files import replacing
from ..formats.readers import read_export
from ..inputs.user_files import KINDS
from ..pipeline.chronology_scoring import has_chronology
from .marked_references import marked_reference


def make_reference(nlp: Language, labelled: LabelledText) -> Doc:
    """Return a Doc with the text's events and links, widened to whole tokens."""
    if labelled.words is None:
        doc = nlp.make_doc(labelled.text)
    else:
        starts = labelled.sentence_starts
        flags: list = [i in starts for i in range(len(labelled.words))] if starts else []
        doc = Doc(nlp.vocab, words=labelled.words, sent_starts=flags or None)
    set_reference_date(doc, labelled.reference_date)
    widened = {event: store.widened(doc, event) for event in labelled.events}
    write_events(doc, sorted(set(widened.values())))
    pairs = sorted(labelled.relations.items())
    write_links(doc, [LinkRow(widened[a], widened[b], relation) for (a, b), relation in pairs])
    return doc


def bare_copy(nlp: Language, reference: Doc, *, gold_events: bool, retokenize: bool = True) -> Doc:
    """Return the text and its reference date, with or without the events.

    Without `retokenize`, the reference's tokens and sentences are kept.
    """
    if retokenize:
        doc = nlp.make_doc(reference.text)
    else:
        doc = Doc(
            nlp.vocab,
            words=[token.text for token in reference],
            spaces=[bool(token.whitespace_) for token in reference],
        )
        if reference.has_annotation("SENT_START"):
            flags: Any = reference.to_array("SENT_START")
            doc.from_array(["SENT_START"], flags)
    set_reference_date(doc, get_reference_date(reference))
    if gold_events:
        write_events(doc, event_extents(reference))
    return doc


def events_of(references: list[Doc]) -> str:
    """Return the orderer's `events` setting that finds the kind of events that some Docs mark."""
    return "all" if any(map(has_chronology, references)) else "verbs"


def read_docs(nlp: Language, path: Path) -> list[Doc]:
    """Read a file of annotations, or a folder's DocBins, or failing those its marked texts."""
    paths = [path]
    if path.is_dir():
        paths = sorted(path.rglob("*.spacy")) or sorted(path.rglob("*.txt"))
    docs = [doc for file in paths for doc in _read_file(nlp, file)]
    linked = (store.read_all(doc, kind) for doc in docs for kind in ("links", soft_labels.KIND))
    if not any(linked) and not any(map(has_chronology, docs)):
        raise CorpusError(
            f'{path} holds no temporal links. Give each record its "links"; in Python, set '
            "doc._.temporal_links and save the Docs with DocBin(store_user_data=True)."
        )
    return docs


def _read_file(nlp: Language, path: Path) -> list[Doc]:
    """Read a DocBin, marked texts, or an export in JSON Lines or TimeML."""
    if KINDS.get(path.suffix.lower()) in ("jsonl", "timeml"):
        return [doc for _, doc in read_export(path, nlp)]
    if path.suffix.lower() == ".txt":
        return [marked_reference(nlp, marked) for marked in read_marked(path)]
    try:
        return list(DocBin(store_user_data=True).from_disk(path).get_docs(nlp.vocab))
    except (OSError, ValueError) as error:
        raise CorpusError(
            f"Cannot read {path} as a DocBin ({error}). Check the path, or convert the corpus."
        ) from None


def write_docs(docs: Iterable[Doc], path: Path) -> None:
    with replacing(path) as partial:
        DocBin(docs=docs, store_user_data=True).to_disk(partial)
