import pytest
import torch
from transformers import AutoConfig, AutoModel

from spacy_tempord.models.modules import linear, unpadded
from spacy_tempord.models.modules.bert import Bert
from spacy_tempord.models.modules.eight_bit import has_fast_products
from spacy_tempord.models.modules.fixed_point import HIDDEN, STATES, has_fused_products

fast = pytest.mark.skipif(not has_fast_products(), reason="torch has no 8-bit products here")
WINDOWS = [list(range(5, 5 + length)) for length in (9, 9, 44, 3)]


def make_encoder(eight_bit, bounded=True):
    """A random BERT in which one feature lies far outside the bounds."""
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 96, "num_attention_heads": 4}
    config = AutoConfig.for_model(
        "bert", vocab_size=50, num_hidden_layers=2, initializer_range=0.08, **sizes
    )
    encoder = Bert.take_over(AutoModel.from_config(config)).eval()
    encoder.embeddings.LayerNorm.bias.data[7] = 20
    linear.replace_linears(encoder, 0, eight_bit)
    for block in encoder.encoder.layer if bounded else ():
        linear.bound_inputs(block)
    return encoder


def error(encoder, truth):
    ours = torch.cat(unpadded.encode(encoder, WINDOWS))
    with torch.no_grad():
        theirs = torch.cat([truth(torch.tensor([ids])).last_hidden_state[0] for ids in WINDOWS])
    return float((ours - theirs).norm() / (theirs - theirs.mean(dim=0)).norm())


def test_a_grid_rounds_to_the_nearest_value_and_cuts_off_the_rest():
    inputs = torch.tensor([-99, -0.04, 0, 0.03, 0.04, 99])
    assert STATES.round(inputs).tolist() == [0, 127, 128, 128, 129, 255]
    assert HIDDEN.clamp(inputs)[[0, -1]].tolist() == [-0.25, 247 / 32]


@fast
@pytest.mark.parametrize("fused", [True, False])
def test_8_bits_give_what_floats_give_within_the_bounds(fused, monkeypatch):
    assert has_fused_products()
    monkeypatch.setattr(unpadded, "has_fused_products", lambda: fused)
    encoder = make_encoder(True)
    assert 0 < error(encoder, make_encoder(False)) < 0.15
    assert error(encoder, make_encoder(False, bounded=False)) > 0.5


@fast
def test_a_window_does_not_depend_on_its_neighbours():
    encoder = make_encoder(True)
    for ids, states in zip(WINDOWS, unpadded.encode(encoder, WINDOWS), strict=True):
        assert torch.equal(states, unpadded.encode(encoder, [ids])[0])


@fast
def test_changed_weights_are_packed_anew():
    encoder, truth = make_encoder(True), make_encoder(False)
    unpadded.encode(encoder, WINDOWS)
    for one in (encoder, truth):
        one.encoder.layer[1].output.dense.weight.data.mul_(-3)
    assert error(encoder, truth) > 0.5
    linear.forget(encoder)
    assert error(encoder, truth) < 0.15
