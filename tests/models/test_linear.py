import torch

from spacy_tempord.models.modules import linear


def test_each_adapter_keeps_its_packed_matrix_until_the_weights_change(monkeypatch):
    monkeypatch.setattr(linear, "pack_matrix", lambda weight, bias: weight.clone())
    layer = linear.EncoderLinear(torch.nn.Linear(8, 4), rank=2, eight_bit=True)
    layer.add_story_adapter(2)
    layer.story_up.data += 1

    def both():
        packed = []
        for layer.for_story in (False, True):
            packed.append(layer.packed("merged"))
        return packed

    first = both()
    assert not torch.equal(*first)
    assert [a is b for a, b in zip(first, both(), strict=True)] == [True, True]
    layer.forget()
    assert [a is b for a, b in zip(first, both(), strict=True)] == [False, False]
