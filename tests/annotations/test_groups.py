import pytest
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
