import shutil

import pytest
from spacy.tokens import Doc, DocBin

from spacy_tempord import TempordError, export_doc, read_documents, read_export

MAIL = """From: Ann Lee <ann@example.org>
Date: Tue, 05 Mar 2024 09:30:00 +0000
Subject: Pump

We replaced the seal today.

On Mon, 4 Mar 2024 at 08:00, Ian Holt <ian@example.org> wrote:
> The pump failed
> yesterday. Please call.
"""
LOG = """id,timestamp,text,status,host
A,2024-03-05T14:03:00-05:00,The pump failed. The seal had cracked.,open,a1
B,2024-03-06T08:00:00,It jammed at 07:30. Bob signed the sheet.,closed,a2
"""


@pytest.fixture
def docs(nlp, tmp_path, monkeypatch):
    """A function that writes files, given by name, and annotates their folder."""
    monkeypatch.chdir(tmp_path)

    def annotated(files, **options):
        for name, content in files.items():
            (tmp_path / name).write_text(content)
        return {name: nlp(doc) for name, doc in read_documents(".", nlp, **options)}

    return annotated


def entries(doc):
    return {entry.event.text: entry for entry in doc._.timeline}


def test_docs_are_bare_and_know_their_source(nlp, tmp_path):
    (path := tmp_path / "a.eml").write_text(MAIL)
    ((name, doc),) = read_documents([path], nlp)
    assert (name, doc._.source, dict(doc.spans)) == (str(path), str(path), {})
    assert doc._.reference_date == "2024-03-05T09:30:00+00:00"


def test_a_quoted_reply_is_cited_with_its_own_stamp_and_author(docs):
    found = entries(docs({"a.eml": MAIL})["a.eml"])
    (quoted,), (own,) = found["failed"].citations, found["replaced"].citations
    assert (quoted.source, quoted.author, own.author) == ("a.eml", "Ian Holt", "Ann Lee")
    assert (quoted.sentence, quoted.when) == ("The pump failed yesterday.", "3 Mar 2024")
    assert ("4 Mar 2024" in quoted.place, "05 Mar 2024" in own.place) == (True, True)


def test_each_format_gives_the_same_chronology(nlp, root):
    paths = sorted((root / "tests/data/documents").glob("statement*"))
    found = {doc._.source: nlp(doc)._.timeline for _, doc in read_documents(paths, nlp)}
    dated = [[(x.event.text, x.date) for x in timeline if x.date] for timeline in found.values()]
    assert len(dated) == 6 and len(dated[0]) > 4
    assert all(sorted(one) == sorted(dated[0]) for one in dated)
    pdf = next(timeline for name, timeline in found.items() if name.endswith("writer.pdf"))
    assert "p. 2, para. 3" in [entry.citations[0].place for entry in pdf]


def test_a_stamp_dates_what_nothing_else_does(docs):
    found = docs({"log.csv": LOG})
    first, second = entries(found["A"]), entries(found["B"])
    assert (first["failed"].earliest, first["failed"].date_basis) == (
        "2024-03-05T14:03:00-05:00",
        "context",
    )
    assert first["cracked"].date is None
    assert (second["jammed"].date, second["signed"].date) == ("2024-03-06T07:30", "2024-03-06")
    found["A"]._.reference_date = "2020-01-01"
    assert entries(found["A"])["failed"].date == "2020-01-01"
    first["failed"].event._.given_status = "planned"
    assert entries(found["A"])["failed"].date is None


def test_a_date_of_writing_is_no_stamp(docs):
    found = docs({"a.csv": "id,filed,text\nA,2024-03-05,It failed.\n"}, date_field="filed")
    assert entries(found["A"])["failed"].date is None


def test_each_document_has_its_own_day_order(docs):
    table = "id,date,text\nA,25/03/2024,It fell.\nB,03/04/2024,It rose on 03/04/2024.\n"
    with pytest.warns(UserWarning, match=r"only a guess, in b\.txt\."):
        found = docs({"a.csv": table, "b.txt": "It rose on 03/04/2024."})
    dates = [entries(found[name])["rose"].date for name in ("B", "b.txt")]
    assert dates == ["2024-04-03", "2024-03-04"]


def test_the_pipelines_day_order_is_no_guess(blank, tmp_path, recwarn):
    blank.add_pipe("timex_finder", config={"day_first": True})
    (tmp_path / "a.txt").write_text("It rose on 03/04/2024.")
    ((_, doc),) = read_documents(tmp_path, blank)
    assert (blank(doc).spans["timexes"][0]._.timex.value, list(recwarn)) == ("2024-04-03", [])


@pytest.mark.parametrize("way", ["docbin", "json", "jsonl", "timeml"])
def test_the_source_survives(docs, nlp, tmp_path, way):
    for doc in docs({"a.eml": MAIL, "log.csv": LOG}, keep_fields=["host"]).values():
        if way == "docbin":
            stored = DocBin(store_user_data=True, docs=[doc]).to_bytes()
            (again,) = DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
        elif way == "json":
            again = Doc(nlp.vocab).from_json(doc.to_json(underscore=["tempord"]))
        else:
            path = tmp_path / {"jsonl": "out.jsonl", "timeml": "out.tml"}[way]
            path.write_text(export_doc(doc, way), "utf8")
            ((name, again),) = read_export(path)
            assert name == doc._.source
        assert again._.source == doc._.source
        assert again._.timeline.to_records() == doc._.timeline.to_records()


@pytest.mark.filterwarnings("ignore:.*W10")
def test_joined_docs_keep_their_own_sources(docs, nlp):
    found = docs({"log.csv": LOG}, keep_fields=["host"])
    joined = Doc.from_docs([found["B"], nlp("Then\nit sank."), found["A"]])
    records = {record["event"]: record for record in joined._.timeline.to_records()}
    assert joined._.source is None
    assert [records[x]["citations"] for x in ("signed", "sank", "failed")] == [
        "B, line 3",
        "line 2",
        "A, line 2",
    ]
    assert (records["failed"]["host"], records["sank"]["date"]) == ("a1", None)
    assert records["failed"]["date"].startswith("2024-03-05T14:03")


@pytest.mark.slow
def test_the_source_survives_other_processes(docs, nlp):
    expected = [doc._.timeline.to_records() for doc in docs({"log.csv": LOG}).values()]
    found = nlp.pipe((doc for _, doc in read_documents(".", nlp)), n_process=2, batch_size=1)
    assert [doc._.timeline.to_records() for doc in found] == expected


def test_a_source_can_be_set(blank):
    doc = blank("It fell.")
    assert doc._.source is None
    doc._.source = "a"
    assert Doc(blank.vocab).from_bytes(doc.to_bytes())._.source == "a"
    with pytest.raises(TempordError, match="a string"):
        doc._.source = 3


def test_a_bad_file_costs_only_itself(docs, root, tmp_path):
    shutil.copy(root / "tests/data/documents/locked.pdf", tmp_path)
    with pytest.raises(TempordError, match="encrypted"), pytest.warns(UserWarning):
        docs({})
    with pytest.warns(UserWarning) as warned:
        assert list(docs({"a.txt": "It fell.", "b.png": ""})) == ["a.txt"]
    assert ["encrypted" in str(warned[0].message), "b.png" in str(warned[1].message)] == [True] * 2


def test_mistakes_raise_at_the_call(nlp, tmp_path):
    with pytest.raises(TempordError, match="no file or folder"):
        read_documents(tmp_path / "missing", nlp)
    with pytest.raises(TempordError, match="not a pipeline"):
        read_documents(tmp_path, "sm")
    with pytest.raises(TempordError, match="input format"):
        read_documents(tmp_path, nlp, input_format="rtf")
