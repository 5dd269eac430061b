import json

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import DocBin
from stand_in import date_and_link
from typer.testing import CliRunner

from spacy_tempord import TempordError
from spacy_tempord.annotations.sentences import ensure_sentences
from spacy_tempord.cli import app
from spacy_tempord.inputs import text_files
from spacy_tempord.pipeline import loading
from spacy_tempord.pipeline.timex_finder import ensure_timexes

YEARS = "She toured Peru in 1994 and moved to Chile in 1961."
DAYS = "The dam failed yesterday. The mill opened on Monday."


@Language.component("ed_event_finder")
def ed_event_finder(doc):
    ensure_sentences(doc)
    ensure_timexes(doc)
    date_and_link(
        doc, [(token.i, token.i + 1) for token in doc if token.text.endswith("ed")], [], []
    )
    return doc


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "years.txt").write_text(YEARS)
    return tmp_path


@pytest.fixture
def stand_in(monkeypatch):
    nlp = spacy.blank("en")
    nlp.add_pipe("ed_event_finder")
    monkeypatch.setattr(loading, "load_pipeline", lambda name, events: nlp)
    return nlp


def mine(*arguments, output="out/pairs.spacy"):
    return CliRunner().invoke(app, ["mine", *arguments, "-o", output], catch_exceptions=False)


def written():
    docs = DocBin().from_disk("out/pairs.spacy").get_docs(spacy.blank("en").vocab)
    return [f"{x.source} {x.relation} {x.target}" for doc in docs for x in doc._.temporal_links]


def test_the_bundled_model(folder):
    assert mine("years.txt").exit_code == 0
    assert written() == ["toured AFTER moved"]


def test_a_folder(folder, stand_in):
    (folder / "news.jsonl").write_text(json.dumps({"text": DAYS, "date": "2024-03-14"}))
    (folder / "photo.png").write_bytes(bytes(9))
    result = mine(".")
    assert result.exit_code == 0
    assert written() == ["failed AFTER opened", "toured AFTER moved"]
    assert "documents: 2 (1 without a reference date)\npairs: 2\n" in result.output
    assert "skipped: 1 (photo.png)" in result.output
    assert [path.name for path in (folder / "out").iterdir()] == ["pairs.spacy"]


def test_date_and_far_pairs(folder, stand_in):
    (folder / "days.txt").write_text(DAYS.replace(". ", ". It was cold. "))
    mine("days.txt", "--date", "2024-03-14", "--far-pairs", "1")
    assert written() == ["failed AFTER opened"]


def test_bad_files_do_not_stop_the_rest(folder, stand_in, monkeypatch):
    monkeypatch.setattr(text_files, "MAX_CHARACTERS", 100)
    (folder / "long.txt").write_text(YEARS * 3)
    (folder / "bad.jsonl").write_text('{"text": "Fine."}\nnot JSON')
    result = mine("missing.txt", "bad.jsonl", "long.txt", "years.txt")
    assert result.exit_code == 1
    for part in (
        "missing.txt",
        "bad.jsonl:2",
        "long.txt:1: this line has more than 100",
        "left out: 3",
    ):
        assert part in result.output
    assert written() == ["toured AFTER moved"]


def test_an_interrupted_write_keeps_the_old_file(folder, stand_in, monkeypatch):
    def half_write(self, path):
        path.write_bytes(b"half")
        raise OSError("disk full")

    mine("years.txt")
    monkeypatch.setattr(DocBin, "to_disk", half_write)
    with pytest.raises(OSError, match="disk full"):
        mine("years.txt")
    assert written() == ["toured AFTER moved"]
    assert len(list((folder / "out").iterdir())) == 1


@pytest.mark.parametrize(
    ("arguments", "output", "message"),
    [
        (["days.txt"], "pairs.spacy", "No two events are ordered"),
        (["missing.txt"], "pairs.spacy", "Cannot read missing.txt"),
        (["years.txt", "--date", "Monday"], "pairs.spacy", "not a full date"),
        (["years.txt"], "years.txt", r"ends in \.spacy"),
    ],
)
def test_errors_write_nothing(folder, stand_in, arguments, output, message):
    (folder / "days.txt").write_text(DAYS)
    with pytest.raises(TempordError, match=message):
        mine(*arguments, output=output)
    assert sorted(path.read_text() for path in folder.iterdir()) == [YEARS, DAYS]
