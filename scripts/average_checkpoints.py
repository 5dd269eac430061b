"""Make one finished model from the mean weights of a training run's checkpoints.

A run keeps only `model-best` and `model-last`. For more, copy `model-last` after an evaluation.
"""

import argparse
from pathlib import Path

import spacy
import torch
from spacy.language import Language

from spacy_tempord.pipeline.loading import orderer_of
from spacy_tempord.training.run import finish


def _parameters(nlp: Language) -> list[torch.nn.Parameter]:
    shims = [shim for node in orderer_of(nlp).active_model.walk() for shim in node.shims]
    return [parameter for shim in shims for parameter in shim._model.parameters()]


def average(checkpoints: list[Language]) -> Language:
    """Return the first checkpoint, with the mean of all their weights."""
    for own, *others in zip(*map(_parameters, checkpoints), strict=True):
        if not all(torch.equal(own, other) for other in others):
            own.data.copy_(torch.stack([own, *others]).mean(dim=0).detach())
    return checkpoints[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoints", type=Path, nargs="+")
    parser.add_argument("--output", type=Path, required=True)
    arguments = parser.parse_args()
    finish(average([spacy.load(path) for path in arguments.checkpoints]), arguments.output)


if __name__ == "__main__":
    main()
