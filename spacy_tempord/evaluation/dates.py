"""Score time expressions, their vectors, and the anchors of events."""

from random import Random

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import store
from ..annotations.anchor_rows import read_anchors
from ..annotations.events import EVENTS, event_extents
from ..annotations.reference_date import set_reference_date
from ..annotations.timexes import read_timexes
from ..corpora.labelled import LabelledText
from ..inputs.timeml import TimeMLDocument
from ..metrics.timexes import score_timexes
from ..models.timex import embed
from ..models.timex_targets import pair_label
from ..pipeline.timex_embedder import TimexEmbedder
from ..pipeline.timex_finder import ensure_timexes
from ..training.synthetic.timex_grammar import sample_group
from ..training.synthetic.timex_pairs import build_timex_corpus
from .timeml_dating import AGREEING, AnchorCounts, score_anchors


def _with_timexes(nlp: Language, source: TimeMLDocument) -> Doc:
    doc = nlp.make_doc(source.text)
    set_reference_date(doc, source.creation_time)
    ensure_timexes(doc)
    return doc


def evaluate_timexes(nlp: Language, sources: list[TimeMLDocument]) -> dict[str, float]:
    """Score the finder's extents and values as TempEval-3 does."""
    documents = []
    for source in sources:
        gold = [
            (tag.start, tag.end, tag.attrs.get("type", ""), tag.attrs.get("value"))
            for tag in source.timexes.values()
        ]
        found = read_timexes(_with_timexes(nlp, source))
        documents.append((gold, [(*at, timex.type, timex.value) for at, timex in found.items()]))
    return score_timexes(documents)


def evaluate_anchors(
    nlp: Language, texts: list[LabelledText], sources: dict[str, TimeMLDocument]
) -> dict[str, float]:
    """Judge the anchors that gold events get from their own phrases by the TimeML links."""
    counts = AnchorCounts()
    for text in texts:
        doc = _with_timexes(nlp, sources[text.name])
        doc.spans[EVENTS] = [store.span_at(doc, store.widened(doc, at)) for at in text.events]
        doc = nlp(doc)
        events = event_extents(doc)
        anchors = [
            (event, row.where, row.kind)
            for event, rows in zip(events, read_anchors(doc, events), strict=True)
            for row in rows
            if row.kind in AGREEING
        ]
        sentences = [store.extent(sentence) for sentence in doc.sents]
        counts += score_anchors(sources[text.name], anchors, sentences, text.events)
    return {
        "precision": counts.precision,
        "strict_precision": counts.strict_precision,
        "recall": counts.recall,
        "judged": counts.right + counts.wrong,
    }


def evaluate_vectors(nlp: Language, embedder: TimexEmbedder, split: str) -> dict[str, float]:
    pairs = embedder.score(build_timex_corpus(split)(nlp))["timex_pair_acc"]
    return {"pair_accuracy": pairs or 0.0, "probe_accuracy": probe_accuracy(embedder)}


def probe_accuracy(embedder: TimexEmbedder, size: int = 2000) -> float:
    """Fit a line from frozen vectors to time, and see how it orders pairs of other dates."""
    rng = Random("probe")
    dates = list(dict.fromkeys(sample_group(rng, "dated", 1)[0] for _ in range(3 * size)))
    ops = embedder.model.ops
    vectors = ops.to_numpy(embed(embedder.encoder, [date.text for date in dates]))
    inputs = numpy.column_stack([vectors, numpy.ones(len(dates))])
    times = numpy.array([date.bounds.earliest for date in dates[:size]], dtype="float64")
    fitted = inputs @ numpy.linalg.lstsq(inputs[:size], times, rcond=None)[0]
    right = [
        (fitted[i] > fitted[i + 1]) == label
        for i in range(size, len(dates) - 1, 2)
        if (label := pair_label(dates[i].bounds, dates[i + 1].bounds)) in (0, 1)
    ]
    return float(numpy.mean(right))
