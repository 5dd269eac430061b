"""What words mean, by the table of word pieces that the bundled `sm` holds, and by synonyms."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import srsly
from scipy.sparse import csr_array
from spacy.lang.en.stop_words import STOP_WORDS

from .accounts import Array

WEIGHTS = Path(__file__).parents[2] / "weights"
_TABLE = "embeddings.word_embeddings.weight"
_NUMBERS = "two three four five six seven eight nine ten eleven twelve".split()
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS, 2)}
_AGAIN = {"again", "another", "further", "repeat", "second", "third"}
_TELLING = "back call down first front full last move off out side top up".split()
_EMPTY = (STOP_WORDS | {"mr", "mrs", "ms", "dr", "dear"}) - {*_AGAIN, *_TELLING, *_NUMBERS}
#: Taken off in turn: inflections, then endings that make nouns, with what both leave over.
_ENDINGS = [
    re.compile(pattern)
    for pattern in (
        r"(?<=\w\w)(?:i?e[ds]|s)$|(?<=\w{3})ings?$",
        r"(?<=\w\w)(?:e+|(?<![aeo])y)$",
        r"(?<=\w{3})e*(?:ation|ion|ment|ur|al)$",
        r"(?<=([b-z]))\1$",
    )
]
#: How far a word is drawn towards its synonyms.
_DRAWN = 0.6
#: The pieces before this one are letters and signs. The rest go from common to rare.
_FIRST_WORD = 1996


class Lexicon(NamedTuple):
    """A row for each word."""

    #: Of length 1.
    vectors: Array
    #: Words that differ only in case or ending share a number.
    stems: Array
    #: From 0 to 1, in English at large. It is 0 for signs and words like "the".
    rarity: Array
    capital: Array
    number: Array
    #: Whether it says that something happens once more.
    again: Array
    #: A column for each list of synonyms, with a 1 where it holds the word.
    kinds: csr_array


@cache
def word_pieces() -> tuple[Any, Array, Array]:
    """Return the tokenizer, and the 8-bit table with its scales. Training never changes them."""
    from safetensors.numpy import load
    from tokenizers import Tokenizer

    model: Any = srsly.read_msgpack(WEIGHTS / "sm" / "event_pair_orderer" / "model")
    largest = max((shim for shims in model["shims"] for shim in shims), key=len)
    encoder: Any = srsly.msgpack_loads(largest)
    tensors = load(encoder["tensors"])
    return Tokenizer.from_str(encoder["tokenizer"]), tensors[_TABLE], tensors[f"{_TABLE}::scale"]


class Meanings:
    """`projection` takes a piece's row, and a 1 after it, to its vector."""

    def __init__(self, projection: Array, synonyms: list[list[str]]) -> None:
        self.projection, self.synonyms = projection, synonyms
        self._kinds: dict[str, set[int]] = {}
        for kind, words in enumerate(synonyms):
            for word in words:
                self._kinds.setdefault(_stem(word), set()).add(kind)
        self._centres = unit(numpy.array([self.embed(one)[0].sum(axis=0) for one in synonyms]))

    def with_particle(self, word: str, following: list[str]) -> str:
        """Return "turned_down" for "turned" before "it down", or else the word."""
        phrases = (f"{word}_{other}" for other in following)
        return next((one for one in phrases if _stem(_plain(one)) in self._kinds), word)

    def read(self, words: list[str]) -> Lexicon:
        plain = [_plain(word) for word in words]
        stems = [_stem(word) for word in plain]
        vectors, rarity = self.embed(plain)
        kinds = _rows([sorted(self._kinds.get(stem, ())) for stem in stems], len(self.synonyms))
        telling = [word not in _EMPTY and any(map(str.isalnum, word)) for word in plain]
        numbers: dict[str, int] = {}
        return Lexicon(
            unit(vectors + _DRAWN * unit(kinds @ self._centres)),
            numpy.array([numbers.setdefault(stem, len(numbers)) for stem in stems]),
            (rarity * telling).astype(numpy.float32),
            numpy.array([word[:1].isupper() for word in words]),
            numpy.array([any(map(str.isdigit, word)) for word in plain]),
            numpy.array([word in _AGAIN for word in plain]),
            kinds,
        )

    def embed(self, words: list[str]) -> tuple[Array, Array]:
        """Return each word's vector, and its rarity."""
        tokenizer, table, scales = word_pieces()
        pieces = [
            [token.id for part in word.split("_") for token in tokenizer.model.tokenize(part)]
            or [0]
            for word in words
        ]
        counts = _rows(pieces, len(table))
        used = numpy.unique(counts.indices)
        rows = (table[used] * scales[used]) @ self.projection[:-1] + self.projection[-1]
        rank = numpy.array([one[0] - _FIRST_WORD if len(one) < 2 else len(table) for one in pieces])
        rarity = numpy.log(numpy.where(rank < 0, 1000, rank + 30) / 10) / numpy.log(len(table) / 10)
        return unit(counts[:, used] @ rows), rarity


def unit(vectors: Array) -> Array:
    return vectors / numpy.maximum(numpy.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)


def _rows(columns: list[list[int]], width: int) -> csr_array:
    flat = numpy.array([column for row in columns for column in row], int)
    starts = numpy.cumsum([0, *map(len, columns)])
    return csr_array((numpy.ones(len(flat), numpy.float32), flat, starts), (len(columns), width))


def _plain(word: str) -> str:
    word = word.lower().replace(",", "").rstrip(".")
    return _DIGITS.get(word, word)


@lru_cache(20_000)
def _stem(word: str) -> str:
    first, joint, particle = word.partition("_")
    for ending in _ENDINGS if first.isalpha() else ():
        first = ending.sub("", first)
    return first + joint + particle
