import warnings

import torch

from spacy_tempord.models.modules.compiling import compiled


def doubled(rows: torch.Tensor):
    return rows * 2


def with_a_set(rows: torch.Tensor):
    return rows * len({1, 2})


def test_compiling_warns_of_nothing():
    with warnings.catch_warnings(record=True, action="always") as seen:
        assert compiled(doubled)(torch.ones(1)).tolist() == [2]
    assert compiled(doubled) is not doubled
    assert not seen


def test_what_torch_cannot_compile_runs_as_it_is():
    assert compiled(with_a_set) is with_a_set
