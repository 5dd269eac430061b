"""Kinds of expression that date parsers are reported to get wrong, read by the component."""

import json

import pytest
import spacy


@pytest.fixture(scope="module")
def finder():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("timex_finder")
    return pipeline


def test_values(root, finder):
    lines = (root / "tests" / "data" / "time_expressions.jsonl").read_text(encoding="utf-8")
    cases, found = [json.loads(line) for line in lines.splitlines()], {}
    for case in cases:
        doc = finder.make_doc(case["text"])
        doc._.reference_date = case["reference_date"]
        found[case["text"]] = [span._.timex.value for span in finder(doc).spans["timexes"]]
    assert found == {case["text"]: case["values"] for case in cases}
