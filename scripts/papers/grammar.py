"""Time expressions like the paper's: drawn independently, in pairs that are BEFORE or AFTER."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from spacy_tempord.models.timex_targets import pair_label
from spacy_tempord.timex import bounds_of_value
from spacy_tempord.timex.lexicon import MONTH_NAMES
from spacy_tempord.training.synthetic.timex_grammar import Expression, sample_group

#: The authors' generator has these years and shares, and writes half of its bare years as "1873s".
YEARS = range(1850, 2001)
_KINDS = {"dated": 0.8, "no year": 0.05, "relative": 0.15}
_PAPER_FORMS = ("{y}", "{y}s", *["{month} {y}", "{month} {d} {y}"] * 2)
#: Training reads groups, because eight encoded expressions give up to 28 pairs.
_GROUP_SIZE = 8
#: Dates as the distant data has them: cut into tokens, and most often a bare year.
_PROSE_FORMS = (
    *["{y}"] * 5,
    *["{month} {y}"] * 2,
    "{month} {d} , {y}",
    "{d} {month} {y}",
    "{part} {y}",
    "{part} {month} {y}",
)
_PARTS = ("early", "late", "mid -", "the end of", "the start of", "the middle of", "about")


class Group(NamedTuple):
    """Expressions, the pairs of them whose order is known, and those pairs' labels."""

    texts: list[str]
    pairs: list[tuple[int, int]]
    labels: list[int]

    def keys(self) -> set[frozenset[str]]:
        return {frozenset((self.texts[a], self.texts[b])) for a, b in self.pairs}


def joined(groups: list[Group]) -> Group:
    whole = Group([], [], [])
    for texts, pairs, labels in groups:
        whole.pairs.extend((a + len(whole.texts), b + len(whole.texts)) for a, b in pairs)
        whole.texts.extend(texts)
        whole.labels.extend(labels)
    return whole


def _group(expressions: list[Expression]) -> Group:
    labels = {
        (i, j): label
        for (i, a), (j, b) in combinations(enumerate(expressions), 2)
        if (label := pair_label(a.bounds, b.bounds)) in (0, 1)
    }
    return Group([one.text for one in expressions], list(labels), list(labels.values()))


def _date(rng: Random, forms: Sequence[str], years: Sequence[int]) -> Expression:
    form, year = rng.choice(forms), rng.choice(years)
    month, day = rng.randint(1, 12), rng.randint(1, 28)
    name = MONTH_NAMES[month - 1]
    name = rng.choice([name, name[:3]])
    text = form.format(y=year, month=name, d=day, part=rng.choice(_PARTS))
    fields = 1 + ("{m" in form) + ("{d" in form)
    bounds = bounds_of_value("-".join([str(year), f"{month:02}", f"{day:02}"][:fields]))
    assert bounds is not None
    return Expression(text, bounds)


def _paper_group(rng: Random, size: int) -> Group:
    """Return expressions of one kind, as only those can be compared."""
    kind = rng.choices(list(_KINDS), list(_KINDS.values()))[0]
    if kind == "dated":
        return _group([_date(rng, _PAPER_FORMS, YEARS) for _ in range(size)])
    return _group([sample_group(rng, kind, 1)[0] for _ in range(size)])


def _draw(sample: Callable[[], Group], pairs: int, barred: set[frozenset[str]]) -> list[Group]:
    """Return groups with so many pairs in all, leaving out those that are barred."""
    groups = []
    while pairs > 0:
        texts, own, labels = sample()
        rows = zip(own, labels, strict=True)
        kept = {(a, b): x for (a, b), x in rows if frozenset((texts[a], texts[b])) not in barred}
        if kept:
            groups.append(Group(texts, list(kept), list(kept.values())))
            pairs -= len(kept)
    return groups


@cache
def table_1_splits(train: int, dev: int, test: int) -> dict[str, list[Group]]:
    """Return the same groups for every run, with so many pairs. No pair is in two splits."""
    rng = Random(0)
    splits: dict[str, list[Group]] = {}
    for name, size, pairs in ("test", 2, test), ("dev", 2, dev), ("train", _GROUP_SIZE, train):
        barred = joined([group for groups in splits.values() for group in groups]).keys()
        splits[name] = _draw(lambda size=size: _paper_group(rng, size), pairs, barred)
    return splits


def explicit_dates(rng: Random, years: Sequence[int], size: int) -> Group:
    """Return a group of dates whose years are drawn from the given ones."""
    return _group([_date(rng, _PROSE_FORMS, years) for _ in range(size)])
