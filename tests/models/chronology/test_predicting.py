import numpy
import pytest

from spacy_tempord.models.chronology.predicting import _WORD, _event_tokens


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
