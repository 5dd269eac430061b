import json

import pytest
import spacy

from spacy_tempord import export_doc

# In this invented trade, a part is logged before it is shipped, however the sentence has it.
PARTS = ["valve", "pump", "seal", "rotor", "gauge", "filter"]
TEMPLATE = "The depot shipped the {} and logged it."


def test_corrections_are_learned(run, nlp, tmp_path):
    lines = []
    for part in PARTS[:-1]:
        record = json.loads(export_doc(nlp(TEMPLATE.format(part)), "jsonl"))
        (link,) = record["links"]
        assert link["relation"] != "AFTER"
        link["relation"] = "AFTER"
        lines.append(json.dumps(record))
    data, docs, model = (tmp_path / name for name in ("fixed.jsonl", "train.spacy", "model"))
    data.write_text("\n".join(lines))
    assert run("convert", data, docs)[:2] == (0, "train: 5 documents, 5 pairs\n")
    assert run("finetune", docs, model)[0] == 0

    assert run("evaluate", model, data, "--output", tmp_path / "scores.json")[0] == 0
    (scores,) = json.loads((tmp_path / "scores.json").read_text()).values()
    assert scores["systems"]["gold events"]["accuracy"] == 1
    tuned = spacy.blank("en")
    tuned.add_pipe("event_pair_orderer", config={"pretrained": str(model)})
    for text, relation in [
        (TEMPLATE.format(PARTS[-1]), "AFTER"),
        ("The crew left before the roof collapsed.", "BEFORE"),
    ]:
        assert [link.relation for link in tuned(text)._.temporal_links] == [relation]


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
