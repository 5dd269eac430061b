"""The check's own faults. `.ci/run` runs it whole."""

import pytest
import spacy

from scripts import check_gpu

TEXTS = ["The mill closed in May 2011."]


def faults(tmp_path):
    return check_gpu.check("timex", tmp_path, -1, 6, TEXTS)


@pytest.mark.slow
def test_a_model_that_does_not_learn_fails(tmp_path, monkeypatch):
    monkeypatch.setattr("thinc.api.Optimizer.__call__", lambda _, key, *arrays, **rest: arrays)
    assert faults(tmp_path) == ["timex: the loss did not fall."]


@pytest.mark.slow
def test_other_weights_after_loading_fail(tmp_path, blank, monkeypatch):
    blank.add_pipe("timex_embedder")
    monkeypatch.setattr(spacy, "load", lambda folder: blank)
    assert faults(tmp_path) == ["timex: the saved model answers differently."]
