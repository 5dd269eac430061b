"""Everything that `spacy-tempord evaluate` measures, section by section."""

from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.language import Language

from ..annotations.links import read_links
from ..corpora.labelled import LabelledText
from ..corpora.matres import TEXT_FOLDERS, read_matres
from ..corpora.news_timelines import read_news_timelines
from ..corpora.whole_documents import read_distant, read_omnitemp, read_tcr
from ..inputs.timeml import read_timeml_folder
from ..models.timex import build_timex_model
from ..pipeline.chronology_scoring import has_chronology
from ..pipeline.loading import set_events
from ..pipeline.timex_embedder import TimexEmbedder
from ..training.references import events_of, make_reference, read_docs
from .chronologies import evaluate_chronologies, evaluate_news_dates
from .dates import evaluate_anchors, evaluate_timexes, evaluate_vectors
from .links import Scores, evaluate_links, evaluate_timelines

#: A title, and its scores or None when its corpus is absent.
Section = tuple[str, Scores | None]

_TIMEX_CORPORA = {
    "TimeBank and AQUAINT": ("TempEval3/Training/TBAQ-cleaned", False),
    "WikiWars": ("WikiWars", False),
    "Platinum": (TEXT_FOLDERS["platinum"], True),
}
_TIMELINE_CORPORA: dict[str, tuple[str, Callable[[Path], list[LabelledText]], bool]] = {
    "OmniTemp": ("OmniTemp", read_omnitemp, False),
    "TCR": ("TCR/TemporalPart", read_tcr, True),
    "distant test pairs": ("distant/test.jsonl", read_distant, True),
}


def data_sections(nlp: Language, files: list[Path], events: str | None) -> Iterator[Section]:
    """Without `events`, each file is scored on the kind of events that it marks."""
    names = [path.name for path in files]
    for number, path in enumerate(files):
        docs, name = read_docs(nlp, path), path if path.name in names[:number] else path.name
        set_events(nlp, events or events_of(docs))
        if marked := list(filter(has_chronology, docs)):
            yield f"Chronology: {name}", evaluate_chronologies(nlp, marked)
        # Marks order events however far apart, which links do not. Their score is `order`.
        is_export = path.suffix == ".jsonl" or any(path.rglob("*.jsonl"))
        if any(map(read_links, docs)) and (is_export or not marked):
            yield f"Links: {name}", evaluate_links(nlp, docs)


def corpus_sections(
    nlp: Language, corpora: Path, dev_documents: int, *, test_sets: bool, events: str | None
) -> Iterator[Section]:
    """Score the vectors, timexes, anchors, whole documents and dated news."""
    own = [pipe for _, pipe in nlp.components if isinstance(pipe, TimexEmbedder)]
    embedder = own[0] if own else TimexEmbedder(nlp.vocab, build_timex_model(), "bundled", "sm")
    split = "test" if test_sets else "dev"
    yield f"Timex vectors: synthetic {split} pairs", evaluate_vectors(nlp, embedder, split)

    for name, (folder, is_test) in _TIMEX_CORPORA.items():
        if test_sets or not is_test:
            path = corpora / folder
            scores = evaluate_timexes(nlp, read_timeml_folder(path)) if path.exists() else None
            yield f"Timexes: {name}", scores

    set_events(nlp, events or "verbs")
    matres = read_matres(corpora, dev_documents)
    for split in ("train", "dev"):
        yield (
            f"Anchors: MATRES {split}",
            evaluate_anchors(nlp, matres.splits[split], matres.sources),
        )

    for name, (folder, read, is_test) in _TIMELINE_CORPORA.items():
        if test_sets or not is_test:
            texts = read(corpora / folder) if (corpora / folder).exists() else []
            docs = [make_reference(nlp, text) for text in texts]
            result = evaluate_timelines(nlp, docs, retokenize=not texts[0].words) if docs else None
            yield f"Whole documents: {name}", result

    set_events(nlp, events or "all")
    news = corpora / "TimeLine"
    yield (
        "Dates: TimeLine",
        evaluate_news_dates(nlp, read_news_timelines(news)) if news.exists() else None,
    )
