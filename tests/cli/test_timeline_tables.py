"""`timeline` with the formats that are handed over."""

import csv
import re
from pathlib import Path

import docx
import openpyxl
import pytest

pytestmark = pytest.mark.usefixtures("stand_in_as_sm")
every_suffix = pytest.mark.parametrize("suffix", [".xlsx", ".docx", ".md"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("case").mkdir()
    Path("case/a.txt").write_text("The pump failed in 1991.")
    Path("case/b.txt").write_text("Ann joined the firm in 1990.")


def years(path):
    if path.suffix == ".xlsx":
        return [row[1] for row in openpyxl.load_workbook(path).active.values][1:]
    if path.suffix == ".docx":
        return [row.cells[1].text for x in docx.Document(path).tables for row in x.rows[1:]]
    return re.findall(r"\| (\d{4}) \|", path.read_text("utf8"))


def edit(path):
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        book.active["H2"] = "Ask Ann."
        book.save(path)
    elif path.suffix == ".docx":
        document = docx.Document(path)
        document.add_paragraph("Ask Ann.")
        document.save(path)
    else:
        path.write_text(path.read_text("utf8") + "Ask Ann.", "utf8")


@every_suffix
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [("case/a.txt", ["1991"]), ("case", ["1991", "1990"]), ("case --merge", ["1990", "1991"])],
)
def test_one_file_for_any_input(run, suffix, arguments, expected):
    assert run("timeline", *arguments.split(), "-o", f"out{suffix}")[0] == 0
    assert years(Path(f"out{suffix}")) == expected


def test_a_file_for_each_document_or_standard_output(run):
    assert run("timeline", "case", "--format", "docx", "-o", "out/")[0] == 0
    assert [years(path) for path in sorted(Path("out").iterdir())] == [["1991"], ["1990"]]
    assert "\n## b.txt\n" in run("timeline", "case", "--format", "markdown")[1]


@every_suffix
def test_a_table_is_not_read_back_and_its_edits_are_kept(run, suffix):
    path = Path(f"case/out{suffix}")
    for _ in range(2):
        assert run("timeline", "case", "--merge", "-o", path)[0] == 0
    assert not list(Path("case").glob("*edited*"))
    for number in (1, 2):
        edit(path)
        edited, copy = path.read_bytes(), path.with_stem(f"out.edited-{number}")
        status, _, said = run("timeline", "case", "--merge", "-o", path)
        assert (status, copy.read_bytes(), years(path)) == (0, edited, ["1990", "1991"])
        assert copy.name in said


def test_a_sheet_saved_as_csv_is_not_read_back(run):
    run("timeline", "case", "--merge", "-o", "out.xlsx")
    with Path("case/out.csv").open("w", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=";").writerows(openpyxl.load_workbook("out.xlsx").active.values)
    status, _, said = run("timeline", "case", "--merge")
    assert status == 0 and "an earlier output of spacy-tempord: 1" in said


def test_an_edited_table_in_an_output_folder_is_kept(run):
    run("timeline", "case", "--format", "markdown", "-o", "out/")
    for path in Path("out").iterdir():
        edit(path)
    first = min(Path("out").iterdir())
    first.write_text(first.read_text("utf8").partition("\n")[2], "utf8")  # The mark is gone.
    Path("case/b.txt").unlink()
    assert run("timeline", "case", "--format", "markdown", "-o", "out/")[0] == 0
    assert sum("Ask Ann." in path.read_text("utf8") for path in Path("out").iterdir()) == 2


@every_suffix
@pytest.mark.parametrize("stem", ["case/mine", "mine"])
def test_a_users_file_is_not_replaced(run, suffix, stem):
    (path := Path(stem + suffix)).write_bytes(b"PK and my own words")
    assert "spacy-tempord did not write it" in run("timeline", "case", "--merge", "-o", path)[0]
    assert path.read_bytes() == b"PK and my own words"
