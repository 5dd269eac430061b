"""`spacy-tempord compare`."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import TempordError

_SYSTEM = "A .csv or .spacy file of predictions, or a pipeline. Part several runs by commas."
_TITLES = {"accuracy": "accuracy", "f1": "F1", "awareness": "awareness", "average": "average"}


def compare(
    a: Annotated[str, typer.Argument(help=_SYSTEM)],
    b: Annotated[str, typer.Argument(help="The system to compare it with, in the same form.")],
    corpora: Annotated[
        Path | None, typer.Option(help="The folder of the corpora, for --on and .csv files.")
    ] = None,
    on: Annotated[
        str | None, typer.Option(help="matres-test (the default), matres-dev or tcr.")
    ] = None,
    gold: Annotated[Path | None, typer.Option(help="A DocBin of gold links of your own.")] = None,
    json_file: Annotated[
        Path | None, typer.Option("--json", dir_okay=False, help="Also write the result here.")
    ] = None,
    samples: Annotated[int, typer.Option(min=1, help="Bootstrap samples.")] = 10_000,
    seed: Annotated[int, typer.Option(min=0, help="The bootstrap's seed.")] = 0,
) -> None:
    """Score two systems on the same gold pairs, and test whether they differ."""
    if on and gold:
        raise TempordError("--on and --gold both name the gold data. Give one of them.")

    from ..evaluation.comparison import compare_systems

    result = compare_systems(
        _runs(a), _runs(b), gold or on or "matres-test", corpora=corpora, samples=samples, seed=seed
    )
    typer.echo(f"{gold or on or 'matres-test'}: ", nl=False)
    typer.echo("\n".join(_report(result)))
    if json_file:
        json_file.parent.mkdir(parents=True, exist_ok=True)
        json_file.write_text(json.dumps(result, indent=2) + "\n", encoding="utf8")


def _runs(names: str) -> list[str]:
    """Split a list, unless the comma is part of a file's name. Shells leave a later ~ alone."""
    runs = [names] if os.path.exists(names) else names.split(",")
    return [os.path.expanduser(run.strip()) for run in runs]


def _report(result: dict[str, Any]) -> Iterator[str]:
    yield f"{result['pairs']} gold pairs in {result['documents']} documents"
    yield ""
    yield from _table(list(_score_rows(result)))
    yield "missing: gold pairs without a prediction, counted as VAGUE."
    yield "extra: predictions for other pairs, ignored."
    for i, tests in enumerate(result["paired"]):
        a, b = (_label(result, side, i) for side in "ab")
        rows = [["", a, b, f"{a} - {b}", "p"]]
        for name, test in tests["bootstrap"].items():
            cells = [_interval(test["a"]), _interval(test["b"]), _interval(test["difference"], "+")]
            rows.append([_TITLES[name], *cells, _p(test["p_value"])])
        yield "\nPaired bootstrap, with 95% intervals"
        yield from _table(rows)
        test = tests["mcnemar"]
        yield (
            f"McNemar's test: only {a} is right on {test['only_a']} pairs, "
            f"only {b} on {test['only_b']}; p {_p(test['p_value'], '= ')}"
        )
    if result["t_test"]:
        rows = [["", "A - B", "t", "p"]]
        for name, test in result["t_test"].items():
            statistic = "-" if test["statistic"] is None else f"{test['statistic']:.2f}"
            difference = _interval(test["difference"], "+")
            rows.append([_TITLES[name], difference, statistic, _p(test["p_value"])])
        yield f"\nPaired t-test over {len(result['paired'])} runs, with 95% intervals"
        yield from _table(rows)


def _score_rows(result: dict[str, Any]) -> Iterator[list[str]]:
    yield ["", *_TITLES.values(), "missing", "extra"]
    for side in "ab":
        system = result[side]
        for i, run in enumerate(system["runs"]):
            scores = [f"{100 * run[name]:.1f}" for name in _TITLES]
            counts = [str(run["missing"]), str(run["extra"])]
            yield [f"{_label(result, side, i):3} {run['name']}", *scores, *counts]
        for row in ("mean", "stdev") if system["stdev"] else ():
            scores = [f"{100 * system[row][name]:.1f}" for name in _TITLES]
            yield [f"{side.upper()}   {row}", *scores, "", ""]


def _label(result: dict[str, Any], side: str, run: int) -> str:
    return side.upper() + (str(run + 1) if len(result[side]["runs"]) > 1 else "")


def _interval(estimate: dict[str, float], sign: str = "") -> str:
    value, low, high = (f"{100 * estimate[key]:{sign}.1f}" for key in ("value", "low", "high"))
    return f"{value} [{low}, {high}]"


def _p(value: float, equals: str = "") -> str:
    return "< 0.001" if value < 0.001 else f"{equals}{value:.3f}"


def _table(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *rest in rows:
        cells = [cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True)]
        yield "  ".join([first.ljust(widths[0]), *cells]).rstrip()
