"""Floors under the bundled models' scores. No single answer is pinned.

`trf` is tested when its base is in the Hugging Face cache.
"""

import socket

import huggingface_hub
import pytest
import spacy
from spacy.training import Example
from thinc.api import fix_random_seed

from scripts.probe_model import contrast_results
from spacy_tempord.corpora.marked import read_marked
from spacy_tempord.evaluation.chronologies import evaluate_chronologies
from spacy_tempord.training.marked_references import marked_reference


@pytest.fixture(scope="module")
def trf():
    cached = huggingface_hub.try_to_load_from_cache("FacebookAI/roberta-base", "model.safetensors")
    if not isinstance(cached, str):
        pytest.skip("needs roberta-base: use the trf model once, to download it")
    pipeline = spacy.blank("en")
    pipeline.add_pipe("event_pair_orderer", config={"pretrained": "trf"})
    return pipeline


@pytest.mark.slow
def test_trf_is_quiet_and_offline_and_is_saved_whole(
    trf, report, rows, tmp_path, monkeypatch, capfd
):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It used the network."))
    expected = rows(trf(report.text))
    trf.to_disk(tmp_path)
    monkeypatch.setattr("spacy_tempord.models.base_encoder.load_base", None)
    assert rows(spacy.load(tmp_path)(report.text)) == expected != []
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "floor"), [("sm", 0.8), pytest.param("trf", 0.85, marks=pytest.mark.slow)]
)
def test_they_read_connectives_and_tense_and_not_position(request, name, floor):
    results = contrast_results(request.getfixturevalue(name))
    assert sum(results) >= floor * len(results)


@pytest.mark.parametrize("name", ["sm", pytest.param("trf", marks=pytest.mark.slow)])
def test_they_date_the_cases_that_once_went_wrong(request, root, name):
    """No model trains on these texts."""
    nlp = request.getfixturevalue(name)
    cases = [marked_reference(nlp, one) for one in read_marked(root / "tests/data/cases.txt")]
    scores = evaluate_chronologies(nlp, cases)["chronology"]
    floors = {"events": 0.85, "dated": 0.8, "ends": 0.7, "order": 0.85}
    assert {key: scores[key] for key in floors if scores[key] < floors[key]} == {}
    assert scores["wrong"] <= 0.1


def test_for_verbs_sm_keeps_to_the_main_axis(blank):
    blank.add_pipe("event_pair_orderer", config={"events": "verbs"})
    asides = {
        "restart": "It did not restart.",
        "replace": "They planned to replace it.",
        "explode": "It could explode.",
        "inspect": "We hope to inspect it.",
        "leak": "It does not leak.",
    }
    right = []
    for verb, aside in asides.items():
        doc = blank(f"The turbine stopped. {aside} An engineer arrived.")
        found = {span.text for span in doc.spans["events"]}
        right.append({"stopped", "arrived"} <= found and verb not in found)
    assert sum(right) >= 4


@pytest.mark.slow
def test_a_few_updates_leave_the_bundled_model_its_answers(blank, root):
    fix_random_seed(0)
    nlp = blank
    nlp.add_pipe("event_pair_orderer")
    text = (root / "examples" / "report.txt").read_text("utf8")

    def answers():
        doc = nlp(text)
        links = {
            (link.source.start, link.target.start, link.relation) for link in doc._.temporal_links
        }
        return {span.start for span in doc.spans["events"]}, links

    before, optimizer = answers(), nlp.resume_training()
    gold = nlp.make_doc("The crew left after the roof collapsed.")
    gold._.temporal_links = [(gold[2], gold[6], "BEFORE")]  # A wrong label gives large gradients.
    for _ in range(3):
        nlp.update([Example(nlp.make_doc(gold.text), gold)], sgd=optimizer)
    for old, new in zip(before, answers(), strict=True):
        assert len(old & new) > 0.7 * len(old | new)
