"""The metrics of Ning, Subramanian and Roth (2019) for relations between pairs of events."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import TempordError
from ..relations import INVERSE, RELATIONS, VAGUE, parse_relation
from .awareness import PointGraph
from .cycles import Pair

_COLUMN = {relation: index for index, relation in enumerate(RELATIONS)}


def prf(correct: float, predicted: float, gold: float) -> tuple[float, float, float]:
    """Return precision, recall and F1 from three counts; each is 0 where it has no denominator."""
    precision, recall = _ratio(correct, predicted), _ratio(correct, gold)
    return precision, recall, _harmonic_mean(precision, recall)


def align(gold: Mapping[Any, str], predicted: Mapping[Any, str]) -> tuple[list[str], list[str]]:
    """Return the gold labels and, in the same order, the predictions; VAGUE where there is none."""
    truth, guesses = _checked(gold, "gold"), _checked(predicted, "predicted")
    return list(truth.values()), [_label(guesses, pair) for pair in truth]


def score_pairs(
    documents: Iterable[tuple[Mapping[Any, str], Mapping[Any, str]]], *, count_extra: bool = False
) -> dict[str, Any]:
    """Score each document's (gold, predicted) relations, keyed by (source, target), as fractions.

    A prediction may have its events the other way round; a gold pair without one counts as VAGUE.
    Predictions for other pairs are ignored, unless `count_extra` is set: then they count against
    precision and join the predicted graph for awareness. `confusion` has a row for each gold label.
    """
    confusion = [[0] * len(RELATIONS) for _ in RELATIONS]
    extra = 0
    verified = recalled = 0.0
    claimed = expected = 0
    for gold, predicted in documents:
        truth, guesses = _checked(gold, "gold"), _checked(predicted, "predicted")
        answers = {pair: _label(guesses, pair) for pair in truth}
        for pair, label in truth.items():
            confusion[_COLUMN[label]][_COLUMN[answers[pair]]] += 1
        if count_extra:
            for (source, target), label in guesses.items():
                if (source, target) not in answers and (target, source) not in answers:
                    answers[source, target] = label
                    extra += label != VAGUE

        gold_graph, predicted_graph = PointGraph(truth), PointGraph(answers)
        credit, size = predicted_graph.check_against(gold_graph)
        verified, claimed = verified + credit, claimed + size
        credit, size = gold_graph.check_against(predicted_graph)
        recalled, expected = recalled + credit, expected + size

    definite = [_COLUMN[relation] for relation in RELATIONS if relation != VAGUE]
    pairs = sum(map(sum, confusion))
    accuracy = _ratio(sum(row[index] for index, row in enumerate(confusion)), pairs)
    precision, recall, f1 = prf(
        correct=sum(confusion[index][index] for index in definite),
        predicted=sum(row[index] for row in confusion for index in definite) + extra,
        gold=sum(sum(confusion[index]) for index in definite),
    )
    awareness_precision, awareness_recall = _ratio(verified, claimed), _ratio(recalled, expected)
    awareness = _harmonic_mean(awareness_precision, awareness_recall)
    return {
        "accuracy": accuracy,
        "precision": precision,
        "recall": recall,
        "f1": f1,
        "awareness_precision": awareness_precision,
        "awareness_recall": awareness_recall,
        "awareness": awareness,
        "average": (accuracy + f1 + awareness) / 3,
        "pairs": pairs,
        "confusion": confusion,
    }


def _checked(relations: Mapping[Any, str], side: str) -> dict[Pair, str]:
    """Parse the labels, and refuse a pair whose two directions disagree."""
    labels = {pair: parse_relation(label) for pair, label in relations.items()}
    for (source, target), label in labels.items():
        reverse = labels.get((target, source), INVERSE[label])
        if reverse != INVERSE[label]:
            raise TempordError(
                f"The {side} relations say both {source!r} {label} {target!r} and "
                f"{target!r} {reverse} {source!r}. Give each pair of two events one relation."
            )
    return labels


def _label(relations: Mapping[Pair, str], pair: Pair) -> str:
    return relations.get(pair) or INVERSE[relations.get((pair[1], pair[0]), VAGUE)]


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _harmonic_mean(a: float, b: float) -> float:
    return _ratio(2 * a * b, a + b)
