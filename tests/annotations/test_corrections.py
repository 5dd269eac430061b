"""What a user sets holds, at once and through reruns."""

from dataclasses import replace

import pytest

from spacy_tempord import TempordError, Timex


@pytest.fixture
def doc(order):
    return order("The mill opened in 1980. It closed in 1990. It burned on Founders Eve.")


def dated(doc):
    return [(entry.event.text, entry.earliest[:10]) for entry in doc._.timeline if entry.date]


def test_a_corrected_value_moves_its_event(doc, order):
    span = doc.spans["timexes"][1]
    span._.timex = replace(span._.timex, value="1950")
    assert span._.timex == Timex("DATE", "1950", None, "1950-01-01T00:00:00", "1950-12-31T23:59:59")
    for _ in range(3):
        assert dated(doc) == [("closed", "1950-01-01"), ("opened", "1980-01-01")]
        assert doc._.timeline.conflicts == []
        order(doc)
    assert doc._.temporal_links[0].relation == "AFTER"


@pytest.mark.parametrize(
    ("change", "earliest", "latest"),
    [
        ({"value": "1990-05"}, "1990-05-01T00:00:00", "1990-05-31T23:59:59"),
        ({"value": "P3D", "type": "DURATION"}, None, None),
        ({"value": None}, None, None),
        ({"latest": "1990-06-30"}, "1990-01-01T00:00:00", "1990-06-30T23:59:59"),
        ({"value": None, "earliest": "-0043-03-15"}, "-0043-03-15T00:00:00", None),
        ({}, "1990-01-01T00:00:00", "1990-12-31T23:59:59"),
    ],
)
def test_bounds_follow_whichever_field_was_changed(doc, change, earliest, latest):
    source = doc.spans["timexes"][1]
    for span in (doc[-3:-1], source):
        span._.timex = replace(source._.timex, **change)
        assert (span._.timex.earliest, span._.timex.latest) == (earliest, latest)
        assert (span._.timex.bounds is None) == (earliest is None)


@pytest.mark.parametrize(
    ("change", "message"), [({"latest": "soon"}, "is no time"), ({"latest": "1970"}, "ends before")]
)
def test_bad_ends_are_refused(doc, change, message):
    span = doc.spans["timexes"][1]
    with pytest.raises(TempordError, match=message):
        span._.timex = replace(span._.timex, **change)


def test_a_timex_on_a_new_span_is_used_until_it_is_taken_out(doc, order):
    doc[-3:-1]._.timex = Timex("DATE", "1985-05-09")
    assert [event for event, _ in dated(order(order(doc)))] == ["opened", "burned", "closed"]
    del doc.spans["timexes"][2]
    del doc.spans["timexes"][0]
    assert dated(order(order(doc))) == [("closed", "1990-01-01")]


def test_a_new_span_replaces_the_found_one_that_it_overlaps(order):
    doc = order("It closed in term three 1990.")
    doc[3:6]._.timex = Timex("DATE", "1990-05")
    assert [span.text for span in order(doc).spans["timexes"]] == ["term three 1990"]


def test_a_replaced_relation_becomes_a_given_link(doc, order):
    first, *others = doc._.temporal_links
    links = [replace(first, relation="AFTER"), *others]
    doc._.temporal_links = links
    doc._.temporal_links = links
    assert [link.basis for link in doc._.temporal_links] == ["given", "model", "model"]
    link = order(doc)._.temporal_links[0]
    assert (link.relation, link.basis) == ("AFTER", "given")


def test_a_replaced_end_becomes_a_given_link(doc, order):
    doc._.temporal_links = [replace(doc._.temporal_links[0], target=doc.spans["events"][2])]
    given = [link for link in order(doc)._.temporal_links if link.basis == "given"]
    assert [(link.target.text, link.relation) for link in given] == [("burned", "BEFORE")]
