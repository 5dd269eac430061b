"""Paired tests of whether two systems differ. Every difference is `a` minus `b`, two-sided."""

from collections.abc import Sequence
from math import copysign, inf, sqrt
from typing import NamedTuple

import numpy as np

from ..errors import TempordError
from ..relations import VAGUE, parse_relation


class Estimate(NamedTuple):
    """A value and its confidence interval."""

    value: float
    low: float
    high: float


class Bootstrap(NamedTuple):
    """One metric of two systems."""

    a: Estimate
    b: Estimate
    difference: Estimate
    p_value: float


class McNemar(NamedTuple):
    """The numbers of pairs that only one system gets right."""

    only_a: int
    only_b: int
    p_value: float


class TTest(NamedTuple):
    """The mean difference over matched runs."""

    difference: Estimate
    statistic: float
    degrees_of_freedom: int
    p_value: float


def paired_bootstrap(
    gold: Sequence[str],
    a: Sequence[str],
    b: Sequence[str],
    *,
    samples: int = 10_000,
    confidence: float = 0.95,
    seed: int = 0,
) -> dict[str, Bootstrap]:
    """Resample the pairs, the same ones for both systems, and compare `accuracy` and `f1`.

    Intervals are percentiles. The p-value is the share of samples whose difference lies at least as
    far from the observed one as 0 does, counting the observed data as one, so it is never 0.
    """
    _check_confidence(confidence)
    if samples < 1:
        raise TempordError(f"samples is {samples}. Use a positive number, such as 10000.")
    # Pairs with the same three labels are interchangeable: draw how many there are of each kind.
    kinds, counts = np.unique(_aligned(gold, a, b), axis=0, return_counts=True)
    draws = np.random.default_rng(seed).multinomial(len(gold), counts / len(gold), size=samples)
    counts = np.vstack([counts, draws])
    of_a, of_b = (_metrics(counts, kinds[:, 0], kinds[:, system]) for system in (1, 2))

    def estimate(values: np.ndarray) -> Estimate:
        low, high = np.quantile(values[1:], [(1 - confidence) / 2, (1 + confidence) / 2])
        return Estimate(float(values[0]), float(low), float(high))

    results = {}
    for name in of_a:
        gaps = of_a[name] - of_b[name]
        extreme = np.count_nonzero(abs(gaps[1:] - gaps[0]) >= abs(gaps[0]) - 1e-12)
        p_value = float(extreme + 1) / (samples + 1)
        results[name] = Bootstrap(
            estimate(of_a[name]), estimate(of_b[name]), estimate(gaps), p_value
        )
    return results


def mcnemar(gold: Sequence[str], a: Sequence[str], b: Sequence[str]) -> McNemar:
    """Run McNemar's test on accuracy, in its exact binomial form, which suits small counts too."""
    from scipy import stats

    labels = _aligned(gold, a, b)
    right_a, right_b = labels[:, 1] == labels[:, 0], labels[:, 2] == labels[:, 0]
    only_a, only_b = int((right_a & ~right_b).sum()), int((right_b & ~right_a).sum())
    p_value = stats.binomtest(only_a, only_a + only_b).pvalue if only_a + only_b else 1.0
    return McNemar(only_a, only_b, float(p_value))


def paired_t_test(a: Sequence[float], b: Sequence[float], *, confidence: float = 0.95) -> TTest:
    """Compare two systems' scores over matched runs, such as one for each seed."""
    from scipy import stats

    _check_confidence(confidence)
    if len(a) != len(b) or len(a) < 2:
        raise TempordError(
            f"There are {len(a)} and {len(b)} runs. Pass the same number, at least 2, of each."
        )
    if not np.isfinite([a, b]).all():
        raise TempordError("A run's score is not a finite number. Score that run again.")
    gaps = np.subtract(a, b, dtype=float)
    mean, freedom = float(gaps.mean()), len(gaps) - 1
    error = float(gaps.std(ddof=1)) / sqrt(len(gaps))
    statistic = mean / error if error else copysign(inf if mean else 0.0, mean)
    margin = float(stats.t.ppf((1 + confidence) / 2, freedom)) * error
    p_value = float(2 * stats.t.sf(abs(statistic), freedom))
    return TTest(Estimate(mean, mean - margin, mean + margin), statistic, freedom, p_value)


def _metrics(counts: np.ndarray, gold: np.ndarray, predicted: np.ndarray) -> dict[str, np.ndarray]:
    """Score each row of `counts`, which says how often each (gold, predicted) kind occurs."""
    right = gold == predicted
    definite = counts @ (gold != VAGUE) + counts @ (predicted != VAGUE)
    return {
        "accuracy": counts @ right / counts.sum(axis=1),
        "f1": 2 * (counts @ (right & (gold != VAGUE))) / np.maximum(definite, 1),
    }


def _aligned(gold: Sequence[str], a: Sequence[str], b: Sequence[str]) -> np.ndarray:
    if not len(gold) == len(a) == len(b) > 0:
        raise TempordError(
            f"There are {len(gold)} gold labels, and {len(a)} and {len(b)} predictions. "
            "Pass at least one pair, and one label for each pair in all three."
        )
    return np.array([[parse_relation(x) for x in row] for row in zip(gold, a, b, strict=True)])


def _check_confidence(confidence: float) -> None:
    if not 0 < confidence < 1:
        raise TempordError(f"confidence is {confidence}. Use a fraction, such as 0.95.")
