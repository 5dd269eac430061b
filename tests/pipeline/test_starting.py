"""Training that starts from a trained orderer, or with a narrower encoder."""

import numpy
import pytest
import spacy
from spacy.training import Example
from thinc.api import fix_random_seed

from spacy_tempord import TempordError

TEXTS = ["We left after it burst.", "It fell, and dogs barked.", "Bells rang as boats docked."]


def logits(nlp):
    doc = nlp.make_doc(TEXTS[0])
    doc.spans["events"] = [doc[1:2], doc[4:5]]
    return nlp.get_pipe("event_pair_orderer").predict([doc])[0].pair_logits


@pytest.fixture
def start(tiny_encoder):
    def started(model=(), texts=TEXTS, **options):
        nlp = spacy.blank("en")
        model = {"name": tiny_encoder, "hidden_width": 8, **dict(model)}
        orderer = nlp.add_pipe("event_pair_orderer", config={"model": model})
        examples = [Example(nlp.make_doc(text), nlp.make_doc(text)) for text in texts]
        orderer.initialize(lambda: examples, **options)
        return nlp

    return started


@pytest.fixture
def earlier(start, tmp_path):
    fix_random_seed(0)
    nlp = start()
    nlp.get_pipe("event_pair_orderer").model.attrs["calibration"] = {"temperature": 2.0}
    nlp.to_disk(tmp_path / "earlier")
    return str(tmp_path / "earlier")


def test_it_takes_the_weights_but_not_the_free_settings_or_the_calibration(start, earlier):
    nlp = start({"window_size": 40}, start_from=earlier)
    assert logits(nlp).tolist() == logits(spacy.load(earlier)).tolist() != logits(start()).tolist()
    orderer = nlp.get_pipe("event_pair_orderer")
    assert orderer.model.attrs["config"]["window_size"] == 40
    assert orderer.calibration.temperature == 1


def test_a_narrowed_encoder_answers_much_as_before_and_reloads(start, earlier, tmp_path):
    nlp = start(start_from=earlier, narrow_to=24)
    change = numpy.abs(logits(nlp) - logits(spacy.load(earlier))).max()
    assert 0 < change < 0.01
    nlp.to_disk(tmp_path / "narrow")
    assert logits(spacy.load(tmp_path / "narrow")).tolist() == logits(nlp).tolist()
    wide, narrow = (tmp_path / name / "event_pair_orderer/model" for name in ("earlier", "narrow"))
    assert narrow.stat().st_size < wide.stat().st_size - 8 * 2 * 32 * 3


def test_weights_of_another_shape_are_refused(start, earlier):
    with pytest.raises(TempordError, match="hidden_width = 8, and this model has 16"):
        start({"hidden_width": 16}, start_from=earlier)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start_from": "nowhere"}, "no weights at 'nowhere'"),
        ({"narrow_to": 33}, "from 1 to 32"),
        ({"narrow_to": 8, "texts": [""]}, "needs some text"),
        ({"narrow_to": 8, "model": {"adapter_rank": 2, "adapted_blocks": 1}}, "trained whole"),
    ],
)
def test_mistakes_end_in_a_message(start, options, message):
    with pytest.raises(TempordError, match=message):
        start(**options)
