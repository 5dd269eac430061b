"""The table of formats."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from spacy.tokens import Doc

from ..annotations.source import get_source, kept_names
from ..errors import TempordError
from .dot import to_dot
from .json_lines.writing import to_json_line
from .page.writing import to_html
from .plain import to_plain
from .table import csv_header, to_csv_rows
from .timeml.writing import to_timeml


class Format(NamedTuple):
    #: From a Doc and its id to its part of a file.
    write: Callable[[Doc, str], str]
    suffixes: tuple[str, ...]
    #: Whether a file can hold several documents.
    appends: bool = True
    #: From the names of the kept fields to what a file starts with.
    header: Callable[[Iterable[str]], str] = lambda kept: ""


FORMATS = {
    "text": Format(to_plain, (".txt",)),
    "html": Format(to_html, (".html", ".htm"), appends=False),
    "csv": Format(to_csv_rows, (".csv",), header=csv_header),
    "jsonl": Format(to_json_line, (".jsonl", ".ndjson")),
    "timeml": Format(to_timeml, (".tml", ".xml"), appends=False),
    "dot": Format(to_dot, (".dot", ".gv")),
}


def export_doc(doc: Doc, format: str, name: str = "document") -> str:
    """Return a whole file for one annotated Doc, whose id is `name` or else its source."""
    if format not in FORMATS:
        raise TempordError(f"{format!r} is not a format. Use one of {', '.join(FORMATS)}.")
    if not isinstance(doc, Doc):
        raise TempordError(f"{doc!r:.60} is not a Doc. Pass what the pipeline returned.")
    name = (get_source(doc) or name) if name == "document" else str(name)
    return FORMATS[format].header(kept_names(doc)) + FORMATS[format].write(doc, name)
