import random

import pytest

from spacy_tempord import TempordError
from spacy_tempord.corrections.edited_dates import edited_dates
from spacy_tempord.corrections.respelling import Spelling
from spacy_tempord.corrections.typed_dates import Typed, given_words, read_typed


@pytest.mark.parametrize(
    ("typed", "start", "end"),
    [
        ("12th of March, 2024", "2024-03-12", None),
        ("Tuesday 12 Mar 24", "2024-03-12", None),
        ("3/13/24", "2024-03-13", None),
        ("2024-03-12 00:00:00", "2024-03-12", None),
        ("March 12, 2024 at 3pm", "2024-03-12T15:00", None),
        ("8-22 Feb 2024", "2024-02-08", "2024-02-22"),
        ("between 8 and 22 Feb 2024", "2024-02-08/2024-02-22", None),
        ("3 or 4 March 2024", "2024-03-03/2024-03-04", None),
        ("on or about 1 May 2020", "about 2020-05-01", None),
        ("12 Mar 2024 (approx)", "about 2024-03-12", None),
        ("1 May 2020 onwards", "onward 2020-05-01", None),
        ("week of 4 Mar 2024", "2024-W10", None),
        ("winter 2020-21", "2020-WI", None),
        ("until 1990", None, "1990"),
        ("44 BC", "BC0044", None),
        ("Not known", "none", None),
    ],
)
def test_as_people_write_them(typed, start, end):
    assert read_typed(typed) == (start, end)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("03/04/2024", "could be 4 Mar 2024 or 3 Apr 2024"),
        ("12 March", "which year"),
        ("31 Feb 2024", "no day of the calendar"),
        ("Monday 12 March 2024", "is a Tuesday"),
        ("1 May 55", "1955 or 2055"),
        ("2002 to 1998", "ends before"),
        ("12 Marhc 2024", "not a date"),
    ],
)
def test_nothing_is_guessed(typed, cause):
    with pytest.raises(TempordError, match=cause):
        read_typed(typed)


def test_a_saved_date_reads_back_as_itself():
    rng = random.Random(0)
    for _ in range(60):
        year, month = rng.choice([1066, 1955, 2024]), rng.randint(1, 12)
        a, b = (f"{year}-{month:02}-{day:02}" for day in sorted(rng.sample(range(1, 29), 2)))
        one = rng.choice([a[:4], a[:7], a, f"{a}T09:30", f"{a}T09:30+02:00"])
        value = rng.choice([one, f"{a}/{b}", f"by {one}", f"onward {one}", f"about {one}"])
        assert read_typed(given_words(value)) == Typed(value)


@pytest.mark.parametrize(
    ("written", "cell", "is_unchanged"),
    [
        ("2024-03-04", "04/03/2024", True),
        ("2024-03-04", "03/04/2024", False),
        ("2024-03-04", "45355", True),
        ("4 Mar 2024", "04-Mar-24", True),
        ("4 Mar 2024", "04. Mrz 24", True),
        ("4 Mar 2024", "4 Mar 1924", False),
        ("4 Mar 2024", "by 4 Mar 2024", False),
        ("4 Mar 2024, 15:30", "04/03/2024 3:30 PM", True),
        ("4 Mar 2024, 15:30", "04/03/2024 3:30", False),
        ("March 2024", "Mar-24", True),
        ("March 2024", "01/03/24", True),
        ("March 2024", "1 March 2024", False),
        ("3 May", "03-May", True),
        ("3 May", "3 May 2021", False),
        ("2024-03-04T23:59:59", "04/03/2024 23:59", True),
        ("2024-03-04T23:59:59+00:00", "2024-03-05 05:29:59+05:30", True),
        ("2024-03-04T10:00:00+00:00", "2024-03-04T10:00:00+01:00", False),
    ],
)
def test_a_respelling_is_no_edit(written, cell, is_unchanged):
    spelling = Spelling([("2024-03-25", "25/03/2024")])
    assert spelling.day_first and spelling.is_unchanged(written, cell) == is_unchanged


def test_a_day_that_the_user_gave_a_month_is_an_edit():
    for cells in (
        [("2024-03", "2024-03-01")] * 2,
        [("2024-03", "1/3/2024")] * 2 + [("2020-01",) * 2],
    ):
        assert not Spelling(cells).is_unchanged(*cells[0])


DAY = {"date": "3 May 1921", "earliest": "1921-05-03", "latest": "1921-05-03"}


@pytest.mark.parametrize(
    ("written", "cells", "fields"),
    [
        (DAY, {"date": "05-May-21"}, {"date": "5 May 1921"}),
        (DAY, {"date": "Jun-21"}, {"date": "June 1921"}),
        (DAY, {"date": ""}, {"date": "no date"}),
        (DAY, {"date": "", "value": "1921-06"}, {"date": "June 1921"}),
        (DAY, {"earliest": "1921-05-09"}, {"date": "9 May 1921"}),
        (DAY, {"earliest": "1921-05-01"}, {"date": "between 1 and 3 May 1921"}),
        (DAY, {"earliest": ""}, {"date": "by 3 May 1921"}),
        (DAY, {"end": "1921-06-01T23:59:59"}, {"end": "1 Jun 1921"}),
        ({}, {"earliest": "2020-05-01"}, {"date": "1 May 2020"}),
        ({"date": "1990 to 1995"}, {"date": "1991"}, {"date": "1991", "end": "no date"}),
        ({"date": "1990, for 2 years"}, {"date": "1991, for 2 years"}, {"date": "1991"}),
        ({"date": "1990 (a.txt) or 1991 (b.txt)"}, {"date": "1991 (b.txt)"}, {"date": "1991"}),
    ],
)
def test_edited_cells(written, cells, fields):
    assert edited_dates(cells, written, None) == fields
