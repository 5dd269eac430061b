"""The filters choose the same rows with `--merge` and without."""

import csv
import io

import pytest

pytestmark = pytest.mark.usefixtures("stand_in_as_sm")

FILES = {
    "history.txt": "The mill opened in 2022. Its café closed on 3 May 2022. The roof fell in 2023.",
    "mail/note.eml": "From: Ann Roe <a@mill.example>\nDate: Fri, 1 Jul 2022 10:00 +0000\n\n"
    "The strike lasted from 20 April 2022 to 2 May 2022. We signed a deal on 10 June 2022.",
    "rumour.txt": "Somebody laughed.",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "case/mail").mkdir(parents=True)
    for name, text in FILES.items():
        (tmp_path / "case" / name).write_text(text, "utf8")


@pytest.mark.parametrize("merge", [[], ["--merge"]])
@pytest.mark.parametrize(
    ("options", "events"),
    [
        (["--from", "May 2022", "--to", "May 2022"], "closed lasted opened"),
        (["--from", "4th May 2022", "--to", "2022-06-09"], "opened"),
        (["--from", "10/06/2022", "--day-first"], "fell opened signed"),
        (["--to", "Q1 2022"], "opened"),
        (["--match", "CAFE"], "closed"),
        (["--match", "roe deal", "--match", "roof"], "fell signed"),
        (["--match", '"the mill" open'], "opened"),
        (["--source", "*.eml"], "lasted signed"),
        (["--source", "rumour", "--status", "happened,planned"], "laughed"),
        (["--dated"], "closed fell lasted opened signed"),
        (["--min-score", "0.5"], "closed fell lasted opened signed"),
        (["--status", "planned"], ""),
    ],
)
def test_filters(run, merge, options, events):
    status, printed, errors = run("timeline", "case", "-f", "csv", *merge, *options)
    assert (status, "No event passes" in errors) == (0, not events)
    assert sorted(x["event"] for x in csv.DictReader(io.StringIO(printed))) == events.split()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--from", "soon"], "not a date with a year"),
        (["--to", "3 May"], "not a date with a year"),
        (["--to", "31 February 2022"], "not a date with a year"),
        (["--from", "03/04/2022"], "day first or the month first"),
        (["--from", "2023", "--to", "2022"], "Swap the two"),
        (["--status", "done"], "happened"),
        (["--match", " "], "--match is empty"),
        (["--dated", "-f", "timeml"], "cannot hold a merged or filtered"),
    ],
)
def test_mistakes(run, options, message):
    status, printed, _ = run("timeline", "case", *options)
    assert (message in status, printed) == (True, "")
