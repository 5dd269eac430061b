import pytest

from spacy_tempord.bounds import Bounds
from spacy_tempord.dating.choosing import Neighbour, Option, choose_start, weigh_by_order
from spacy_tempord.timex import bounds_of_value


@pytest.mark.parametrize(
    ("chances", "chosen", "held"),
    [
        ({}, [], 0),
        ({"2024-03-02": 0.7, "2024-03": 0.2}, ["in 2024-03-02"], 0.7),
        ({"2024-03-02": 0.4, "2024-03-09": 0.3, "2024-03": 0.1}, ["in 2024-03"], 0.8),
        ({"2024-05": 0.5, "2024-03": 0.4, "1990": 0.05}, ["between 2024-03", "to 2024-05"], 0.9),
        ({"2024-05": 0.4, "2024-03": 0.3}, [], 0),
        ({"unresolved": 0.7, "2024": 0.2}, ["in unresolved"], 0.7),
        ({"unresolved": 0.5, "2024": 0.4}, [], 0),
    ],
)
def test_doubt_widens_a_date_or_leaves_it_out(chances, chosen, held):
    values = list(chances)
    options = [Option(i, "in", chances[x], bounds_of_value(x)) for i, x in enumerate(values)]
    found, chance = choose_start(options, enough=0.6, enough_between=0.8)
    assert [f"{one.kind} {values[one.time]}" for one in found] == chosen
    assert chance == pytest.approx(held)


def test_times_of_different_frames_make_no_range():
    day = bounds_of_value("2024-03-02")
    options = [Option(0, "in", 0.5, day), Option(1, "in", 0.5, day._replace(frame="year"))]
    assert choose_start(options, enough=0.6, enough_between=0.8) == ([], 0)


@pytest.mark.parametrize(("before", "chosen"), [(0.5, 2), (0.98, 1)])
def test_a_time_on_the_wrong_side_of_a_neighbour_gives_way(before, chosen):
    options = [Option(1, "then", 0.3, Bounds(0, 9)), Option(2, "then", 0.6, Bounds(40, 49))]
    weighed = weigh_by_order(options, [Neighbour(Bounds(20, 29), before, 1 - before)])
    assert [one.time for one in choose_start(weighed, 0.35, 0.8)[0]] == [chosen]
