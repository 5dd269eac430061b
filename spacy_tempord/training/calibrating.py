"""Fit an orderer's `Calibration` to dev data."""

from collections.abc import Iterable, Iterator

import numpy
from scipy.optimize import minimize, minimize_scalar
from scipy.special import logit
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..annotations.anchor_rows import read_anchors
from ..annotations.event_rows import read_event_rows
from ..annotations.timeline import Timeline
from ..metrics.chronologies import WRONG, judge, match_events
from ..metrics.pairs import score_pairs
from ..metrics.reliability import Answer
from ..order.decoding import best_label
from ..pipeline.calibration import Calibration, curve_name
from ..pipeline.chronology_scoring import as_entry, true_events
from ..pipeline.gold import Gold
from ..pipeline.loading import orderer_of
from ..pipeline.orderer import EventPairOrderer
from ..relations import RELATIONS, VAGUE
from .references import bare_copy

#: For calibrated probabilities, the best threshold for F1 is half of that F1. These lie around it.
_THRESHOLDS = (0.3, 0.35, 0.4, 0.45, 0.5)
#: With fewer pairs, or dates of one kind, a fit would be noise.
_MIN_PAIRS, _MIN_DATES = 200, 50
#: As in training: a pair that the marks leave unordered may still have an order.
_VAGUE_WEIGHT = 0.15


def calibrate(orderer: EventPairOrderer, examples: Iterable[Example]) -> None:
    """Fit the heads for verbs."""
    golds = [Gold(example) for example in examples]
    golds = [gold for gold in golds if gold.pairs]
    if sum(len(gold.pairs) for gold in golds) >= _MIN_PAIRS:
        results = orderer.score_requests([gold.request for gold in golds])
        logits = numpy.concatenate([orderer.model.ops.to_numpy(one.pair_logits) for one in results])
        labels = numpy.concatenate([gold.targets.argmax(axis=1) for gold in golds])
        orderer.active_model.attrs["calibration"] = fit_calibration(logits, labels)._asdict()


def calibrate_chronology(nlp: Language, examples: Iterable[Example]) -> Calibration:
    """Fit the order's temperature and the curves of the date scores. All else stays as it is."""
    orderer = orderer_of(nlp)
    references = [example.reference for example in examples]
    fitted = orderer.calibration._replace(date_curves=None)
    fitted = fitted._replace(temperature=_order_temperature(nlp, references) or fitted.temperature)
    orderer.model.attrs["calibration"] = fitted._asdict()
    answers: dict[str, list[Answer]] = {}
    for reference in references:
        doc = nlp(bare_copy(nlp, reference, gold_events=False))
        for kind, answer in _judged_dates(doc, reference):
            answers.setdefault(kind, []).append(answer)
    curves = {kind: fit_curve(own) for kind, own in answers.items() if len(own) >= _MIN_DATES}
    fitted = fitted._replace(date_curves=curves or None)
    orderer.model.attrs["calibration"] = fitted._asdict()
    return fitted


def _order_temperature(nlp: Language, references: list[Doc]) -> float | None:
    """Fit on the labelled pairs among those that the orderer would score."""
    orderer, logits, targets = orderer_of(nlp), [], []
    for reference in references:
        doc = bare_copy(nlp, reference, gold_events=True)
        gold = Gold(Example(doc, reference))
        (scores,) = orderer.predict([doc])
        if scores.pairs:
            rows = gold.targets_of(scores)
            logits += list(orderer.model.ops.to_numpy(scores.pair_logits)[rows.any(axis=1)])
            targets += list(rows[rows.any(axis=1)])
    if len(targets) < _MIN_PAIRS:
        return None
    labels = numpy.argmax(targets, axis=1)
    weights = numpy.where(labels == RELATIONS.index(VAGUE), _VAGUE_WEIGHT, 1.0)
    return fit_temperature(numpy.array(logits), labels, weights)


def _judged_dates(doc: Doc, reference: Doc) -> Iterator[tuple[str, Answer]]:
    """Yield the curve's name and the answer for each date whose score is its own alone."""
    timeline, rows, truth = Timeline(doc), read_event_rows(doc), true_events(reference)
    anchors = dict(zip(rows, read_anchors(doc, list(rows)), strict=True))
    entries, text = [as_entry(one) for one in timeline], doc.text
    for i, n in match_events(truth, entries).items():
        entry, date = entries[n], truth[i].start
        row = rows[entry.where]
        if date and row.score is not None and row.score == entry.score:
            first = None if row.today else anchors[entry.where][0]
            name = (
                curve_name(first.kind, text[slice(*first.where)])
                if first
                else curve_name("then", "")
            )
            yield name, (row.score, judge(date, entry.start) != WRONG)


def fit_curve(answers: list[Answer]) -> list[float]:
    """Return the slope and the shift of the log odds that fit best, drawn a little to 1 and 0."""
    scores, right = numpy.array(answers, dtype="float64").T
    odds = logit(scores.clip(1e-3, 1 - 1e-3))

    def loss(curve: numpy.ndarray) -> float:
        fitted = curve[0] * odds + curve[1]
        prior = ((curve - (1, 0)) ** 2).sum() / 2
        return (numpy.logaddexp(0, fitted) - fitted * right).sum() + prior

    best = minimize(loss, numpy.array([1.0, 0.0]), bounds=[(0.1, None), (None, None)])
    return best.x.round(3).tolist()


def fit_temperature(
    logits: numpy.ndarray, labels: numpy.ndarray, weights: numpy.ndarray | None = None
) -> float:
    def loss(temperature: float) -> float:
        chances = Calibration(temperature).probabilities(logits)[numpy.arange(len(labels)), labels]
        return -numpy.average(numpy.log(chances + 1e-12), weights=weights)

    return round(float(minimize_scalar(loss, bounds=(0.25, 8), method="bounded").x), 2)


def fit_calibration(logits: numpy.ndarray, labels: numpy.ndarray) -> Calibration:
    """Choose the temperature by likelihood, then the threshold by accuracy and F1."""
    temperature = fit_temperature(logits, labels)
    rows = Calibration(temperature).probabilities(logits).tolist()
    gold = {(2 * i, 2 * i + 1): RELATIONS[label] for i, label in enumerate(labels)}

    def merit(threshold: float) -> float:
        answers = {pair: best_label(row, threshold) for pair, row in zip(gold, rows, strict=True)}
        scores = score_pairs([(gold, answers)])
        return scores["accuracy"] + scores["f1"]

    return Calibration(temperature, max(_THRESHOLDS, key=merit))
