"""The metrics of Ning, Subramanian and Roth (2019) for relations between pairs of events."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from statistics import quantiles
from typing import Any, NamedTuple

from ..errors import TempordError
from ..relations import INVERSE, RELATIONS, VAGUE, parse_relation
from .awareness import PointGraph
from .cycles import Pair

METRICS = ("accuracy", "f1", "awareness", "average")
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
    return score_counts([count_pairs(*document, count_extra) for document in documents])


class Counts(NamedTuple):
    """All that the metrics need of one document. Documents add up."""

    confusion: list[list[int]]
    extra: int
    #: Awareness: the credit for the reduced predicted graph and its size, then the gold one's.
    graphs: tuple[float, int, float, int]


def count_pairs(gold: Mapping[Any, str], predicted: Mapping[Any, str], count_extra: bool) -> Counts:
    confusion = [[0] * len(RELATIONS) for _ in RELATIONS]
    extra = 0
    truth, guesses = _checked(gold, "gold"), _checked(predicted, "predicted")
    answers = {pair: _label(guesses, pair) for pair in truth}
    for pair, label in truth.items():
        confusion[_COLUMN[label]][_COLUMN[answers[pair]]] += 1
    if count_extra:
        for (source, target), label in guesses.items():
            if (source, target) not in answers and (target, source) not in answers:
                answers[source, target] = label
                extra += label != VAGUE
    theirs, ours = PointGraph(truth), PointGraph(answers)
    return Counts(confusion, extra, (*ours.check_against(theirs), *theirs.check_against(ours)))


def score_counts(counts: Sequence[Counts]) -> dict[str, Any]:
    columns = range(len(RELATIONS))
    confusion = [[sum(one.confusion[i][j] for one in counts) for j in columns] for i in columns]
    verified, claimed, recalled, expected = (sum(one.graphs[i] for one in counts) for i in range(4))
    definite = [_COLUMN[relation] for relation in RELATIONS if relation != VAGUE]
    pairs = sum(map(sum, confusion))
    accuracy = _ratio(sum(row[index] for index, row in enumerate(confusion)), pairs)
    extra = sum(one.extra for one in counts)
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


def bootstrap_intervals(counts: Sequence[Counts], samples: int = 2000) -> dict[str, list[float]]:
    """Return 95% intervals from resampling whole documents, whose pairs depend on each other."""
    rng = Random(0)
    draws = [score_counts(rng.choices(counts, k=len(counts))) for _ in range(samples)]
    cuts = {name: quantiles([draw[name] for draw in draws], n=40) for name in METRICS}
    return {name: [points[0], points[-1]] for name, points in cuts.items()}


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
