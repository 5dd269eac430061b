import pytest
from spacy.cli.evaluate import evaluate
from spacy.tokens import DocBin
from spacy.training import Example

from spacy_tempord.pipeline.scoring import score_links


def annotated(nlp, *relations):
    doc = nlp.make_doc("It fell, broke and burned.")
    fell, broke, burned = doc.spans["events"] = [doc[i : i + 1] for i in (1, 3, 5)]
    doc._.temporal_links = [(fell, broke, relations[0]), (broke, burned, relations[1])]
    return doc


def test_the_table_has_each_relation_and_leaves_a_span_categorizer_its_own(blank):
    example = Example(annotated(blank, "BEFORE", "BEFORE"), annotated(blank, "BEFORE", "AFTER"))
    table = score_links([example])["spans_sc_per_type"]
    assert table["BEFORE"] == pytest.approx({"p": 0.5, "r": 1.0, "f": 2 / 3})
    assert [table[row]["f"] for row in ("events", "temporal links", "AFTER")] == [1.0, 0.5, 0.0]
    example.predicted.spans["sc"] = []
    scores = score_links([example])
    assert "spans_sc_per_type" not in scores
    assert scores["spans_events_per_type"] == table


def test_spacy_evaluate_prints_the_scores(blank, tiny_encoder, tmp_path, capsys):
    gold = annotated(blank, "BEFORE", "AFTER")
    blank.add_pipe("event_pair_orderer", config={"model": {"name": tiny_encoder}})
    blank.initialize(lambda: [Example(blank.make_doc(gold.text), gold)])
    blank.to_disk(tmp_path / "model")
    DocBin(docs=[gold], store_user_data=True).to_disk(tmp_path / "dev.spacy")
    scores = evaluate(str(tmp_path / "model"), tmp_path / "dev.spacy", silent=False)
    (row,) = (line for line in capsys.readouterr().out.splitlines() if "temporal links" in line)
    assert row.split()[-1] == f"{100 * scores['temporal_f']:.2f}"
