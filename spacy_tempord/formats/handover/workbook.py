"""The table as an Excel workbook, which `edits` reads back."""

import io
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.dimensions import RowDimension
from openpyxl.worksheet.page import PageMargins

from ...annotations.timeline import Timeline
from ...corrections.quoting import Quoter
from ...dating.statuses import STATUSES
from ...errors import TempordError
from .cells import BC_FORMAT, are_excel_dates, cell_text, date_cells, escaped, fitted, line_count
from .package import marked_package
from .record import RECORD, record_header, record_line
from .rows import DISPUTED_FILL, FONT, HEADER_FILL, TITLE, UNDATED, Row, cut_at, table_parts

#: Excel's limit for one sheet.
MAX_ROWS = 1_048_576
#: The hidden column that ties a row to the hidden sheet.
KEY = "Key"


class Column(NamedTuple):
    width: int
    #: Whether it is compared with what was written.
    is_read: bool = True


COLUMNS = {
    "No.": Column(6, is_read=False),
    "Date": Column(19),
    "Earliest": Column(17),
    "Latest": Column(17),
    "Event": Column(48),
    "Sources": Column(38),
    "Disputed": Column(24, is_read=False),
    "Note": Column(22),
    "Status": Column(10),
    "Date basis": Column(13, is_read=False),
    "Checked": Column(12),
    "May be same as": Column(18, is_read=False),
    "Merge with": Column(14, is_read=False),
    KEY: Column(14, is_read=False),
}
_LETTERS = {name: get_column_letter(i) for i, name in enumerate(COLUMNS, 1)}
_CHOICES = {"Status": STATUSES, "Checked": ("yes", "no")}
_SIZE = 10
_KINDS = {int: "number", date: "day", datetime: "time", float: "BC"}
#: Cells are typed as text, or Excel would turn an edit to "March 2024" into 1 March.
_NUMBER_FORMATS = {
    **dict.fromkeys(("text", "dispute", "header"), "@"),
    "number": "0",
    "day": "d mmm yyyy",
    "time": "d mmm yyyy hh:mm",
    "BC": BC_FORMAT,
}
_FILLS = {"dispute": DISPUTED_FILL, "header": HEADER_FILL}


class _Height(RowDimension):
    """Not every program fits rows on opening. Those that do may still change this height."""

    customHeight = False


def to_xlsx(timelines: Sequence[Timeline], name: str = "") -> bytes:
    if (count := sum(map(len, timelines))) >= MAX_ROWS:
        raise TempordError(
            f"The table has {count:,} rows, and Excel holds {MAX_ROWS - 1:,}. Write .csv, or keep "
            "fewer rows with --from, --to or --match."
        )
    parts = table_parts(timelines, name)
    dated = [row for part in parts for row in part.dated]
    undated = [row for part in parts for row in part.undated]
    book = Workbook(write_only=True)
    _add_styles(book)
    record, quoter = [record_header()], Quoter()
    for title, rows in ((TITLE, dated), (UNDATED, undated)):
        if not rows and (title == UNDATED or undated):
            continue
        sheet = _new_sheet(book, title, len(rows))
        # Text sorts after dates, so a column cannot have both.
        as_text = not are_excel_dates(
            x for row in rows for x in (row.entry.earliest, row.entry.latest)
        )
        for position, row in enumerate(rows, 2):
            values = _values(row, as_text)
            sheet.row_dimensions[position] = _Height(sheet, position, ht=_height(values))
            sheet.append([_cell(sheet, x, values[x], row) for x in COLUMNS])
            record.append(record_line(values[KEY], row.entry, _read_cells(values), quoter))
    hidden = book.create_sheet(RECORD)
    hidden.sheet_state = "hidden"
    for line in record:
        hidden.append(line)
    book.save(saved := io.BytesIO())
    return marked_package(saved)


def _values(row: Row, as_text: bool) -> dict[str, Any]:
    entry = row.entry
    values = [
        row.number,
        row.date,
        *date_cells(entry.earliest, entry.latest, as_text=as_text),
        row.event,
        "\n".join(row.sources),
        "\n".join(row.disputed),
        row.note,
        entry.status,
        entry.date_basis or "",
        "yes" if entry.checked else "",
        ", ".join(map(str, row.similar)),
        "",
        f"{row.number}-{entry.id}",
    ]
    cut = (fitted(value) if isinstance(value, str) else value for value in values)
    return dict(zip(COLUMNS, cut, strict=True))


def _read_cells(values: dict[str, Any]) -> dict[str, str]:
    return {
        name.lower(): cell_text(value, _NUMBER_FORMATS[_KINDS.get(type(value), "text")])
        for name, value in values.items()
        if COLUMNS[name].is_read
    }


def _height(values: dict[str, Any]) -> int:
    """Return points, up to the most that Excel allows."""
    texts = {name: x for name, x in values.items() if isinstance(x, str) and name != KEY}
    return min(13 * max(line_count(x, COLUMNS[name].width) for name, x in texts.items()) + 4, 409)


def _cell(sheet: Any, name: str, value: Any, row: Row) -> Cell:
    if kind := _KINDS.get(type(value)):
        cell = WriteOnlyCell(sheet, value)
        cell.style = f"Chronology {kind}"
        return cell
    text = value or ""
    cell = WriteOnlyCell(sheet, escaped(text) or None)
    if name == "Event" and row.word and text == row.event:
        runs = [
            TextBlock(InlineFont(rFont=FONT, sz=_SIZE, b=is_word), escaped(piece))
            for piece, is_word in cut_at(text, [row.word])
        ]
        cell.value = CellRichText(runs)
    cell.style = "Chronology dispute" if text and name == "Disputed" else "Chronology text"
    if text:
        cell.data_type = "s"  # Else "=1+1" is a formula, and "#N/A" an error.
    if text.startswith(("=", "+", "-", "@")):
        cell.quotePrefix = True
    return cell


def _add_styles(book: Workbook) -> None:
    line = Side("thin", color="A6A6A6")
    for name, number_format in _NUMBER_FORMATS.items():
        fill = _FILLS.get(name)
        style = NamedStyle(
            f"Chronology {name}",
            font=Font(FONT, _SIZE, bold=name == "header"),
            fill=PatternFill("solid", f"FF{fill}") if fill else PatternFill(),
            border=Border(line, line, line, line),
            alignment=Alignment("left", "top", wrap_text=True),
            number_format=number_format,
        )
        book.add_named_style(style)


def _new_sheet(book: Workbook, title: str, rows: int) -> Any:
    sheet, last = book.create_sheet(title), rows + 1
    for name, column in COLUMNS.items():
        sheet.column_dimensions[_LETTERS[name]].width = column.width
    sheet.column_dimensions["B"].number_format = "@"
    for name in (KEY, "Earliest", "Latest") if title == UNDATED else (KEY,):
        sheet.column_dimensions[_LETTERS[name]].hidden = True
    sheet.freeze_panes = "C2"
    sheet.auto_filter.ref = f"A1:{_LETTERS[KEY]}{last}"
    for name, choices in _CHOICES.items():
        cells = f"{_LETTERS[name]}2:{_LETTERS[name]}{max(last, 2)}"
        sheet.data_validations.append(
            DataValidation("list", f'"{",".join(choices)}"', allow_blank=True, sqref=cells)
        )

    # The columns after Status are for the one who checks the table, and are not printed.
    sheet.print_area, sheet.print_title_rows = f"A1:{_LETTERS['Status']}{last}", "1:1"
    sheet.page_setup.orientation, sheet.page_setup.paperSize = "landscape", 9  # A4
    sheet.page_setup.fitToHeight, sheet.sheet_properties.pageSetUpPr.fitToPage = 0, True
    sheet.page_margins = PageMargins(0.4, 0.4, 0.7, 0.7, 0.35, 0.35)
    sheet.oddHeader.left.text, sheet.oddFooter.center.text = "&A", "Page &P of &N"

    header = [WriteOnlyCell(sheet, name) for name in COLUMNS]
    for cell in header:
        cell.style = "Chronology header"
    sheet.append(header)
    return sheet
