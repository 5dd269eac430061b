import pytest

from spacy_tempord.bounds import CALENDAR
from spacy_tempord.dating.event_dates import Counting, Facts, Tie, date_events
from spacy_tempord.order.evidence import order_by_dates
from spacy_tempord.timex import Timex, bounds_of_value
from spacy_tempord.timex.counted import Count


def tie(kind, value):
    kind_of_time = "DURATION" if value[0] == "P" else "TIME" if "T" in value else "DATE"
    return Tie(kind, Timex(kind_of_time, value, bounds=bounds_of_value(value)))


def count(offset, event, kind="in"):
    return Tie(kind, Timex("DATE", None), Counting(Count(offset, vague="X" in offset), event))


@pytest.mark.parametrize(
    ("facts", "value", "basis", "end"),
    [
        (Facts(), None, None, None),
        (Facts([tie("in", "2024-03"), tie("in", "2024-03-02")]), "2024-03-02", "stated", None),
        (Facts([tie("then", "2024-03-02T09:00")]), "2024-03-02", "context", None),
        (Facts(today="2024-03-13"), "2024-03-13", "context", None),
        (Facts([tie("in", "1990"), tie("until", "1995")]), "1990", "stated", "1995"),
        (Facts([tie("in", "1998/2002"), tie("until", "1998/2002")]), "1998", "stated", "2002"),
        (Facts([tie("in", "1990"), tie("for", "P5Y")]), "1990", "stated", "1995"),
        (Facts([tie("in", "1990"), tie("for", "PXY")]), "1990", "stated", None),
        (Facts([tie("in", "1990"), tie("until", "1980")], score=0.9), "1990", "stated", None),
        (Facts([tie("in", "1990"), count("+P2Y", 0, "until")]), "1990", "stated", "1992"),
        (Facts([tie("in", "1990")], given_start="1991"), "1991", "given", None),
        (Facts([tie("in", "1990")], given_end="1980"), None, None, "1980"),
    ],
)
def test_one_event(facts, value, basis, end):
    (date,) = date_events([facts])
    assert (date.value, date.basis, date.end) == (value, basis, end and bounds_of_value(end))
    assert date.start == (value and bounds_of_value(value))


def test_a_chain_is_counted_from_its_root_and_multiplies_its_scores():
    last, middle, _ = date_events(
        [
            Facts([count("+P1W", 1)], score=0.5),
            Facts([count("-P3D", 2)], score=0.8),
            Facts([tie("in", "2024-03-02")], score=0.5),
        ]
    )
    assert (middle.value, middle.origin, middle.offset) == ("2024-02-28", 2, "-P3D")
    assert (last.value, last.basis, last.score) == ("2024-03-06", "counted", 0.2)


@pytest.mark.parametrize(
    ("origin", "offset", "value"),
    [
        ("1990", "+P3D", None),
        ("1990-05-02", "+P23Y", "2013"),
        ("1990-05-02T23:00", "+PT2H", "1990-05-03T01:00"),
        ("BC0490", "+P10Y", "BC0480"),
        ("1990-05-02", "+PXD", None),
    ],
)
def test_a_count_is_never_finer_than_its_origin(origin, offset, value):
    assert date_events([Facts([tie("in", origin)]), Facts([count(offset, 0)])])[1].value == value


def test_counts_order_events_that_have_no_calendar_date():
    events = [Facts(), Facts([count("-P3D", 0)]), Facts([count("+P1D", 1)])]
    origin, first, second, other, _ = date_events([*events, Facts([count("+P9D", 4)]), Facts()])
    assert origin.start.frame != CALENDAR and origin.basis is None
    assert order_by_dates(first.start, second.start) == "BEFORE"
    assert order_by_dates(second.start, origin.start) == "BEFORE"
    assert order_by_dates(origin.start, other.start) == "VAGUE"


@pytest.mark.parametrize("size", [1, 2, 5])
def test_a_cycle_of_counts_loses_one(size):
    dates = date_events([Facts([count("+P1D", (i + 1) % size)]) for i in range(size)])
    assert [date.origin for date in dates].count(None) == 1


def test_an_end_may_be_counted_from_an_event_that_is_counted_from_its_start():
    stay, surgery = date_events(
        [
            Facts([tie("in", "2024-03-02"), count("+P5D", 1, "until")], score=0.9),
            Facts([count("+P1D", 0)], score=0.9),
        ]
    )
    assert (surgery.value, stay.end_value) == ("2024-03-03", "2024-03-08")


def test_a_deadline_bounds_without_an_offset():
    _, due = date_events([Facts([tie("in", "2024-03-02")]), Facts([count("+P30D", 0, "by")])])
    assert (due.start[:2], due.offset) == ((None, bounds_of_value("2024-04-01").latest), None)
