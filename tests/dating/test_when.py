import pytest

from spacy_tempord.bounds import Bounds
from spacy_tempord.dating.time_words import count_words, length_words, value_words
from spacy_tempord.dating.when import bounds_words, named_words, with_end
from spacy_tempord.timex import bounds_of_value, find_timexes


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("2024-02-26", "26 Feb 2024"),
        ("2024-02-26T14:05", "26 Feb 2024, 14:05"),
        ("2024-02-26T14:05:09.5+05:30", "26 Feb 2024, 14:05:09 UTC+05:30"),
        ("2024-02-26T14:05:00Z", "26 Feb 2024, 14:05 UTC"),
        ("2024-02-26TXX:XX", "26 Feb 2024"),
        ("2024-03-11TMO", "the morning of 11 Mar 2024"),
        ("2024-W10", "the week of 4 Mar 2024"),
        ("2024-W10-WE", "the weekend of 9 Mar 2024"),
        ("2025-W01-1", "30 Dec 2024"),
        ("1941-06", "June 1941"),
        ("1941-SU", "summer 1941"),
        ("1941-Q3", "the third quarter of 1941"),
        ("1941-H1", "the first half of 1941"),
        ("1941-XX-XX", "1941"),
        ("198", "the 1980s"),
        ("190", "the first decade of the 1900s"),
        ("18", "the 19th century"),
        ("20XX", "the 21st century"),
        ("11", "the 12th century"),
        ("0079", "AD 79"),
        ("BC0490", "490 BC"),
        ("BC0044-03-15", "15 Mar 44 BC"),
        ("BC047", "the 470s BC"),
        ("BC01", "the 2nd century BC"),
        ("BC10000", "10,000 BC"),
        ("XXXX-05-03", "3 May"),
        ("XXXX-XX-03", "the 3rd"),
        ("XX99", "'99"),
        ("XXXX-WXX-1TEV", "Monday evening"),
        ("XXXX-XX-XXT23:50", "23:50"),
        ("1998/2002", "between 1998 and 2002"),
        *((value, "") for value in (None, "", "XXXX-XX-XX", "FUTURE_REF", "P3D", "2024-13", "so")),
    ],
)
def test_values(value, words):
    assert value_words(value) == words


@pytest.mark.parametrize(
    ("phrase", "words"),
    [
        ("in the late 1920s", "the late 1920s"),
        ("in the mid-19th century", "the mid-19th century"),
        ("in early March 2020", "early March 2020"),
        ("in late summer 2019", "late summer 2019"),
        ("early last week", "early in the week of 4 Mar 2024"),
        ("circa 1850", "about 1850"),
        ("a century ago", "about 1924"),
        ("last year", "2023"),
    ],
)
def test_found_times_keep_their_doubt(phrase, words):
    ((_, _, timex),) = find_timexes(f"It fell {phrase}.", "2024-03-13")
    assert named_words(timex.value, timex.mod, timex.bounds) == words


def test_a_time_of_day_is_read_on_the_shown_clock():
    value = "2024-03-12T22:00Z"
    assert named_words(value, None, bounds_of_value(value), 330) == "13 Mar 2024, 03:30 UTC+05:30"


@pytest.mark.parametrize(
    ("first", "last", "words"),
    [
        ("1940", "1941-06", "between 1940 and June 1941"),
        (None, "1941-06", "by June 1941"),
        ("1941", None, "1941 or later"),
        ("2024-02-26", "2024-02-26", "26 Feb 2024"),
        ("2024-01-01", "2024-01-01", "1 Jan 2024"),
        ("2024-02-26", "2024-02-28", "between 26 and 28 Feb 2024"),
        ("2024-02-26T09:00", "2024-02-26T09:30", "between 26 Feb 2024, 09:00 and 09:30"),
        ("1990-01-04", "1991-01-03", "between 1990 and 1991"),
        ("BC0044", "BC0044", "44 BC"),
        (None, None, ""),
    ],
)
def test_bare_bounds(first, last, words):
    bounds = Bounds(first and bounds_of_value(first)[0], last and bounds_of_value(last)[1])
    assert bounds_words(bounds) == words
    assert bounds_words(bounds._replace(frame="year")) == ""


@pytest.mark.parametrize(
    ("start", "end", "length", "words"),
    [
        ("26 Feb 2024", "1 Mar 2024", None, "26 Feb to 1 Mar 2024"),
        ("26 Feb 2024, 14:05", "26 Feb 2024, 15:00", None, "26 Feb 2024, 14:05 to 15:00"),
        ("30 Dec 2023", "2 Jan 2024", None, "30 Dec 2023 to 2 Jan 2024"),
        ("1990", "1990", None, "1990"),
        ("by 1995", "1995", None, "until 1995"),
        ("after 1990", "1995", None, "after 1990, until 1995"),
        ("1990", "", "P5Y", "1990, for 5 years"),
        ("", "", "P5Y", ""),
    ],
)
def test_stretches(start, end, length, words):
    assert with_end(start, end, length) == words


@pytest.mark.parametrize(
    ("offset", "origin", "words"),
    [
        ("-P3D", "admission", "3 days before admission"),
        ("+PT1H30M", "", "1 hour and 30 minutes later"),
        ("-PXW", "", "some weeks earlier"),
        ("+P0D", "surgery", "the day of surgery"),
        ("+P23Y", "birth", "at age 23"),
        ("+P14M", "birth", "at age 14 months"),
    ],
)
def test_counts(offset, origin, words):
    assert count_words(offset, origin) == words


def test_a_length_of_unknown_units_has_no_words():
    assert (length_words("P2W3D"), length_words("PXX")) == ("2 weeks and 3 days", "")
