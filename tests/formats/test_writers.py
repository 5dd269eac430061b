import csv
import io
import json
import shutil
import subprocess

import pytest
from lxml import etree

from spacy_tempord import TempordError, export_doc, read_export

HOSTILE = '=cmd() <b>&amp;</b> ]]> "so" \\N \x1b[2J\x00\u2028 it fell in 1990\r\nand rose in 1995.'
VALUES = (
    "It ran in 1998–02, on 31 June 2020, at 2024-03-01T10:00:00.5+02:00, in 44 BC, in the 1960s, "
    "every Monday, for 90 minutes, for two decades, on Friday night, in week 9 of 2020, now, "
    "in late summer 2019, at noon, for weeks, in the second century BC and last weekend."
)


def annotated(nlp, text, *events):
    doc = nlp.make_doc(text)
    doc.spans["events"] = [doc.char_span(text.index(x), text.index(x) + len(x)) for x in events]
    return nlp(doc)


@pytest.fixture(scope="module")
def hostile(nlp):
    return annotated(nlp, HOSTILE, "=", "fell", "rose")


@pytest.fixture(scope="module")
def contradicted(nlp):
    doc = nlp.make_doc("It fell, rose and burst.")
    doc.spans["events"] = a, b, c = [doc[1:2], doc[3:4], doc[5:6]]
    doc._.temporal_links = [(a, b, "EQUAL"), (a, c, "BEFORE"), (b, c, "AFTER")]
    return nlp(doc)


def read_back(doc, format, folder):
    path = folder / {"jsonl": "a.jsonl", "timeml": "a.tml"}[format]
    path.write_bytes(export_doc(doc, format, "<one>").encode())
    ((name, copy),) = read_export(path)
    assert name == "<one>"
    return copy


def test_json_lines_read_back_whole(report, hostile, contradicted, nlp, tmp_path):
    for doc in (report, hostile, contradicted, nlp(VALUES), nlp("")):
        assert len(export_doc(doc, "jsonl").splitlines()) == 1
        copy = read_back(doc, "jsonl", tmp_path)
        assert copy.text == doc.text
        for format in ("jsonl", "html"):
            assert export_doc(copy, format) == export_doc(doc, format)


def test_timeml_reads_back(report, hostile, contradicted, rows, tmp_path):
    for doc in (report, contradicted):
        copy = read_back(doc, "timeml", tmp_path)
        assert (copy.text, copy._.reference_date) == (doc.text, doc._.reference_date)
        assert rows(copy) == rows(doc)
        assert export_doc(copy, "text") == export_doc(doc, "text")
    copy = read_back(hostile, "timeml", tmp_path)
    assert copy.text == HOSTILE.replace("\x1b", "␛").replace("\x00", "␀")


def test_timeml_is_valid(corpora, nlp, report, hostile, contradicted, root):
    if not (schema_path := corpora / "TempEval3" / "tml.xsd").exists():
        pytest.skip("needs TempEval3/tml.xsd in the corpora")
    schema = etree.XMLSchema(etree.parse(schema_path))
    cases = (root / "tests/data/ordinary_text.jsonl").read_text("utf8").splitlines()
    docs = [nlp(json.loads(line)["text"]) for line in cases]
    inside = annotated(nlp, "It fell on 3 May 1990.", "fell", "May")
    for doc in (report, hostile, contradicted, nlp(VALUES), nlp(""), inside, *docs):
        schema.assertValid(etree.fromstring(export_doc(doc, "timeml").encode()))


def test_timeml_refuses_events_that_overlap(nlp):
    with pytest.raises(TempordError, match="overlap"):
        export_doc(annotated(nlp, "It broke down.", "broke", "broke down"), "timeml")


def test_csv_holds_the_records(report):
    header, *cells = csv.reader(io.StringIO(export_doc(report, "csv", "a")))
    assert ",".join(header) == (
        "doc,rank,date,earliest,latest,event,context,start_char,end_char,when,status,date_basis,"
        "date_score,end_earliest,end_latest,duration,origin,offset,mentions,"
        "citations,source,place,author,sentence,disputed,similar,id,note,checked,key"
    )
    records = report._.timeline.to_records()
    cells = [[cell.removeprefix("'") for cell in row[:-1]] for row in cells]
    assert cells == [["a", *("" if x is None else str(x) for x in r.values())] for r in records]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "\t=1", " =1"])
def test_no_cell_is_a_formula(hostile, name):
    _, *cells = csv.reader(io.StringIO(export_doc(hostile, "csv", name)))
    assert cells[0][0] == f"'{name.strip()}"
    assert "'=" in [row[5] for row in cells]
    assert not any(cell.startswith(tuple("=+-@")) for row in cells for cell in row)


@pytest.mark.parametrize("format", ["text", "html", "csv", "jsonl", "timeml", "dot"])
def test_no_control_character_gets_out(hostile, format):
    assert not {"\x00", "\x1b"} & set(export_doc(hostile, format, "\x1b"))


def test_graphviz_draws_the_text_as_it_is(hostile, contradicted):
    if not shutil.which("dot"):
        pytest.skip("needs Graphviz")
    for doc, expected in ((hostile, '<b>&amp;</b> ]]> "so" \\N'), (contradicted, "EQUAL")):
        source = export_doc(doc, "dot", 'a"b\\').encode()
        drawn = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True)
        svg = etree.fromstring(drawn.stdout)
        assert expected in " ".join(text.text for text in svg.iter("{*}text"))
        edges = [group for group in svg.iter("{*}g") if group.get("class") == "edge"]
        assert len(edges) >= len(doc._.timeline.to_networkx().edges) > 0


def test_the_text_format_says_when_and_what_conflicts(nlp, contradicted):
    doc = nlp.make_doc("It opened in 1987. It burned. It closed in 2011.")
    doc.spans["events"] = a, b, c = [doc[1:2], doc[6:7], doc[9:10]]
    doc._.temporal_links = [(a, b, "BEFORE"), (b, c, "BEFORE")]
    assert "2  between 1987 and 2011  burned  It burned" in export_doc(nlp(doc), "text")
    assert "Conflict: The link" in export_doc(contradicted, "text")
    with pytest.raises(TempordError, match="not a format"):
        export_doc(doc, "pdf")
