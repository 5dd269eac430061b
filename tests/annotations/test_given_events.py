from datetime import date

import pytest
from spacy.tokens import Doc, DocBin

from spacy_tempord import TempordError

TEXT = (
    "The old man was {{admitted|1 in=t1}} in [[2020|t1 x]] and {{left|2 in=t2}} "
    "[[three days after|t2 x @3]] {{admission|3 same=1}}."
)
ROWS = [("10 to 12 Mar 2021", "planned", "given", 2), ("13 Mar 2021", "happened", "counted", 1)]


def rows(doc):
    return [(x.when, x.status, x.date_basis, len(x.mentions)) for x in doc._.timeline]


@pytest.fixture
def doc(marked):
    doc = marked(TEXT)
    event = doc.spans["events"][0]
    event._.given_date, event._.given_end = date(2021, 3, 10), "2021-03-12"
    event._.given_status = " Planned"
    return doc


def test_what_is_given_outranks_the_text_and_moves_counted_times(doc):
    assert rows(doc) == ROWS
    reasons = doc._.timeline.explain(doc[4])
    assert list(map(str, reasons)) == ["10 Mar 2021: given", "until 12 Mar 2021: given"]


def test_none_takes_it_back(doc, marked):
    event = doc.spans["events"][0]
    event._.given_date = event._.given_end = event._.given_status = None
    assert rows(doc) == rows(marked(TEXT)) != ROWS


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("given_date", "soon", "not a date"),
        ("given_date", "2021-02-30", "not a date"),
        ("given_date", "2022", "before it starts"),
        ("given_status", "done", "not a status"),
    ],
)
def test_a_bad_value_changes_nothing(doc, field, value, cause):
    with pytest.raises(TempordError, match=cause):
        doc.spans["events"][0]._.set(field, value)
    assert rows(doc) == ROWS


def test_a_given_time_keeps_its_instant_beside_another_clock(marked):
    doc = marked("It {{fell|1}}, and {{rose|2 in=t1}} at [[2024-03-12T14:00:00+05:30|t1 x]].")
    doc[1:2]._.given_date = "2024-03-12T08:00Z"
    assert [x.earliest[11:] for x in doc._.timeline] == ["13:30:00+05:30", "14:00:00+05:30"]


def stored(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(doc.vocab))


def joined(doc):
    return Doc.from_docs([Doc(doc.vocab, words=["Hello", "."]), doc])


def merged(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
        retokenizer.merge(doc[3:5])
    return doc


@pytest.mark.filterwarnings("ignore:.*W101")
@pytest.mark.parametrize(
    "change", [stored, joined, merged, lambda doc: doc[2:].as_doc(copy_user_data=True)]
)
def test_it_survives(doc, change):
    copy = change(doc)
    assert rows(copy) == ROWS
    assert copy._.timeline[0].event._.given_date == "2021-03-10"


def test_an_excerpt_without_the_origin_counts_from_nothing(doc):
    (entry,) = doc[7:].as_doc(copy_user_data=True)._.timeline
    assert (entry.event.text, entry.origin) == ("left", None)
