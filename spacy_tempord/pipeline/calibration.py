"""How a model's logits become probabilities that mean what they say."""

from typing import NamedTuple

import numpy


class Calibration(NamedTuple):
    """Fitted on dev data, and saved with the model. The defaults change nothing."""

    temperature: float = 1.0
    #: The answer is VAGUE when no other label is this likely; with None, when it is the likeliest.
    vague_below: float | None = None

    def probabilities(self, logits: numpy.ndarray) -> numpy.ndarray:
        scaled = logits.astype("float64") / self.temperature
        odds = numpy.exp(scaled - scaled.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)
