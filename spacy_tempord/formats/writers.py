"""The table of formats."""

from collections.abc import Callable
from typing import NamedTuple

from spacy.tokens import Doc

from ..errors import TempordError
from .dot import to_dot
from .json_lines.writing import to_json_line
from .page.writing import to_html
from .plain import to_plain
from .table import HEADER, to_csv_rows
from .timeml.writing import to_timeml


class Format(NamedTuple):
    #: From a Doc and its id to its part of a file.
    write: Callable[[Doc, str], str]
    suffixes: tuple[str, ...]
    #: What a file starts with; None if a file can hold only one document.
    header: str | None


FORMATS = {
    "text": Format(to_plain, (".txt",), ""),
    "html": Format(to_html, (".html", ".htm"), None),
    "csv": Format(to_csv_rows, (".csv",), HEADER),
    "jsonl": Format(to_json_line, (".jsonl", ".ndjson"), ""),
    "timeml": Format(to_timeml, (".tml", ".xml"), None),
    "dot": Format(to_dot, (".dot", ".gv"), ""),
}


def export_doc(doc: Doc, format: str, name: str = "document") -> str:
    """Return a whole file for one annotated Doc, whose id is `name`."""
    if format not in FORMATS:
        raise TempordError(f"{format!r} is not a format. Use one of {', '.join(FORMATS)}.")
    if not isinstance(doc, Doc):
        raise TempordError(f"{doc!r:.60} is not a Doc. Pass what the pipeline returned.")
    return (FORMATS[format].header or "") + FORMATS[format].write(doc, str(name))
