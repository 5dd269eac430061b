"""Score the chronologies that a pipeline reads from raw text."""

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..annotations.reference_date import set_reference_date
from ..annotations.timeline import Timeline
from ..corpora.news_timelines import DatedText
from ..metrics.chronologies import MISSED, Tally, TrueEvent
from ..metrics.reliability import calibration_error, precision_by_threshold
from ..pipeline.chronology_scoring import as_entry, narrowest_date, tally_chronologies
from ..relations import VAGUE
from .links import Scores, annotate


def evaluate_chronologies(nlp: Language, references: list[Doc]) -> Scores:
    docs = annotate(nlp, references, gold_events=False)
    tally = tally_chronologies(map(Example, docs, references))
    sizes = {"marked_events": tally.counts["events"], "marked_dates": tally.counts["start"]}
    return sizes | {"chronology": tally.figures()} | _reliability(tally)


def evaluate_news_dates(nlp: Language, texts: list[DatedText]) -> Scores:
    """Only some of these texts' events are labelled, so an entry for another is no fault."""
    tally = Tally()
    for source, dates in texts:
        doc = nlp.make_doc(source.text)
        set_reference_date(doc, source.creation_time)
        truth = [TrueEvent(at, start=narrowest_date([date])) for at, date in dates.items()]
        tally.add(truth, [], [as_entry(one) for one in Timeline(nlp(doc))], lambda *_: VAGUE)
    figures, total = tally.figures(), tally.counts["start"]
    shares = {"found": 1 - tally.counts[f"start {MISSED}"] / max(total, 1)}
    shares |= {key: figures[key] for key in ("dated", "wrong")}
    return {"marked_dates": total, "chronology": shares} | _reliability(tally)


def _reliability(tally: Tally) -> Scores:
    if not tally.answers:
        return {}
    return {
        "date_thresholds": precision_by_threshold(tally.answers, tally.counts["start"]),
        "date_calibration_error": calibration_error(tally.answers),
    }
