"""What the two trainable components share: weights that load late, and saving them."""

import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar, Self

import srsly
from spacy.pipeline import TrainablePipe
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Model

from ..errors import WeightsError
from ..models.torch_layer import limit_worker_threads
from . import weights

_LOADING = threading.Lock()


class PretrainedPipe(TrainablePipe):
    """A component that is trained from the moment it is added.

    The factory only records where the weights are. Predicting, updating and saving load them;
    initializing and loading cancel that. So `spacy train` starts fresh, and a saved pipeline
    reads nothing but its own files.
    """

    factory: ClassVar[str]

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

    def _dump(self) -> tuple[weights.Header, bytes]:
        self._ensure_weights()
        model = self.model.to_bytes()
        header = weights.make_header(self.factory, self.model.attrs.get("config"), model)
        if "calibration" in self.model.attrs:
            header["calibration"] = self.model.attrs["calibration"]
        return header, model

    def _load(self, header: Any, data: bytes, source: str) -> Self:
        header = weights.check(header, data, self.factory, source)
        limit_worker_threads()
        model = self.model
        # The weights know their architecture, which need not be the one in the pipeline's config.
        if header.get("architecture"):
            model = registry.resolve({"model": header["architecture"]})["model"]
        self._prepare_loading(model)
        # The header has the last word on settings, so that they can change without the weights.
        config = model.attrs.get("config")
        self.model = model.from_bytes(data)
        if header.get("architecture"):
            model.attrs["config"] = config
        if "calibration" in header:
            model.attrs["calibration"] = header["calibration"]
        self._pending = None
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
