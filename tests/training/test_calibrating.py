import numpy
import pytest
from scipy.special import expit, logit

from spacy_tempord.pipeline.loading import load_pipeline, orderer_of
from spacy_tempord.training import calibrating


def test_a_curve_undoes_overconfidence():
    rng = numpy.random.default_rng(0)
    scores = rng.uniform(0.3, 0.999, 5000)
    right = rng.random(5000) < expit(0.5 * logit(scores) - 0.3)
    curve = calibrating.fit_curve(list(zip(scores, right, strict=True)))
    assert curve == pytest.approx([0.5, -0.3], abs=0.1)


@pytest.mark.slow
@pytest.mark.parametrize("enough", [True, False])
def test_only_what_has_enough_cases_is_fitted(
    overfitted, marked_texts, story_example, monkeypatch, enough
):
    nlp = load_pipeline(overfitted[1])
    model = orderer_of(nlp).model
    model.attrs["calibration"] = {"event_from": 0.45}
    model.get_ref("verbs").attrs["calibration"] = {"temperature": 2.0}
    for name in ("_MIN_PAIRS", "_MIN_DATES") * enough:
        monkeypatch.setattr(calibrating, name, 1)
    calibrating.calibrate_chronology(
        nlp, [story_example(nlp, one) for one in marked_texts.values()]
    )
    fitted = orderer_of(nlp).calibration
    assert ("in" in (fitted.date_curves or {}), fitted.temperature != 1.0) == (enough, enough)
    assert fitted.event_from == 0.45
    assert model.get_ref("verbs").attrs["calibration"] == {"temperature": 2.0}
