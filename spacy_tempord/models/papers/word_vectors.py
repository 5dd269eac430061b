"""The fixed word vectors of the LSTM models: a pipeline's own, or a frozen transformer's states."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy
import torch
from spacy.attrs import IS_SPACE
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy

from ...errors import TempordError, WeightsError
from ..windows import cut_into_pieces

#: Each token's text and whether a space follows. A masked token has the text None.
Sentence = tuple[tuple[str | None, bool], ...]
#: How many sentences are encoded between two writes to the cache.
_SENTENCES_AT_ONCE = 512


def static_vectors(vocab: Vocab, sentences: Sequence[Sentence], width: int) -> list[numpy.ndarray]:
    """Look each word up. An unknown or masked one is all zeros."""
    if vocab.vectors_length != width:
        raise TempordError(
            f"The LSTM model reads word vectors of width {width}, and this pipeline's have width "
            f"{vocab.vectors_length}. Use a pipeline with vectors, such as en_core_web_md, or set "
            "the model's `vector_width` before training."
        )
    table: Any = vocab.vectors.data
    arrays = []
    for sentence in sentences:
        rows = numpy.array([vocab.vectors.find(key=word) if word else -1 for word, _ in sentence])
        arrays.append((to_numpy(table[rows]) * (rows >= 0)[:, None]).astype("float16"))
    return arrays


@dataclass(frozen=True)
class FrozenStates:
    """The state of each token's first piece after `layer` blocks of a transformer.

    The transformer is not saved with the model. It is loaded by name, and only when a sentence
    is not in the cache.
    """

    name: str
    layer: int
    precision: str = "float32"
    cache: str | None = None

    @property
    def width(self) -> int:
        from transformers import AutoConfig

        try:
            return AutoConfig.from_pretrained(self.name).hidden_size
        except (OSError, ValueError) as error:
            raise WeightsError(
                f"Cannot load the transformer {self.name!r}. Connect to the Hugging Face Hub, or "
                f"set the model's `transformer` to a folder that holds it. ({error})"
            ) from error

    def __call__(self, sentences: Sequence[Sentence]) -> list[numpy.ndarray]:
        states = dict(self.each(sentences))
        return [states[sentence] for sentence in sentences]

    def each(self, sentences: Sequence[Sentence]) -> Iterator[tuple[Sentence, numpy.ndarray]]:
        """Yield each different sentence with its states, in no fixed order."""
        missing = []
        with self._database() as database:
            for sentence in dict.fromkeys(sentences):
                query = "SELECT states FROM sentences WHERE key = ?"
                if row := database.execute(query, [self._key(sentence)]).fetchone():
                    yield sentence, numpy.frombuffer(row[0], "float16").reshape(len(sentence), -1)
                else:
                    missing.append(sentence)
            missing.sort(key=len)
            for offset in range(0, len(missing), _SENTENCES_AT_ONCE):
                some = missing[offset : offset + _SENTENCES_AT_ONCE]
                encoded = list(zip(some, self._encode(some), strict=True))
                with database:
                    database.executemany(
                        "INSERT OR IGNORE INTO sentences VALUES (?, ?)",
                        [(self._key(sentence), states.tobytes()) for sentence, states in encoded],
                    )
                yield from encoded

    def _key(self, sentence: Sentence) -> bytes:
        described = json.dumps([self.name, self.layer, self.precision, sentence])
        return hashlib.sha256(described.encode()).digest()

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """SQLite lets several processes share the cache, and survives an interruption."""
        try:
            if self.cache:
                Path(self.cache).parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.cache or ":memory:", timeout=300)) as database:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS sentences (key BLOB PRIMARY KEY, states BLOB)"
                )
                yield database
        except (sqlite3.Error, OSError) as error:
            raise TempordError(
                f"Cannot use {self.cache} as a cache of word vectors ({error}). Delete it, or set "
                "the model's `cache` to another file or to null."
            ) from None

    def _encode(self, sentences: list[Sentence]) -> list[numpy.ndarray]:
        encoder, unknown = _load_encoder(self.name, self.layer, self.precision)
        shim: Any = encoder.shims[0]
        vocab, windows = Vocab(lex_attr_getters={IS_SPACE: str.isspace}), []
        for sentence in sentences:
            words = [word or unknown for word, _ in sentence]
            doc = Doc(vocab, words=words, spaces=[space for _, space in sentence])
            windows.append(cut_into_pieces(doc, (0, len(doc)), shim.tokenizer, shim.max_pieces))
        encoded = encoder.predict([window.ids for window in windows])
        return [
            encoder.ops.to_numpy(states)[window.first_pieces].astype("float16")
            for states, window in zip(encoded, windows, strict=True)
        ]


@lru_cache(maxsize=1)
def _load_encoder(name: str, layer: int, precision: str) -> tuple[Model, str]:
    """Return the transformer's lower blocks, and its token for an unknown word."""
    from transformers import AutoTokenizer

    from ..transformer import piece_encoder

    encoder = piece_encoder()
    shim: Any = encoder.shims[0]
    shim.start_from(name, 0.0, layer)
    shim._model.to(getattr(torch, precision))
    return encoder, AutoTokenizer.from_pretrained(name).unk_token
