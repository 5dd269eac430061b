import pytest

from spacy_tempord.metrics.timexes import score_timexes


def test_worked_example():
    gold = [(0, 4, "DATE", "1990"), (10, 20, "DATE", "1991"), (30, 35, "TIME", "1992-01-01TMO")]
    predicted = [(0, 4, "DATE", "1990"), (12, 20, "DATE", "1999"), (35, 40, "SET", "P1D")]
    scores = score_timexes([(gold, predicted), ([], [(0, 1, "DATE", None)])])
    assert scores == pytest.approx(
        {
            "strict_p": 1 / 4,
            "strict_r": 1 / 3,
            "strict_f": 2 / 7,
            "relaxed_p": 2 / 4,
            "relaxed_r": 2 / 3,
            "relaxed_f": 4 / 7,
            "type_f": 4 / 7,
            "value_f": 2 / 7,
        }
    )


def test_each_annotation_matches_once():
    whole, halves = [(0, 9, "DATE", "1990")], [(0, 4, "DATE", "1990"), (5, 9, "DATE", "1990")]
    assert score_timexes([(whole, halves)])["relaxed_p"] == 0.5
    assert score_timexes([(halves, whole)])["relaxed_r"] == 0.5


def test_an_equal_extent_is_preferred():
    gold = [(0, 9, "DURATION", "P1Y"), (5, 9, "DATE", "1990")]
    assert score_timexes([(gold, [(5, 9, "DATE", "1990")])])["value_f"] == pytest.approx(2 / 3)


def test_nothing_scores_zero():
    assert set(score_timexes([]).values()) == {0}
