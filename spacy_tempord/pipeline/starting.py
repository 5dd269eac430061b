"""Start training from a trained orderer, and make its encoder narrower."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model

from ..errors import TempordError, WeightsError
from ..models.modules.bert import Bert
from ..models.modules.pruning import narrow
from ..models.transformer import encoder_shims
from ..models.windows import cut_into_pieces, sentence_windows
from . import weights

#: The settings that trained weights do not fix.
_FREE = ("name", "window_size", "head_lr_scale", "dropout", "eight_bit", "bounded")
#: Units are judged on so many windows, each of about so many tokens.
_SAMPLE_WINDOWS, _SAMPLE_TOKENS = 200, 100


def read_start(source: str, component: str, config: Any) -> tuple[weights.Header, bytes]:
    """Return a trained component's weights, described as those of the model `config`."""
    header, data = weights.read_folder(weights.locate(source, component))
    header = weights.check(header, data, component, source)
    if not header.get("architecture") or config is None:
        return header, data
    if "encoder" in header["architecture"] and "encoder" not in config:
        header, data = _heads_for_verbs(header, data, component)
    ours, theirs = _flat(config), _flat(_filled(header["architecture"]))
    for key, value in theirs.items():
        if key not in _FREE and ours.get(key) != value:
            raise WeightsError(
                f"Cannot start from {source}: it was trained with {key} = {value!r}, and this "
                f"model has {ours.get(key)!r}. Give the model the same {key}."
            )
    return {**header, "architecture": config}, data


def _heads_for_verbs(
    header: weights.Header, data: bytes, component: str
) -> tuple[weights.Header, bytes]:
    """Return the weights of the orderer inside a chronology model."""
    model = registry.resolve({"model": header["architecture"]})["model"]
    inner = model.from_bytes(data).get_ref("verbs").to_bytes()
    return weights.make_header(component, header["architecture"]["encoder"], inner), inner


def lacks_story_heads(source: str, component: str, config: Any) -> bool:
    """Say whether `config` is a chronology model, and the trained weights only its encoder's."""
    header, _ = read_start(source, component, None)
    return "encoder" in (config or {}) and "encoder" not in (header.get("architecture") or {})


def stands_for(source: str, component: str, config: Any) -> bool:
    """Say whether trained weights are those of the model `config`, or it is only the default."""
    default = Language.get_factory_meta(component).default_config or {}
    if config == _filled(default["model"]):
        return True
    try:
        header, _ = read_start(source, component, None)
    except WeightsError:
        return False
    if not header.get("architecture") or config is None:
        return False
    theirs = _filled(header["architecture"])
    ours = _flat(config)
    theirs = _flat(theirs if "encoder" in config else theirs.get("encoder", theirs))
    return all(ours.get(key) == theirs[key] for key in theirs if key == "name" or key not in _FREE)


def _flat(config: dict[str, Any]) -> dict[str, Any]:
    """Put the settings of a chronology model's encoder beside its own."""
    return {key: x for key, x in (config.get("encoder", {}) | config).items() if key != "encoder"}


def _filled(architecture: dict[str, Any]) -> dict[str, Any]:
    return registry.resolve({"model": architecture})["model"].attrs["config"]


def narrow_encoder(model: Model, width: int, docs: Iterable[Doc]) -> None:
    shims = [one for one in encoder_shims(model) if isinstance(one._model, Bert) and not one.rank]
    if not shims or not model.has_ref("encoder"):
        raise TempordError(
            "`narrow_to` needs a BERT or RoBERTa encoder that is trained whole. Leave it out."
        )
    shim = shims[0]
    if not 1 <= width <= (units := shim._model.config.intermediate_size):
        raise TempordError(f"`narrow_to` is {width}. Set it to a number from 1 to {units}.")
    if width == units:
        return
    windows = (
        cut_into_pieces(doc, where, shim.tokenizer, shim.max_pieces).ids
        for doc in docs
        for where in sentence_windows(doc, _SAMPLE_TOKENS)[:1]
    )
    if not (sample := list(islice(windows, _SAMPLE_WINDOWS))):
        raise TempordError("`narrow_to` needs some text. Initialize with training examples.")
    narrow(shim._model, width, sample)
