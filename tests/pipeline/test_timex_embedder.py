import numpy
import pytest
import spacy
from thinc.api import fix_random_seed

from spacy_tempord.evaluation.dates import evaluate_vectors
from spacy_tempord.models.timex_targets import N_FIELDS, pair_label
from spacy_tempord.training.synthetic.timex_pairs import held_out_pairs, to_example


def vectors(doc):
    return numpy.stack([span._.timex_vector for span in doc.spans["timexes"]])


@pytest.fixture
def embedder(blank):
    blank.add_pipe("timex_embedder")
    return blank


def test_it_works_alone_whatever_else_is_in_the_text(embedder):
    alone = embedder("It shut in 1998.")
    among = embedder("It shut in 1998 and opened on September 12, 2003.")
    assert vectors(among).shape == (2, 128)
    assert numpy.array_equal(vectors(alone)[0], vectors(among)[0])
    assert alone[:1]._.timex_vector is None
    assert len(embedder("No dates.").spans["timexes"]) == 0


@pytest.mark.slow
def test_the_bundled_vectors_carry_order(embedder):
    scores = evaluate_vectors(embedder, embedder.get_pipe("timex_embedder"), "dev")
    assert scores["pair_accuracy"] > 0.99
    assert scores["probe_accuracy"] > 0.97


def test_get_loss_is_low_for_the_right_order_and_high_for_the_wrong_one(embedder):
    pair = held_out_pairs("dev")[0]
    label, examples = pair_label(pair[0].bounds, pair[1].bounds), [to_example(embedder, pair)]
    right = 10 * numpy.eye(3, dtype="float32")[[label]]
    fields = numpy.zeros((2, N_FIELDS), dtype="float32")
    get_loss = embedder.get_pipe("timex_embedder").get_loss
    low, _ = get_loss(examples, (right, fields))
    high, (d_pairs, d_fields) = get_loss(examples, (-right, fields))
    assert high > low + 10
    assert d_pairs[0, label] == pytest.approx(-1, abs=1e-3)
    assert d_fields.shape == fields.shape


def test_it_overfits_and_reloads(embedder, tmp_path):
    fix_random_seed(0)
    pairs = held_out_pairs("dev")[:16]
    assert {pair_label(a.bounds, b.bounds) for a, b in pairs} == {0, 1, 2}
    examples = [to_example(embedder, pair) for pair in pairs]
    optimizer = embedder.initialize(lambda: examples)
    optimizer.learn_rate = 0.005
    assert embedder.evaluate(examples)["timex_pair_acc"] < 0.9
    for _ in range(60):
        embedder.update(examples, sgd=optimizer)
    embedder.to_disk(tmp_path)
    assert spacy.load(tmp_path).evaluate(examples)["timex_pair_acc"] == 1.0
