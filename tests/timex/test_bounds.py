"""Earliest and latest times, and the bounds that the ordering code compares."""

import pytest

from spacy_tempord.bounds import CALENDAR
from spacy_tempord.timex import (
    Timex,
    bounds_of_value,
    document_offset,
    find_timexes,
    format_seconds,
    join_range,
)


def timexes(text, reference="2024-03-13"):
    return [match.timex for match in find_timexes(text, reference)]


def order(one, other):
    one, other = one.bounds, other.bounds
    if one is None or other is None or one.frame != other.frame:
        return "unknown"
    if None not in (one.latest, other.earliest) and one.latest < other.earliest:
        return "before"
    if None not in (other.latest, one.earliest) and other.latest < one.earliest:
        return "after"
    return "unknown"


@pytest.mark.parametrize(
    ("words", "mod", "first", "last"),
    [
        ("in 1994", None, "1994-01-01", "1994-12-31"),
        ("in February 2020", None, "2020-02-01", "2020-02-29"),
        ("in 2020-W53", None, "2020-12-28", "2021-01-03"),
        ("in Q2 2023", None, "2023-04-01", "2023-06-30"),
        ("in the 1960s", None, "1960-01-01", "1969-12-31"),
        ("in the 18th century", None, "1700-01-01", "1799-12-31"),
        ("in 44 BC", None, "-0043-01-01", "-0043-12-31"),
        ("in the 470s BC", None, "-0478-01-01", "-0469-12-31"),
        ("in the first century BC", None, "-0098-01-01", "0000-12-31"),
        ("in the first century", None, "0001-01-01", "0099-12-31"),
        ("in the summer of 1969", None, "1969-06-01", "1969-09-22"),
        ("in the winter of 1941", None, "1940-12-01", "1942-03-22"),
        ("last winter", None, "2022-12-01", "2023-03-22"),
        ("over the weekend", None, "2024-03-09", "2024-03-10"),
        ("three weeks ago", None, "2024-02-19", "2024-02-25"),
        ("two years ago", None, "2022-01-01", "2022-12-31"),
        ("about two years ago", "APPROX", "2020-12-31", "2024-01-01"),
        ("in early 1990", "START", "1990-01-01", "1990-06-30"),
        ("in mid-1990", "MID", "1990-04-01", "1990-09-30"),
        ("at the end of 1990", "END", "1990-07-01", "1990-12-31"),
        ("in late June 1990", "END", "1990-06-16", "1990-06-30"),
        ("in the early 1960s", "START", "1960-01-01", "1964-12-31"),
        ("in the mid-1960s", "MID", "1962-01-01", "1967-12-31"),
        ("as late as 1990", None, "1990-01-01", "1990-12-31"),
        ("circa 1850", "APPROX", "1845-01-01", "1855-12-31"),
    ],
)
def test_whole_days(words, mod, first, last):
    (timex,) = timexes(f"It happened {words}.")
    assert (timex.type, timex.mod) == ("DATE", mod)
    assert (timex.earliest, timex.latest) == (f"{first}T00:00:00", f"{last}T23:59:59")
    assert timex.bounds.frame == CALENDAR
    assert tuple(map(format_seconds, timex.bounds[:2])) == (timex.earliest, timex.latest)


@pytest.mark.parametrize(
    ("words", "earliest", "latest"),
    [
        ("at 3:05 pm", "2024-03-13T15:05:00", "2024-03-13T15:05:59"),
        ("at 3:05", "2024-03-13T03:05:00", "2024-03-13T15:05:59"),
        ("at about 3 pm", "2024-03-13T14:45:00", "2024-03-13T15:15:59"),
        ("last night", "2024-03-12T18:00:00", "2024-03-13T05:59:59"),
        ("at midnight on Monday", "2024-03-12T00:00:00", "2024-03-12T00:00:59"),
        ("at 10:00:05 PST", "2024-03-13T10:00:05-08:00", "2024-03-13T10:00:05-08:00"),
        ("at 2023-05-02T03:45:00Z", "2023-05-02T03:45:00+00:00", "2023-05-02T03:45:00+00:00"),
        ("at 10:00:05 IST", "2024-03-13T10:00:05", "2024-03-13T10:00:05"),
    ],
)
def test_times(words, earliest, latest):
    (timex,) = timexes(f"It happened {words}.")
    assert (timex.type, timex.earliest, timex.latest) == ("TIME", earliest, latest)


@pytest.mark.parametrize("words", ["for two years", "daily", "recently", "on 31 June 2019"])
def test_no_bounds(words):
    (timex,) = timexes(f"It happened {words}.")
    assert (timex.earliest, timex.latest, timex.bounds) == (None, None, None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It failed at 2023-05-02T03:45:00Z and 2023-05-02T09:00:00+05:30.", "after"),
        ("It failed on 4 May 2020 at 9 am PDT and at 11 am EDT.", "after"),
        ("It failed on 7 May and on 3 May.", "after"),
        ("It failed on 30 December. It was fixed on 2 January.", "before"),
        ("It failed yesterday and was fixed today.", "before"),
        ("It failed last year and was fixed today.", "before"),
        ("It failed last week and was fixed yesterday.", "unknown"),
        ("23:50 failed\n00:10 fixed", "before"),
        ("It failed on Monday and was fixed two days later.", "before"),
        ("It failed on Monday and was fixed on Thursday.", "unknown"),
        ("It failed on 3 May and was fixed yesterday.", "unknown"),
        ("It failed last May and was fixed this March.", "unknown"),
        ("It failed in 1990 and was fixed on 3 May.", "unknown"),
        ("It failed on 3/14/98 and was fixed on 1/20/03.", "before"),
        ("It failed in May 1990 and was fixed two weeks later.", "unknown"),
        ("It failed in May 1990 and was fixed 90 days later.", "before"),
        ("It failed in 1990 and was fixed a few years ago.", "unknown"),
    ],
)
def test_order_without_a_reference_date(text, expected):
    assert order(*timexes(text, None)) == expected


def test_unknown_values_have_no_earliest_or_latest():
    found = timexes("It failed on 3 May, yesterday and at 10:30 am.", None)
    assert [(timex.earliest, timex.latest) for timex in found] == [(None, None)] * 3


def test_bounds_are_on_the_first_stated_clock():
    found = timexes("On 1 May 2023, at 2023-05-02T09:00:00+05:30 and at 2023-05-02T03:45:00Z.")
    assert [timex.bounds.offset for timex in found] == [330] * 3
    assert document_offset(timex.earliest for timex in found) == 330
    assert [format_seconds(timex.bounds.earliest) for timex in found] == [
        "2023-05-01T00:00:00",
        "2023-05-02T09:00:00",
        "2023-05-02T09:15:00",
    ]
    assert timexes("On 1 May 2023.")[0].bounds.offset is None


def test_hours_count_from_a_reference_time():
    (timex,) = timexes("It failed two hours ago.", "2024-03-13T01:30:00+01:00")
    assert (timex.type, timex.value) == ("TIME", "2024-03-12T23:30")
    assert (timex.earliest, timex.latest) == (
        "2024-03-12T23:00:00+01:00",
        "2024-03-12T23:59:59+01:00",
    )
    (timex,) = timexes("It failed two hours ago.", "2024-03-13")
    assert (timex.value, timex.earliest) == ("2024-03-XXTXX:XX", None)


@pytest.mark.parametrize(
    ("value", "earliest", "latest"),
    [
        ("196X", "1960-01-01T00:00:00", "1969-12-31T23:59:59"),
        ("1998-10-XX", "1998-10-01T00:00:00", "1998-10-31T23:59:59"),
        ("1989-QX", "1989-01-01T00:00:00", "1989-12-31T23:59:59"),
        ("2000-W2", "2000-01-10T00:00:00", "2000-01-16T23:59:59"),
        ("1989-11-06T17", "1989-11-06T17:00:00", "1989-11-06T17:59:59"),
        ("2023-05-02T09:00+05:30", "2023-05-02T09:00:00", "2023-05-02T09:00:59"),
        ("1998/2002", "1998-01-01T00:00:00", "2002-12-31T23:59:59"),
    ],
)
def test_bounds_of_value(value, earliest, latest):
    assert tuple(map(format_seconds, bounds_of_value(value)[:2])) == (earliest, latest)


def test_bounds_of_value_on_another_clock():
    bounds = bounds_of_value("2023-05-02T03:30:00Z").on_clock(330)
    assert format_seconds(bounds.earliest) == "2023-05-02T09:00:00"


@pytest.mark.parametrize(
    "value",
    ["", "P3D", "PRESENT_REF", "XXXX-05-04", "XX52", "2019-06-31", "2019-13", "2019-05-04T25:00"],
)
def test_values_without_bounds(value):
    assert bounds_of_value(value) is None


def test_values_give_back_their_bounds():
    text = (
        "In 44 BC, in the 470s BC, in the 18th century, in the 1960s, in H2 2020, in spring 2001, "
        "last week, over the weekend, on Monday night and on 4 May 2020 at 10:30:05."
    )
    found = timexes(text)
    assert len(found) == 10
    assert [bounds_of_value(timex.value) for timex in found] == [timex.bounds for timex in found]


def test_join_range():
    joined = join_range(*timexes("She ran it 1998–02."))
    assert joined == Timex("DATE", "1998/2002", None, "1998-01-01T00:00:00", "2002-12-31T23:59:59")
    assert joined.bounds == bounds_of_value("1998/2002")


def test_join_range_with_an_unknown_end():
    year, invalid, undated = timexes("In 1998, on 31 June 2019 and yesterday.", None)
    assert join_range(year, invalid) == Timex("DATE", None)
    assert join_range(year, undated).bounds is None


def test_the_clock_is_that_of_the_first_time_with_a_date():
    found = timexes("It failed at 10:00 EST and at 2023-05-02T03:45:00Z.", None)
    assert found[1].bounds.offset == 0
    assert format_seconds(found[1].bounds.earliest) == "2023-05-02T03:45:00"
