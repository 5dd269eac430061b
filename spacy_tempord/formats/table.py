"""CSV that a spreadsheet opens as text."""

import csv
import io

from spacy.tokens import Doc

from ..annotations.timeline import Timeline
from ..annotations.timeline_views import RECORD_FIELDS
from .labels import one_line

HEADER = ",".join(["doc", *RECORD_FIELDS]) + "\n"


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    if not isinstance(value, str):
        return value
    text = one_line(value)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def to_csv_rows(doc: Doc, name: str) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(
        [_cell(name), *(_cell(record[column]) for column in RECORD_FIELDS)]
        for record in Timeline(doc).to_records()
    )
    return output.getvalue()
