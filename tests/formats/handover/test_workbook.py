import io
from datetime import date, datetime

import openpyxl
import pytest

from spacy_tempord import TempordError, export_doc
from spacy_tempord.formats.handover import workbook
from spacy_tempord.formats.handover.cells import (
    MAX_TEXT,
    are_excel_dates,
    date_cells,
    escaped,
    fitted,
)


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
    ],
)
def test_date_cells(earliest, latest, cells):
    assert date_cells(earliest, latest, as_text=False) == cells


def test_the_days_that_excel_has():
    assert are_excel_dates([None, "1900-03-01T00:00:00", "9999-12-31T23:59:59"])
    for day in ("1900-02-28", "-2000-03-01", "10000-01-01"):
        assert not are_excel_dates(["2024-01-01T00:00:00", f"{day}T00:00:00"])


def in_a_spreadsheets_order(cells):
    """Numbers come first, and hyphens count for nothing."""
    return sorted(cells, key=lambda x: (1, x.replace("-", "")) if isinstance(x, str) else (0, x))


def test_dates_of_any_age_sort():
    days = "-0489-09-12 -0043-03-15 -0043-12-31 0000-01-01 "
    days += "0079-08-24 1899-12-31 2024-03-05 12000-01-01"
    cells = [
        date_cells(f"{day}T{time}", None, as_text=True)[0]
        for day in days.split()
        for time in ("00:00:00", "09:30:00")
    ]
    assert in_a_spreadsheets_order(reversed(cells)) == cells
    assert cells[8:10] == ["0079-08-24", "0079-08-24 09:30"]
    assert [round(cell) for cell in cells[:8:2]] == [-490, -44, -44, -1]


def test_a_sheet_with_an_early_date_still_sorts(told):
    sheet = load([told(f"It rained in {x}.") for x in ("2024", "44 BC", "1850", "490 BC")]).active
    for column in "CD":
        dates = {cell.value: sheet[f"B{cell.row}"].value for cell in sheet[column][1:]}
        assert [dates[x] for x in in_a_spreadsheets_order(dates)] == [
            "490 BC",
            "44 BC",
            "1850",
            "2024",
        ]
    assert sheet["C3"].number_format == '0" BC";0" BC"'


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
