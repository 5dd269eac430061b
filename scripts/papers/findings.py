"""Scores of finished runs, and whether each published finding holds in them."""

from statistics import mean
from typing import Any, NamedTuple

from spacy_tempord.metrics.pairs import score_pairs
from spacy_tempord.metrics.significance import mcnemar, paired_bootstrap
from spacy_tempord.relations import VAGUE

from .plan import WORDS
from .work import Result

LEVEL = 0.05
#: The rules cover "few" pairs when they cover less than this share.
FEW = 0.1
NOT_RUN = "not run"


class Comparison(NamedTuple):
    """The difference in accuracy of two systems, and its p-value, for each matched run."""

    differences: list[float]
    p_values: list[float]

    @property
    def difference(self) -> float:
        return mean(self.differences)

    @property
    def significant(self) -> bool:
        """Whether most runs differ significantly, in the direction of the mean."""
        each = zip(self.differences, self.p_values, strict=True)
        agreeing = sum(p < LEVEL and gap * self.difference > 0 for gap, p in each)
        return 2 * agreeing > len(self.p_values)


class Repairs(NamedTuple):
    """What the rules do to one run's answers on dev."""

    pairs: int
    covered: int
    right: int
    repaired: int
    broken: int


class Results:
    """The finished tasks by name."""

    def __init__(self, finished: dict[str, Result]) -> None:
        self.finished = finished

    def has(self, names: list[str], test: str) -> bool:
        return all(test in self.finished.get(name, {}).get("answers", ()) for name in names)

    def labels(self, name: str, test: str) -> tuple[list[str], list[str]]:
        """Return the gold labels and a run's answers."""
        rows = [row for rows in self.finished[name]["answers"][test] for row in rows]
        return [row[2] for row in rows], [row[3] for row in rows]

    def accuracy(self, name: str, test: str) -> float:
        return mean(float(a == b) for a, b in zip(*self.labels(name, test), strict=True))

    def scores(self, name: str, test: str) -> dict[str, Any]:
        return score_pairs(
            ({(a, b): gold for a, b, gold, _ in rows}, {(a, b): given for a, b, _, given in rows})
            for rows in self.finished[name]["answers"][test]
        )

    def compare(self, a: list[str], b: list[str], test: str, method: str) -> Comparison | None:
        """Return None unless every run of both systems is finished."""
        if not self.has(a + b, test):
            return None
        comparison = Comparison([], [])
        for one, other in zip(a, b, strict=True):
            labels = *self.labels(one, test), self.labels(other, test)[1]
            outcome = paired_bootstrap(*labels)["accuracy"] if method == "bootstrap" else None
            comparison.p_values.append((outcome or mcnemar(*labels)).p_value)
            comparison.differences.append(self.accuracy(one, test) - self.accuracy(other, test))
        return comparison

    def repairs(self, name: str) -> Repairs:
        gold, rules = self.labels("rules", "matres-dev")
        rows = zip(gold, rules, self.labels(name, "matres-dev")[1], strict=True)
        covered = [(rule == truth, given == truth) for truth, rule, given in rows if rule != VAGUE]
        right = sum(rule for rule, _ in covered)
        changes = covered.count((True, False)), covered.count((False, True))
        return Repairs(len(gold), len(covered), right, *changes)


def verdict(comparison: Comparison | None, expect_gain: bool = True) -> str:
    """Judge the claim that a system is better, or that it is not significantly better."""
    if comparison is None:
        return NOT_RUN
    gain = comparison.difference > 0
    if not expect_gain:
        return "**does not hold**" if gain and comparison.significant else "**holds**"
    if gain:
        return "**holds**" if comparison.significant else "same direction, not significant"
    return "**does not hold**" + (": the reverse is significant" if comparison.significant else "")


class Claim(NamedTuple):
    """That the runs `a` are more accurate than the runs `b`, or with `gain=False` are not."""

    text: str
    a: list[str]
    b: list[str]
    test: str
    method: str = "bootstrap"
    gain: bool = True


def runs(name: str, seeds: list[int]) -> list[str]:
    return [f"{name}-{seed}" for seed in seeds]


def table_1_claims(seeds: list[int]) -> list[Claim]:
    rows = [
        *((f"A BiLSTM beats the linear model ({w})", f"bilstm-{w}", f"linear-{w}") for w in WORDS),
        ("Contextual vectors beat static ones (BiLSTM)", "bilstm-contextual", "bilstm-static"),
        ("Characters beat static vectors", "characters", "bilstm-static"),
    ]
    return [
        Claim(text, runs(f"table1-{a}", seeds), runs(f"table1-{b}", seeds), "timex-test")
        for text, a, b in rows
    ]


def table_2_claims(seeds: list[int]) -> list[Claim]:
    def claim(text: str, a: str, b: str, gain: bool = True) -> Claim:
        ours, theirs = (runs(f"table2-{name}", seeds) for name in (a, b))
        return Claim(text, ours, theirs, "matres-test", gain=gain)

    return [
        *(
            claim(f"The lower BiLSTM helps ({w})", f"without-{w}", f"cheng-miyao-{w}")
            for w in WORDS
        ),
        *(
            claim(
                f"Timex vectors give no significant gain ({w})", f"with-{w}", f"without-{w}", False
            )
            for w in WORDS
        ),
        claim("Contextual vectors beat static ones", "with-contextual", "with-static"),
    ]


def table_3_claims(size: int, seeds: list[int]) -> list[Claim]:
    def claim(text: str, a: str, b: str) -> Claim:
        ours, theirs = (runs(f"table3-{name}-{size}", seeds) for name in (a, b))
        return Claim(text, ours, theirs, "distant-test")

    return [
        *(claim(f"Timex vectors help ({w})", f"with-{w}", f"without-{w}") for w in WORDS),
        *(claim(f"Masking the timexes hurts ({w})", f"without-{w}", f"masked-{w}") for w in WORDS),
        claim("Contextual vectors beat static ones", "without-contextual", "without-static"),
    ]


def ning_claims() -> list[Claim]:
    rows = [
        *(("Concat beats position indicators", w, f"concat-{w}", f"indicators-{w}") for w in WORDS),
        *(("The common sense encoder helps", w, f"concat-cse-{w}", f"concat-{w}") for w in WORDS),
        ("Contextual vectors beat static ones", "Concat", "concat-contextual", "concat-static"),
    ]
    return [
        Claim(f"{text} ({note}, {corpus})", [f"ning-{a}"], [f"ning-{b}"], test, "McNemar")
        for text, note, a, b in rows
        for test, corpus in (("matres-test", "MATRES"), ("tcr", "TCR"))
    ]
