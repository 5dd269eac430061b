"""The table of formats."""

from collections.abc import Callable, Iterable, Sequence
from pkgutil import resolve_name
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..annotations.source import get_source
from ..annotations.timeline import Timeline
from ..errors import TempordError
from .dot import to_dot
from .json_lines.writing import to_json_line
from .page.writing import to_html
from .plain import to_plain
from .table import csv_header, to_csv_rows
from .timeml.writing import to_timeml

MERGED_NAME = "Chronology"


class Format(NamedTuple):
    #: From a timeline and its name to its part of a file.
    write: Callable[[Timeline, str], str | bytes]
    suffixes: tuple[str, ...]
    #: Whether a file can hold several timelines, one after another.
    appends: bool = True
    #: From the names of the kept fields to what a file starts with.
    header: Callable[[Iterable[str]], str] = lambda kept: ""
    #: Whether it can hold a merged or filtered timeline, and not only all of one document's.
    selects: bool = True
    #: For a format that does not append: from several timelines to one file, if it can hold them.
    write_all: Callable[[Sequence[Timeline]], str | bytes] | None = None


def _table(writer: str, *suffixes: str) -> Format:
    """The libraries for Office files are slow to import, so a writer is found when it is used."""

    def write_all(timelines: Sequence[Timeline], name: str = "") -> str | bytes:
        return resolve_name(f"{__package__}.handover.{writer}")(timelines, name)

    def write(timeline: Timeline, name: str) -> str | bytes:
        is_usual = timeline.is_merged or name == (get_source(timeline.doc) or "document")
        return write_all([timeline], "" if is_usual else name)

    return Format(write, suffixes, appends=False, write_all=write_all)


FORMATS = {
    "text": Format(to_plain, (".txt",)),
    "html": Format(to_html, (".html", ".htm"), appends=False),
    "csv": Format(to_csv_rows, (".csv",), header=csv_header),
    "jsonl": Format(to_json_line, (".jsonl", ".ndjson")),
    "timeml": Format(to_timeml, (".tml", ".xml"), appends=False, selects=False),
    "dot": Format(to_dot, (".dot", ".gv")),
    "xlsx": _table("workbook:to_xlsx", ".xlsx"),
    "docx": _table("word:to_docx", ".docx"),
    "markdown": _table("markdown:to_markdown", ".md", ".markdown"),
}


def check_selects(format: str) -> None:
    if not FORMATS[format].selects:
        others = ", ".join(name for name, one in FORMATS.items() if one.selects)
        raise TempordError(
            f"A {format} file holds all the events of one document, so it cannot hold a merged or "
            f"filtered timeline. Use one of {others}."
        )


def _timeline(doc: object) -> Timeline:
    if not isinstance(doc, Doc | Timeline):
        raise TempordError(f"{doc!r:.60} is not a Doc. Pass what the pipeline returned.")
    return Timeline(doc) if isinstance(doc, Doc) else doc


def export_doc(
    doc: Doc | Timeline | Sequence[Doc | Timeline], format: str, name: str = "document"
) -> Any:
    """Return a whole file, as text or bytes, for an annotated Doc or a timeline.

    A Doc's id is `name` or else its source. A table to hand over can hold a list of them.
    """
    if format not in FORMATS:
        raise TempordError(f"{format!r} is not a format. Use one of {', '.join(FORMATS)}.")
    if isinstance(doc, list | tuple) and (write_all := FORMATS[format].write_all):
        return write_all([*map(_timeline, doc)])
    timeline = _timeline(doc)
    if timeline.is_merged or timeline.is_filtered:
        check_selects(format)
    if name == "document":
        name = MERGED_NAME if timeline.is_merged else get_source(timeline.doc) or name
    body = FORMATS[format].write(timeline, str(name))
    return body if isinstance(body, bytes) else FORMATS[format].header(timeline.kept_names) + body
