"""The bundled models. `trf` is tested when its base is in the Hugging Face cache."""

import socket

import huggingface_hub
import pytest
import spacy

from scripts.probe_model import contrast_results


@pytest.fixture(scope="module")
def trf():
    cached = huggingface_hub.try_to_load_from_cache("FacebookAI/roberta-base", "model.safetensors")
    if not isinstance(cached, str):
        pytest.skip("needs roberta-base: use the trf model once, to download it")
    pipeline = spacy.blank("en")
    pipeline.add_pipe("event_pair_orderer", config={"pretrained": "trf"})
    return pipeline


def test_trf_is_quiet_and_offline_and_is_saved_whole(
    trf, report, rows, tmp_path, monkeypatch, capfd
):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It used the network."))
    expected = rows(trf(report.text))
    trf.to_disk(tmp_path)
    monkeypatch.setattr("spacy_tempord.models.encoder_shim.load_base", None)
    assert rows(spacy.load(tmp_path)(report.text)) == expected != []
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("name", "floor"), [("nlp", 0.8), ("trf", 0.85)])
def test_they_read_connectives_and_tense_and_not_position(request, name, floor):
    results = contrast_results(request.getfixturevalue(name))
    assert sum(results) >= floor * len(results)
