"""The Markdown tables of the page, and the figures in their cells."""

from collections.abc import Iterable, Sequence
from statistics import mean, stdev

from spacy_tempord.metrics.significance import paired_t_test
from spacy_tempord.relations import BEFORE

from .findings import NOT_RUN, Claim, Results, verdict

BESIDE = ["", "static", "published, GloVe", "contextual", "published, ELMo"]


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def beside(label: str, ours: Iterable[str], published: Iterable[object]) -> list[object]:
    return [label, *(cell for cells in zip(ours, published, strict=True) for cell in cells)]


def accuracy(results: Results, names: list[str], test: str) -> str:
    """Return the runs' mean accuracy and, of several, the standard deviation."""
    done = [name for name in names if results.has([name], test)]
    if done != names:
        return f"{len(done)} of {len(names)} runs finished" if done else NOT_RUN
    scores = [100 * results.accuracy(name, test) for name in names]
    return f"{mean(scores):.1f}" + (f" ± {stdev(scores):.1f}" if len(scores) > 1 else "")


def _p(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"


def verdicts(results: Results, claims: list[Claim], t_test: bool = False) -> str:
    rows = []
    for claim in claims:
        found = results.compare(claim.a, claim.b, claim.test, claim.method)
        cells = [""] * (2 + t_test)
        if found is not None:
            cells = [f"{100 * found.difference:+.1f}", ", ".join(map(_p, found.p_values))]
            if t_test:
                a, b = ([results.accuracy(run, claim.test) for run in x] for x in claim[1:3])
                cells.append(_p(paired_t_test(a, b).p_value))
        rows.append([claim.text, *cells, verdict(found, claim.gain)])
    tests = [f"p, {claims[0].method}", *["p, paired t-test"] * t_test]
    return table(["published finding", "difference", *tests, "here"], rows)


def always_before(results: Results, test: str) -> list[str]:
    for name in results.finished:
        if results.has([name], test):
            gold = results.labels(name, test)[0]
            share = 100 * gold.count(BEFORE) / len(gold)
            return [
                f"The test has {len(gold):,} pairs. Always answering BEFORE scores {share:.1f}."
            ]
    return []
