from math import inf

import pytest

from spacy_tempord.metrics.chronologies import Entry, Tally, TrueEvent, judge, match_events

HOUR, DAY, OPEN = 3600, 86400, (-inf, inf)


def entry(start, date=OPEN, planned=False, score=None):
    return Entry((start, start + 5), planned, date, OPEN, score)


@pytest.mark.parametrize(
    ("true", "said", "verdict"),
    [
        ((0, 60), (0, 2 * HOUR), "right"),
        ((0, 60), (0, DAY), "wide"),
        ((0, DAY), (0, 7 * DAY), "right"),
        ((0, DAY), (0, 31 * DAY), "wide"),
        ((0, DAY), (0, inf), "wide"),
        ((0, DAY), (DAY, 2 * DAY), "wrong"),
        ((0, DAY), (-inf, 0), "wrong"),
        ((0, 3650 * DAY), (0, 7000 * DAY), "right"),
    ],
)
def test_a_date_is_right_if_it_overlaps_and_is_about_as_narrow(true, said, verdict):
    assert judge(true, said) == verdict


def test_an_entry_finds_one_event_and_a_repeat_finds_none():
    truth = [TrueEvent([(0, 5), (100, 105)]), TrueEvent([(110, 115)]), TrueEvent([(200, 205)])]
    assert match_events(truth, [entry(0), entry(100), entry(220), entry(300)]) == {0: 0, 2: 2}
    assert match_events([TrueEvent([(0, 5)], listed=False), truth[1]], [entry(0)]) == {}


def test_the_figures_of_a_text_worked_by_hand():
    day = (0, DAY)
    truth = [TrueEvent([(100 * i, 100 * i + 5)], True, i == 2, day, day) for i in range(4)]
    entries = [entry(0, day, score=0.9), entry(100, (DAY, inf), True, 0.6), entry(200, OPEN, True)]
    tally = Tally()
    said = {(0, 1): "BEFORE", (1, 2): "AFTER", (0, 2): "VAGUE"}
    tally.add(truth, [*said, (0, 3)], entries, lambda i, j: said[i, j])
    assert tally.figures() == pytest.approx(
        {"events": 6 / 7, "dated": 1 / 4, "wrong": 1 / 3, "ends": 0, "order": 0.4, "planned": 2 / 3}
    )
    assert tally.answers == [(0.9, True), (0.6, False)]
