import numpy
import pytest

from spacy_tempord.models.chronology.predicting import _WORD, _best_tokens, _event_tokens


@pytest.mark.parametrize(
    ("chances", "sentences", "found"),
    [
        ([0.9, 0, 0.95], [1, 1, 1], [0, 2]),
        ([0.55, 0, 0.5], [1, 1, 1], [0]),
        ([0.25, 0, 0.3], [1, 1, 1], [2]),
        ([0.55, 0, 0.5], [1, 1, 2], [0, 2]),
        ([0.3, 0, 0, 0, 0.3], [1] * 5, []),
    ],
)
def test_rival_words_name_one_event(chances, sentences, found):
    assert _event_tokens(numpy.array(chances), 0.45, numpy.array(sentences)) == found


def test_only_words_can_be_events():
    texts = ["re-\nenabled", "div.", "follow-up", "users-throttled.pdf", "v2", "a@b.org", "-"]
    assert [text for text in texts if _WORD.fullmatch(text)] == texts[:3]


@pytest.mark.parametrize("events", ["all", "verbs"])
def test_no_bit_of_a_docs_scores_depends_on_its_batch(sm, events, monkeypatch):
    orderer = sm.get_pipe("event_pair_orderer")
    monkeypatch.setattr(orderer, "events", events)
    long = " ".join(f"In {1900 + n} the mill shut, and then it opened again." for n in range(30))
    texts = ["We left after it rained.", "", "ok", long, "She paid before he called.", " \n"]
    texts.append("He was admitted on 4 May 2020, and left two days after his admission.")
    batch = orderer.predict(list(map(sm.make_doc, texts)))
    assert sum(len(scores.pairs) for scores in batch) > 30
    for text, scores in zip(texts, batch, strict=True):
        (alone,) = orderer.predict([sm.make_doc(text)])
        assert alone.events == scores.events
        assert numpy.array_equal(alone.pair_logits, scores.pair_logits)
        for one, other in zip(alone.stories or [], scores.stories or [], strict=True):
            assert numpy.array_equal(one.tags, other.tags)
            for head in ("anchors", "repeats", "origins"):
                assert numpy.array_equal(getattr(one, head).logits, getattr(other, head).logits)


def test_a_chosen_sentence_gets_its_likeliest_word_if_its_words_suggest_an_event():
    chances = numpy.array([0.04, 0.08, 0.01, 0.02, 0.3, 0.1])
    assert _best_tokens(chances, numpy.array([1, 1, 2, 2, 3, 3]), {1, 2}) == [1]
