import pytest

from spacy_tempord.bounds import Bounds
from spacy_tempord.pipeline.date_hints import date_hints, weigh

ROW = [0.6, 0.2, 0.1, 0.1]


def test_hints_lean_the_probabilities_to_their_order():
    row = weigh(ROW, Bounds(5, 6), Bounds(1, 2))
    assert row.index(max(row)) == 1
    assert sum(row) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("second", [None, Bounds(6, 9)])
def test_missing_or_overlapping_hints_change_nothing(second):
    assert weigh(ROW, Bounds(5, 6), second) == ROW


def test_an_event_without_an_anchor_takes_the_date_near_it(nlp):
    doc = nlp("The 1987 report surprised us. We laughed.")
    near, none = date_hints(doc, [(3, 4), (7, 8)], [[], []])
    assert near == doc.spans["timexes"][0]._.timex.bounds
    assert none is None
