import pytest
import torch
from transformers import AutoConfig, AutoModel

from spacy_tempord.models.modules import linear, unpadded
from spacy_tempord.models.modules.bert import Bert
from spacy_tempord.models.modules.eight_bit import has_fast_products
from spacy_tempord.models.modules.fixed_point import HIDDEN, STATES, has_fused_products, round_to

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


def encode(encoder, windows):
    return list(map(torch.from_numpy, unpadded.EightBitEncoder(encoder).job(windows)()))


def encode_padded(encoder, windows):
    with torch.no_grad():
        return [encoder(torch.tensor([ids])).last_hidden_state[0] for ids in windows]


def error(encoder, truth, encode=encode):
    ours, theirs = torch.cat(encode(encoder, WINDOWS)), torch.cat(encode_padded(truth, WINDOWS))
    return float((ours - theirs).norm() / (theirs - theirs.mean(dim=0)).norm())


def test_a_grid_rounds_to_the_nearest_value_and_cuts_off_the_rest():
    inputs = torch.tensor([-99, -0.04, 0, 0.03, 0.04, 99])
    assert round_to(STATES, inputs).tolist() == [0, 127, 128, 128, 129, 255]
    assert HIDDEN.clamp(inputs)[[0, -1]].tolist() == [-0.25, 247 / 32]


@fast
@pytest.mark.parametrize("encode", [encode, encode_padded])
def test_8_bits_give_what_floats_give_within_the_bounds(encode):
    assert has_fused_products()
    encoder = make_encoder(True)
    assert 0 < error(encoder, make_encoder(False), encode) < 0.15
    assert error(encoder, make_encoder(False, bounded=False), encode) > 0.5


@fast
def test_a_window_does_not_depend_on_its_neighbours():
    encoder = make_encoder(True)
    for ids, states in zip(WINDOWS, encode(encoder, WINDOWS), strict=True):
        assert torch.equal(states, encode(encoder, [ids])[0])


@fast
@pytest.mark.parametrize("bounded", [True, False])
def test_the_blocks_compile_and_then_give_the_same_bits(bounded, monkeypatch):
    encoder = make_encoder(True, bounded)
    assert unpadded.EightBitEncoder(encoder).is_compiled
    compiled = encode(encoder, WINDOWS)
    monkeypatch.setattr(unpadded, "compiled", lambda function: function)
    assert not unpadded.EightBitEncoder(encoder).is_compiled
    assert torch.equal(torch.cat(compiled), torch.cat(encode(encoder, WINDOWS)))


@fast
def test_changed_weights_are_packed_anew():
    encoder, truth = make_encoder(True), make_encoder(False)
    encode(encoder, WINDOWS)
    for one in (encoder, truth):
        one.encoder.layer[1].output.dense.weight.data.mul_(-3)
    assert error(encoder, truth) > 0.5
    linear.forget(encoder)
    assert error(encoder, truth) < 0.15
