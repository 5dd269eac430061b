"""Read the sheets of an Excel workbook as tables. Formulas give their saved values."""

import io
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any

import openpyxl

from ...errors import CorpusError
from .. import limits
from .fields import HEADER_LINES, Record, Wanted, find_header, is_data


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat()
    return "" if value is None else str(value).replace("_x000D_", "")


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some programs declare a sheet smaller than it is.
    return ([_cell(value) for value in row] for row in sheet.iter_rows(values_only=True))


def _has_content(sheet: Any) -> bool:
    """Rows that are only formatted can run to the sheet's end; a header lies near its top."""
    return any(map(any, islice(_rows(sheet), 1000)))


def read_sheets(data: bytes, name: str) -> list[Any]:
    file = io.BytesIO(data)
    limits.check_package(file, name, limits.MAX_BYTES)
    with warnings.catch_warnings(action="ignore"):  # They are about what saving would lose.
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        return [sheet for sheet in book.worksheets if _has_content(sheet)]


def sheet_records(sheet: Any, name: str, wanted: Wanted) -> Iterator[Record]:
    rows, size = [], 0
    with warnings.catch_warnings(action="ignore"):
        for row in _rows(sheet):
            rows.append(row)
            size += len(row) or 1
            if size > limits.MAX_CELLS:
                raise CorpusError(
                    f"{name} has more than {limits.MAX_CELLS:,} cells. Save it as CSV."
                )
    _, line, keys = find_header([rows[:HEADER_LINES]], name, wanted)
    for number, cells in islice(enumerate(rows, start=1), line, None):
        if is_data(cells, keys):
            yield number, dict(zip(keys, cells + [""] * len(keys), strict=False))
