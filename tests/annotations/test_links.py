import dataclasses
import pickle

import numpy
import pytest
from spacy.tokens import Doc, DocBin

from spacy_tempord import TemporalLink, TempordError


@pytest.fixture
def doc(blank):
    doc = blank("New York flooded. Pumps ran. The water fell.")
    doc._.temporal_links = [
        TemporalLink(doc[2:3], doc[5:6], "BEFORE", numpy.float32(0.5), "model"),
        (doc[9], doc[5], "after"),
    ]
    return doc


def texts(doc):
    return [(x.source.text, x.relation, x.target.text, x.score) for x in doc._.temporal_links]


EXPECTED = [("flooded", "BEFORE", "ran", 0.5), ("ran", "BEFORE", "fell", 1.0)]


def test_links_are_turned_into_text_order(doc):
    assert texts(doc) == EXPECTED
    assert [link.basis for link in doc._.temporal_links] == ["model", "given"]


def test_links_are_frozen_and_take_simultaneous(doc):
    link = TemporalLink(doc[2:3], doc[5:6], "SIMULTANEOUS")
    assert link.relation == "EQUAL"
    with pytest.raises(dataclasses.FrozenInstanceError):
        link.relation = "AFTER"


def test_assigning_replaces(doc):
    doc._.temporal_links = doc._.temporal_links[1:]
    assert texts(doc) == EXPECTED[1:]
    doc._.temporal_links = []
    assert doc.user_data == {}


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: doc.copy(),
        lambda doc: next(
            DocBin(store_user_data=True)
            .from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
            .get_docs(doc.vocab)
        ),
    ],
)
def test_links_survive_copying(doc, copy):
    assert texts(copy(doc)) == EXPECTED


def test_links_survive_joining_and_merging(doc):
    joined = Doc.from_docs([doc, doc])
    with joined.retokenize() as retokenizer:
        retokenizer.merge(joined[:2])
    assert texts(joined) == EXPECTED * 2


def test_an_excerpt_keeps_the_links_inside_it(doc):
    assert texts(doc[4:].as_doc(copy_user_data=True)) == EXPECTED[1:]
    assert texts(doc[:7].as_doc(copy_user_data=True)) == EXPECTED[:1]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda doc, other: [(doc[2], doc[5], "DURING")], "not a relation"),
        (lambda doc, other: [(doc[2], doc[2], "EQUAL")], "to itself"),
        (lambda doc, other: [(doc[2], other[0], "EQUAL")], "another text"),
        (lambda doc, other: [(doc[2], 5, "EQUAL")], "Give a Span"),
        (lambda doc, other: [(doc[2], doc[5], "EQUAL", 7)], "score"),
        (lambda doc, other: [(doc[2], doc[5], "EQUAL", 1, "hunch")], "not a basis"),
        (lambda doc, other: ["BEFORE"], "not a link"),
        (lambda doc, other: doc._.temporal_links[0], "takes a list"),
    ],
)
def test_bad_links_are_refused_and_change_nothing(doc, blank, make, message):
    with pytest.raises(TempordError, match=message):
        doc._.temporal_links = make(doc, blank("Other words"))
    assert texts(doc) == EXPECTED


def test_a_newer_format_is_refused(doc):
    for row in doc.user_data.values():
        row["format"] += 1
    with pytest.raises(TempordError, match="Upgrade"):
        texts(doc)
