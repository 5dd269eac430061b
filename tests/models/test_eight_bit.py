import pytest
import torch
from transformers import AutoConfig, AutoModel

from spacy_tempord.models.modules import eight_bit, linear, unpadded
from spacy_tempord.models.modules.bert import Bert
from spacy_tempord.models.modules.eight_bit import has_fast_products
from spacy_tempord.models.modules.heads import PairHead

fast = pytest.mark.skipif(not has_fast_products(), reason="torch has no 8-bit products here")
WINDOWS = [list(range(5, 5 + length)) for length in (9, 40, 3)]


def random_encoder(kind):
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 96, "num_attention_heads": 4}
    config = AutoConfig.for_model(
        kind, vocab_size=50, num_hidden_layers=2, initializer_range=0.15, **sizes
    )
    return Bert.take_over(AutoModel.from_config(config)).eval()


@pytest.fixture
def layers():
    """A float and an 8-bit layer with one adapter, and inputs with an outlying feature."""
    torch.manual_seed(0)
    plain = torch.nn.Linear(96, 48).requires_grad_(False)
    exact, rounded = (linear.EncoderLinear(plain, 2, rounds) for rounds in (False, True))
    exact.up.data.normal_(std=0.1)
    rounded.load_state_dict(exact.state_dict())
    inputs = torch.randn(3, 15, 96)
    inputs[..., 7] += 200
    return exact, rounded, inputs


def error(ours, truth):
    return float((ours - truth).norm() / (truth - truth.mean(dim=(0, 1))).norm())


@fast
def test_products_are_close_despite_outliers(layers):
    exact, rounded, inputs = layers
    with torch.no_grad():
        assert 0 < error(rounded(inputs), exact(inputs)) < 0.03


@fast
def test_gradients_are_close(layers):
    inputs = layers[2]
    direction = torch.randn(3, 15, 48)
    inputs.requires_grad_()
    ours, truth = (torch.autograd.grad(one(inputs), inputs, direction)[0] for one in layers[:2])
    assert 0 < error(ours, truth) < 0.03


def test_without_fast_products_it_falls_back_to_floats(layers, monkeypatch):
    exact, rounded, inputs = layers
    monkeypatch.setattr(eight_bit, "has_fast_products", lambda: False)
    with torch.no_grad():
        assert torch.equal(rounded(inputs), exact(inputs))


def test_a_symmetric_head_gives_a_reversed_pair_the_inverse():
    torch.manual_seed(0)
    head = PairHead(6, 4, 2, 8, 0.0, symmetric=True)
    head.time.data.normal_()
    ahead, back = head(torch.randn(2, 6), torch.randn(2, 4), torch.tensor([[0, 1], [1, 0]]))
    assert ahead[0] != ahead[1]
    assert torch.allclose(ahead, back[[1, 0, 2, 3]], atol=1e-6)


@fast
@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_the_unpadded_pass_computes_what_the_encoder_does(kind, monkeypatch):
    monkeypatch.setattr(linear, "pack_matrix", lambda weight, bias: (weight, bias))
    monkeypatch.setattr(unpadded, "multiply", lambda matrix, rows: rows @ matrix[0].T + matrix[1])
    monkeypatch.setattr(unpadded, "compiled", lambda function: function)
    encoder = random_encoder(kind)
    with torch.no_grad():
        truth = [encoder(torch.tensor([ids])).last_hidden_state for ids in WINDOWS]
    linear.replace_linears(encoder, 0, eight_bit=True)
    for ours, theirs in zip(unpadded.EightBitEncoder(encoder).job(WINDOWS)(), truth, strict=True):
        assert torch.allclose(torch.from_numpy(ours), theirs[0], atol=1e-4)


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_the_unpadded_pass_gives_the_encoders_gradients(kind):
    encoder = random_encoder(kind)
    direction = torch.randn(sum(map(len, WINDOWS)), 64)
    truth = torch.cat([encoder(torch.tensor([ids])).last_hidden_state[0] for ids in WINDOWS])
    weight = encoder.encoder.layer[0].attention.self.key.weight
    ours, theirs = (
        torch.autograd.grad(states, weight, direction)[0]
        for states in (unpadded.train(encoder, WINDOWS), truth)
    )
    assert theirs.abs().max() > 0.1
    assert torch.allclose(ours, theirs, atol=1e-3)
