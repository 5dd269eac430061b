"""Load the pretrained transformer that training starts from, or that an adapter was trained on."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
from transformers import AutoConfig, AutoModel
from transformers.initialization import no_init_weights
from transformers.utils import logging

from ..errors import WeightsError
from .tensors import fingerprint, round_to_8_bits

_FILES = ("config.json", "model.safetensors")
#: The revisions that the bundled adapters were trained on.
_REVISIONS = {"FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b"}


@contextmanager
def _quiet() -> Iterator[None]:
    """Keep `transformers` from reporting on its work, and the caller's random numbers in place."""
    verbosity, hook = logging.get_verbosity(), logging.set_tqdm_hook(_hidden_bar)
    logging.set_verbosity_error()
    try:
        with torch.random.fork_rng(devices=[]):
            yield
    finally:
        logging.set_verbosity(verbosity)
        logging.set_tqdm_hook(hook)


def _hidden_bar(factory: Any, args: tuple, kwargs: dict) -> Any:
    return factory(*args, **{**kwargs, "disable": True})


def load_pretrained(name: str, dropout: float) -> tuple[Any, str]:
    """Return a transformer from the Hugging Face Hub or a folder, and its tokenizer as JSON."""
    settings = {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": 0.0}
    try:
        with _quiet():
            objects = huggingface_from_pretrained(name, {}, settings)
    except (OSError, ValueError) as error:
        raise WeightsError(
            f"Cannot load the encoder {name!r}. Connect to the Hugging Face Hub, or give the "
            f"model a folder that holds it in place of that name. ({error})"
        ) from error
    return objects.transformer, objects.tokenizer.backend_tokenizer.to_str()


def blank_encoder(config: dict[str, Any]) -> Any:
    with no_init_weights():
        return AutoModel.from_config(AutoConfig.for_model(**config))


def load_base(name: str, folder: str | None, config: dict[str, Any], expected: str) -> Any:
    """Return an adapter's base, rounded as it was in training. The network is the last resort."""
    source = Path(folder or name).expanduser()
    remedy = f"Set `base` to a folder with the {' and '.join(_FILES)} of {name}."
    if folder is not None and not source.is_dir():
        raise WeightsError(f"There is no base encoder at {folder!r}: it is not a folder. {remedy}")
    settings = AutoConfig.for_model(**config)
    for copy in [source] if source.is_dir() else _hub_copies(name):
        try:
            with _quiet():
                transformer = AutoModel.from_pretrained(copy, config=settings, dtype=torch.float32)
        except Exception as error:  # Each kind of damaged file has an exception of its own.
            raise WeightsError(f"Cannot load the encoder in {copy} ({error}). {remedy}") from error
        transformer.pooler = None
        round_to_8_bits(transformer)
        if fingerprint(transformer) == expected:
            return transformer
    raise WeightsError(f"The encoder in {copy} is not the one that was trained on. {remedy}")


def _hub_copies(name: str) -> Iterator[Path]:
    """Yield the cached copies of a model and then download others, the pinned revision first.

    A mirror of the hub may serve `main` only.
    """
    missing = []
    for revision in [_REVISIONS[name], "main"] if name in _REVISIONS else ["main"]:
        if copy := _cached(name, revision):
            yield copy
        else:
            missing.append(revision)
    failures = []
    for revision in missing:
        try:
            paths = [hf_hub_download(name, file, revision=revision) for file in _FILES]
        except Exception as error:  # The hub's HTTP client has exceptions of its own.
            failures.append(error)
        else:
            yield Path(paths[-1]).parent
    if failures and len(failures) == len(missing):
        raise WeightsError(
            f"This model needs the encoder {name}, which is not on this machine and could not be "
            f"downloaded ({type(failures[0]).__name__}). Connect to the Hugging Face Hub once, or "
            f"put its {' and '.join(_FILES)} in a folder and name that: "
            'config={"base": FOLDER}, or --base FOLDER.'
        ) from failures[0]


def _cached(name: str, revision: str) -> Path | None:
    # `hf_hub_download` can call the hub even when it is told to read local files only.
    with suppress(ValueError):
        paths = [try_to_load_from_cache(name, file, revision=revision) for file in _FILES]
        if all(isinstance(path, str) for path in paths):
            return Path(paths[-1]).parent
    return None
