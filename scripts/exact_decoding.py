"""Compare per-pair argmax, the plugin's greedy decoder and an exact solver on tables of scores.

Each line of TABLES is one document:
{"n_events": 3, "pairs": [[0, 1]], "scores": [[0.7, 0.1, 0.1, 0.1]], "gold": [[0, 1, "BEFORE"]]}
"""

import argparse
import json
from collections.abc import Sequence
from itertools import combinations, permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from spacy_tempord.errors import TempordError
from spacy_tempord.metrics.cycles import links_on_cycles
from spacy_tempord.metrics.pairs import score_pairs
from spacy_tempord.order.decoding import decode
from spacy_tempord.relations import AFTER, BEFORE, EQUAL, RELATIONS, parse_relation

Pair = tuple[int, int]
Labels = dict[Pair, str]


class Table(NamedTuple):
    """One document: its rows of probabilities, and its gold and greedily decoded labels."""

    scores: dict[Pair, Sequence[float]]
    gold: Labels
    decoded: Labels


def solve(scores: dict[Pair, Sequence[float]], time_limit: float) -> tuple[Labels | None, bool]:
    """Return the transitive labels of the highest summed probability, and whether that is proven.

    The labels are `None` if the time ran out before any were found.
    """
    if not scores:
        return {}, True
    pairs, triangles = _triangulate(list(scores))
    width = len(RELATIONS)
    column = {pair: index * width for index, pair in enumerate(pairs)}

    def no_later(a: int, b: int) -> list[int]:
        """Return the variables whose sum is 1 if `a` starts no later than `b`."""
        start = column[min(a, b), max(a, b)]
        return [start + RELATIONS.index(label) for label in (BEFORE if a < b else AFTER, EQUAL)]

    # One label for each pair; and a <= b with b <= c gives a <= c.
    cells = [(1, row, row * width + label) for row in range(len(pairs)) for label in range(width)]
    rows = len(pairs)
    for triangle in triangles:
        for a, b, c in permutations(triangle):
            cells += [(1, rows, variable) for variable in no_later(a, b) + no_later(b, c)]
            cells += [(-1, rows, variable) for variable in no_later(a, c)]
            rows += 1
    values, *indices = zip(*cells, strict=True)
    lower = np.full(rows, -np.inf)
    lower[: len(pairs)] = 1
    gains = np.zeros((len(pairs), width))
    gains[: len(scores)] = list(scores.values())
    result = milp(
        -gains.ravel(),
        constraints=LinearConstraint(coo_array((values, tuple(indices))).tocsr(), lower, 1),
        integrality=1,
        bounds=Bounds(0, 1),
        options={"time_limit": time_limit, "mip_rel_gap": 0},
    )
    if result.x is None:
        return None, False
    choices = result.x.reshape(-1, width).argmax(axis=1)
    return {pair: RELATIONS[i] for pair, i in zip(scores, choices, strict=False)}, result.success


def _triangulate(pairs: list[Pair]) -> tuple[list[Pair], list[tuple[int, int, int]]]:
    """Add pairs until every longer cycle has a chord, so that triangles say all about order."""
    filled = dict.fromkeys(pairs)
    later: list[set[int]] = [set() for _ in range(max(b for _, b in pairs) + 1)]
    for a, b in pairs:
        later[a].add(b)
    triangles = []
    for a, neighbours in enumerate(later):
        for b, c in combinations(sorted(neighbours), 2):
            later[b].add(c)
            filled[b, c] = None
            triangles.append((a, b, c))
    return list(filled), triangles


def objective(scores: dict[Pair, Sequence[float]], labels: Labels) -> float:
    """Return the summed probability of the labels: how many the model expects to be right."""
    return sum(row[RELATIONS.index(labels[pair])] for pair, row in scores.items())


def read_tables(path: Path) -> list[Table]:
    """Read and greedily decode each line, which also checks it."""
    tables = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            n_events, pairs = record["n_events"], [(a, b) for a, b in record["pairs"]]
            links = decode(n_events, pairs, record["scores"], [None] * n_events).links
            gold = {(a, b): parse_relation(label) for a, b, label in record["gold"]}
        except (KeyError, TypeError, ValueError) as error:
            raise TempordError(
                f"{path}:{number}: {error!r}. Each line needs n_events, pairs, scores and gold."
            ) from None
        decoded = {(link.source, link.target): link.relation for link in links}
        tables.append(Table(dict(zip(pairs, record["scores"], strict=True)), gold, decoded))
    if not any(table.scores for table in tables):
        raise TempordError(f"{path} holds no pairs. Write one document on each line.")
    return tables


def report(tables: list[Table], time_limit: float) -> str:
    """Return a Markdown table of the three methods."""
    methods: dict[str, list[Labels]] = {"argmax": [], "decode": [], "exact": []}
    proven = 0
    for scores, _, decoded in tables:
        labels, optimal = solve(scores, time_limit)
        if labels is None or objective(scores, labels) < objective(scores, decoded):
            labels = decoded
        proven += optimal
        methods["argmax"].append({pair: RELATIONS[np.argmax(row)] for pair, row in scores.items()})
        methods["decode"].append(decoded)
        methods["exact"].append(labels)

    n_pairs = sum(len(table.scores) for table in tables)
    lines = [
        "| method | accuracy | F1 | objective | links on cycles | "
        + " | ".join(f"% unlike {name}" for name in methods)
        + " |",
        "| --- " * (5 + len(methods)) + "|",
    ]
    for name, documents in methods.items():
        both = list(zip(tables, documents, strict=True))
        metrics = score_pairs((table.gold, labels) for table, labels in both)
        numbers = [
            f"{100 * metrics['accuracy']:.2f}",
            f"{100 * metrics['f1']:.2f}",
            f"{sum(objective(table.scores, labels) for table, labels in both):.2f}",
            str(sum(map(links_on_cycles, documents))),
            *(f"{100 * _unlike(documents, other) / n_pairs:.2f}" for other in methods.values()),
        ]
        lines.append(f"| {name} | {' | '.join(numbers)} |")
    lines.append(f"\n{n_pairs} pairs. Proven optimal: {proven} of {len(tables)} documents.")
    if proven < len(tables):
        lines.append("For the others, exact is the better of decode and the solver's best so far.")
    return "\n".join(lines)


def _unlike(documents: list[Labels], others: list[Labels]) -> int:
    return sum(len(a.items() - b.items()) for a, b in zip(documents, others, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tables", type=Path, metavar="TABLES")
    parser.add_argument("--time-limit", type=float, default=60, help="seconds for each document")
    arguments = parser.parse_args()
    if not arguments.time_limit > 0:
        parser.error("--time-limit must be above 0.")
    try:
        tables = read_tables(arguments.tables)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    print(report(tables, arguments.time_limit))


if __name__ == "__main__":
    main()
