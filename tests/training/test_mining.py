import pytest
import spacy
from spacy.language import Language
from spacy.tokens import DocBin
from stand_in import date_and_link

from spacy_tempord import TempordError
from spacy_tempord.annotations.sentences import ensure_sentences
from spacy_tempord.pipeline.timex_finder import ensure_timexes
from spacy_tempord.training.corpus import build_corpus
from spacy_tempord.training.mining import mine_doc, mine_pairs

FAR = "The mill closed in 1990. It was cold. It was dark.\n\nThe dam opened in 1961."


@Language.component("always_before_orderer")
def always_before_orderer(doc):
    """Stands in for the trained model: words in -ed are events, and each precedes the next."""
    ensure_sentences(doc)
    ensure_timexes(doc)
    events = [(token.i, token.i + 1) for token in doc if token.text.endswith("ed")]
    pairs = [(i, i + 1) for i in range(len(events) - 1)]
    date_and_link(doc, events, pairs, [[1.0, 0.0, 0.0, 0.0]] * len(pairs))
    return doc


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("always_before_orderer")
    return nlp


def mined(nlp, *texts, date=None, **options):
    docs = [nlp.make_doc(text) for text in texts]
    for doc in docs:
        doc._.reference_date = date
    return list(mine_pairs(nlp, docs, **options))


def labels(docs):
    return [f"{x.source} {x.relation} {x.target}" for doc in docs for x in doc._.temporal_links]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She toured Peru in 1994 and moved to Chile in 1961.", ["toured AFTER moved"]),
        ("The mill opened in 1961. The dam failed on 3 May 1990.", ["opened BEFORE failed"]),
        ("He ruled from 1920 to 1960. The dam opened in 1930.", ["ruled BEFORE opened"]),
        ("The mill opened in 1961. Two years later it closed.", ["opened BEFORE closed"]),
        # The dates overlap, or one event has none.
        ("The mill opened in 1961. The dam failed in May 1961.", []),
        ("The mill opened in 1961. Then the dam failed.", []),
        # The date does not contain the start.
        ("The mill opened before 1961. The dam failed in 1990.", []),
        ("She worked there until 1961. The dam failed in 1990.", []),
        # Nobody knows the year or the week.
        ("The mill opened on 3 May. The dam failed on 7 May.", []),
        ("The mill opened on Monday. The dam failed yesterday.", []),
        # The date stands in a heading, outside the sentence.
        ("3 May 1990:\n\nThe dam failed. The mill opened in 1961.", []),
        (FAR, []),
        ("", []),
        (" \n", []),
    ],
)
def test_pairs(nlp, text, expected):
    assert labels(mined(nlp, text)) == expected


def test_a_doc_has_what_training_needs(nlp):
    text = "It rained. The dam failed yesterday and flooded us. The mill opened on Monday. We left."
    (doc,) = mined(nlp, text, date="2024-03-14")
    (doc,) = (
        DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    )
    assert [sentence.text for sentence in doc.sents] == [
        "The dam failed yesterday and flooded us.",
        "The mill opened on Monday.",
    ]
    assert doc._.reference_date == "2024-03-14"
    assert [span._.timex.value for span in doc.spans["timexes"]] == ["2024-03-13", "2024-03-11"]
    assert "failed AFTER opened" in labels([doc])
    assert {link.basis for link in doc._.temporal_links} == {"dates"}
    assert "events" not in doc.spans


def test_values_come_from_the_whole_story(nlp):
    text = "The war began in 1939. It was long. The fort surrendered on 7 May. He died on 3 May."
    (doc,) = mined(nlp, text)
    assert [span._.timex.value for span in doc.spans["timexes"]] == ["1939-05-07", "1939-05-03"]


def test_an_order_that_only_the_rest_of_the_story_shows_is_left_out(nlp):
    text = "The war began in 1939. Two years later the fort surrendered. The mill closed in 1950."
    assert "surrendered BEFORE closed" in labels([nlp(text)])
    assert mined(nlp, text) == []


def test_each_pair_is_in_one_doc(nlp):
    text = "She toured Peru in 1994 and moved to Chile in 1961. He died in 1970."
    assert [labels([doc]) for doc in mined(nlp, text)] == [
        ["toured AFTER moved"],
        ["toured AFTER died", "moved BEFORE died"],
    ]


def test_repeats_are_left_out(nlp):
    text = "In the wet north the old mill opened in 1961. The dam failed in 1990."
    edited = text.replace("In the wet", "Up in the").replace("dam ", "DAM\n")
    assert len(labels(mined(nlp, text, text, edited))) == 1
    assert len(labels(mined(nlp, text, text.replace("1990", "1950")))) == 2
    seen = set()
    assert [len(list(mine_doc(nlp(text), seen=seen))) for _ in range(2)] == [1, 0]


def test_far_sentences_are_joined(nlp):
    (doc,) = mined(nlp, FAR, far_pairs=1)
    assert [s.text for s in doc.sents] == ["The mill closed in 1990.", "The dam opened in 1961."]
    assert [span.text for span in doc.spans["timexes"]] == ["1990", "1961"]
    assert labels([doc]) == ["closed AFTER opened"]


@pytest.mark.parametrize("limit", [0, 1, 5])
def test_far_pairs_are_bounded_for_each_document(nlp, limit):
    texts = [
        " It was cold. ".join(f"The mill opened in {first + i}." for i in range(20))
        for first in (1900, 1950)
    ]
    assert len(labels(mined(nlp, *texts, far_pairs=limit))) == 2 * limit


@pytest.mark.parametrize("window_size", [0, 100])
def test_the_corpus_reader_keeps_every_pair(nlp, tmp_path, window_size):
    long = "The fort surrendered in 1941, " + "cold and dark, " * 30 + "and he died in 1930."
    docs = mined(nlp, FAR, long, far_pairs=3)
    assert labels(docs) == ["closed AFTER opened", "surrendered AFTER died"]
    DocBin(docs=docs, store_user_data=True).to_disk(tmp_path / "pairs.spacy")
    examples = build_corpus(tmp_path / "pairs.spacy", window_size=window_size)(nlp)
    assert labels(example.reference for example in examples) == labels(docs)


def test_mining_leaves_the_source_alone(nlp):
    doc = nlp(FAR)
    before = doc.to_bytes()
    assert list(mine_doc(doc, far_pairs=1))
    assert doc.to_bytes() == before


def test_bad_input(nlp):
    with pytest.raises(TempordError, match="event_pair_orderer"):
        mined(spacy.blank("en"), FAR)
    with pytest.raises(TempordError, match="far_pairs"):
        mined(nlp, FAR, far_pairs=-1)
