import pytest
from spacy import displacy
from spacy.tokens import Doc


@pytest.mark.parametrize("stored_first", [False, True])
def test_a_merge_that_swallows_an_event_and_a_date_loses_nothing(nlp, stored_first):
    doc = nlp("The old red barn burned down in early 2020 itself. The roof fell in 2021.")
    expected = [(entry.date, entry.latest) for entry in doc._.timeline]
    assert [date for date, _ in expected] == ["2020", "2021"]
    if stored_first:
        doc = Doc(doc.vocab).from_bytes(doc.to_bytes())
    with doc.retokenize() as retokenizer:
        for span in (doc[:4], doc[4:6], doc[7:10]):
            retokenizer.merge(span)
    assert [(entry.date, entry.latest) for entry in doc._.timeline] == expected
    if stored_first:
        doc = nlp(doc)
    doc = Doc(doc.vocab).from_bytes(doc.to_bytes())
    assert [span.text for span in doc.spans["events"]] == ["burned down", "fell"]
    assert [span._.timex.value for span in doc.spans["timexes"]] == ["2020", "2021"]
    assert [entry.event.text for entry in doc._.timeline] == ["burned down", "fell"]


@pytest.fixture
def doc(order):
    return order("New York flooded in 1990. It dried and reopened at lunchbreak.")


def events(doc):
    return [" ".join(token.text for token in span) for span in doc.spans["events"]]


@pytest.mark.parametrize("copied", [False, True])
@pytest.mark.parametrize("index", [0, 1, 2, -1])
def test_del_removes_the_span_asked_for(doc, index, copied):
    doc = doc.copy() if copied else doc
    expected = events(doc)
    del doc.spans["events"][index], expected[index]
    assert events(doc) == expected
    with pytest.raises(IndexError):
        del doc.spans["events"][2]


def test_an_event_that_was_deleted_leaves_the_timeline_at_a_rerun(doc, order):
    del doc.spans["events"][1]
    assert [entry.event.text for entry in order(doc)._.timeline] == ["flooded", "reopened"]


@pytest.mark.parametrize("copied", [False, True])
@pytest.mark.parametrize("split", [False, True])
def test_groups_stay_on_their_words(doc, copied, split):
    doc = doc.copy() if copied else doc
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
        if split:
            retokenizer.split(doc[-2], ["lunch", "break"], heads=[(doc[-2], 0)] * 2)
    for one in (Doc(doc.vocab).from_bytes(doc.to_bytes()), doc):
        assert events(one) == ["flooded", "dried", "reopened"]


def test_displacy_shows_labels(doc):
    assert "EVENT" in displacy.render(doc, style="span", options={"spans_key": "events"})
    assert "DATE" in displacy.render(doc, style="span", options={"spans_key": "timexes"})


def test_labelled_spans_still_equal_those_of_links_and_entries(doc):
    assert doc._.temporal_links[0].source == doc._.timeline[0].event == doc.spans["events"][0]
