"""`timeline` on people's own files and folders."""

import csv
import io
import json
import os
from pathlib import Path

import pytest

from spacy_tempord.batch import workers

pytestmark = pytest.mark.usefixtures("stand_in_as_sm")

LOG = """id,timestamp,text,status,host,author
A,2024-03-05T14:03:00,The pump failed.,open,=a1,Ann
B,2024-03-06T08:00:00,We replaced it.,closed,a2,Ian
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    Path("data/log.csv").write_text(LOG)


def table(printed):
    return list(csv.DictReader(io.StringIO(printed)))


def names(folder):
    return sorted(os.listdir(folder))


def test_citations_and_kept_fields_in_each_format(run):
    Path("data/note.txt").write_text("Notes\n\nIt fell\nin 1990. So.")
    keep = ["--keep-field", "status", "--keep-field", "Host"]
    log, _, note = table(run("timeline", "data", "-f", "csv", *keep)[1])
    assert (log["status"], log["kept_status"], log["Host"]) == ("happened", "open", "'=a1")
    assert (log["citations"], log["date_basis"]) == ("A, line 2 (Ann)", "context")
    assert (note["place"], note["sentence"], note["Host"]) == ("line 3", "It fell in 1990.", "")
    lines = run("timeline", "data", *keep)[1].splitlines()
    assert lines[0] == "A (written 2024-03-05T14:03:00 by Ann; status: open; Host: =a1)"
    assert "14:03" in lines[1] and lines[1].endswith("[line 2]")
    assert "no record has a value in: hots" in run("timeline", "data", "--keep-field", "hots")[2]


@pytest.mark.parametrize("again", [[], ["--model", "sm"]])
def test_an_export_is_cited_as_its_original(run, again):
    run("timeline", "data", "-o", "all.jsonl", "--keep-field", "host")
    assert run("timeline", "all.jsonl", "-f", "jsonl", *again)[1] == Path("all.jsonl").read_text()
    for keep in ([], ["--keep-field", "host"]):
        options = ["-f", "csv", *keep, *again]
        assert run("timeline", "all.jsonl", *options) == run("timeline", "data", *options)


def test_a_stamps_date_can_be_taken_away_and_a_bad_source_is_named(run):
    record = json.loads(run("timeline", "data", "-f", "jsonl")[1].splitlines()[0])
    assert record["events"][0]["citations"][0]["author"] == "Ann"
    record["events"][0]["date"] = None
    for _ in range(2):
        Path("fixed.jsonl").write_text(json.dumps(record))
        record = json.loads(run("timeline", "fixed.jsonl", "-f", "jsonl")[1])
        assert record["events"][0]["date"] is None
    record["source"]["places"] = [[0]]
    Path("fixed.jsonl").write_text(json.dumps(record))
    assert "'source' has the wrong shape" in run("timeline", "fixed.jsonl")[2]


def test_an_edited_listing_holds(run):
    Path("data/a.txt").write_text("It fell on 03/04/2020 and rose yesterday.")
    assert "only a guess" in run("documents", "data", "-o", "data/list.csv")[2]
    Path("data/list.csv").write_text(
        "id,read,date,day_order,author\ndata/a.txt,,2 May 2021,day first,Zoe\nB,no,,,\n"
    )
    status, printed, errors = run("timeline", "data", "--listing", "data/list.csv", "-f", "csv")
    assert (status, "guess" in errors) == (0, False)
    assert [(row["date"][:10], row["author"]) for row in table(printed)] == [
        ("2020-04-03", "Zoe"),
        ("2021-05-01", "Zoe"),
        ("2024-03-05", "Ann"),
    ]
    assert "both" in run("timeline", "data", "--listing", "data/list.csv", "-o", "data/list.csv")[0]


def test_a_users_file_is_never_replaced(run):
    assert "both input and output" in run("timeline", "data", "-o", "data/log.csv")[0]
    Path("links").mkdir()
    Path("links/log.csv").symlink_to(Path("data/log.csv").absolute())
    assert "both input and output" in run("timeline", "links", "-o", "links/log.csv")[0]
    assert Path("data/log.csv").read_text() == LOG


@pytest.mark.parametrize("earlier", ["a.csv", "a.jsonl", "a.txt", "pages/"])
def test_an_earlier_output_doubles_nothing(run, earlier):
    expected = run("timeline", "data")[1]
    options = ["--keep-field", "host", *["-f", "html"] * earlier.endswith("/")]
    for _ in range(2):
        assert run("timeline", "data", "-o", f"data/{earlier}", *options)[0] == 0
    assert run("timeline", "data")[:2] == (0, expected)


def test_stale_pages_go_and_other_files_stay(run):
    run("timeline", "data", "-f", "html", "-o", "pages")
    Path("pages/000009-mine.html").write_text("<p>Mine.</p>")
    Path("pages/000002-B.html").rename("pages/saved.html")
    run("timeline", "data", "-f", "html", "-o", "pages")
    Path("data/log.csv").write_text("id,text\nC,\n")
    assert run("timeline", "data", "-f", "html", "-o", "pages")[0] == 1
    assert len(names("pages")) == 4
    Path("data/log.csv").write_text("id,text\nC,It fell.\n")
    assert "removed from the folder: 2" in run("timeline", "data", "-f", "html", "-o", "pages")[2]
    assert names("pages") == ["000001-C.html", "000009-mine.html", "saved.html"]


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
@pytest.mark.parametrize(
    ("command", "output", "file"),
    [("timeline", "a.csv", ""), ("timeline", "a/", "000001-A.txt"), ("documents", "a.csv", "")],
)
def test_a_private_output_stays_private(run, command, output, file):
    run(command, "data", "-o", output)
    Path(output, file).chmod(0o600)
    assert run(command, "data", "-o", output)[0] == 0
    assert Path(output, file).stat().st_mode & 0o777 == 0o600


def test_a_slash_asks_for_a_folder(run):
    assert run("timeline", "-o", "new.v2/", stdin=b"It fell.")[0] == 0
    assert names("new.v2") == ["000001-stdin.txt"]
    assert "is a folder" in run("documents", "data", "-o", "other/")[0]


def test_repeated_ids_stay_apart(run):
    Path("data/more.csv").write_text("id,text\nA,It fell.\n")
    _, printed, errors = run("timeline", "data", "-f", "csv")
    assert [row["source"] for row in table(printed)] == ["A", "B", "A (data/more.csv:2)"]
    assert "Ids that were taken" in errors


def test_each_file_is_converted_once(run, monkeypatch):
    seen, convert = [], workers.convert
    monkeypatch.setattr(workers, "convert", lambda *x: seen.append(x[0].name) or convert(*x))
    for name in "abc":
        Path(f"{name}.txt").write_text("It fell.")
    run("timeline", "a.txt", "data", "b.txt", "c.txt", "-o", "out.csv")
    assert seen == ["a.txt", "b.txt", "c.txt"]
    rows = table(Path("out.csv").read_text())
    assert [row["doc"] for row in rows] == ["a.txt", "A", "B", "b.txt", "c.txt"]


def test_a_line_of_symbols_is_one_token_and_fills_no_row(run):
    text = "It fell in 1990.\n" + "#" * 20_000 + "\nIt rose in 1991."
    printed = run("timeline", "-f", "csv", stdin=text.encode())[1]
    assert [row["date"] for row in table(printed)] == ["1990", "1991"]
    assert len(printed) < 3000


@pytest.mark.slow
def test_verbs_can_be_asked_for(run, overfitted, monkeypatch):
    seen, process = [], workers.annotate

    def watch(nlp, *others):
        seen.append(nlp.get_pipe("event_pair_orderer").reads_chronology)
        return process(nlp, *others)

    monkeypatch.setattr(workers, "annotate", watch)
    for options in ([], ["--events", "verbs"]):
        assert run("timeline", "--model", overfitted[1], *options, stdin=b"It fell.")[0] == 0
    assert seen == [True, False]
