import pytest
import torch

from spacy_tempord.models.modules import rowwise
from spacy_tempord.models.modules.compiling import compiled

LENGTHS = [3, 70, 1, 8, 8, 2, 40, 5, 1, 33]


@pytest.fixture(autouse=True, params=["compiled", "plain"])
def either_way(request, monkeypatch):
    torch.manual_seed(0)
    if request.param == "plain":
        monkeypatch.setattr(rowwise, "compiled", lambda function: function)
    else:
        assert all(compiled(x) is not x for x in (rowwise._product, rowwise._read_tile))


@pytest.mark.parametrize("shape", [(512, 256), (128, 64), (64, 1), (30, 7)])
def test_a_linear_layer_gives_a_row_the_same_bits_among_any_others(shape):
    layer, rows = rowwise.Linear(*shape), torch.randn(300, shape[0])
    trained = layer(rows)
    with torch.no_grad():
        whole = layer(rows)
        assert torch.allclose(whole, trained, atol=1e-5)
        for first, end in (0, 1), (7, 10), (31, 65), (1, 300), (5, 5):
            assert torch.equal(layer(rows[first:end]), whole[first:end])


@torch.no_grad()
def test_an_lstm_gives_a_sequence_the_same_bits_among_any_others():
    lstm, rows = torch.nn.LSTM(48, 64, bidirectional=True), torch.randn(sum(LENGTHS), 48)
    together = rowwise.read_both_ways(lstm.all_weights, rows, LENGTHS).split(LENGTHS)
    for own, states in zip(rows.split(LENGTHS), together, strict=True):
        assert torch.allclose(states, lstm(own)[0], atol=1e-5)
        assert torch.equal(states, rowwise.read_both_ways(lstm.all_weights, own, [len(own)]))
