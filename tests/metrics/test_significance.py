from math import inf, sqrt

import pytest

from spacy_tempord.errors import TempordError
from spacy_tempord.metrics.significance import mcnemar, paired_bootstrap, paired_t_test
from spacy_tempord.relations import AFTER, BEFORE, EQUAL, VAGUE


def systems(both, only_a, only_b, neither):
    a = [BEFORE] * (both + only_a) + [AFTER] * (only_b + neither)
    b = [BEFORE] * both + [AFTER] * only_a + [BEFORE] * only_b + [AFTER] * neither
    return [BEFORE] * len(a), a, b


@pytest.mark.parametrize(
    ("only_a", "only_b", "p_value"),
    [(5, 0, 2 / 32), (1, 9, 2 * 11 / 1024), (3, 3, 1), (0, 0, 1)],
)
def test_mcnemar(only_a, only_b, p_value):
    assert mcnemar(*systems(7, only_a, only_b, 2)) == pytest.approx((only_a, only_b, p_value))


def test_t_test():
    # The differences 1, 2, 3 give t = sqrt(12); with two degrees of freedom, p has a closed form.
    result = paired_t_test([71, 70, 75], [70, 68, 72])
    assert result[1:] == pytest.approx((sqrt(12), 2, 1 - sqrt(12 / 14)))
    margin = 4.302653 / sqrt(3)
    assert result.difference == pytest.approx((2, 2 - margin, 2 + margin), abs=1e-5)


def test_t_test_without_spread():
    assert paired_t_test([1, 2], [1, 2])[1:] == (0, 1, 1)
    assert paired_t_test([1, 2], [2, 3])[1:] == (-inf, 1, 0)


def test_bootstrap_on_a_case_that_can_be_enumerated():
    # A sample holds k of the 2 deciding pairs out of 4; the difference k/4 is extreme at 0 and 4.
    result = paired_bootstrap(*systems(2, 2, 0, 0), samples=50_000, confidence=0.8)["accuracy"]
    assert result.p_value == pytest.approx(2 / 16, abs=0.005)
    assert result[:3] == ((1, 1, 1), (0.5, 0.25, 0.75), (0.5, 0.25, 0.75))


def test_bootstrap_nears_the_normal_interval():
    result = paired_bootstrap(*systems(600, 120, 80, 200))["accuracy"]
    margin = 1.96 * sqrt((0.2 - 0.04**2) / 1000)
    assert result.difference == pytest.approx((0.04, 0.04 - margin, 0.04 + margin), abs=0.002)
    assert result.p_value == pytest.approx(0.005, abs=0.003)


def test_bootstrap_f1_takes_vague_as_no_relation():
    gold = [BEFORE, AFTER, EQUAL, VAGUE, VAGUE]
    result = paired_bootstrap(gold, [BEFORE, VAGUE, VAGUE, BEFORE, VAGUE], [VAGUE] * 5)["f1"]
    assert (result.a.value, result.b) == (2 * 1 / (3 + 2), (0, 0, 0))


def test_bootstrap_is_seeded_and_finds_nothing_between_equals():
    gold, a, b = systems(30, 9, 6, 5)
    assert paired_bootstrap(gold, a, b) == paired_bootstrap(gold, a, b)
    assert paired_bootstrap(gold, a, b) != paired_bootstrap(gold, a, b, seed=1)
    assert paired_bootstrap(gold, a, a)["f1"][2:] == ((0, 0, 0), 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mcnemar([BEFORE], [BEFORE], []), "1 and 0 predictions"),
        (lambda: mcnemar([BEFORE], [BEFORE], ["DURING"]), "not a relation"),
        (lambda: paired_bootstrap([], [], []), "at least one pair"),
        (lambda: paired_bootstrap(*systems(1, 1, 1, 1), samples=0), "samples"),
        (lambda: paired_bootstrap(*systems(1, 1, 1, 1), confidence=95), "fraction"),
        (lambda: paired_t_test([1], [2]), "at least 2"),
        (lambda: paired_t_test([1, 2], [2, float("nan")]), "finite"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(TempordError, match=message):
        call()
