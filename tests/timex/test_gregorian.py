"""Calendar arithmetic, against the standard library and NumPy."""

from datetime import datetime, timedelta

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_tempord.timex import gregorian


@settings(derandomize=True, deadline=None)
@given(st.datetimes())
def test_agrees_with_datetime(when):
    seconds = (when - datetime.min) // timedelta(seconds=1)
    assert gregorian.format_seconds(seconds) == when.isoformat(timespec="seconds")
    assert (*gregorian.iso_week(seconds), gregorian.weekday(seconds)) == tuple(when.isocalendar())
    assert gregorian.day_start(when.year, when.month, when.day) == seconds - seconds % 86400


@settings(derandomize=True, deadline=None)
@given(st.integers(-(3 * 10**11), 0))
def test_years_before_christ_agree_with_numpy(seconds):
    expected = numpy.datetime64("0001-01-01T00:00:00") + numpy.timedelta64(seconds, "s")
    assert numpy.datetime64(gregorian.format_seconds(seconds)) == expected


@pytest.mark.parametrize(
    "easter", ["1818-03-22", "1943-04-25", "1954-04-18", "1981-04-19", "2000-04-23", "2024-03-31"]
)
def test_easter(easter):
    assert (
        gregorian.format_seconds(gregorian.holiday_start("easter", int(easter[:4])))[:10] == easter
    )


def test_a_month_later_stays_in_that_month():
    later = gregorian.add(gregorian.day_start(2023, 1, 31), 1, "month")
    assert gregorian.civil(later) == (2023, 2, 28)
