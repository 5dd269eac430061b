import pytest
import torch

from spacy_tempord.models.modules.attention import attend

SHAPES = [(1, 3), (2, 7), (2, 50), (1, 120), (1, 7)]
LENGTHS = [length for count, length in SHAPES for _ in range(count)]
HEADS = 6


def by_the_book(window):
    query, key, value = window.double().view(len(window), 3, HEADS, -1).permute(1, 2, 0, 3)
    weights = (query @ key.mT / query.shape[-1] ** 0.5).softmax(dim=-1)
    return (weights @ value).transpose(0, 1).flatten(1).float()


@pytest.mark.parametrize("shift", [0, 7, -7], ids=["usual", "overflow", "underflow"])
def test_each_window_attends_to_itself_alone(shift):
    projected = torch.randn(sum(LENGTHS), 144, generator=torch.Generator().manual_seed(0))
    projected[:, :48] += abs(shift)
    projected[:, 48:96] += shift
    together = attend(projected, SHAPES, HEADS).split(LENGTHS)
    for window, contexts in zip(projected.split(LENGTHS), together, strict=True):
        assert torch.allclose(contexts, by_the_book(window), atol=1e-3)
        assert torch.equal(contexts, attend(window.clone(), [(1, len(window))], HEADS))
