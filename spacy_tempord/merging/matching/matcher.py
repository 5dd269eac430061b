"""The two small networks that score pairs, and their file."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy
from safetensors import safe_open
from safetensors.numpy import save
from scipy.special import expit

from ...errors import WeightsError
from .accounts import Account, Array
from .candidates import find_candidates
from .contrasts import are_lookalikes
from .events import Events
from .features import Features, compare
from .lexicon import Meanings
from .support import support

WEIGHTS = Path(__file__).with_name("weights.safetensors")
#: Raise it when a feature is added or changes its meaning, and train again.
FORMAT = 1
#: A pair whose first logit is lower gets no second look.
FLOOR = -6.0
#: Lookalikes are too rare in case files to be learned. This keeps them from being joined.
_DOUBT = 0.6
_PAIRS_AT_ONCE = 1024


class Network(NamedTuple):
    """One hidden layer. It reads a pair both ways round, so neither entry comes first."""

    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def logits(self, features: Features) -> Array:
        states = numpy.maximum(features.both_ways() @ self.hidden + self.hidden_bias, 0)
        return states.sum(axis=0) @ self.output + self.output_bias


class Matcher(NamedTuple):
    meanings: Meanings
    #: Scores each pair by itself.
    first: Network
    #: Scores it again, with the first scores of the pairs around it.
    second: Network

    def match(self, accounts: Sequence[Account]) -> tuple[Array, Array, Array]:
        """Return pairs of entries, numbered through the accounts, and the chance of each."""
        events = Events(accounts, self.meanings)
        a, b = find_candidates(events)
        kept, logits, features, doubts = [], [], [], []
        for start in range(0, len(a), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            own = compare(events, a[part], b[part])
            scores = self.first.logits(own)
            kept.append(likely := scores > FLOOR)
            logits.append(scores[likely])
            doubts.append(are_lookalikes(events, a[part][likely], b[part][likely]))
            features.append(Features(*(x.astype(numpy.float16) for x in own.rows(likely))))
        if not any(map(len, logits)):
            return a[:0], b[:0], numpy.zeros(0)
        a, b = (rows[numpy.concatenate(kept)] for rows in (a, b))
        around = support(events, a, b, numpy.concatenate(logits))
        ends = numpy.cumsum([len(one) for one in logits])
        final = [
            self.second.logits(own.beside(around.rows(slice(end - len(own.mutual), end))))
            for own, end in zip(features, ends, strict=True)
        ]
        return a, b, expit(numpy.concatenate(final)) * _DOUBT ** numpy.concatenate(doubts)

    def to_bytes(self) -> bytes:
        tensors = {"projection": self.meanings.projection.astype(numpy.float16, order="C")}
        for name, network in (("first", self.first), ("second", self.second)):
            tensors |= {f"{name}.{key}": one.copy() for key, one in network._asdict().items()}
        header = {"format": FORMAT, "synonyms": [" ".join(x) for x in self.meanings.synonyms]}
        return save(tensors, {"tempord": json.dumps(header)})

    @classmethod
    def from_disk(cls, path: Path) -> Self:
        with safe_open(path, "numpy") as file:
            header = json.loads(file.metadata()["tempord"])
            if header["format"] != FORMAT:
                raise WeightsError(
                    f"{path} has the format {header['format']!r}, and this matcher reads {FORMAT}. "
                    "Reinstall spacy-tempord, or train the matcher again."
                )
            projection = file.get_tensor("projection").astype(numpy.float32)
            networks = [
                Network(*(file.get_tensor(f"{name}.{key}") for key in Network._fields))
                for name in ("first", "second")
            ]
        return cls(Meanings(projection, [line.split() for line in header["synonyms"]]), *networks)


@cache
def bundled_matcher() -> Matcher:
    return Matcher.from_disk(WEIGHTS)
