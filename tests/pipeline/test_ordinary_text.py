"""Model-labelled texts, each of a kind that other tools get wrong."""

from pathlib import Path

import pytest
import srsly

CASES = list(srsly.read_jsonl(Path(__file__).parent.parent / "data" / "ordinary_text.jsonl"))


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_case(nlp, word, case):
    doc = nlp.make_doc(case["text"])
    doc._.reference_date = case["reference_date"]
    doc = nlp(doc)
    assert "values" in case or case["order"]
    if "values" in case:
        assert [span._.timex.value for span in doc.spans["timexes"]] == case["values"]
    for a, relation, b in case.get("order", []):
        assert doc._.timeline.relation(word(doc, a), word(doc, b)) == relation
