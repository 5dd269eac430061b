"""Ning et al.'s common sense encoder: which of two verbs usually comes first.

It is fitted to counts when training starts, and then stays frozen.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy
import torch
from thinc.api import Model

from ...errors import CorpusError
from ..torch_layer import shim_of, torch_layer
from .modules.common_sense import VerbPairNetwork

#: The encoder answers for a pair in text order, and for the same verbs the other way round.
N_FEATURES = 2
_WIDTH = 32
#: A verb in fewer counted pairs than this is unknown.
_MIN_COUNT = 3


def common_sense_encoder() -> Model:
    return torch_layer("common_sense", VerbPairNetwork)


def read_counts(path: Path) -> list[tuple[str, str, int, int]]:
    """Read lines of two lemmas in text order, and how often the first is BEFORE and AFTER."""
    try:
        rows = [line.split("\t") for line in path.read_text("utf8").splitlines() if line.strip()]
        counts = [(a, b, int(before), int(after)) for a, b, before, after in rows]
        if not counts or min(min(row[2:]) for row in counts) < 0:
            raise ValueError("it is empty, or a count is negative")
    except (OSError, ValueError) as error:
        raise CorpusError(
            f"Cannot read the verb counts in {path} ({error}). Each line needs two lemmas and "
            "their counts of BEFORE and of AFTER, parted by tabs."
        ) from None
    return counts


def fit_to_counts(encoder: Model, path: Path) -> None:
    counts = read_counts(path)
    totals: Counter[str] = Counter()
    for a, b, before, after in counts:
        totals[a] += before + after
        totals[b] += before + after
    shim = shim_of(encoder)
    shim.build(lemmas=sorted(v for v, total in totals.items() if total >= _MIN_COUNT), width=_WIDTH)
    network: Any = shim._model
    pairs = [[network.rows.get(lemma, 0) for lemma in row[:2]] for row in counts]
    numbers = torch.tensor([row[2:] for row in counts], dtype=torch.float32, device=shim.device)
    network.fit(torch.tensor(pairs, device=shim.device), *numbers.T)


def usual_order(encoder: Model, pairs: Sequence[tuple[str, str]]) -> numpy.ndarray:
    """Return each pair's two logits."""
    network: Any = shim_of(encoder)._model
    rows = numpy.array([[network.rows.get(lemma, 0) for lemma in pair] for pair in pairs])
    both_ways: Any = numpy.concatenate([rows, rows[:, ::-1]])
    logits = encoder.predict(encoder.ops.asarray(both_ways))
    return encoder.ops.to_numpy(logits).reshape(N_FEATURES, -1).T
