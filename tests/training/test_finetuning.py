"""Fine-tuning a chronology model."""

import pytest

from spacy_tempord.annotations.events import EVENTS
from spacy_tempord.pipeline.loading import load_pipeline, orderer_of, set_events
from spacy_tempord.training.finetuning import finetune_steps
from spacy_tempord.training.references import read_docs

pytestmark = pytest.mark.slow

MARKED = """=== depot | note | 2020-06-01
[[4 May 2020|t1 2020-05-04]]

A {{recall|1 then=t1}} began. An {{audit|2 plan in=t2}} is on [[9 July 2020|t2 2020-07-09]].
The {{recall|3 same=1}} was wide.
--- order
1 < 2
"""
RECORD = """{"tempord": 1, "text": "We shipped it and logged it.", "events": [[3, 10], [18, 24]],
"links": [{"source": "shipped@3", "target": "logged@18", "relation": "AFTER"}]}"""


@pytest.fixture
def tuned(overfitted, tmp_path):
    def tune(name, content):
        (tmp_path / name).write_text(content)
        nlp = load_pipeline(overfitted[1])
        docs = read_docs(nlp, tmp_path / name)
        list(finetune_steps(nlp, docs, 100, 0.01))
        return nlp, docs[0].text

    return tune


def test_it_learns_events_statuses_mentions_and_dates(tuned):
    nlp, text = tuned("a.txt", MARKED)
    assert [
        (entry.event.text, entry.status, entry.date, len(entry.mentions))
        for entry in nlp(text)._.timeline
    ] == [("recall", "happened", "2020-05-04", 2), ("audit", "planned", "2020-07-09", 1)]


def test_links_without_a_chronology_teach_both_kinds_of_events(tuned):
    nlp, text = tuned("a.jsonl", RECORD.replace("\n", " "))
    for events in ("all", "verbs"):
        set_events(nlp, events)
        links = [(x.source.text, x.relation, x.target.text) for x in nlp(text)._.temporal_links]
        assert links == [("shipped", "AFTER", "logged")], events


def test_templates_say_nothing_of_what_is_an_event(overfitted, tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text(MARKED)
    nlp, seen = load_pipeline(overfitted[1]), []
    orderer = orderer_of(nlp)
    monkeypatch.setattr(
        orderer, "update", lambda batch, sgd: seen.extend(batch) or {orderer.name: 0}
    )
    list(finetune_steps(nlp, read_docs(nlp, tmp_path / "a.txt"), 1, None))
    assert sorted(EVENTS in one.reference.spans for one in seen) == [False, False, True]
    assert all(one.reference._.temporal_links for one in seen)
