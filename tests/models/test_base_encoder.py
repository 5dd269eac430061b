"""Which copy of an adapter's base is used, with a cache folder and a stand-in for the hub."""

import shutil

import pytest
from huggingface_hub import constants
from transformers import AutoConfig, AutoModel

from spacy_tempord import TempordError
from spacy_tempord.models import base_encoder
from spacy_tempord.models.tensors import round_to_8_bits

NAME = "FacebookAI/roberta-base"
PINNED, LATER = base_encoder._REVISIONS[NAME], "f" * 40


@pytest.fixture
def load(tiny_encoder, tmp_path, monkeypatch):
    """Load with these snapshots cached, the last as `main`; return the revisions downloaded."""
    config = AutoConfig.from_pretrained(tiny_encoder)
    AutoModel.from_config(config).save_pretrained(tmp_path / "other")
    folders = {"right": tiny_encoder, "other": tmp_path / "other"}
    right = AutoModel.from_pretrained(tiny_encoder, add_pooling_layer=False)
    round_to_8_bits(right)
    expected = base_encoder.fingerprint(right)
    repository = tmp_path / "cache" / "models--FacebookAI--roberta-base"
    (repository / "refs").mkdir(parents=True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(repository.parent))

    def load_with(cached, served):
        downloaded = set()

        def download(name, file, revision):
            if revision not in served:
                raise OSError("not served")
            downloaded.add(revision)
            return f"{folders[served[revision]]}/{file}"

        monkeypatch.setattr(base_encoder, "hf_hub_download", download)
        for revision, weights in cached.items():
            shutil.copytree(folders[weights], repository / "snapshots" / revision)
            (repository / "refs" / "main").write_text(revision)
        assert (
            base_encoder.fingerprint(base_encoder.load_base(NAME, None, config.to_dict(), expected))
            == expected
        )
        return downloaded

    return load_with


@pytest.mark.parametrize(
    ("cached", "served", "downloaded"),
    [
        ({}, {PINNED: "right", "main": "other"}, {PINNED}),
        ({}, {"main": "right"}, {"main"}),
        ({PINNED: "right", LATER: "other"}, {}, set()),
        ({LATER: "right"}, {PINNED: "right"}, set()),
        ({LATER: "other"}, {PINNED: "right"}, {PINNED}),
    ],
    ids=["first use", "a mirror of main", "main moved", "cached as main", "only a later copy"],
)
def test_the_trained_base_is_found(load, cached, served, downloaded):
    assert load(cached, served) == downloaded


@pytest.mark.parametrize(
    ("cached", "served", "message"),
    [
        ({LATER: "other"}, {}, "could not be downloaded"),
        ({}, {"main": "other"}, "not the one that was trained on"),
    ],
)
def test_another_base_is_refused(load, cached, served, message):
    with pytest.raises(TempordError, match=message):
        load(cached, served)
