import numpy as np
import pytest

from spacy_tempord.bounds import Bounds
from spacy_tempord.errors import TempordError
from spacy_tempord.order.decoding import decode
from spacy_tempord.order.links import Link
from spacy_tempord.relations import AFTER, BEFORE, EQUAL, VAGUE

SURE_BEFORE = [0.9, 0.05, 0.0, 0.05]
LIKELY_BEFORE = [0.6, 0.3, 0.0, 0.1]
TRIANGLE = [(0, 1), (1, 2), (0, 2)]


def given(source, relation, target):
    return Link(source, target, relation, 1.0, "given")


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (Bounds(9, 9), Bounds(1, 8), (AFTER, 1.0, "dates")),
        (Bounds(9, None), Bounds(None, 8), (AFTER, 1.0, "dates")),
        (Bounds(1, 1), Bounds(2, 2), (BEFORE, 1.0, "dates")),
        (Bounds(9, 9), Bounds(1, 9), (BEFORE, 0.9, "model")),
        (Bounds(9, 9), Bounds(9, 9), (BEFORE, 0.9, "model")),
        (Bounds(9, 9), Bounds(1, 1, "no year"), (BEFORE, 0.9, "model")),
        (Bounds(9, 8), Bounds(1, 1), (BEFORE, 0.9, "model")),
    ],
)
def test_dates_outrank_the_model_only_when_they_decide(a, b, expected):
    assert decode(2, [(0, 1)], [SURE_BEFORE], [a, b]).links == [Link(0, 1, *expected)]


@pytest.mark.parametrize(
    "row", [[0.2, 0.5, 0.1, 0.2], [0.2, 0.1, 0.5, 0.2], [0.2, 0.0, 0.0, 0.8]], ids=str
)
def test_a_weak_or_vague_answer_gives_way_to_a_chain(row):
    links = decode(3, TRIANGLE, [SURE_BEFORE, SURE_BEFORE, row], [None] * 3).links
    assert links[1] == Link(0, 2, BEFORE, 0.2, "transitivity")


def test_a_chain_cannot_carry_an_event_across_distant_dates():
    n = 3000
    scores = [SURE_BEFORE] * (n - 1)
    scores[1234] = LIKELY_BEFORE
    bounds = [Bounds(1994, 1994), *[None] * (n - 2), Bounds(1961, 1961)]
    links = decode(n, [(i, i + 1) for i in range(n - 1)], scores, bounds).links
    assert [x for x in links if x.relation != BEFORE] == [
        Link(1234, 1235, AFTER, 0.3, "transitivity")
    ]


def test_given_links_outrank_dates_and_later_given_links():
    stated = [given(1, BEFORE, 0), given(1, EQUAL, 2), given(0, BEFORE, 2)]
    decoded = decode(3, [(0, 1)], [SURE_BEFORE], [Bounds(1, 1), Bounds(2, 2), None], stated)
    assert decoded.links == [given(0, AFTER, 1), Link(0, 2, AFTER, 1.0, "transitivity"), stated[1]]
    assert decoded.overruled == [stated[2]]


def test_a_given_vague_stays():
    links = decode(3, TRIANGLE, [SURE_BEFORE] * 3, [None] * 3, [given(0, VAGUE, 2)]).links
    assert links[1] == given(0, VAGUE, 2)


def test_arrays_give_plain_numbers():
    scores = np.array([SURE_BEFORE], dtype="float32")
    (link,) = decode(2, np.array([[0, 1]]), scores, [None] * 2).links
    assert [type(value) for value in link] == [int, int, str, float, str]


def test_no_events():
    assert decode(0, [], [], []) == ([], [], [])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"scores": []}, "1 pairs but 0 rows"),
        ({"scores": [[0.5, 0.5]]}, "probabilities"),
        ({"scores": [[0.5, float("nan"), 0, 0]]}, "probabilities"),
        ({"scores": [[3.0, -1.0, 0, 0]]}, "probabilities"),
        ({"pairs": [(1, 0)]}, "lower first"),
        ({"pairs": [(0, 2)]}, "from 0 to 1"),
        ({"pairs": [(0, 1)] * 2, "scores": [SURE_BEFORE] * 2}, "twice"),
        ({"bounds": [None]}, "2 events but 1 bounds"),
        ({"given": [given(1, BEFORE, 1)]}, "two different events"),
        ({"given": [given(0, "DURING", 1)]}, "not a relation"),
        ({"given": [Link(0, 1, BEFORE, 1.0, "guess")]}, "basis"),
        ({"given": [Link(0, 1, BEFORE, 7.0, "given")]}, "score"),
    ],
)
def test_bad_input_is_refused(change, message):
    arguments = {"pairs": [(0, 1)], "scores": [SURE_BEFORE], "bounds": [None, None]}
    with pytest.raises(TempordError, match=message):
        decode(2, **arguments | change)
