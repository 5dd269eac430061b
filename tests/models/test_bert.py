import json
import subprocess
import sys

import pytest
import srsly
import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer

from spacy_tempord.models.modules.bert import Bert
from spacy_tempord.models.transformer import piece_encoder

IDS = torch.arange(5, 29).view(2, 12)
MASK = torch.arange(12) < torch.tensor([[12], [7]])


def random_encoder(kind):
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 48, "num_attention_heads": 4}
    config = AutoConfig.for_model(
        kind, vocab_size=90, num_hidden_layers=2, initializer_range=0.15, **sizes
    )
    return AutoModel.from_config(config).eval()


@pytest.mark.parametrize("kind", ["bert", "roberta"])
@pytest.mark.parametrize(("mixed", "tolerance"), [(False, 1e-5), (True, 0.1)])
def test_it_computes_what_transformers_does(kind, mixed, tolerance):
    theirs = random_encoder(kind)
    ids = torch.where(MASK, IDS, theirs.config.pad_token_id)
    truth = theirs(ids, MASK.long()).last_hidden_state
    with torch.autocast("cpu", torch.bfloat16, enabled=mixed):
        ours = Bert.take_over(theirs)(ids, MASK.long()).last_hidden_state
    assert torch.allclose(ours[MASK], truth[MASK], atol=tolerance)


@pytest.mark.parametrize("kind", ["bert", "roberta", "electra"])
def test_any_encoder_is_saved_with_its_librarys_names_and_settings(kind, tiny_encoder, tmp_path):
    theirs = random_encoder(kind)
    theirs.save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(tiny_encoder).save_pretrained(tmp_path)
    saved, loaded = piece_encoder(), piece_encoder()
    saved.shims[0].start_from(str(tmp_path), 0.0)
    loaded.from_bytes(saved.to_bytes())
    assert loaded.to_bytes() == saved.to_bytes()
    assert (loaded.predict(IDS.tolist())[1] == saved.predict(IDS.tolist())[1]).all()
    config = json.loads(srsly.msgpack_loads(saved.shims[0].to_bytes())["config"])
    names = AutoModel.from_config(AutoConfig.for_model(**config)).state_dict()
    assert {x for x in names if "pooler" not in x} == set(loaded.shims[0]._model.state_dict())


@pytest.mark.slow
def test_sm_runs_without_the_slow_imports():
    """`spacy.blank` itself imports spacy-transformers, as it does every installed plugin."""
    code = """
import sys, spacy
nlp = spacy.blank("en")
slow = ("transformers", "spacy_transformers", "scipy")
sys.modules.update({name: None for name in [*slow, *sys.modules] if name.startswith(slow)})
nlp.add_pipe("event_pair_orderer")
print(len(nlp("The crew left on 4 May 2020, after the roof collapsed.")._.timeline.to_records()))
"""
    assert int(subprocess.check_output([sys.executable, "-c", code])) > 0
