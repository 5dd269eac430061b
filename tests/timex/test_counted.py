"""Times that are counted from an event or from another time."""

import pytest

from spacy_tempord.bounds import Bounds
from spacy_tempord.timex import bounds_of_value, find_timexes
from spacy_tempord.timex.counted import Count, count_of, resolve_count


def _count(marked):
    start, end = marked.index("{"), marked.index("}") - 1
    return marked.replace("{", "").replace("}", ""), start, end


@pytest.mark.parametrize(
    ("marked", "count"),
    [
        ("{Three days prior} to admission he fell.", Count("-P3D", "admission")),
        ("It failed {1430 hours after} the overhaul.", Count("+PT1430H", "the overhaul")),
        ("It came {the day before} the termination.", Count("-P1D", "the termination")),
        ("He left {10 days\nafter} surgery, and did well.", Count("+P10D", "surgery")),
        ("It rose {about 26 h after} the dose.", Count("+PT26H", "the dose")),
        ("It fell {2 hours and 10 minutes after} we left.", Count("+PT2H10M", "we left")),
        ("She was well {six months post-op}.", Count("+P6M", "surgery")),
        ("She bled {four hours postpartum}.", Count("+PT4H", "delivery")),
        ("On {post-operative day 2} she ate.", Count("+P2D", "surgery")),
        ("On {the 7th postoperative day} she ate.", Count("+P7D", "surgery")),
        ("It was removed on {POD-3}.", Count("+P3D", "surgery")),
        ("On {hospital day 3} she ate.", Count("+P2D", "admission")),
        ("On {day 12 of life} she ate.", Count("+P11D", "birth")),
        ("On {the fifth day} of the trial he left.", Count("+P4D", "the trial")),
        ("On {the second day after} treatment she ate.", Count("+P2D", "treatment")),
        ("On {the eve} of the vote he left.", Count("-P1D", "the vote")),
        ("On {the day} of admission she ate.", Count("+P0D", "admission")),
        ("It had cleared at {week 12}.", Count("+P12W")),
        ("It cleared {half a month later}.", Count("+P15D")),
        ("Reply within {ten working days}.", Count("+P14D", "", "within")),
        ("She married at {the age of 23}.", Count("+P23Y", "birth")),
        ("At {seventeen} he went to sea.", Count("+P17Y", "birth")),
        ("At {14 months of age} she walked.", Count("+P14M", "birth")),
        ("They moved when she was {six}.", Count("+P6Y", "birth")),
        ("At {6-month} follow-up she was well.", Count("+P6M")),
        ("She had a {2-week} history of fever.", Count("-P2W", "", "since")),
        ("He has coughed for {the past three years}.", Count("-P3Y", "", "since")),
        ("She has had a cough for {ten days}.", Count("-P10D", "", "since")),
        ("Reply within {30 days} of service.", Count("+P30D", "service", "within")),
        ("It sank {two days later}.", Count("+P2D")),
        ("After {three weeks} it sank.", Count("+P3W")),
        ("It sank {several days later}.", Count("+PXD", vague=True)),
        ("It sank {the next morning}.", Count("+P1D")),
        ("It sank {the following year}.", Count("+P1Y")),
        ("It sank {the same day}.", Count("+P0D")),
        ("Freeze the code at {T-3d}.", Count("-P3D")),
    ],
)
def test_counts_of_what_is_found(marked, count):
    text, start, end = _count(marked)
    assert [match[:2] for match in find_timexes(text)] == [(start, end)]
    assert count_of(text, start, end) == count


@pytest.mark.parametrize(
    "marked",
    [
        "It sank {yesterday}.",
        "It sank {3 days ago}.",
        "It sank {next year}.",
        "It sank {last night}.",
        "It sank on {4 May 2020}.",
        "It sank in {1990}.",
        "It sank at {10:30}.",
        "It sank at {0530 hours} after the crash.",
        "It sank at {1430 hours} after the crash.",
        "It sank {two weeks after 3 May}.",
        "It sank on {the first day of the month}.",
        "It burned for {three days}.",
        "It will last {three days}.",
        "It burned for {three days} after the crash.",
        "She served a {two-year} term.",
        "Find {45 minutes} later this week.",
    ],
)
def test_no_count(marked):
    assert count_of(*_count(marked)) is None


@pytest.mark.parametrize(
    ("offset", "origin", "value"),
    [
        ("-P3D", "2021-03-02", "2021-02-27"),
        ("+P2W", "2021-03-12T14:05", "2021-03-26"),
        ("+P0D", "2021-03-12T14:05", "2021-03-12"),
        ("+PT6H", "2021-03-12T22:05", "2021-03-13T04:05"),
        ("+P1M", "2021-01-31", "2021-02"),
        ("+P1Y6M", "2021-03-12", "2022-09"),
        ("+P23Y", "1881-05-03", "1904"),
        ("+P50Y", "BC0044", "0007"),
        ("+P3D", "2021-03", "2021-03-04/2021-04-03"),
        ("+P6M", "2021", "2021-07/2022-06"),
    ],
)
def test_arithmetic(offset, origin, value):
    assert resolve_count(Count(offset), bounds_of_value(origin)) == bounds_of_value(value)


def test_open_ends_and_frames():
    day = Bounds(0, 86399, "day")
    assert resolve_count(Count("+P1D"), day) == Bounds(86400, 172799, "day")
    assert resolve_count(Count("+P1D"), Bounds(0, None)) == Bounds(86400, None)
    assert resolve_count(Count("-PXD", vague=True), day) == Bounds(None, 86399, "day")
    assert resolve_count(Count("-PXD", vague=True), Bounds(0, None)) is None


@pytest.mark.parametrize(
    "marked",
    [
        "It will come {three days from tomorrow|2024-03-17}.",
        "It came {two weeks after 3 May 2020|2020-05-17}.",
        "It came {two days before yesterday|2024-03-10}.",
        "It came {a month prior to 25/01/2020|2019-12-25}.",
        "It came {two years after 1990|1992}.",
        "It came {the day after Christmas 2020|2020-12-26}.",
        "It came on {the Saturday before Halloween 2020|2020-10-24}.",
        "It will come {a week on Friday|2024-03-22}, or {two weeks from Monday|2024-04-01}.",
        "It will shut for {a week|P1W} on {Friday|2024-03-15}.",
        "It shut for {two weeks|P2W} from {3 May 2020|2020-05-03}.",
        "It came {two weeks after|P2W} the {3 May 2020|2020-05-03} vote.",
    ],
)
def test_a_time_as_origin(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "She came on {3 May 2020|2020-05-03}. On {hospital day 3|XXXX-XX-XX} she ate.",
        "He was born in {1881|1881}. At {the age of 23|XXXX} he married.",
        "She came on {3 May 2020|2020-05-03}. {Two days before|P2D} surgery she ate.",
        "Patients aged 65 and over, and a man aged 54, are at an age of risk.",
        "The vitamin D3 is in bay D2, and the HD 4 screen is in 3D.",
        "The count stood at seventeen.",
    ],
)
def test_no_guessed_value(check, marked):
    check(marked)
