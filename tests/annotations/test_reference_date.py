from datetime import UTC, date, datetime

import numpy
import pandas
import pytest
from spacy.tokens import Doc

from spacy_tempord import TempordError


@pytest.mark.parametrize(
    ("value", "stored"),
    [
        ("2024-03-13", "2024-03-13"),
        (" 20240313 ", "2024-03-13"),
        ("2024-03-13 09:30", "2024-03-13T09:30:00"),
        ("2024-03-13T09:30:00Z", "2024-03-13T09:30:00+00:00"),
        (date(2024, 3, 13), "2024-03-13"),
        (datetime(2024, 3, 13, 9, 30, 5, 99, tzinfo=UTC), "2024-03-13T09:30:05+00:00"),
        (pandas.Timestamp("2024-03-13"), "2024-03-13"),
        (pandas.Timestamp("2024-03-13", tz="UTC"), "2024-03-13"),
        (pandas.Timestamp("2024-03-13 00:01"), "2024-03-13T00:01:00"),
        (numpy.datetime64("2024-03-13", "ns"), "2024-03-13"),
        (datetime(2024, 3, 13), "2024-03-13"),
        ("2024-03-13 00:00:00", "2024-03-13"),
        ("2024-03-13T00:00:00", "2024-03-13T00:00:00"),
        ("2024-03-13-05:00", "2024-03-13"),
        ("2024-03-13+0530", "2024-03-13"),
        ("2024-03-13Z", "2024-03-13"),
        (pandas.NA, None),
        (numpy.datetime64("2024-03-13"), "2024-03-13"),
        (None, None),
        (pandas.NaT, None),
        (numpy.datetime64("NaT"), None),
        (float("nan"), None),
    ],
)
def test_accepted_values(blank, value, stored):
    doc = blank("Text")
    doc._.reference_date = "1999-01-01"
    doc._.reference_date = value
    assert Doc(doc.vocab).from_bytes(doc.to_bytes())._.reference_date == stored


@pytest.mark.parametrize(
    "value",
    [
        "1701011200",
        "1701011200000",
        "2024-W11",
        "03/04/2024",
        "2024-06-31",
        "today",
        "",
        2024,
        [2024, 3, 13],
    ],
)
def test_refused_values(blank, value):
    with pytest.raises(TempordError, match="Give an ISO string"):
        blank("Text")._.reference_date = value
