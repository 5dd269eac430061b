"""Score a pipeline's links: near pairs as MATRES labels them, and pairs at any distance."""

from collections.abc import Iterable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..annotations import store
from ..annotations.links import read_links
from ..annotations.timeline import Timeline
from ..metrics.cycles import links_on_cycles
from ..metrics.pairs import bootstrap_intervals, count_pairs, score_pairs
from ..metrics.reliability import calibration_error, precision_by_threshold
from ..pipeline.scoring import relations_of, score_events
from ..relations import BEFORE, VAGUE
from ..training.references import bare_copy

Scores = dict[str, Any]


def annotate(
    nlp: Language, references: list[Doc], *, gold_events: bool, retokenize: bool = True
) -> list[Doc]:
    return list(
        nlp.pipe(
            bare_copy(nlp, doc, gold_events=gold_events, retokenize=retokenize)
            for doc in references
        )
    )


def _on_cycles(relations: Iterable[dict]) -> int:
    return sum(map(links_on_cycles, relations))


def evaluate_links(nlp: Language, references: list[Doc]) -> Scores:
    """Score the links on gold events and on raw text, each beside always answering BEFORE."""
    gold = [relations_of(doc) for doc in references]
    with_events = annotate(nlp, references, gold_events=True)
    given = [relations_of(doc) for doc in with_events]
    docs = annotate(nlp, references, gold_events=False)
    raw = [relations_of(doc) for doc in docs]

    def score(predicted: list[dict], count_extra: bool = False) -> Scores:
        return score_pairs(zip(gold, predicted, strict=True), count_extra=count_extra)

    def always_before(relations: list[dict]) -> list[dict]:
        return [dict.fromkeys(pairs, BEFORE) for pairs in relations]

    counts = [count_pairs(*both, False) for both in zip(gold, given, strict=True)]
    judged = [
        (link.score, link.relation == truth[link.source, link.target], link.relation)
        for doc, truth in zip(with_events, gold, strict=True)
        for link in read_links(doc)
        if (link.source, link.target) in truth
    ]
    definite = [(score, right) for score, right, relation in judged if relation != VAGUE]
    events = score_events(map(Example, docs, references))
    return {
        "systems": {
            "gold events": score(given),
            "gold events, always BEFORE": score(always_before(gold)),
            "raw text": score(raw, count_extra=True),
            "raw text, always BEFORE": score(always_before(raw), count_extra=True),
            "raw text, gold pairs only": score(raw),
        },
        "intervals": bootstrap_intervals(counts),
        "thresholds": precision_by_threshold(definite, sum(map(len, gold))),
        "calibration_error": calibration_error([answer[:2] for answer in judged]),
        "events": dict(zip(("precision", "recall", "f1"), events, strict=True)),
        "links_on_cycles": _on_cycles(given + raw),
    }


def evaluate_timelines(nlp: Language, references: list[Doc], *, retokenize: bool) -> Scores:
    """Score `timeline.relation` on the gold pairs, however far apart their events are."""
    docs = annotate(nlp, references, gold_events=True, retokenize=retokenize)
    gold = [relations_of(doc) for doc in references]
    answers = []
    for doc, pairs in zip(docs, gold, strict=True):
        timeline = Timeline(doc)
        answers.append(
            {pair: timeline.relation(*(store.span_at(doc, at) for at in pair)) for pair in pairs}
        )
    baseline = [dict.fromkeys(pairs, BEFORE) for pairs in gold]
    return {
        "systems": {
            "timeline.relation": score_pairs(zip(gold, answers, strict=True)),
            "always BEFORE": score_pairs(zip(gold, baseline, strict=True)),
        },
        "links_on_cycles": _on_cycles(
            relations_of(doc) | own for doc, own in zip(docs, answers, strict=True)
        ),
    }
