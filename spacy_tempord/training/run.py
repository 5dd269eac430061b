"""Run `spacy train` on the best device there is, and finish the best checkpoint for use."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.cli.train import train
from spacy.language import Language
from spacy.util import load_config, resolve_dot_names
from thinc.api import prefer_gpu

from ..errors import TempordError
from ..models.modules.linear import forget
from ..models.tensors import round_to_8_bits
from ..models.torch_layer import shim_of
from ..models.transformer import encoder_shims
from ..pipeline.loading import orderer_of
from ..pipeline.orderer import EventPairOrderer
from ..pipeline.pretrained import PretrainedPipe
from .calibrating import calibrate, calibrate_chronology

_LARGE_HEADS = ("pair_head", "tags", "story", "anchors", "repeats", "origins", "order")

_TOTAL_STEPS = "training.optimizer.learn_rate.total_steps"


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
    # Our configs keep their number of steps in the schedule, which must follow `max_steps`.
    steps = load_config(config).get("training", {}).get("max_steps")
    if steps == f"${{{_TOTAL_STEPS}}}" and "training.max_steps" in overrides:
        overrides = {_TOTAL_STEPS: overrides["training.max_steps"], **overrides}
    train(config, output, use_gpu=choose_device(), overrides=overrides)
    finish(spacy.load(output / "model-best"), output / "model")


def finish(nlp: Language, folder: Path) -> None:
    """Round a checkpoint, calibrate it on the dev data that its config names, and save it."""
    settings = nlp.config.interpolate()
    (dev_corpus,) = resolve_dot_names(settings, [settings["training"]["dev_corpus"]])
    for _, component in nlp.components:
        if isinstance(component, EventPairOrderer):
            round_weights(component)
            if component.reads_chronology:
                calibrate_chronology(nlp, dev_corpus(nlp))
            else:
                calibrate(component, dev_corpus(nlp))
    # The saved config names no path of this machine.
    nlp.config["paths"] = {key: "sm" if key == "timex" else None for key in nlp.config["paths"]}
    nlp.to_disk(folder)


def round_weights(orderer: EventPairOrderer) -> None:
    """Round a transformer and its larger heads to 8 bits, in which form they are saved."""
    heads = [node for node in orderer.model.walk() if node.name in _LARGE_HEADS]
    for shim in encoder_shims(orderer.model):
        round_to_8_bits(shim._model)
        for head in heads:
            round_to_8_bits(shim_of(head)._model, coarse=True)
        forget(shim._model)


def write_bundle(nlp: Language, folder: Path) -> None:
    """Save the trained components. An adapter goes alone: without its base, or an embedder."""
    orderer = orderer_of(nlp)
    adapted = [shim for shim in encoder_shims(orderer.model) if shim.rank]
    for shim in adapted:
        config = orderer.model.attrs["config"]
        shim.saved_without = config.get("encoder", config)["name"]
    for _, component in nlp.components:
        if isinstance(component, PretrainedPipe) and (component is orderer or not adapted):
            component.to_disk(folder / component.factory)
    for shim in adapted:
        shim.saved_without = None
