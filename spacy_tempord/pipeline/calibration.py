"""How a model's logits become probabilities that mean what they say."""

import re
from typing import NamedTuple

import numpy
from thinc.api import Model

from ..models.chances import expit, logit
from ..models.chronology.story import EVENT_FROM


def is_completed(words: str) -> bool:
    """A time whose words state no year may have been completed wrongly."""
    return not re.search(r"\b(?:1\d|20)\d\d\b", words)


def curve_name(kind: str, words: str) -> str:
    return f"{kind}, completed" if is_completed(words) else kind


class Calibration(NamedTuple):
    """Fitted on dev data, and saved with the model. The defaults change nothing."""

    temperature: float = 1.0
    #: The answer is VAGUE when no other label is this likely; with None, when it is the likeliest.
    vague_below: float | None = None
    #: For a chronology: the chances from which a word is an event, one time dates an event, and
    #: a stretch between two times does.
    event_from: float = EVENT_FROM
    date_from: float = 0.3
    range_from: float = 0.8
    #: For a `curve_name`, the slope and the shift that calibrate the log odds of its date.
    date_curves: dict[str, list[float]] | None = None

    @classmethod
    def of(cls, model: Model) -> "Calibration":
        return cls(**model.attrs.get("calibration", {}))

    def date_score(self, name: str, chance: float) -> float:
        slope, shift = (self.date_curves or {}).get(name, (1.0, 0.0))
        return round(float(expit(slope * logit(min(max(chance, 1e-3), 1 - 1e-3)) + shift)), 4)

    def probabilities(self, logits: numpy.ndarray) -> numpy.ndarray:
        scaled = logits.astype("float64") / self.temperature
        odds = numpy.exp(scaled - scaled.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)
