"""CSV that a spreadsheet opens as text."""

import csv
import io
from collections.abc import Iterable

from ..annotations.timeline import Timeline
from ..annotations.timeline_views import RECORD_FIELDS, kept_columns
from ..corrections.keys import KEY, row_keys
from .labels import one_line


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    if not isinstance(value, str):
        return value
    text = one_line(value)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _lines(rows: Iterable[Iterable[object]]) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return output.getvalue()


def csv_header(kept: Iterable[str]) -> str:
    return _lines([["doc", *RECORD_FIELDS, *kept_columns(kept), KEY]])


def to_csv_rows(timeline: Timeline, name: str) -> str:
    """A merged row's `doc` is the document that its offsets lie in."""
    columns = [*RECORD_FIELDS, *kept_columns(timeline.kept_names)]
    records = timeline.to_records()
    cells = [{x: "" if y is None else one_line(str(y)) for x, y in one.items()} for one in records]
    return _lines(
        [record["source"] if timeline.is_merged else name, *map(record.get, columns), key]
        for record, key in zip(records, row_keys(list(timeline), cells), strict=True)
    )
