"""Run `spacy train` on the best device there is, and finish the best checkpoint for use."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.cli.train import train
from spacy.language import Language
from thinc.api import prefer_gpu

from ..errors import TempordError
from ..models.tensors import round_to_8_bits
from ..pipeline.pretrained import PretrainedPipe


def parse_settings(settings: Iterable[str]) -> dict[str, Any]:
    """Read `section.key=value` overrides. A value that is not JSON is a string."""
    overrides = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals or "." not in key:
            raise TempordError(f"{setting!r} is not a setting. Write it as training.max_steps=100.")
        try:
            overrides[key] = json.loads(value)
        except ValueError:
            overrides[key] = value
    return overrides


def choose_device() -> int:
    """Return spaCy's id of the GPU, or -1 for the CPU. A GPU needs both CUDA torch and CuPy."""
    if not torch.cuda.is_available():
        return -1
    if prefer_gpu():
        return 0
    print("There is a GPU, but spaCy needs CuPy to use it. Install CuPy; using the CPU for now.")
    return -1


def run_training(config: Path, output: Path, overrides: dict[str, Any]) -> None:
    train(config, output, use_gpu=choose_device(), overrides=overrides)
    nlp = spacy.load(output / "model-best")
    finish(nlp)
    nlp.to_disk(output / "model")


def finish(nlp: Language) -> None:
    """Round transformers to 8 bits, and take this machine's paths out of the config."""
    for _, component in nlp.components:
        if isinstance(component, PretrainedPipe):
            for node in component.model.walk():
                if node.name == "piece_encoder":
                    round_to_8_bits(node.shims[0]._model)  # type: ignore[attr-defined]
    nlp.config["paths"] = {key: "sm" if key == "timex" else None for key in nlp.config["paths"]}
