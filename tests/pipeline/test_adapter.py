"""An adapter on a frozen base, as in `trf`, with a tiny encoder in place of roberta-base."""

import pickle
import shutil

import pytest
import spacy
from spacy.training import Example
from thinc.api import fix_random_seed
from transformers import AutoConfig, AutoModel

from spacy_tempord import TempordError
from spacy_tempord.models import base_encoder
from spacy_tempord.training.run import write_bundle

TEXT = "We left after it burst."


def logits(nlp):
    doc = nlp.make_doc(TEXT)
    doc.spans["events"] = [doc[1:2], doc[4:5]]
    return nlp.get_pipe("event_pair_orderer").predict([doc])[0].pair_logits.tolist()


def bundled(folder, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("event_pair_orderer", config={"pretrained": str(folder), **config})
    return nlp


@pytest.fixture(params=[False, True], ids=["float", "8-bit"])
def trained(request, blank, tiny_encoder, tmp_path):
    """A pipeline whose base is in tmp_path/base, and whose adapter is in tmp_path/bundle."""
    fix_random_seed(0)
    base = shutil.copytree(tiny_encoder, tmp_path / "base")
    model = {"name": str(base), "adapter_rank": 2, "adapted_blocks": 1, "eight_bit": request.param}
    # With its heads held still, all that the model learns is in the adapter.
    model |= {"hidden_width": 8, "symmetric": True, "head_lr_scale": 0.0}
    blank.add_pipe("event_pair_orderer", config={"model": model})
    optimizer = blank.initialize()
    optimizer.learn_rate = 0.05
    gold = blank.make_doc(TEXT)
    gold._.temporal_links = [(gold[1], gold[4], "AFTER")]
    before = logits(blank)[0]
    for _ in range(10):
        blank.update([Example(blank.make_doc(TEXT), gold)], sgd=optimizer)
    after = logits(blank)[0]
    assert after[1] - sum(after) / 4 > before[1] - sum(before) / 4 + 0.01
    write_bundle(blank, tmp_path / "bundle")
    return blank


def test_reloading_keeps_the_adapter(trained, tmp_path):
    assert logits(bundled(tmp_path / "bundle")) == logits(trained)
    assert logits(pickle.loads(pickle.dumps(trained))) == logits(trained)


def test_a_saved_pipeline_needs_no_base_and_a_bundle_has_none(trained, tmp_path):
    bundled(tmp_path / "bundle").to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "base")
    assert logits(spacy.load(tmp_path / "saved")) == logits(trained)
    saved, bundle = (tmp_path / name / "event_pair_orderer/model" for name in ("saved", "bundle"))
    assert b"word_embeddings.weight" in saved.read_bytes()
    assert b"word_embeddings.weight" not in bundle.read_bytes()


def test_the_base_comes_from_a_folder_or_the_error_says_how(trained, tmp_path, monkeypatch):
    def offline(*args, **kwargs):
        raise OSError("no network")

    monkeypatch.setattr(base_encoder, "hf_hub_download", offline)
    moved = (tmp_path / "base").rename(tmp_path / "moved")
    assert logits(bundled(tmp_path / "bundle", base=str(moved))) == logits(trained)
    AutoModel.from_config(AutoConfig.from_pretrained(moved)).save_pretrained(tmp_path / "other")
    (moved / "model.safetensors").write_bytes(b"cut short")
    for base, message in [
        (None, "could not be downloaded.*--base FOLDER"),
        (str(tmp_path / "missing"), "not a folder"),
        (str(moved), "Cannot load the encoder"),
        (str(tmp_path / "other"), "not the one that was trained on"),
    ]:
        with pytest.raises(TempordError, match=message):
            logits(bundled(tmp_path / "bundle", base=base))


def test_a_base_is_downloaded_only_when_it_is_not_there(trained, tmp_path, monkeypatch):
    moved = (tmp_path / "base").rename(tmp_path / "moved")
    downloaded = []

    def download(name, file, revision):
        downloaded.append(file)
        return moved / file

    def cached(name, file, revision):
        return str(moved / file) if file in downloaded else None

    monkeypatch.setattr(base_encoder, "hf_hub_download", download)
    monkeypatch.setattr(base_encoder, "try_to_load_from_cache", cached)
    for _ in range(2):
        assert logits(bundled(tmp_path / "bundle")) == logits(trained)
    assert downloaded == ["config.json", "model.safetensors"]
