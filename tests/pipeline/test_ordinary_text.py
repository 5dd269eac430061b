"""Model-labelled texts, each of a kind that other tools get wrong."""

from pathlib import Path

import pytest
import srsly

CASES = list(srsly.read_jsonl(Path(__file__).parent.parent / "data" / "ordinary_text.jsonl"))


def annotated(nlp, case):
    doc = nlp.make_doc(case["text"])
    doc._.reference_date = case["reference_date"]
    return nlp(doc)


@pytest.mark.parametrize(
    "case", [case for case in CASES if "values" in case], ids=lambda case: case["kind"]
)
def test_the_times_are_read(nlp, case):
    doc = annotated(nlp, case)
    assert [span._.timex.value for span in doc.spans["timexes"]] == case["values"]


def test_sm_finds_and_orders_most_pairs(sm):
    pairs, wrong = 0, []
    for case in CASES:
        for a, relation, b in case.get("order", []):
            doc = annotated(sm, case)
            events = {span.text: span for span in doc.spans["events"]}
            found = {a, b} <= events.keys() and doc._.timeline.relation(events[a], events[b])
            pairs += 1
            wrong += [(case["text"], found)] * (found != relation)
    assert len(wrong) < 0.2 * pairs, wrong
