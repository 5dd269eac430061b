"""Two orderers with nothing to learn, which compare dates."""

from collections.abc import Callable

from spacy.tokens import Doc

from spacy_tempord.annotations import store
from spacy_tempord.annotations.timexes import read_timexes
from spacy_tempord.models.papers.syntax import Syntax
from spacy_tempord.order.evidence import order_by_dates
from spacy_tempord.relations import AFTER, BEFORE

from .data import gold_pairs, load_docs
from .distant import YEAR
from .work import Result, Work

#: From two events' tokens to their relation.
_Rule = Callable[[int, int], str]


def by_parse(doc: Doc) -> _Rule:
    """Compare the dates that the parse ties to the verbs. VAGUE where they do not tell."""
    timexes, dates = read_timexes(doc), Syntax(doc).verb_dates()
    bounds = {verb: timexes[store.extent(date)].bounds for verb, date in dates.items()}
    return lambda a, b: order_by_dates(bounds.get(a), bounds.get(b))


def by_nearest_year(doc: Doc) -> _Rule:
    """Compare the years nearest to the events in their sentences. BEFORE where they do not tell."""

    def year(event: int) -> str | None:
        near = [(abs(x.i - event), y) for x in doc[event].sent for y in YEAR.findall(x.text)]
        return min(near)[1] if near else None

    def order(a: int, b: int) -> str:
        first, second = year(a), year(b)
        return AFTER if first and second and first > second else BEFORE

    return order


def order_by_rule(work: Work, rule: str, sets: list[str]) -> Result:
    def rows(doc: Doc) -> list[list]:
        events, pairs, labels = gold_pairs(doc)
        order = {"parse": by_parse, "nearest year": by_nearest_year}[rule](doc)
        return [
            [a, b, gold, order(events[a][0], events[b][0])]
            for (a, b), gold in zip(pairs, labels, strict=True)
        ]

    return {"answers": {name: [*map(rows, load_docs(work, name))] for name in sets}}
