"""Between logits and probabilities, in NumPy: `scipy.special` is slow to import."""

from typing import Any

import numpy


def expit(logits: Any) -> Any:
    return numpy.exp(-numpy.logaddexp(0, -logits))


def logit(chances: Any) -> Any:
    return numpy.log(chances / (1 - chances))


def softmax(logits: numpy.ndarray, axis: int | tuple[int, ...]) -> numpy.ndarray:
    odds = numpy.exp(logits - logits.max(axis=axis, keepdims=True))
    return odds / odds.sum(axis=axis, keepdims=True)
