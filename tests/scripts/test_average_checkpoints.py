import spacy
import torch

from scripts.average_checkpoints import average
from spacy_tempord.models.torch_layer import shim_of


def test_the_weights_are_the_mean(overfitted):
    checkpoints = [spacy.load(overfitted[1]) for _ in range(2)]
    heads = (nlp.get_pipe("event_pair_orderer").model.get_ref("order") for nlp in checkpoints)
    first, second = (next(shim_of(head)._model.parameters()) for head in heads)
    expected = first.detach() + 1
    second.data += 2
    assert average(checkpoints) is checkpoints[0]
    assert torch.allclose(first, expected, atol=1e-6)
