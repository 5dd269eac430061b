import pytest

from spacy_tempord.metrics.pairs import bootstrap_intervals, count_pairs
from spacy_tempord.metrics.reliability import calibration_error, precision_by_threshold

ANSWERS = [(0.75, True)] * 3 + [(0.75, False), (1.0, False)]


def test_calibration_error():
    assert calibration_error(ANSWERS[:4]) == 0
    assert calibration_error(ANSWERS) == pytest.approx(1 / 5)


def test_precision_against_coverage():
    rows = {row["from"]: row for row in precision_by_threshold(ANSWERS, 10)}
    assert (rows[0.7]["coverage"], rows[0.7]["precision"]) == (0.5, 0.6)
    assert (rows[0.8]["coverage"], rows[0.8]["precision"]) == (0.1, 0.0)


def test_intervals_narrow_with_more_documents():
    right, wrong = (
        count_pairs({(0, 1): "BEFORE"}, {(0, 1): x}, False) for x in ("BEFORE", "AFTER")
    )
    few, many = (bootstrap_intervals([right, wrong] * n, 200)["awareness"] for n in (4, 40))
    assert few[0] < many[0] < 0.5 < many[1] < few[1]
