import io
from datetime import date, datetime

import openpyxl
import pytest

from spacy_tempord import TempordError, export_doc
from spacy_tempord.formats.handover import workbook
from spacy_tempord.formats.handover.cells import MAX_TEXT, date_cells, escaped, fitted


def load(what):
    return openpyxl.load_workbook(io.BytesIO(export_doc(what, "xlsx")), rich_text=True)


def test_the_sheets(case):
    book = load(case)
    assert [x.title for x in book if x.sheet_state == "visible"] == ["Chronology", "Undated"]
    sheet = book.active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("C2", "A1:N3")
    assert (sheet.print_title_rows, sheet.page_setup.paperSize) == ("$1:$1", 9)
    assert [sheet["C2"].value, sheet["D2"].value] == [datetime(2024, 2, 19), datetime(2024, 2, 26)]
    assert [run.text for run in sheet["E2"].value if run.font.b] == ["reported"]
    assert sheet.row_dimensions[2].height >= 30


def test_no_cell_is_a_formula_or_an_error(told):
    sheet = load([told("=2+2 it rained in 1990.", "=A1"), told("It fell in 1990.", "#N/A")]).active
    assert {cell.data_type for row in sheet.rows for cell in row} == {"s", "n", "d"}
    assert sheet["E2"].quotePrefix and sheet["F2"].quotePrefix and not sheet["E3"].quotePrefix


@pytest.mark.parametrize(
    ("earliest", "latest", "cells"),
    [
        ("1990-01-01T00:00:00", "1999-12-31T23:59:59", [date(1990, 1, 1), date(1999, 12, 31)]),
        (None, "2024-03-05T23:59:59+02:00", [None, date(2024, 3, 5)]),
        ("2024-03-05T09:30:00-05:00", None, [datetime(2024, 3, 5, 9, 30), None]),
        (
            "2024-03-05T12:00:00",
            "2024-03-05T23:59:59",
            [datetime(2024, 3, 5, 12), datetime(2024, 3, 5, 23, 59, 59)],
        ),
        ("1900-01-01T00:00:00", "1900-12-31T23:59:59", ["1900-01-01", date(1900, 12, 31)]),
        ("0079-08-24T13:00:00", None, ["0079-08-24 13:00", None]),
        ("-0043-03-15T00:00:00", "0000-12-31T23:59:59", ["15 Mar 44 BC", "31 Dec 1 BC"]),
        ("12000-01-01T00:00:00", None, ["12000-01-01", None]),
    ],
)
def test_date_cells(earliest, latest, cells):
    assert date_cells(earliest, latest) == cells


@pytest.mark.parametrize("piece", ["a", "📎", "_x0041_"])
def test_a_long_text_is_cut_and_says_so(piece):
    text = fitted(piece * 40_000)
    kept, _, notice = text.partition("…")
    assert MAX_TEXT - 100 < len(escaped(text).encode("utf-16-le")) // 2 <= MAX_TEXT
    assert notice == f" [{len(piece) * 40_000 - len(kept):,} more characters]"


def test_too_many_rows_for_excel(case, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    with pytest.raises(TempordError, match="has 3 rows, and Excel holds 2"):
        export_doc(case, "xlsx")
