"""Find what a user has changed in a workbook of ours."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import openpyxl

from ...corrections.changes import Words
from ...corrections.edits import Edit, EditedTable
from ...errors import TempordError
from ...inputs.limits import MAX_BYTES, check_package
from .cells import cell_text
from .record import RECORD, read_record
from .workbook import COLUMNS, KEY

_NAMES = {name.lower(): name for name in COLUMNS}
_MERGE = "Merge with"


class _Line(NamedTuple):
    where: str
    cells: dict[str, str]


def read_edits(path: Path) -> EditedTable:
    """Rows may be sorted, filtered, moved and copied, and columns moved, added and deleted."""
    sheets = read_sheets(path)
    record = read_record(sheets.pop(RECORD, []), str(path))
    if not any(_header(row) for rows in sheets.values() for row in rows):
        raise TempordError(f"{path} has no table left. Edit a fresh copy of the workbook.")
    lines = [line for name, rows in sheets.items() for line in _lines(path, name, rows)]
    # Of a row and its copies, the one that is most like what we wrote is ours.
    own: dict[str, _Line] = {}
    keyed = (line for line in lines if line.cells[KEY] in record)
    for line in sorted(keyed, key=lambda x: len(record[x.cells[KEY]].changed(_read_cells(x)))):
        own.setdefault(line.cells[KEY], line)
    events = {line.cells.get("No."): record[key].row["event"] for key, line in own.items()}
    edits = []
    for line in lines:
        cells, merge = _read_cells(line), _merged_with(path, line, events)
        if own.get(key := line.cells[KEY]) is not line:
            typed = {name: text for name, text in cells.items() if text}
            edits.append(Edit(line.where, None, typed, merge=merge))
        elif (changed := record[key].changed(cells)) or merge:
            edits.append(Edit(line.where, record[key].row, changed, record[key].short, merge=merge))
    edits += [
        Edit(f"no. {key.partition('-')[0]}", one.row, {}, one.short, deleted=True)
        for key, one in record.items()
        if key not in own
    ]
    return EditedTable(edits, [mark for one in record.values() for mark in one.marks], len(record))


def _read_cells(line: _Line) -> dict[str, str]:
    return {name.lower(): text for name, text in line.cells.items() if COLUMNS[name].is_read}


def _merged_with(path: Path, line: _Line, events: dict[str | None, Words]) -> tuple[Words, ...]:
    numbers = re.findall(r"[^\s,;.&#]+", line.cells.get(_MERGE, "").lower())
    numbers = [number for number in numbers if number not in ("and", "no", "nos")]
    if unknown := [number for number in numbers if number not in events]:
        raise TempordError(
            f"{path}: {line.where} is to be merged with {unknown[0]!r}, and no row has that "
            "number. Give numbers from the column No., of rows that you have not deleted."
        )
    return tuple(events[number] for number in numbers)


def read_sheets(path: Path) -> dict[str, list[list[str]]]:
    try:
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about features that we do not read.
            check_package(file, str(path), MAX_BYTES)
            with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
                for sheet in book.worksheets:
                    sheet.reset_dimensions()
                return {
                    sheet.title: [
                        [cell_text(x.value, x.number_format or "") for x in row]
                        for row in sheet.rows
                    ]
                    for sheet in book.worksheets
                }
    except OSError as error:
        if error.strerror:  # Else it is the library's word for another kind of Office file.
            raise TempordError(f"Cannot read {path}: {error.strerror}.") from None
    except (zipfile.BadZipFile, KeyError, SyntaxError):
        pass
    raise TempordError(f"{path} is not an Excel workbook. Save it as .xlsx.")


def _header(row: list[str]) -> dict[str, int]:
    found = {_NAMES[text.lower()]: i for i, text in enumerate(row) if text.lower() in _NAMES}
    return found if len(found) >= 3 else {}


def _lines(path: Path, sheet: str, rows: list[list[str]]) -> Iterator[_Line]:
    """Yield the rows below the header that show anything. A sheet with no header is the user's."""
    columns: dict[str, int] = {}
    for number, row in enumerate(rows, 1):
        if header := _header(row):
            columns = header
            _check_header(path, sheet, row, columns)
            continue
        cells = {name: row[i] if i < len(row) else "" for name, i in columns.items()}
        if any(text for name, text in cells.items() if name not in (KEY, "No.")):
            yield _Line(f"{sheet}, row {number}", cells)


def _check_header(path: Path, sheet: str, row: list[str], columns: dict[str, int]) -> None:
    if KEY not in columns:
        raise TempordError(
            f"{path}: the sheet {sheet} has lost its hidden column {KEY}, which ties each row to "
            "its source. Undo that, or edit a fresh copy of the workbook."
        )
    read = [_MERGE, *(name for name, column in COLUMNS.items() if column.is_read)]
    missing = [name for name in read if name not in columns]
    if missing and (others := [text for text in row if text and text.lower() not in _NAMES]):
        raise TempordError(
            f"{path}: the sheet {sheet} has no column {missing[0]}, but one named {others[0]!r}. "
            f"If that was {missing[0]}, give it its name back; if not, delete it."
        )
