"""Read whatever holds a user's changes: an edited table of ours, or a corrections file."""

from collections.abc import Callable
from pathlib import Path

from ..corrections.edits import EditedTable
from ..corrections.file import Corrections, read_corrections
from ..corrections.from_edits import corrections_of
from ..errors import TempordError
from ..inputs.items import open_file
from .table_edits import csv_rows, has_keys, read_table_edits

_UNREAD = (".docx", ".doc", ".odt", ".pdf", ".md", ".markdown", ".html", ".htm", ".jsonl", ".tml")


def read_edited(
    path: Path, day_first: bool | None, keeps_deleted: bool, warn: Callable[[str], None]
) -> Corrections:
    if path.suffix.lower() == ".json":
        return read_corrections(path)
    table = _table(path)
    if keeps_deleted:
        table = table._replace(edits=[edit for edit in table.edits if not edit.deleted])
    elif table.missing:
        warn(
            f"{path}: of its deleted rows, {table.missing:,} left no trace, and will come back. "
            "Delete those again after the next run, or write drop as their status."
        )
    return corrections_of(table, str(path), day_first, warn)


def _table(path: Path) -> EditedTable:
    suffix = path.suffix.lower()
    with open_file(path, str(path)) as file:
        is_package = file.read(4) == b"PK\3\4"
    if suffix in (".ods", ".xls", ".xlsb", ".numbers"):
        raise TempordError(f"{path} cannot be read as {suffix}. Save it as .xlsx.")
    if suffix in _UNREAD:
        raise TempordError(
            f"Edits to a {suffix} file cannot become corrections. Edit an .xlsx or .csv table, or "
            "save the corrections from the HTML page."
        )
    if not (is_package or suffix in (".xlsx", ".xlsm")):
        return read_table_edits(csv_rows(path), str(path))

    from .handover.edits import read_edits, read_sheets
    from .handover.record import RECORD

    sheets = read_sheets(path)
    saved_csv = [row for rows in sheets.values() if has_keys(rows) for row in rows]
    if saved_csv and RECORD not in sheets:
        return read_table_edits(iter(saved_csv), str(path))
    return read_edits(path)
