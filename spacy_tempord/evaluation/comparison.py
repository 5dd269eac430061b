"""Score two systems on the same gold pairs, and test whether they differ."""

from collections.abc import Iterable, Sequence
from math import isinf
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import TempordError
from ..metrics.pairs import METRICS, align, score_pairs
from ..metrics.significance import mcnemar, paired_bootstrap, paired_t_test
from ..pipeline.scoring import relations_of
from .systems import Answers, Relations, System, answer, is_file, read_gold


def compare_systems(
    a: System | Sequence[System],
    b: System | Sequence[System],
    gold: str | Path | Iterable[Doc] = "matres-test",
    *,
    corpora: str | Path | None = None,
    samples: int = 10_000,
    seed: int = 0,
) -> dict[str, Any]:
    """Return both systems' scores and the paired tests, as plain values that JSON can hold.

    A system is a prediction file (.csv or .spacy), a pipeline or its name, or a list of those, one
    for each run. `gold` is "matres-test", "matres-dev", "tcr", a .spacy file or Docs. The named
    sets and .csv files need `corpora`. Scores are fractions, and differences are `a` minus `b`.
    """
    runs_a, runs_b = _runs(a), _runs(b)
    sizes = {len(runs_a), len(runs_b)}
    if 0 in sizes or len(sizes - {1}) > 1:
        raise TempordError(
            f"There are {len(runs_a)} and {len(runs_b)} runs, which cannot be paired. "
            "Give both systems the same number, or one of them a single run."
        )
    if samples < 1 or seed < 0:
        raise TempordError("Set samples to 1 or more, and seed to 0 or more.")
    folder = None if corpora is None else Path(corpora)
    docs = read_gold(gold, folder)
    truth = [relations_of(doc) for doc in docs]
    # Files come first, so that a bad one fails before any pipeline has run.
    systems = sorted(dict.fromkeys([*runs_a, *runs_b]), key=is_file, reverse=True)
    answers = {system: answer(system, docs, folder) for system in systems}
    scores = {system: _score(truth, answers[system]) for system in systems}
    matched = [(runs_a[i % len(runs_a)], runs_b[i % len(runs_b)]) for i in range(max(sizes))]
    return {
        "documents": len(docs),
        "pairs": sum(map(len, truth)),
        "a": _summary([scores[run] for run in runs_a]),
        "b": _summary([scores[run] for run in runs_b]),
        "paired": [_test(truth, answers[x], answers[y], samples, seed) for x, y in matched],
        "t_test": _t_tests([(scores[x], scores[y]) for x, y in matched]),
    }


def _runs(system: System | Sequence[System]) -> list[System]:
    runs: list[Any] = list(system) if isinstance(system, list | tuple) else [system]
    for run in runs:
        if not isinstance(run, str | Path | Language) or run == "":
            raise TempordError(
                f"{run!r:.60} is not a system. Give a prediction file, a pipeline or its name."
            )
    return runs


def _score(truth: list[Relations], answers: Answers) -> dict[str, Any]:
    scores = score_pairs(zip(truth, answers.relations, strict=True))
    kept = {name: scores[name] for name in (*METRICS, "precision", "recall", "confusion")}
    return {"name": answers.name, **kept, "missing": answers.missing, "extra": answers.extra}


def _summary(runs: list[dict[str, Any]]) -> dict[str, Any]:
    values = {name: [run[name] for run in runs] for name in METRICS}
    return {
        "runs": runs,
        "mean": {name: fmean(values[name]) for name in METRICS},
        "stdev": {name: stdev(values[name]) for name in METRICS} if len(runs) > 1 else None,
    }


def _test(
    truth: list[Relations], a: Answers, b: Answers, samples: int, seed: int
) -> dict[str, Any]:
    """Test two runs. Runs are never pooled, which would count each pair several times."""
    (gold, of_a), (_, of_b) = (_labels(truth, answers) for answers in (a, b))
    bootstrap = paired_bootstrap(gold, of_a, of_b, samples=samples, seed=seed)
    return {
        "bootstrap": {name: _plain(result) for name, result in bootstrap.items()},
        "mcnemar": _plain(mcnemar(gold, of_a, of_b)),
    }


def _labels(truth: list[Relations], answers: Answers) -> tuple[list[str], list[str]]:
    aligned = [align(*both) for both in zip(truth, answers.relations, strict=True)]
    return [x for gold, _ in aligned for x in gold], [x for _, given in aligned for x in given]


def _t_tests(matched: list[tuple[dict[str, Any], dict[str, Any]]]) -> dict[str, Any] | None:
    if len(matched) < 2:
        return None
    return {
        name: _plain(paired_t_test([a[name] for a, _ in matched], [b[name] for _, b in matched]))
        for name in METRICS
    }


def _plain(value: Any) -> Any:
    """Turn named tuples into dicts. JSON has no infinity, which runs that do not vary give."""
    if hasattr(value, "_asdict"):
        return {name: _plain(field) for name, field in value._asdict().items()}
    return None if isinf(value) else value
