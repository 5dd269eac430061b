import numpy
import pytest

from spacy_tempord.errors import WeightsError
from spacy_tempord.merging.matching import matcher
from spacy_tempord.merging.matching.accounts import account_of
from spacy_tempord.merging.matching.chains import without_chains
from spacy_tempord.merging.matching.events import Events
from spacy_tempord.merging.matching.lexicon import Meanings


@pytest.fixture(scope="module")
def meanings():
    synonyms = [["refuse", "turn_down"], ["collapse", "fall_in", "cave_in"]]
    return Meanings(matcher.bundled_matcher().meanings.projection, synonyms)


@pytest.mark.parametrize(
    "forms",
    [
        "fail failed Failing failure",
        "die died dies",
        "agree agreed agreement",
        "injure injured injury",
        "pay pays payment",
        "stop stopped",
        "1,200 1200",
        "three 3",
    ],
)
def test_forms_of_a_word_share_a_stem(meanings, forms):
    *stems, other = meanings.read([*forms.split(), "valve"]).stems
    assert len(set(stems)) == 1 and other not in stems


@pytest.mark.parametrize(
    "text, kinds",
    [
        ("They refused.", [0]),
        ("They turned it down.", [0]),
        ("They turned left.", []),
        ("The roof caved in.", [1]),
        ("The roof caved in May 2024.", []),
    ],
)
def test_a_verb_is_looked_up_with_its_particle(annotate, meanings, text, kinds):
    events = Events([account_of(list(annotate(text)._.timeline))], meanings)
    assert events.kinds.indices.tolist() == kinds


@pytest.mark.parametrize("other, expected", [(0.1, 0.4), (0.5, 0.7)])
def test_a_pair_needs_the_backing_of_its_group(other, expected):
    a, b, chances = numpy.array([0, 1, 0]), numpy.array([1, 2, 2]), numpy.array([0.9, 0.7, other])
    result = without_chains(numpy.arange(3), a, b, chances, 0.6)
    assert result == pytest.approx([0.9, expected, other])


def test_the_weights_are_small_and_saved_exactly():
    data = matcher.WEIGHTS.read_bytes()
    assert len(data) < 400_000
    assert matcher.bundled_matcher().to_bytes() == data


def test_weights_of_another_format_are_refused(monkeypatch):
    monkeypatch.setattr(matcher, "FORMAT", matcher.FORMAT + 1)
    with pytest.raises(WeightsError, match="train the matcher again"):
        matcher.Matcher.from_disk(matcher.WEIGHTS)
