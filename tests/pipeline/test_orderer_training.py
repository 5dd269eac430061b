import numpy
import pytest
import spacy
from scipy.special import softmax
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import fix_random_seed

from spacy_tempord import TempordError
from spacy_tempord.models.torch_layer import shim_of
from spacy_tempord.pipeline.gold import Gold
from spacy_tempord.relations import RELATIONS

DATA = [
    ("We left after it burst.", 1, 4, "AFTER"),
    ("It fell, and dogs barked.", 1, 5, "BEFORE"),
    ("Bells rang as boats docked.", 1, 4, "EQUAL"),
    ("Prices grew in 1990. Men quit.", 1, 6, "VAGUE"),
]


def example(nlp, text, i, j, relation):
    gold = nlp.make_doc(text)
    gold.spans["events"] = [gold[i : i + 1], gold[j : j + 1]]
    gold._.temporal_links = [(gold[i], gold[j], relation)]
    return Example(nlp.make_doc(text), gold)


@pytest.fixture
def fresh(blank, tiny_encoder):
    fix_random_seed(0)
    model = {"name": tiny_encoder, "hidden_width": 16, "dropout": 0.0}
    blank.add_pipe("event_pair_orderer", config={"model": model})
    optimizer = blank.initialize()
    optimizer.learn_rate = 0.005
    return blank, optimizer


def test_it_overfits_and_reloads_with_its_timex_encoder_frozen(fresh, tmp_path):
    nlp, optimizer = fresh
    model = nlp.get_pipe("event_pair_orderer").model
    before = {name: model.get_ref(name).to_bytes() for name in ("encoder", "timex_encoder")}
    examples = [example(nlp, *row) for row in DATA]
    assert nlp.evaluate(examples)["temporal_acc"] < 1
    for _ in range(80):
        nlp.update(examples, sgd=optimizer)
    assert model.get_ref("encoder").to_bytes() != before["encoder"]
    assert model.get_ref("timex_encoder").to_bytes() == before["timex_encoder"]
    nlp.to_disk(tmp_path)
    other = spacy.blank("en")
    other.add_pipe("event_pair_orderer", config={"pretrained": str(tmp_path)})
    for trained in (nlp, spacy.load(tmp_path), other):
        scores = trained.evaluate([example(trained, *row) for row in DATA])
        assert (scores["temporal_acc"], scores["events_f"]) == (1.0, 1.0)


def test_events_are_found_in_the_raw_part_of_a_joined_doc(fresh):
    nlp, _ = fresh
    head = shim_of(nlp.get_pipe("event_pair_orderer").model.get_ref("event_head"))._model
    head.linear.bias.data += 100  # Every word is an event.
    first = nlp.make_doc("It fell.")
    first.spans["events"] = [first[1:2]]
    joined = nlp(Doc.from_docs([nlp(first), nlp.make_doc("Dogs barked.")]))
    assert [span.text for span in joined.spans["events"]] == ["fell", "Dogs", "barked"]


def test_an_event_is_fed_its_timex(fresh):
    nlp, _ = fresh

    def logits(timexes):
        doc = nlp.make_doc("Prices grew in 1990. Men quit.")
        doc.spans["events"] = [doc[1:2], doc[6:7]]
        doc.spans["timexes"] = [doc[3:4]] if timexes else []
        return nlp.get_pipe("event_pair_orderer").predict([doc])[0].pair_logits

    assert abs(logits(True) - logits(False)).max() > 1e-3


def test_what_is_unlabelled_teaches_nothing(fresh):
    nlp, optimizer = fresh
    examples = [Example(nlp.make_doc(text), nlp.make_doc(text)) for text in ("It fell.", "", " ")]
    assert nlp.update(examples, sgd=optimizer) == {"event_pair_orderer": 0.0}


def test_the_reference_may_have_other_tokens(fresh):
    nlp, optimizer = fresh
    gold = Doc(nlp.vocab, words=["It fell", "then", "broke up."], spaces=[True, True, False])
    gold._.temporal_links = [(gold[0], gold[2], "BEFORE")]
    losses = nlp.update([Example(nlp.make_doc(gold.text), gold)], sgd=optimizer)
    assert losses["event_pair_orderer"] > 0
    with pytest.raises(TempordError, match="different texts"):
        nlp.update([Example(nlp.make_doc("Other."), gold)], sgd=optimizer)


def test_get_loss_gives_the_loss_of_update_and_takes_predictions(fresh):
    nlp, _ = fresh
    orderer, one = nlp.get_pipe("event_pair_orderer"), example(nlp, *DATA[0])
    doc = one.predicted
    doc.spans["events"] = [doc[0:1], doc[1:2], doc[4:5]]
    (scores,) = orderer.predict([doc])
    loss, [(d_pairs, d_events)] = orderer.get_loss([one], [scores])
    assert scores.pairs == [(0, 1), (0, 2), (1, 2)]
    truth = numpy.array([relation == "AFTER" for relation in RELATIONS])
    probabilities = softmax(scores.pair_logits[2])
    assert loss == pytest.approx(-numpy.log(probabilities[truth][0]), abs=1e-5)
    numpy.testing.assert_allclose(d_pairs, [[0] * 4, [0] * 4, probabilities - truth], atol=1e-5)
    assert d_events is None
    trained, _ = orderer.model.begin_update([Gold(one).request])
    assert orderer.get_loss([one], trained)[0] == orderer.update([one])["event_pair_orderer"] > loss
