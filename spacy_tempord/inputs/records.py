"""Stream the records of JSON Lines and CSV files. Field names ignore case and spacing."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..errors import CorpusError
from .text_files import MAX_CHARACTERS, read_lines

#: A record's first line, and its fields or what is wrong with it.
Record = tuple[int, dict[str, Any] | CorpusError]

#: An export of the longest document, with all its links, fits in a line.
_MAX_JSON_LINE = 200 * MAX_CHARACTERS
_MAX_CSV_LINE = 10 * MAX_CHARACTERS
#: Titles and notes above a header may take so many lines.
_HEADER_LINES = 30
_DELIMITERS = ",;\t|"


def field_key(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().casefold())


def json_records(path: Path, name: str) -> Iterator[Record]:
    started = False
    for number, line in enumerate(read_lines(path, name, _MAX_JSON_LINE), start=1):
        if not line.strip():
            continue
        if not started and line.strip() in ("[", "{", "[{"):
            raise CorpusError(
                f"{name} is indented JSON, not JSON Lines. Put one whole object on each line."
            )
        started = True
        try:
            record = json.loads(line, strict=False)
            if not isinstance(record, dict):
                raise ValueError(f"it is a {type(record).__name__}")
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", error)
            message = f"this is not a JSON object ({cause}). Put one whole object on each line."
            yield number, CorpusError(message)
        else:
            yield number, {field_key(key): value for key, value in record.items()}


def csv_records(path: Path, name: str, needed: Sequence[str]) -> Iterator[Record]:
    """Yield the rows below the first line that names the column `needed[0]`."""
    lines = read_lines(path, name, _MAX_CSV_LINE)
    top = list(islice(lines, _HEADER_LINES))
    above, delimiter, header = _find_header(top, name, needed)
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CSV_LINE))
    reader = csv.reader(
        chain(top[above:], lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    while True:
        number = above + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            message = (
                f"the quotes from here to line {above + reader.line_num} do not match ({error}). "
                'Put the whole cell in quotes, and write a quote inside it as "".'
            )
            yield number, CorpusError(message)
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            message = (
                f"this row has {len(cells)} cells and the header {len(header)}. "
                f"Put quotes around a cell that holds {delimiter!r}."
            )
            yield number, CorpusError(message)
        elif any(map(str.strip, cells)) and not _is_header(cells, header):
            yield number, dict(zip(header, cells, strict=False))


def _is_header(cells: list[str], header: list[str]) -> bool:
    """Files that were joined repeat it."""
    return all(len(cell) < 200 for cell in cells) and list(map(field_key, cells)) == header


def _find_header(top: list[str], name: str, needed: Sequence[str]) -> tuple[int, str, list[str]]:
    """Return the header's line number, its delimiter and its keys."""
    found = []
    for number, line in enumerate(top, start=1):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            if field_key(needed[0]) in (keys := list(map(field_key, cells))):
                found.append((number, delimiter, keys))
    if not found:
        first = next((line.strip() for line in top if line.strip()), None)
        if first is None:
            raise CorpusError(f"{name} is empty. Save it again, or leave it out.")
        raise CorpusError(
            f"{name} has no column called {needed[0]!r}; it starts {first[:80]!r}. "
            "Add a header row, or name the column with --text-field."
        )
    number, delimiter, keys = next((one for one in found if len(one[2]) > 1), found[0])
    for key in map(field_key, needed):
        if key not in keys:
            raise CorpusError(f"{name}:{number}: there is no column {key!r}. Use one of {keys}.")
    for key in {*map(field_key, needed), "date", "id"}:
        if keys.count(key) > 1:
            raise CorpusError(f"{name}:{number}: two columns are called {key!r}. Rename one.")
    # A single column has no delimiter, so its commas are text.
    return number, delimiter if len(keys) > 1 else "\x1f", keys
