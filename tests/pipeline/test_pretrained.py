"""Weights that load late: what first use, initializing and resuming do to them."""

import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
import spacy
import torch
from spacy.training import Example
from thinc.api import Adam, NumpyOps, constant, get_current_ops, use_ops

from spacy_tempord.models.torch_layer import shim_of

ORDERER = "event_pair_orderer"
TEXT = "The crew left after the roof collapsed in 1990."


def example(nlp):
    gold = nlp.make_doc(TEXT)
    gold.spans["events"] = [gold[2:3], gold[6:7]]
    gold._.temporal_links = [(gold[2], gold[6], "AFTER")]
    return Example(nlp.make_doc(TEXT), gold)


def pipeline(**config):
    nlp = spacy.blank("en")
    return nlp, nlp.add_pipe(ORDERER, config=config)


def head(orderer):
    return shim_of(orderer.model.get_ref("event_head"))._model.linear.weight.detach().clone()


@pytest.fixture(scope="module")
def model(tiny_encoder):
    return {"name": tiny_encoder, "hidden_width": 8, "eight_bit": True, "head_lr_scale": 1.0}


@pytest.fixture(scope="module")
def saved(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    nlp, _ = pipeline(model=model)
    nlp.initialize(lambda: [example(nlp)])
    nlp.to_disk(folder)
    return str(folder)


def test_first_use_draws_no_random_numbers(saved):
    nlp, _ = pipeline(pretrained=saved)
    nlp.add_pipe("timex_embedder")
    before = torch.get_rng_state()
    nlp(TEXT)
    assert torch.equal(torch.get_rng_state(), before)


def test_training_can_follow_first_use_in_inference_mode(saved):
    nlp, orderer = pipeline(pretrained=saved)
    with torch.inference_mode():
        nlp(TEXT)
    before = head(orderer)
    nlp.update([example(nlp)], sgd=nlp.resume_training())
    assert not torch.equal(head(orderer), before)


def test_first_use_in_another_thread_keeps_the_chosen_ops_and_the_model(saved):
    with use_ops("numpy"):
        chosen = get_current_ops()
        nlp, orderer = pipeline(pretrained=saved)
    model = orderer.model

    def use():
        own = get_current_ops()
        nlp(TEXT)
        return get_current_ops() is own

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(use).result()
    assert orderer.model is model
    assert all(node.ops is chosen for node in model.walk())


def test_the_model_can_move_to_the_cpu_before_first_use(saved):
    nlp, orderer = pipeline(pretrained=saved)
    embedder = nlp.add_pipe("timex_embedder")
    orderer.model.to_cpu()
    embedder.model.to_cpu()
    ops = orderer.model.ops
    nlp(TEXT)
    assert isinstance(ops, NumpyOps)
    assert orderer.model.get_ref("encoder").ops is ops


@pytest.mark.parametrize("used", [False, True])
@pytest.mark.parametrize("names_the_model", [False, True])
def test_only_annotated_examples_discard_trained_weights(saved, model, names_the_model, used):
    trained = head(spacy.load(saved).get_pipe(ORDERER))
    nlp, orderer = pipeline(pretrained=saved, **({"model": model} if names_the_model else {}))
    if used:
        nlp(TEXT)
    nlp.initialize()
    nlp(TEXT)
    assert torch.equal(head(orderer), trained)
    nlp.initialize(lambda: [example(nlp)])
    assert not torch.equal(head(orderer), trained)


def test_resuming_starts_from_the_trained_weights(saved):
    nlp, orderer = pipeline(pretrained=saved)
    nlp.update([example(nlp)], sgd=nlp.resume_training())
    change = (head(orderer) - head(spacy.load(saved).get_pipe(ORDERER))).abs().max()
    assert 0 < change < 1e-3


def test_saving_a_model_that_had_nothing_to_learn_from_warns(saved, model):
    nlp, orderer = pipeline(pretrained=saved, model={**model, "hidden_width": 4})
    optimizer = nlp.initialize()
    with pytest.warns(UserWarning, match="saved untrained"):
        orderer.to_bytes()
    nlp.update([example(nlp)], sgd=optimizer)
    with warnings.catch_warnings(action="error"):
        orderer.to_bytes()


@pytest.mark.parametrize(
    ("fresh", "rate", "expected"),
    [
        (False, None, 5e-5),
        (False, 0.01, 0.01),
        (False, constant(0.001), 0.001),
        (True, None, 0.001),
    ],
)
def test_only_trained_weights_lower_the_rate_and_only_the_default(saved, fresh, rate, expected):
    nlp = spacy.load(saved)
    if fresh:
        nlp.initialize(lambda: [example(nlp)])
    optimizer = nlp.resume_training(sgd=None if rate is None else Adam(rate))
    orderer, given = nlp.get_pipe(ORDERER), optimizer.learn_rate
    before = head(orderer)
    nlp.update([example(nlp)], sgd=optimizer)
    # Adam's first step moves each weight by the rate.
    assert numpy.median((head(orderer) - before).abs()) == pytest.approx(expected, rel=0.05)
    assert optimizer.learn_rate == given
