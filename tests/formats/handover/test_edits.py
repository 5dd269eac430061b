import io
import shutil
import subprocess
from datetime import datetime

import openpyxl
import pytest

from spacy_tempord import TempordError, export_doc
from spacy_tempord.formats.handover.edits import read_edits
from spacy_tempord.inputs.own_outputs import is_edited_table


@pytest.fixture
def book(case):
    return openpyxl.load_workbook(io.BytesIO(export_doc(case, "xlsx")))


@pytest.fixture
def edits(book, tmp_path):
    def save_and_read():
        book.save(tmp_path / "a.xlsx")
        found = read_edits(tmp_path / "a.xlsx").edits
        return [
            (x.row and x.row["event"]["word"], "deleted" if x.deleted else x.cells) for x in found
        ]

    return save_and_read


def test_rearranging_is_no_edit(book, edits):
    sheet = book.active
    sheet.move_range("A2:N2", rows=3)
    sheet.append(next(book["Undated"].iter_rows(min_row=2, values_only=True)))
    del book["Undated"]
    sheet.insert_cols(2)
    sheet["B1"], sheet["B3"], sheet["C1"] = "Bundle page", 17, "DATE "
    sheet.insert_rows(1, 2)
    sheet["A1"], sheet.title, sheet.row_dimensions[5].hidden = "Lee v Mill", "Draft", True
    book.create_sheet("Costs").append(["Date", "Amount"])
    assert edits() == []


def test_changed_deleted_and_typed_rows(book, edits):
    sheet = book.active
    sheet["B2"], sheet["H2"], sheet["K2"] = "19 February 2024", "See the phone bill.", "yes"
    sheet.delete_rows(3)
    sheet.append([None, "May 2024", None, None, "The mill reopened"])
    assert edits() == [
        ("reported", {"date": "19 February 2024", "note": "See the phone bill.", "checked": "yes"}),
        (None, {"date": "May 2024", "event": "The mill reopened"}),
        ("exploded", "deleted"),
    ]


def test_a_row_that_was_only_emptied_is_deleted(book, edits):
    for cell in book["Undated"][2][:-1]:
        cell.value = None
    assert edits() == [("painted", "deleted")]


def test_a_changed_copy_is_a_new_row(book, edits):
    sheet = book.active
    sheet.append([cell.value for cell in sheet[3]])
    sheet["E3"] = "The roof fell in"
    ((word, cells),) = edits()
    assert (word, cells["event"], cells["date"]) == (None, "The roof fell in", "3 Mar 2024")


@pytest.mark.parametrize(
    ("shown", "text"),
    [("mmm-yy", "2024-03"), ("d-mmm", "1 Mar"), ("[$-809]dd/mm/yyyy", "2024-03-01")],
)
def test_a_date_is_no_finer_than_was_typed(book, edits, shown, text):
    book.active["B3"] = datetime(2024, 3, 1)
    book.active["B3"].number_format = shown
    assert edits() == [("exploded", {"date": text})]


def test_early_dates_read_back(told, tmp_path):
    docs = [told(f"It rained in {year}.", f"{year}.txt") for year in ("490 BC", "44 BC", "1850")]
    book = openpyxl.load_workbook(io.BytesIO(export_doc(docs, "xlsx")))
    book.active["C3"], book.active["D4"] = 45, "1850-06-30"
    book.save(tmp_path / "a.xlsx")
    edits = read_edits(tmp_path / "a.xlsx").edits
    assert [edit.cells for edit in edits] == [{"earliest": "45 BC"}, {"latest": "1850-06-30"}]


def test_merging(book, edits, tmp_path):
    book.active["M2"] = "no. 2 and 3"
    assert edits() == [("reported", {})]
    (edit,) = read_edits(tmp_path / "a.xlsx").edits
    assert [words["word"] for words in edit.merge] == ["exploded", "painted"]


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda book: book.active.cell(2, 13, 9), "merged with '9', and no row"),
        (lambda book: book.active.delete_cols(14), "has lost its hidden column Key"),
        (lambda book: book.active.cell(1, 8, "Remarks"), "no column Note, but one named 'Remarks'"),
        (lambda book: book.remove(book["spacy-tempord"]), "was not written by spacy-tempord"),
        (lambda book: book["spacy-tempord"].cell(2, 2, "AAAA"), "removed or changed"),
        (lambda book: book["spacy-tempord"].cell(1, 2, 99), "Upgrade spacy-tempord"),
        (lambda book: [x.delete_rows(1) for x in book.worksheets[:2]], "has no table left"),
    ],
)
def test_what_cannot_be_read_is_named(book, edits, harm, message):
    harm(book)
    with pytest.raises(TempordError, match=message):
        edits()


def test_a_file_that_is_no_workbook(case, tmp_path):
    for data in (b"text", export_doc(case, "docx")):
        (tmp_path / "a.xlsx").write_bytes(data)
        with pytest.raises(TempordError, match="is not an Excel workbook"):
            read_edits(tmp_path / "a.xlsx")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_saving_in_libreoffice_is_no_edit(told, tmp_path):
    texts = [
        "It rained in 1850.",
        "It fell in 44 BC.",
        "=1+1 fell at 09:30 on 3 May 2024.",
        "_x0041_ burned \x01 📎.",
    ]
    docs = [told(text, f"scan_x200{i}_.txt") for i, text in enumerate(texts)]
    (tmp_path / "a.xlsx").write_bytes(export_doc(docs, "xlsx"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "b", "a.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    table = read_edits(tmp_path / "b" / "a.xlsx")
    assert (table.edits, table.size) == ([], 4)
    assert is_edited_table(tmp_path / "b" / "a.xlsx")
