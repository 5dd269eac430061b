"""Times are compared as instants wherever their offsets are known."""

from dataclasses import replace

import pytest
from spacy.tokens import Doc

from spacy_tempord import Timex, export_doc, read_export
from spacy_tempord.order.evidence import order_by_dates

pytestmark = pytest.mark.filterwarnings("ignore:.*W101")

TOKYO = "The pump failed at 2024-03-01T10:00:00+09:00."
BOSTON = "The crew arrived at 2024-03-01T08:00:00-05:00."


def relation(doc, a=0, b=1):
    return doc._.timeline.relation(doc.spans["events"][a], doc.spans["events"][b])


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ((TOKYO, BOSTON), "BEFORE"),
        ((BOSTON, TOKYO), "AFTER"),
        (("It failed at 23:50.", "They arrived at 06:10."), "VAGUE"),
        (("It failed on 3 May.", "They arrived on 7 May."), "VAGUE"),
        (("It failed yesterday.", "They arrived today."), "VAGUE"),
        (("It failed in 1990.", BOSTON), "BEFORE"),
    ],
)
def test_joined_docs(order, tmp_path, texts, expected):
    docs = [order(text) for text in texts]
    assert order_by_dates(*(doc.spans["timexes"][0]._.timex.bounds for doc in docs)) == expected
    joined = Doc.from_docs(docs)
    assert relation(joined) == expected
    (tmp_path / "joined.jsonl").write_text(export_doc(joined, "jsonl", "joined"))
    ((_, read),) = read_export(tmp_path / "joined.jsonl")
    assert relation(read) == relation(order(joined)) == expected


def test_a_joined_timeline_shows_one_clock(order):
    timeline = Doc.from_docs([order(TOKYO), order(BOSTON)])._.timeline
    assert [x.earliest for x in timeline] == [
        "2024-03-01T10:00:00+09:00",
        "2024-03-01T22:00:00+09:00",
    ]


def test_the_same_text_twice_shares_no_unknown_day(order):
    doc = order("It failed at 10:00 am. They arrived at 11:00 am.")
    joined = Doc.from_docs([doc, doc])
    assert [relation(joined, *pair) for pair in [(0, 1), (2, 3), (0, 3)]] == [
        "BEFORE",
        "BEFORE",
        "VAGUE",
    ]


def test_a_given_offset_lands_on_the_clock_of_the_text(order):
    doc = order(f"The crew arrived at 4 pm. {TOKYO}")
    span = doc.spans["timexes"][0]
    span._.timex = Timex("TIME", "2024-03-01T02:00:00Z")
    assert span._.timex.earliest == "2024-03-01T02:00:00+00:00"
    assert relation(doc) == "AFTER"
    assert doc._.timeline[1].earliest == "2024-03-01T11:00:00+09:00"


def test_a_corrected_time_keeps_its_named_zone(order):
    doc = order("It failed on 4 May 2020 at 11 am EDT. They arrived on 4 May 2020 at 7 am PDT.")
    span = doc.spans["timexes"][1]
    span._.timex = replace(span._.timex, value="2020-05-04T09:00")
    assert span._.timex.earliest == "2020-05-04T09:00:00-07:00"
    assert relation(doc) == "BEFORE"


def test_hours_count_from_the_instant_of_the_reference_date(order):
    text = "The pump failed 2 hours ago. The crew arrived at 2024-03-06T03:00:00Z."
    doc = order(text, "2024-03-05T23:30:00-05:00")
    assert doc.spans["timexes"][0]._.timex.earliest == "2024-03-05T21:00:00-05:00"
    assert relation(doc) == "BEFORE"


@pytest.mark.parametrize(("time", "expected"), [("02:00", "VAGUE"), ("06:00", "BEFORE")])
def test_yesterday_is_on_the_clock_of_the_reference_date(order, time, expected):
    text = f"They arrived at 2024-03-05T{time}:00Z. It failed yesterday."
    assert relation(order(text, "2024-03-05T23:30:00-05:00"), 1, 0) == expected


def test_times_without_a_zone_take_that_of_their_own_reference_date(order):
    docs = [
        order("It failed on 1 March 2024 at 10:00 am.", "2024-03-02T12:00:00+09:00"),
        order("They arrived on 1 March 2024 at 8:00 am.", "2024-03-02T12:00:00-05:00"),
    ]
    assert docs[1]._.timeline[0].earliest == "2024-03-01T08:00:00"
    joined = Doc.from_docs(docs)
    assert relation(joined) == "BEFORE"
    assert joined._.timeline[1].earliest == "2024-03-01T22:00:00+09:00"
