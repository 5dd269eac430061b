"""Gold Docs, and what a prediction file or a pipeline says about their pairs."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import store
from ..annotations.links import read_links
from ..annotations.store import Extent
from ..corpora.matres import TEXT_FOLDERS, read_matres
from ..corpora.whole_documents import read_tcr
from ..errors import CorpusError, TempordError
from ..inputs.timeml import read_timeml
from ..pipeline.loading import load_pipeline
from ..pipeline.scoring import relations_of
from ..relations import INVERSE
from ..training.references import bare_copy, events_of, make_reference, read_docs
from .published import read_published, relations_by_document

BENCHMARKS = ("matres-test", "matres-dev", "tcr")
_TCR_FOLDER = "TCR/TemporalPart"

#: A prediction file, the name or folder of a pipeline, or a loaded pipeline.
System = str | Path | Language
Relations = dict[tuple[Extent, Extent], str]


class Answers(NamedTuple):
    """One run's relations for each gold Doc, on that Doc's tokens."""

    name: str
    relations: list[Relations]
    #: Gold pairs without a prediction, and predictions that are for no gold pair.
    missing: int
    extra: int


def read_gold(gold: str | Path | Iterable[Doc], corpora: Path | None) -> list[Doc]:
    """Return the gold Docs, from a benchmark's name, a DocBin or Docs."""
    nlp = spacy.blank("en")
    if not isinstance(gold, str | Path):
        docs = list(gold)
        if not all(isinstance(doc, Doc) for doc in docs):
            raise TempordError(
                "The gold data holds something other than Docs. Pass a list of Docs."
            )
    elif gold in BENCHMARKS:
        if corpora is None:
            raise CorpusError(f"{gold} is read from the corpora. Name their folder (--corpora).")
        if gold == "tcr":
            texts = read_tcr(corpora / _TCR_FOLDER)
        else:
            texts = read_matres(corpora).splits[str(gold).removeprefix("matres-")]
        docs = [make_reference(nlp, text) for text in texts]
    elif Path(gold).exists():
        docs = read_docs(nlp, Path(gold))
    else:
        raise CorpusError(
            f"There is no gold data {str(gold)!r}. Give a .spacy file or {', '.join(BENCHMARKS)}."
        )
    if not any(map(read_links, docs)):
        raise CorpusError("The gold Docs have no links. Set doc._.temporal_links.")
    return docs


def is_file(system: System) -> bool:
    if isinstance(system, Language):
        return False
    return Path(system).is_file() or Path(system).suffix.lower() in (".csv", ".spacy")


def answer(system: System, gold: list[Doc], corpora: Path | None) -> Answers:
    """Read a prediction file, or run a pipeline on the gold events."""
    if isinstance(system, Language) or not is_file(system):
        events = events_of(gold)
        nlp = system if isinstance(system, Language) else load_pipeline(str(system), events=events)
        name = f"{nlp.lang}_{nlp.meta['name']}" if nlp is system else str(system)
        docs = nlp.pipe((bare_copy(nlp, doc, gold_events=True) for doc in gold), batch_size=16)
        return _match(name, gold, _by_text(docs), 0, "Give a pipeline with event_pair_orderer.")
    path = Path(system)
    if path.suffix.lower() == ".spacy":
        predicted = _by_text(read_docs(spacy.blank("en"), path))
        return _match(str(path), gold, predicted, 0, "Its Docs need the gold texts and events.")
    if corpora is None:
        raise CorpusError(
            f"{path} names events by their ids in TimeML files. Name the folder of the corpora "
            "(--corpora), or give the predictions as a .spacy file."
        )
    fix = "Check that it is for this test set, and names events by eid (e5), not eiid (ei5)."
    return _match(str(path), gold, *_read_csv(path, corpora), fix)


def _by_text(docs: Iterable[Doc]) -> list[tuple[str, Relations]]:
    return [(doc.text, relations_of(doc)) for doc in docs]


def _read_csv(path: Path, corpora: Path) -> tuple[list[tuple[str, Relations]], int]:
    """Return each document's text and relations, and how many rows name an unknown event."""
    rows = read_published(path)
    folders = [corpora / folder for folder in (*TEXT_FOLDERS.values(), _TCR_FOLDER)]
    files = {file.stem: file for folder in folders for file in sorted(folder.glob("*.tml"))}
    if not files:
        raise CorpusError(f"{corpora} has no texts of MATRES or TCR. Fetch the corpora first.")
    predicted = []
    for name, labels in relations_by_document(rows).items():
        if name in files:
            source = read_timeml(files[name])
            at = {eid.lower(): (tag.start, tag.end) for eid, tag in source.events.items()}
            known = {(at[a], at[b]): one for (a, b), one in labels.items() if a in at and b in at}
            predicted.append((source.text, known))
    return predicted, len(rows) - sum(len(relations) for _, relations in predicted)


def _match(
    name: str, gold: list[Doc], predicted: list[tuple[str, Relations]], unknown: int, fix: str
) -> Answers:
    """Match documents by their text, and those that share a text by their order."""
    by_text: dict[str, list[Relations]] = {}
    for text, relations in predicted:
        by_text.setdefault(text.rstrip(), []).append(relations)
    turns: Counter[str] = Counter()
    answers = []
    pairs = answered = 0
    for doc in gold:
        text = doc.text.rstrip()
        candidates = by_text.get(text, [])
        own = candidates[turns[text]] if turns[text] < len(candidates) else {}
        turns[text] += 1
        truth = relations_of(doc)
        answers.append(_on_gold_pairs(doc, truth, own))
        pairs += len(truth)
        answered += len(answers[-1])
    if not answered:
        raise CorpusError(f"{name} has a prediction for none of the {pairs} gold pairs. {fix}")
    total = unknown + sum(len(relations) for _, relations in predicted)
    return Answers(name, answers, pairs - answered, max(total - answered, 0))


def _on_gold_pairs(doc: Doc, truth: Relations, predicted: Relations) -> Relations:
    """Keep the predictions for gold pairs. Events match if they cover the same gold tokens."""
    events = {event for pair in (*truth, *predicted) for event in pair}
    tokens = {event: store.extent(store.span_at(doc, event)) for event in events}
    guesses = {(tokens[b], tokens[a]): INVERSE[label] for (a, b), label in predicted.items()}
    guesses |= {(tokens[a], tokens[b]): label for (a, b), label in predicted.items()}
    return {(a, b): guesses[key] for a, b in truth if (key := (tokens[a], tokens[b])) in guesses}
