import json
from pathlib import Path

import pytest
from lxml import etree
from spacy.tokens import DocBin

from spacy_tempord import TempordError, export_doc, read_export
from spacy_tempord.annotations.anchor_rows import read_anchors
from spacy_tempord.formats.timeml.values import schema_value

DATA = Path(__file__).parent.parent / "data"


@pytest.fixture
def doc(blank):
    """It has every kind of row and anchor."""
    stored = DocBin(store_user_data=True).from_disk(DATA / "format2" / "chronology.spacy")
    return next(stored.get_docs(blank.vocab))


@pytest.fixture
def read(tmp_path, blank):
    def read_one(content):
        path = tmp_path / ("a.tml" if isinstance(content, str) else "a.jsonl")
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf8")
        ((_, doc),) = read_export(path, blank)
        return doc

    return read_one


@pytest.fixture
def edit(doc, read):
    def edited(word, **fields):
        record = json.loads(export_doc(doc, "jsonl"))
        next(event for event in record["events"] if event["event"] == word).update(fields)
        return read(record)

    return edited


def entries(doc):
    return {entry.event.text: entry for entry in doc._.timeline}


def test_both_exports_give_the_same_annotations_back(doc, read):
    line = export_doc(doc, "jsonl")
    for copy in (read(json.loads(line)), read(export_doc(doc, "timeml"))):
        assert export_doc(copy, "jsonl") == line


def test_the_timeml_is_valid(doc, corpora):
    if not (path := corpora / "TempEval3" / "tml.xsd").exists():
        pytest.skip("needs TempEval3/tml.xsd in the corpora")
    schema = etree.XMLSchema(etree.parse(path))
    schema.assertValid(etree.fromstring(export_doc(doc, "timeml").encode()))


@pytest.mark.parametrize(
    ("value", "allowed"),
    [
        ("2024-03-12T02:00:00+05:30", "2024-03-11T20:30:00Z"),
        ("2024-03-12T14:00-05:00", "2024-03-12T19:00Z"),
        ("P2W3D", "P17D"),
        ("P2W", "P2W"),
        ("BC10000", "XXXX-XX-XX"),
        ("1998/2002", "1998"),
    ],
)
def test_other_tools_get_no_false_value(value, allowed):
    assert schema_value(value) == allowed


def test_edited_timeml_tags_outrank_their_notes(doc, read):
    timeml = export_doc(doc, "timeml").replace('value="2021-03-10"', 'value="2020-03-10"')
    copy = entries(read(timeml.replace('modality="planned"', 'polarity="NEG"')))
    assert (copy["Fever"].date, copy["review"].status) == ("2020-03-07", "negated")


def test_the_text_format_marks_what_did_not_happen(doc):
    text = export_doc(doc, "text")
    assert "review [planned]" in text and "relapse [negated]" in text and "[happened]" not in text


def test_edits_are_given(edit):
    copy = entries(edit("admitted", date="2021-04-10", end="2021-05", status="possible"))
    admitted = copy["admitted"]
    assert (admitted.when, admitted.date_basis) == ("10 Apr to May 2021", "given")
    assert (admitted.event._.given_status, copy["Fever"].date) == ("possible", "2021-04-07")
    assert entries(edit("review", date=None))["review"].date is None
    assert entries(edit("scan", date=None))["scan"].date is None


def test_an_edited_date_moves_the_anchor_that_a_model_learns_from(edit):
    copy = edit("review", date="2021-03-10")
    event = entries(copy)["review"].event
    ((anchor,),) = read_anchors(copy, [(event.start_char, event.end_char)])
    assert (anchor.kind, anchor.timex.value) == ("then", "2021-03-10")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"when": "last week"}, "cannot be edited"),
        ({"earliest": "2020-01-01T00:00:00"}, "cannot be edited"),
        ({"date": "last week"}, "not a date"),
        ({"status": "done"}, "not a status"),
        ({"score": 7}, "score"),
        ({"today": "now"}, "'today'"),
        ({"mentions": "admission"}, "not a list"),
        ({"given": {"when": "1990"}}, "cannot be given"),
    ],
)
def test_an_edit_that_cannot_hold_is_refused(edit, fields, cause):
    with pytest.raises(TempordError, match=rf"events\[\d+\]: .*{cause}"):
        edit("admitted", **fields)


def test_a_line_written_by_hand(read):
    time = {"id": "two days after@21", "type": "DATE", "counted": {"event": "fall@40"}}
    record = {
        "text": "It fell. It will end two days after the fall.",
        "events": [
            {"id": "fell@3", "date": "2024-03-13", "mentions": ["fall@40"]},
            {"id": "end@17", "status": "planned", "anchors": [{"kind": "in", "timex": time["id"]}]},
        ],
        "timexes": [time],
    }
    rows = [(entry.when, entry.status) for entry in read(record)._.timeline]
    assert rows == [("13 Mar 2024", "happened"), ("15 Mar 2024", "planned")]
    for counted, cause in (({"event": "It@0"}, "not in 'events'"), ({"offset": "3"}, "offset")):
        with pytest.raises(TempordError, match=cause):
            read({**record, "timexes": [{**time, "counted": counted}]})


def test_a_date_edited_in_format_1_is_given(read):
    record = json.loads((DATA / "format1" / "export.jsonl").read_text("utf8"))
    assert "given" not in {entry.date_basis for entry in read(record)._.timeline}
    event = next(event for event in record["events"] if event["date"])
    event["date"] = "1066"
    assert entries(read(record))[event["event"]].event._.given_date == "1066"


def test_timeml_keeps_a_time_that_overlaps_an_event(read):
    event = {"id": "fall@15", "anchors": [{"kind": "in", "timex": "the fall@11"}]}
    time = {"id": "the fall@11", "type": "DATE", "value": "2019-FA"}
    doc = read({"text": "It went in the fall.", "events": [event], "timexes": [time]})
    assert read(export_doc(doc, "timeml"))._.timeline[0].when == "autumn 2019"
