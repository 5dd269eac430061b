"""What the two trainable components share: weights that load late, and saving them."""

import threading
import warnings
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Self

import srsly
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..errors import WeightsError
from ..models.threads import limit_worker_threads
from ..models.torch_layer import building_on
from ..models.transformer import encoder_shims, tuning_rate
from . import weights
from .starting import stands_for

_LOADING = threading.Lock()
#: The rate of the optimizer that `nlp.resume_training()` makes unless it is told otherwise.
_SPACY_RATE = 0.001
#: So many examples are searched for an annotation, since a corpus may be endless.
_SEARCHED_EXAMPLES = 1000


class PretrainedPipe(TrainablePipe):
    """A component that is trained from the moment it is added.

    The factory only records where the weights are. Predicting, updating and saving load them;
    loading, and initializing with annotated examples, cancel that. So `spacy train` starts
    fresh, `spacy assemble` does not, and a saved pipeline reads nothing but its own files.
    """

    factory: ClassVar[str]
    #: Whether the weights were loaded, and whether they are random with nothing to learn from.
    _loaded = _untaught = False

    def __init__(self, vocab: Vocab, model: Model, name: str, pretrained: str) -> None:
        self.vocab = vocab
        self.model = model
        self.name = name
        self.cfg: dict[str, Any] = {}
        self._pending: str | None = pretrained

    def _ensure_weights(self) -> None:
        limit_worker_threads()
        if self._pending is not None:
            with _LOADING:
                if self._pending is not None:
                    self.from_disk(weights.locate(self._pending, self.factory))

    def _is_annotated(self, reference: Doc) -> bool:
        """Say whether the component can learn from this Doc."""
        raise NotImplementedError

    def _can_learn(self, get_examples: Callable[[], Iterable[Example]]) -> bool:
        examples = islice(get_examples(), _SEARCHED_EXAMPLES)
        return any(self._is_annotated(example.reference) for example in examples)

    def _has_trained_weights(self) -> bool:
        """Say whether trained weights are loaded, or are to come for the model in the config."""
        if self._pending is None:
            return self._loaded
        return stands_for(self._pending, self.factory, self.model.attrs.get("config"))

    def _start_fresh(self, can_learn: bool) -> None:
        self.model.initialize()
        self._pending, self._loaded, self._untaught = None, False, not can_learn

    def finish_update(self, sgd: Optimizer) -> None:
        """Update the weights. A trained transformer takes spaCy's default rate as `finetune`'s.

        That default suits layers that start from nothing, and wrecks this one in a few steps.
        """
        rate = sgd.learn_rate
        is_default = rate == _SPACY_RATE and "learn_rate" not in sgd.schedules
        if is_default and self._loaded and encoder_shims(self.model):
            sgd.learn_rate = tuning_rate(self.model)
        try:
            self.model.finish_update(sgd)
        finally:
            sgd.learn_rate = rate
        self._untaught = False

    def _dump(self) -> tuple[weights.Header, bytes]:
        self._ensure_weights()
        if self._untaught:
            warnings.warn(
                f"{self.name} is saved untrained, so its answers mean nothing: `pretrained` has "
                "no weights for the model in its config. Train it, or leave the model out.",
                stacklevel=3,
            )
        model = self.model.to_bytes()
        header = weights.make_header(self.factory, self.model.attrs.get("config"), model)
        if "calibration" in self.model.attrs:
            header["calibration"] = self.model.attrs["calibration"]
        return header, model

    def _load(self, header: Any, data: bytes, source: str) -> Self:
        header = weights.check(header, data, self.factory, source)
        limit_worker_threads()
        model = self.model
        with building_on(model.ops):
            # The weights know their architecture, which need not be the one in the config.
            if header.get("architecture"):
                model = registry.resolve({"model": header["architecture"]})["model"]
            self._prepare_loading(model)
            # The header has the last word on settings, so they can change without the weights.
            config = model.attrs.get("config")
            model.from_bytes(data)
        if header.get("architecture"):
            model.attrs["config"] = config
        if "calibration" in header:
            model.attrs["calibration"] = header["calibration"]
        # Whoever took `pipe.model` before the weights came still holds the component's model.
        for slot in Model.__slots__:
            setattr(self.model, slot, getattr(model, slot))
        self._pending, self._loaded, self._untaught = None, True, False
        return self

    def _prepare_loading(self, model: Model) -> None:
        """Tell a model what it needs to know before it reads its weights."""

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        header, model = self._dump()
        return srsly.msgpack_dumps({"header": header, "model": model})

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        try:
            message: Any = srsly.msgpack_loads(bytes_data)
            header, model = message["header"], message["model"]
        except (ValueError, KeyError, TypeError):
            raise WeightsError(
                f"These bytes are not a saved {self.factory}. Pass what its to_bytes() returned."
            ) from None
        return self._load(header, model, "the given bytes")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        weights.write_folder(Path(path), *self._dump())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(*weights.read_folder(Path(path)), str(path))
