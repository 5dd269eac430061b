"""Fit an orderer's `Calibration` to dev data."""

from collections.abc import Iterable

import numpy
from scipy.optimize import minimize_scalar
from spacy.training import Example

from ..metrics.pairs import score_pairs
from ..order.decoding import best_label
from ..pipeline.calibration import Calibration
from ..pipeline.gold import Gold
from ..pipeline.orderer import EventPairOrderer
from ..relations import RELATIONS

#: For calibrated probabilities, the best threshold for F1 is half of that F1. These lie around it.
_THRESHOLDS = (0.3, 0.35, 0.4, 0.45, 0.5)
#: With fewer pairs, a fit would be noise.
_MIN_PAIRS = 200


def calibrate(orderer: EventPairOrderer, examples: Iterable[Example]) -> None:
    golds = [Gold(example) for example in examples]
    golds = [gold for gold in golds if gold.pairs]
    if sum(len(gold.pairs) for gold in golds) >= _MIN_PAIRS:
        results = orderer.score_requests([gold.request for gold in golds])
        logits = numpy.concatenate([orderer.model.ops.to_numpy(one.pair_logits) for one in results])
        labels = numpy.concatenate([gold.targets.argmax(axis=1) for gold in golds])
        orderer.model.attrs["calibration"] = fit_calibration(logits, labels)._asdict()


def fit_calibration(logits: numpy.ndarray, labels: numpy.ndarray) -> Calibration:
    """Choose the temperature by likelihood, then the threshold by accuracy and F1."""

    def loss(temperature: float) -> float:
        probabilities = Calibration(temperature).probabilities(logits)
        return -numpy.log(probabilities[numpy.arange(len(labels)), labels] + 1e-12).mean()

    temperature = round(float(minimize_scalar(loss, bounds=(0.25, 8), method="bounded").x), 2)
    rows = Calibration(temperature).probabilities(logits).tolist()
    gold = {(2 * i, 2 * i + 1): RELATIONS[label] for i, label in enumerate(labels)}

    def merit(threshold: float) -> float:
        answers = {pair: best_label(row, threshold) for pair, row in zip(gold, rows, strict=True)}
        scores = score_pairs([(gold, answers)])
        return scores["accuracy"] + scores["f1"]

    return Calibration(temperature, max(_THRESHOLDS, key=merit))
