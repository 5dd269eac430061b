import zlib

import pytest
import torch

from spacy_tempord.models.tensors import dump_tensors, load_tensors, round_to_8_bits


@pytest.mark.parametrize("size", [1e-6, 1.0, 1e4])
def test_saving_is_exact_and_rounded_weights_take_less_room(size):
    torch.manual_seed(0)
    layer = torch.nn.Linear(256, 512)
    layer.weight.data *= size
    layer.weight.data[0] = 0
    original = layer.weight.data.clone()
    full = dump_tensors(layer.state_dict())
    assert torch.equal(load_tensors(full)["weight"], original)
    round_to_8_bits(layer)
    small = dump_tensors(layer.state_dict())
    assert torch.equal(load_tensors(small)["weight"], layer.weight.data)
    assert (layer.weight.data - original).abs().max() <= original.abs().max() / 250
    assert len(small) < 0.3 * len(full)


def test_coarse_weights_are_stored_exactly_and_zip_smaller():
    sizes = []
    for coarse in (False, True):
        torch.manual_seed(0)
        layer = torch.nn.Linear(256, 64)
        round_to_8_bits(layer, coarse)
        data = dump_tensors(layer.state_dict())
        assert len(data) < 256 * 64 * 1.1
        assert torch.equal(load_tensors(data)["weight"], layer.weight)
        sizes.append(len(zlib.compress(data)))
    assert sizes[1] < 0.92 * sizes[0]
