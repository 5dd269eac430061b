"""What earlier versions stored still opens. Never regenerate the files in data/format1."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_tempord import merge_timelines, read_export
from spacy_tempord.corrections.summary import were_seen
from spacy_tempord.formats.edited import read_edited
from spacy_tempord.formats.handover.edits import read_edits
from spacy_tempord.pipeline.timex_finder import ensure_timexes

FOLDER = Path(__file__).parent / "data" / "format1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())


def test_a_docbin_of_format_1(blank):
    (doc,) = DocBin(store_user_data=True).from_disk(FOLDER / "docs.spacy").get_docs(blank.vocab)
    assert doc._.reference_date == "2024-03-13"
    links = [
        [link.source.text, link.relation, link.target.text, round(link.score, 4), link.basis]
        for link in doc._.temporal_links
    ]
    assert links == EXPECTED["links"]
    timexes = [[span._.timex.value, span._.timex.earliest] for span in doc.spans["timexes"]]
    assert timexes == EXPECTED["timexes"]
    assert doc.spans["timexes"][0]._.timex_vector == pytest.approx(EXPECTED["vector"], abs=1e-8)
    assert [[entry.event.text, entry.date] for entry in doc._.timeline] == EXPECTED["timeline"]
    assert [conflict.kind for conflict in doc._.timeline.conflicts] == ["given"]


def test_a_pipeline_of_format_1():
    nlp = spacy.load(FOLDER / "pipeline")
    doc = nlp.make_doc("It fell in 1990 and rose.")
    doc.spans["events"] = [doc[1:2], doc[5:6]]
    doc = nlp(doc)
    assert doc.spans["timexes"][0]._.timex_vector == pytest.approx(EXPECTED["vector"], abs=1e-4)
    (scores,) = nlp.get_pipe("event_pair_orderer").predict([doc])
    assert scores.pair_logits[0] == pytest.approx(EXPECTED["logits"], abs=1e-4)


def test_an_adapter_of_format_1(blank):
    orderer = blank.add_pipe("event_pair_orderer", config={"pretrained": str(FOLDER / "adapter")})
    doc = blank.make_doc("It fell in 1990 and rose.")
    doc.spans["events"] = [doc[1:2], doc[5:6]]
    (row,) = orderer.probabilities(orderer.predict([doc])[0])
    assert row == pytest.approx(EXPECTED["adapter"], abs=5e-3)


def test_a_bounded_and_narrowed_orderer_of_format_1(blank):
    """Its inputs overshoot the bounds in every layer, so the logits hold those fixed."""
    orderer = blank.add_pipe("event_pair_orderer", config={"pretrained": str(FOLDER / "bounded")})
    doc = blank.make_doc("It fell in 1990 and rose.")
    doc.spans["events"] = [doc[1:2], doc[5:6]]
    expected = json.loads((FOLDER / "bounded" / "expected.json").read_text())
    assert orderer.predict([doc])[0].pair_logits[0] == pytest.approx(expected["logits"], abs=1e-2)


@pytest.mark.parametrize("name", ["export.jsonl", "export.tml"])
def test_an_export_of_format_1(name):
    ((own_name, doc),) = read_export(FOLDER / name)
    assert (own_name, doc._.reference_date) == ("sample", "2024-03-13")
    links = [
        [link.source.text, link.relation, link.target.text, link.score, link.basis]
        for link in doc._.temporal_links
    ]
    assert links == EXPECTED["links"]
    assert [[entry.event.text, entry.date] for entry in doc._.timeline] == EXPECTED["timeline"]
    assert [conflict.kind for conflict in doc._.timeline.conflicts] == ["given"]


@pytest.mark.filterwarnings("ignore:.*W101")
@pytest.mark.parametrize("folder", ["format1", "format2"])
def test_stored_docs_join_on_one_clock(blank, folder):
    stored = DocBin(store_user_data=True).from_disk(FOLDER.parent / folder / "clocks.spacy")
    joined = Doc.from_docs(list(stored.get_docs(blank.vocab)))
    ensure_timexes(joined)
    assert [(entry.event.text, entry.earliest) for entry in joined._.timeline] == [
        ("rained", "2024-02-19T00:00:00+09:00"),
        ("failed", "2024-03-01T10:00:00+09:00"),
        ("stopped", "2024-03-01T11:00:00+09:00"),
        ("arrived", "2024-03-01T22:00:00+09:00"),
    ]


@pytest.mark.parametrize("name", ["chronology.spacy", "chronology.jsonl", "chronology.tml"])
def test_a_chronology_of_format_2(blank, name):
    path = FOLDER.parent / "format2" / name
    if path.suffix == ".spacy":
        (doc,) = DocBin(store_user_data=True).from_disk(path).get_docs(blank.vocab)
    else:
        ((_, doc),) = read_export(path)
    expected = json.loads(path.with_name("chronology.json").read_text())
    records = doc._.timeline.to_records()
    assert [{key: record[key] for key in expected[0]} for record in records] == expected


def test_a_source_of_format_2(blank):
    folder = FOLDER.parent / "format2"
    (stored,) = (
        DocBin(store_user_data=True).from_disk(folder / "source.spacy").get_docs(blank.vocab)
    )
    for doc in (stored, next(read_export(folder / "source.jsonl"))[1]):
        (record,) = doc._.timeline.to_records()
        assert (record["citations"], record["host"]) == ("A, line 2 (Ann)", "a1")
        assert record["date"] == "2024-03-05T14:03:00"


def test_an_edited_workbook_of_format_1():
    table = read_edits(FOLDER / "edited.xlsx")
    assert [(x.row["event"]["word"], x.row["was"], x.cells, x.deleted) for x in table.edits] == [
        (
            "reported",
            "2024-02-19",
            {"date": "26 February 2024", "note": "See the phone bill."},
            False,
        ),
        ("reopened", "2024-04-08", {}, True),
    ]
    assert table.size == 3


def test_corrections_of_format_1():
    docs = [doc for _, doc in read_export(FOLDER / "corrected.jsonl")]
    timeline = merge_timelines(docs, FOLDER / "corrections.json")
    rows = {x.context: (x.when, x.status, x.note, x.checked) for x in timeline}
    failed = rows["The pump failed on 3 May 2021"]
    assert failed == ("2 to 8 May 2021", "happened", "See p. 3", False)
    assert rows["Seal replaced"] == ("9 May 2021", "planned", "", True)
    assert rows["The insurer rang"][0] == "about 2022"
    assert sorted(" ".join(sorted(x.text for x in entry.mentions)) for entry in timeline) == [
        *("The insurer rang", "called", "came", "came", "failed stopped", "inspection", "replaced")
    ]
    assert not timeline.corrections.unfit
    seen = were_seen(docs[0]._.timeline, timeline.corrections.seen)
    assert list(seen) == [True] * 5


def test_an_edited_csv_of_format_1():
    docs = [doc for _, doc in read_export(FOLDER / "corrected.jsonl")]
    corrections = read_edited(FOLDER / "edited.csv", None, False, pytest.fail)
    timeline = merge_timelines(docs[:1], corrections)
    assert [entry.event.text for entry in timeline] == ["failed", "called", "called", "came"]
    assert (timeline[0].when, timeline[0].note) == ("4 May 2021", "Mine")
