"""The example of docs/fine-tuning.md, which is a test too, shows that corrections are learned."""

import json

import pytest


@pytest.mark.parametrize(
    ("record", "output", "message"),
    [
        ({"text": "It fell."}, "model", "holds no temporal links"),
        ({"text": "It fell.", "events": ["fell@2"]}, "model", "a.jsonl:1: events[0]"),
        ({"text": "It fell."}, ".", "something other than a model"),
    ],
)
def test_mistakes(run, tmp_path, record, output, message):
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    assert message in run("finetune", tmp_path / "a.jsonl", tmp_path / output)[0]
    assert [path.name for path in tmp_path.iterdir()] == ["a.jsonl"]
