import pytest

from spacy_tempord.bounds import Bounds
from spacy_tempord.errors import TempordError
from spacy_tempord.order.chronology import Chronology
from spacy_tempord.order.links import Conflict, Link, Step
from spacy_tempord.relations import AFTER, BEFORE, EQUAL, RELATIONS, VAGUE

SIGNS = dict(zip("<>=?", RELATIONS, strict=True))


def links(text, basis="model"):
    return [Link(int(a), int(b), SIGNS[sign], 0.5, basis) for a, sign, b in text.split()]


def chronology(text, dates, basis="model"):
    bounds = [Bounds(date, date) if isinstance(date, int) else date for date in dates]
    return Chronology(len(dates), links(text, basis), bounds)


@pytest.mark.parametrize(
    ("text", "dates", "order"),
    [
        ("", [], []),
        ("", [None] * 3, [0, 1, 2]),
        ("0>1", [None] * 3, [1, 0, 2]),
        ("0=2", [None] * 3, [0, 2, 1]),
        ("", [Bounds(5, 20), Bounds(0, 10)], [1, 0]),
        ("", [Bounds(50, None), 70, Bounds(None, 60), 10], [3, 0, 2, 1]),
        # An undated event stays with the one it is linked to, else with the one before it.
        ("", [90, None, 60, None], [2, 3, 0, 1]),
        ("1>2", [90, None, 60, 70], [2, 1, 3, 0]),
        ("1<2", [60, None, 90, 70], [0, 3, 1, 2]),
        ("", [Bounds(7, 7, "no year"), None, Bounds(3, 3, "no year"), None], [2, 3, 0, 1]),
    ],
)
def test_order(text, dates, order):
    assert chronology(text, dates).order == order


def test_undated_events_get_the_bounds_of_their_neighbours():
    timeline = chronology("0<1 1<2 2<3 2=4", [10, None, Bounds(0, 20), None, None, None], "given")
    assert [timeline.bounds(event) for event in range(1, 6)] == [
        Bounds(10, 20),
        Bounds(10, 20),
        Bounds(10, None),
        Bounds(10, 20),
        None,
    ]


@pytest.mark.parametrize(
    ("date_score", "link_scores", "bounded"),
    [(1, (0.99, 0.99), 2), (1, (0.9, 0.9), 1), (1, (0.6, 0.99), 0), (0.6, (0.99, 0.99), 0)],
)
def test_bounds_pass_only_while_they_are_likely(date_score, link_scores, bounded):
    chain = [Link(i, i + 1, BEFORE, score, "model") for i, score in enumerate(link_scores)]
    timeline = Chronology(3, chain, [Bounds(10, 20), None, None], scores=[date_score, 1, 1])
    expected = [Bounds(10, None)] * bounded + [None] * (2 - bounded)
    assert [timeline.bounds(1), timeline.bounds(2)] == expected


def test_the_model_does_not_narrow_a_closed_date():
    dates = [Bounds(10, 10), Bounds(0, 20)]
    assert Chronology(2, [Link(0, 1, BEFORE, 1.0, "model")], dates).bounds(1) == dates[1]


def test_a_chain_joins_links_and_dates_without_the_dates_between():
    timeline = chronology("0<1 3=4", [None, 10, 15, 20, None])
    assert timeline.explain(4, 0) == [
        Step(4, EQUAL, 3, "model", 0.5),
        Step(3, AFTER, 1, "dates", 1.0),
        Step(1, AFTER, 0, "model", 0.5),
    ]
    assert timeline.groups() == [(0,), (1,), (2,), (3, 4)]
    assert timeline.reduced_edges() == [(0, 1), (1, 2), (2, 3)]


def test_an_implied_link_is_explained_by_what_implies_it():
    timeline = Chronology(3, links("0<2", "transitivity") + links("0<1 1<2"), [None] * 3)
    assert [step.target for step in timeline.explain(0, 2)] == [1, 2]


def test_a_given_vague_hides_only_its_own_pair():
    timeline = chronology("0?1", [1, 2, 3], "given")
    assert [timeline.relation(*pair) for pair in [(1, 0), (0, 2)]] == [VAGUE, BEFORE]


@pytest.mark.parametrize(("dates", "wrong"), [([99, 2, 3, 4], 0), ([1, 2, 3, 0], 3)])
def test_one_wrong_date_costs_no_other(dates, wrong):
    timeline = chronology("0<1 1<2 2<3", dates, "given")
    assert [conflict[:2] for conflict in timeline.conflicts] == [("dates", (wrong,))]
    assert timeline.order == [0, 1, 2, 3]


def test_empty_bounds_are_reported_and_ignored():
    timeline = chronology("", [Bounds(9, 1), 5])
    assert timeline.conflicts == [Conflict("dates", (0,), None)]
    assert (timeline.bounds(0), timeline.relation(0, 1)) == (None, VAGUE)


def test_stored_links_lose_to_dates_and_to_higher_scores():
    weak, against_dates = Link(0, 2, AFTER, 0.4, "model"), Link(3, 4, AFTER, 1.0, "model")
    bounds = [None, None, None, Bounds(1, 1), Bounds(2, 2)]
    timeline = Chronology(5, [weak, against_dates, *links("0<1 1<2")], bounds)
    assert timeline.conflicts == [
        Conflict("given", (3, 4), against_dates),
        Conflict("given", (0, 2), weak),
    ]


@pytest.mark.parametrize("event", [-1, 2])
def test_an_unknown_event_is_refused(event):
    with pytest.raises(TempordError, match="no event"):
        chronology("", [None, None]).relation(0, event)
