from itertools import pairwise

import numpy
import pytest

from spacy_tempord.annotations.soft_labels import read_soft_labels, write_soft_labels
from spacy_tempord.corpora.labelled import LabelledText
from spacy_tempord.inputs.timeml import Tag, TimeMLDocument
from spacy_tempord.training.calibrating import fit_calibration
from spacy_tempord.training.connectives import rewrite_connectives
from spacy_tempord.training.corpus import cut_into_windows
from spacy_tempord.training.distillation import label_text
from spacy_tempord.training.weak_labels import infer_labels

TEXT = "The crew left after the crash. It fell."
LEFT, CRASH, FELL = (9, 13), (24, 29), (34, 38)


@pytest.fixture
def source():
    events = {name: Tag(*at, {}) for name, at in {"a": LEFT, "b": CRASH, "c": FELL}.items()}
    instances = {
        name: {"eventID": name, "pos": "NOUN" if name == "b" else "VERB"} for name in events
    }
    links = [{"eventInstanceID": "b", "relatedToEventInstance": "a", "relType": "INCLUDES"}]
    return TimeMLDocument("x", TEXT, events=events, instances=instances, links=links)


def test_connectives_are_swapped_and_clauses_fronted(blank):
    doc = blank("It was late. The crew left after the roof collapsed.")
    doc._.temporal_links = [(doc[6], doc[10], "AFTER")]
    variants = {
        one.text.strip(): [f"{x.source} {x.relation} {x.target}" for x in one._.temporal_links]
        for one in rewrite_connectives(doc)
    }
    assert variants == {
        "The crew left before the roof collapsed.": ["left BEFORE collapsed"],
        "Before the roof collapsed, the crew left.": ["collapsed AFTER left"],
        "After the roof collapsed, the crew left.": ["collapsed BEFORE left"],
    }
    doc._.temporal_links = [(doc[6], doc[10], "VAGUE")]
    assert not list(rewrite_connectives(doc))


def test_nouns_and_implied_pairs_get_weak_labels(source):
    labels = infer_labels(LabelledText("x", TEXT, relations={(LEFT, FELL): "BEFORE"}), source)
    assert labels == {(LEFT, CRASH): [0, 0.5, 0, 0], (CRASH, FELL): [0.15, 0, 0, 0]}


def test_a_teacher_orders_nouns_but_does_not_teach_them_as_events(nlp, source):
    doc = label_text(nlp, source)
    assert [span.text for span in doc.spans["events"]] == ["left", "fell"]
    weights = {pair: round(sum(row), 2) for pair, row in read_soft_labels(doc).items()}
    assert weights == {(LEFT, CRASH): 0.3, (LEFT, FELL): 1, (CRASH, FELL): 0.3}


def test_excerpts_share_out_the_soft_labels(blank):
    doc = blank("It fell. It rose. It sank. It burst.")
    verbs = [(token.idx, token.idx + len(token)) for token in list(doc)[1::3]]
    write_soft_labels(doc, {pair: [1, 0, 0, 0] for pair in pairwise(verbs)})
    pairs = [
        [one.text[slice(*end)] for end in pair]
        for one in cut_into_windows(doc, 6)
        for pair in read_soft_labels(one)
    ]
    assert pairs == [["fell", "rose"], ["rose", "sank"], ["sank", "burst"]]


def test_calibration_finds_how_overconfident_a_model_is():
    rng = numpy.random.default_rng(0)
    logits = rng.normal(size=(2000, 4)) * 2
    labels = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    assert fit_calibration(logits * 3, labels).temperature == pytest.approx(3, rel=0.1)


@pytest.mark.parametrize(("weight", "variants"), [(0.9, 3), (0.5, 0)])
def test_a_teachers_connectives_are_rewritten_when_it_is_sure(blank, weight, variants):
    doc = blank("We left after it burst.")
    doc.spans["events"] = [doc[1:2], doc[4:5]]
    write_soft_labels(doc, {((3, 7), (17, 22)): [0.1, weight, 0, 0]})
    assert len(list(rewrite_connectives(doc))) == variants
