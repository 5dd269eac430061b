"""The LSTM architectures, trained for a few steps on the tiny corpus."""

import pickle
from random import Random

import numpy
import pytest
import spacy
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_tempord.corpora.matres import read_matres
from spacy_tempord.errors import TempordError
from spacy_tempord.models.interface import Request
from spacy_tempord.models.papers import word_vectors
from spacy_tempord.models.papers.common_sense import (
    common_sense_encoder,
    fit_to_counts,
    usual_order,
)
from spacy_tempord.models.papers.lstm import build_lstm_orderer
from spacy_tempord.models.papers.word_vectors import FrozenStates
from spacy_tempord.pipeline.gold import Gold
from spacy_tempord.training.references import bare_copy, make_reference
from spacy_tempord.training.synthetic.stories import sample_story

VARIANTS = {
    "paper": {},
    "cheng and miyao": {"lower": False, "timexes": "none"},
    "no timex vectors": {"timexes": "none"},
    "masked": {"timexes": "masked"},
    "contextual": {"words": "contextual"},
    "indicators": {"pairs": "indicators", "lower": False, "timexes": "none"},
    "concat": {"pairs": "concat", "timexes": "none"},
    "common sense": {"pairs": "concat", "timexes": "none", "verb_counts": True},
}
DATED = "The mill closed in {} and the owner moved to the coast. Nobody bought it."


@pytest.fixture(scope="module")
def base():
    if not spacy.util.is_package("en_core_web_md"):
        pytest.skip("needs en_core_web_md: python -m spacy download en_core_web_md")
    return spacy.load("en_core_web_md", exclude=["ner", "senter"])


@pytest.fixture(scope="module")
def examples(base, root):
    rng = Random(0)
    texts = read_matres(root / "assets" / "tiny", 1).splits["train"]
    texts += [sample_story(rng) for _ in range(8)]
    references = [make_reference(base, text) for text in texts]
    return [Example(base(bare_copy(base, doc, gold_events=True)), doc) for doc in references]


@pytest.fixture(scope="module")
def counts(tmp_path_factory):
    path = tmp_path_factory.mktemp("counts") / "counts.tsv"
    path.write_text("arrest\tconvict\t40\t1\nconvict\tarrest\t2\t30\nsay\tclose\t3\t20\n")
    return path


@pytest.fixture(scope="module")
def make(base, examples, tiny_encoder, counts):
    """A function that gives an orderer with some settings, after some steps of training."""

    def make(steps=0, **settings):
        model = {"@architectures": "spacy-tempord.LSTMOrderer.v1", "width": 24, "dropout": 0.0}
        model |= {"transformer": tiny_encoder, "layer": 1, "find_events": False, **settings}
        model["verb_counts"] = str(counts) if settings.get("verb_counts") else None
        pipe = base.create_pipe("event_pair_orderer", config={"model": model})
        fix_random_seed(0)
        pipe.initialize(lambda: examples, nlp=base)
        optimizer = Adam(0.01)
        for _ in range(steps):
            pipe.update(examples, sgd=optimizer)
        return pipe

    return make


def logits(pipe, doc):
    events = [(token.i, token.i + 1) for token in doc if token.tag_ == "VBD"]
    doc.spans["events"] = [doc[start:end] for start, end in events]
    return pipe.predict([doc])[0].pair_logits


@pytest.mark.parametrize("settings", VARIANTS.values(), ids=VARIANTS)
def test_variant_overfits_whatever_the_batch_and_reloads(base, make, examples, settings):
    pipe, golds = make(40, **settings), [Gold(example) for example in examples]
    requests = [gold.request for gold in golds]
    predicted = pipe.model.predict(requests)
    assert [one.pair_logits.argmax(axis=1).tolist() for one in predicted] == [
        gold.targets.argmax(axis=1).tolist() for gold in golds
    ]
    # Training joins the Docs of a batch, and prediction takes them one by one.
    for together, alone in zip(pipe.model.begin_update(requests)[0], predicted, strict=True):
        numpy.testing.assert_allclose(together.pair_logits, alone.pair_logits, atol=1e-3)
    reloaded = base.create_pipe("event_pair_orderer").from_bytes(pipe.to_bytes())
    for again, first in zip(reloaded.model.predict(requests), predicted, strict=True):
        numpy.testing.assert_array_equal(again.pair_logits, first.pair_logits)


def test_raw_text(base, make, examples, rows):
    pipe = make(60, find_events=True)
    for example in examples:
        doc = pipe(base(example.reference.text))
        assert [span.text for span in doc.spans["events"]] == [
            span.text for span in example.reference.spans["events"]
        ]
    texts = [examples[0].reference.text, "", " \n", "Yes.", examples[1].reference.text]
    alone = [rows(pipe(base(text))) for text in texts]
    assert [bool(links) for links in alone] == [True, False, False, False, True]
    copy = pickle.loads(pickle.dumps(pipe.model))
    assert copy.to_bytes() == pipe.model.to_bytes()
    assert [rows(doc) for doc in pipe.pipe(base.pipe(texts))] == alone


def test_a_long_text_is_scored_like_its_sentences(base, make, monkeypatch):
    pipe, doc = make(), base(" ".join(DATED.format(year) for year in range(1990, 1996)))
    whole = logits(pipe, doc)
    monkeypatch.setattr("spacy_tempord.models.papers.lstm._SENTENCES_AT_ONCE", 5)
    monkeypatch.setattr("spacy_tempord.models.papers.lstm._PAIRS_AT_ONCE", 7)
    numpy.testing.assert_allclose(logits(pipe, doc), whole, atol=1e-5)


@pytest.mark.parametrize(
    ("settings", "sees_dates"),
    [
        # These dates have no static word vectors.
        ({}, True),
        ({"lower": False}, True),
        ({"timexes": "none"}, False),
        ({"timexes": "none", "words": "contextual"}, True),
        ({"timexes": "masked", "words": "contextual"}, False),
    ],
)
def test_which_variants_see_a_date(base, make, settings, sees_dates):
    pipe, docs = make(**settings), [base(DATED.format(day)) for day in ("3/17/1871", "9/23/1874")]
    assert not docs[0][4].has_vector and not docs[1][4].has_vector
    docs[1].from_array(["TAG", "HEAD", "DEP"], docs[0].to_array(["TAG", "HEAD", "DEP"]))
    assert numpy.array_equal(*(logits(pipe, doc) for doc in docs)) != sees_dates


def test_training_notices_a_new_parse(make, base):
    pipe, doc = make(), base(DATED.format(1994))
    request = Request(doc, [(2, 3), (8, 9)], False, lambda events: [(0, 1)])
    first = pipe.model.begin_update([request])[0][0].pair_logits
    doc[2].tag_ = "VBZ"
    assert not numpy.array_equal(pipe.model.begin_update([request])[0][0].pair_logits, first)


def test_what_a_doc_lacks_is_named(base, make, blank):
    text = DATED.format(1994)
    with pytest.raises(TempordError, match="Add a tagger and a parser"):
        make(find_events=True)(base.make_doc(text))
    with pytest.raises(TempordError, match=r'doc.spans\["events"\]'):
        make()(base(text))
    with pytest.raises(TempordError, match="Add a lemmatizer"):
        logits(make(verb_counts=True), base(text, disable=["lemmatizer"]))
    with pytest.raises(TempordError, match="Use a pipeline with vectors"):
        logits(make(), spacy.tokens.Doc(blank.vocab).from_bytes(base(text).to_bytes()))


def test_an_unknown_setting_lists_the_choices():
    with pytest.raises(TempordError, match="'vectors', 'none', 'masked'"):
        build_lstm_orderer(timexes="mask")


def test_cached_states_need_no_transformer(tiny_encoder, tmp_path, monkeypatch):
    sentences = [(("it", True), ("fell", False)), (("in", True), (None, False), ("\n", False))]
    states = FrozenStates(tiny_encoder, 1, cache=str(tmp_path / "states.sqlite"))
    first = states(sentences)
    assert [array.shape for array in first] == [(2, 32), (3, 32)]
    monkeypatch.delattr(word_vectors, "_load_encoder")
    for again, array in zip(states(sentences[::-1]), first[::-1], strict=True):
        numpy.testing.assert_array_equal(again, array)


def test_bad_transformer_settings(tiny_encoder, tmp_path):
    sentences = [(("it", False),)]
    with pytest.raises(TempordError, match="a number from 1 to its depth"):
        FrozenStates(tiny_encoder, 8)(sentences)
    (tmp_path / "other").write_text("Not a database, but long enough to be read as one." * 9)
    with pytest.raises(TempordError, match="Delete it"):
        FrozenStates(tiny_encoder, 1, cache=str(tmp_path / "other"))(sentences)


def test_common_sense_follows_the_counts(counts):
    encoder = common_sense_encoder()
    fix_random_seed(0)
    fit_to_counts(encoder, counts)
    order = usual_order(encoder, [("arrest", "convict"), ("say", "close")])
    assert order[0, 0] > 1 and order[0, 1] < -1 and order[1, 0] < -1


@pytest.mark.parametrize("content", ["", "a\tb\t1\n", "a\tb\tmany\t1\n", "a\tb\t-1\t1\n"])
def test_bad_counts(tmp_path, content):
    (tmp_path / "counts.tsv").write_text(content)
    with pytest.raises(TempordError, match="two lemmas"):
        fit_to_counts(common_sense_encoder(), tmp_path / "counts.tsv")
