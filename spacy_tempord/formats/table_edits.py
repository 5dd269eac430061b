"""Find what a user has changed in a CSV of ours, which a spreadsheet may have saved anew."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ..corrections.changes import Words
from ..corrections.edits import Edit, EditedTable
from ..corrections.file import faults_error
from ..corrections.keys import DATES, KEY, LONG, SHORT, Key, fingerprint, is_key, read_key
from ..corrections.respelling import Spelling
from ..errors import TempordError
from ..inputs.items import open_file
from ..inputs.limits import MAX_BYTES
from ..inputs.tables.fields import HEADER_LINES, field_key
from ..inputs.text_files import MAX_CHARACTERS, read_lines

#: The cell of an `Edit` that each column fills. Of several for one cell, the first counts.
_CELLS = {
    "when": "date",
    "date": "value",
    **dict.fromkeys(("end", "end_earliest", "end_latest"), "end"),
    **dict.fromkeys(("context", "sentence", "event"), "event"),
    "citations": "sources",
    **{name: name for name in ("earliest", "latest", "note", "status", "checked")},
}
_KNOWN = frozenset([*_CELLS, *SHORT, "doc", "rank", "source", KEY])
#: No one edits a larger table by hand.
_MAX_COMPARED = 20_000_000
_ANY_KEY = re.compile(rb"\bk\d_[A-Za-z0-9+/]{40}")
#: UTF-8 that was opened as Windows-1252, as Excel does.
_GARBLED = re.compile("[Â-ô][\x80-\xbfŒœŠšŸŽžƒˆ˜\u2013-\u203a€™]{1,3}")


class _Line(NamedTuple):
    where: str
    cells: dict[str, str]
    key: Key | None


def csv_rows(path: Path) -> Iterator[list[str]]:
    with open_file(path, str(path)) as file:
        if path.stat().st_size > MAX_BYTES:
            raise TempordError(
                f"{path} has over {MAX_BYTES:,} bytes. Write a smaller table, with --source."
            )
        lines = read_lines(file, str(path), 10 * MAX_CHARACTERS)
        top = list(islice(lines, HEADER_LINES))
        delimiter = max(",;\t|", key=lambda x: any(_header(one.split(x)) for one in top))
        csv.field_size_limit(max(csv.field_size_limit(), 10 * MAX_CHARACTERS))
        reader = csv.reader(chain(top, lines), delimiter=delimiter, skipinitialspace=True)
        try:
            yield from reader
        except csv.Error as error:
            raise TempordError(f"{path}:{reader.line_num}: {error}. Check its quotes.") from None


def _header(row: Sequence[str]) -> list[str]:
    names = [field_key(cell.strip().strip('"')) for cell in row]
    return names if len(_KNOWN.intersection(names)) >= 3 else []


def has_keys(rows: Sequence[Sequence[str]]) -> bool:
    return any(is_key(cell) for row in rows for cell in row)


def _repaired(cell: str) -> str:
    def decoded(found: re.Match[str]) -> str:
        data = b"".join(
            x.encode("latin-1" if x < "\u0100" else "cp1252", "replace") for x in found[0]
        )
        with suppress(UnicodeError):
            return data.decode()
        return found[0]

    return re.sub(r"^'(?=[=+@-])", "", _GARBLED.sub(decoded, cell).strip())


def _lines(rows: Iterator[list[str]], name: str) -> list[_Line]:
    header, lines, faults = list[str](), [], []
    for number, row in enumerate(rows, start=1):
        if names := _header(row):
            header = _checked_header(names, name)
        elif header and any(row := list(map(_repaired, row))):
            cells = dict(zip(header, chain(row, [""] * len(header)), strict=False))
            try:
                if not is_key(cells[KEY]) and _ANY_KEY.search(ascii(row).encode()):
                    raise TempordError(
                        "its cells have moved out of their columns. Put quotes around a cell that "
                        "holds a comma, and leave none out."
                    )
                key = read_key(cells[KEY]) if cells[KEY] else None
                lines.append(_Line(f"row {number}", cells, key))
            except TempordError as error:
                faults.append(f"{name}: row {number}: {error}")
    if not header:
        raise TempordError(
            f"{name} is no table of ours: it has no header with 'when', 'context' and '{KEY}'. "
            "Edit an .xlsx or .csv file that the timeline command wrote."
        )
    if faults:
        raise faults_error(faults)
    return lines


def _checked_header(names: list[str], name: str) -> list[str]:
    if "merge_with" in names and "sources" in names:
        raise TempordError(
            f"{name} was saved from a workbook, and lacks its hidden sheet. Give the .xlsx file."
        )
    if KEY not in names:
        raise TempordError(
            f"{name} has no column '{KEY}', which ties each row to its source. Edit a table that "
            "the timeline command wrote, and keep that column."
        )
    if twice := [x for x in _KNOWN.intersection(names) if names.count(x) > 1]:
        raise TempordError(f"{name} has two columns named {min(twice)!r}. Rename one.")
    return names


def _written(key: Key) -> dict[str, str]:
    return dict(zip(SHORT, key.short, strict=True))


def _is_same_text(cell: str, written: str) -> bool:
    """An encoding that lacks a character leaves a question mark, or nothing that can be read."""
    now = fingerprint(cell)
    return now == written or (now[4:] == written[4:] and bool(re.search("[?\ufffdÂ-ô]", cell)))


def _changed(line: _Line, spelling: Spelling) -> dict[str, str]:
    if line.key is None:
        return {name: cell for name, cell in line.cells.items() if cell}
    short, long = _written(line.key), dict(zip(LONG, line.key.long, strict=True))

    def is_same(name: str, cell: str) -> bool:
        if name in long:
            return _is_same_text(cell, long[name])
        if name in DATES:
            return spelling.is_unchanged(short[name], " ".join(cell.split()))
        return cell.lower() == short.get(name, "" if name == "end" else cell).lower()

    return {name: cell for name, cell in line.cells.items() if not is_same(name, cell)}


def _cells(columns: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    """Return the cells of an `Edit`, and why any column has none."""
    cells = dict[str, str]()
    others = ["its duration is not read. Give it an end instead."] * ("duration" in columns)
    for name in sorted(_CELLS.keys() & columns, key=lambda x: (not columns[x], [*_CELLS].index(x))):
        text = columns[name]
        if cells.setdefault(_CELLS[name], text) != text != "" and _CELLS[name] != "end":
            others.append(f"its {name!r} is not read, as another column has its new wording.")
    return cells, others


def _added(line: _Line, changed: dict[str, str]) -> Edit:
    """A row that was copied has the cells of its original, but for those that were changed."""
    whole, (cells, _) = line.cells, _cells({x: y for x, y in changed.items() if y})
    dates = {"date", "value", "earliest", "latest"}
    for name in ("context", "note", "status", *["when"] * dates.isdisjoint(cells)):
        cells.setdefault(_CELLS[name], whole.get(name, ""))
    source = cells.get("sources") or whole.get("source") or whole.get("doc")
    cells["sources"] = source or ""
    return Edit(line.where, None, {name: text for name, text in cells.items() if text})


def _merged_with(line: _Line, events: dict[str, Words], name: str) -> list[Words]:
    ids = re.findall(r"\w+", line.cells.get("merge_with", line.cells.get("merge", "")))
    if unknown := [one for one in ids if one not in events]:
        raise TempordError(
            f"{name}: {line.where} is to be merged with {unknown[0]!r}, and no row has that id."
        )
    return [events[one] for one in ids]


def _doubts(line: _Line, changed: dict[str, str], spelling: Spelling) -> Iterator[str]:
    for name in ("when", "date"):
        cell, written = line.cells.get(name, ""), _written(line.key)[name] if line.key else ""
        if name in changed and spelling.may_be_month(cell):
            yield (
                f"{cell} is read as the first of its month. If you typed only a month, type it "
                "again with an apostrophe before it."
            )
        elif name not in changed and spelling.is_unsure and "/" in cell != written:
            yield (
                f"{cell} is taken for a spreadsheet's spelling of {written}. If you meant that "
                "day, write the month's name."
            )


def _check_order(lines: list[tuple[_Line, Key]], name: str) -> None:
    ids = {_written(key)["id"] for _, key in lines}
    for line, key in lines:
        if _written(key)["id"] != line.cells.get("id") and line.cells.get("id") in ids:
            raise TempordError(
                f"{name}: {line.where} has the {KEY} of another row, as when only some columns are "
                "sorted. Undo that, or edit a fresh copy of the table."
            )


def read_table_edits(rows: Iterator[list[str]], name: str) -> EditedTable:
    """Rows may be sorted, moved and copied, and columns moved, added and deleted."""
    lines = _lines(rows, name)
    keyed = [(line, line.key) for line in lines if line.key]
    _check_order(keyed, name)
    spelling = Spelling(
        (_written(key)[x], line.cells[x]) for line, key in keyed for x in DATES if x in line.cells
    )
    changed = {line.where: _changed(line, spelling) for line in lines}
    # Of a row and its copies, the one that is most like what we wrote is ours.
    own: dict[tuple[str, int], tuple[_Line, Key]] = {}
    for line, key in sorted(keyed, key=lambda x: len(changed[x[0].where])):
        own.setdefault((key.batch, key.number), (line, key))
    events = {_written(key)["id"]: key.row["event"] for _, key in own.values()}
    edits = []
    for line in lines:
        columns = changed[line.where]
        first = line.key and own[line.key.batch, line.key.number][0]
        if line.key and first is line:
            (cells, others), merge = _cells(columns), _merged_with(line, events, name)
            written, _ = _cells(_written(line.key))
            edit = Edit(line.where, line.key.row, cells, written, merge=merge, warnings=others)
        elif not first or columns != changed[first.where]:
            edit = _added(line, columns)
        else:
            continue
        edits.append(edit._replace(warnings=[*edit.warnings, *_doubts(line, columns, spelling)]))
    keys = [key for _, key in own.values()]
    gone = {(x.batch, n): row for x in keys for n, row in x.spares if (x.batch, n) not in own}
    edits += [Edit("a deleted row", gone[at], {}, deleted=True) for at in sorted(gone)]
    size = sum({key.batch: key.size for key in keys}.values())
    seen = [mark for key in keys for mark in key.marks]
    return EditedTable(edits, seen, size, spelling.day_first, size - len(own) - len(gone))


def is_edited_csv(path: Path) -> bool:
    """Say whether this is a CSV of ours that holds any edit, even one that cannot be read."""
    if path.suffix.lower() != ".csv" or path.stat().st_size > _MAX_COMPARED:
        return False
    if not _ANY_KEY.search(path.read_bytes().replace(b"\0", b"")):
        return False
    try:
        table = read_table_edits(csv_rows(path), str(path))
    except TempordError:
        return True
    return any(x.cells or x.deleted or x.merge for x in table.edits) or table.missing > 0
