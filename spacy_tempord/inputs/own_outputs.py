"""Recognise the files that this package wrote, by how they start or by a mark."""

import re
import zipfile
import zlib
from pathlib import Path

from ..versions import EXPORT_MARKER

#: These hold their documents whole, so they can be read again.
_EXPORTS = re.compile(rf'\{{"{EXPORT_MARKER}": ?\d|<\?xml[^>]*>\s*<\?spacy-tempord '.encode())
_REPORTS = re.compile(
    rb'"?doc"?[,;\t]"?rank"?[,;\t]"?date"?[,;\t]"?earliest'
    rb'|"?id"?[,;\t]"?read"?[,;\t]"?date"?[,;\t]"?date_from'
    rb'|[^\n]*\bearliest"?[,;\t]"?latest\b[^\n]*\bdate_basis\b'
    rb"|[^\n]+\n(?:  No events were found\.|   1  \S[^\n]*?  \S[^\n]*?  \S)"
    rb'|"?No\."?[,;\t]"?Date"?[,;\t]"?Earliest"?[,;\t]"?Latest"?[,;\t]"?Event"?[,;\t]"?Sources'
    rb'|digraph "[^\n]*\n  node \[shape=box\];'
    rb'|<!DOCTYPE html>(?s:.{0,600})(?:name="generator" content="spacy-tempord'
    rb"""|; img-src data:">\s*<link rel="icon" href="data:,">)"""
)
#: A table to hand over is marked with a checksum, which tells whether it has been edited since.
_MARK = "Made by spacy-tempord, checksum {:08x}"
_MARKED = re.compile(rb"Made by spacy-tempord, checksum [0-9a-f]{8}")
#: Each printed page of a table has this header.
_PRINTED = re.compile(r"No\.\s+Date\s+(?:Earliest\s+Latest\s+)?Event\s+Sources\s+Disputed\s+Note")
#: The part of an Office file that has the mark.
PROPERTIES = "docProps/core.xml"


def marked_markdown(text: str) -> str:
    return f"<!-- {_MARK.format(zlib.crc32(text.encode()))} -->\n{text}"


def package_mark(package: zipfile.ZipFile) -> str:
    parts = sorted((x.filename, x.CRC) for x in package.infolist() if x.filename != PROPERTIES)
    return _MARK.format(zlib.crc32(repr(parts).encode()))


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(2000).removeprefix(b"\xef\xbb\xbf")
    except OSError:  # Reading it will say why.
        return b""


def _table_mark(path: Path, head: bytes) -> str | None:
    if head.startswith(b"PK"):
        try:
            with zipfile.ZipFile(path) as package, package.open(PROPERTIES) as part:
                found = _MARKED.search(part.read(100_000))
        except Exception:  # zipfile has many ways to refuse a file. Reading it will say which.
            return None
    else:
        found = _MARKED.match(head, len(b"<!-- "))
    return found[0].decode() if found else None


def is_edited_table(path: Path) -> bool:
    """Say whether this is a table of ours that has been saved again by another program."""
    head = _head(path)
    if (mark := _table_mark(path, head)) is None:
        return False
    if head.startswith(b"PK"):
        with zipfile.ZipFile(path) as package:
            return mark != package_mark(package)
    text = path.read_text("utf8", "replace")
    return text != marked_markdown(text.partition("\n")[2])


def _is_printed_table(path: Path) -> bool:
    """A bundle that only starts with the table is a document."""
    from .pdf.pages import outer_pages

    try:
        return all(map(_PRINTED.search, outer_pages(path)))
    except Exception:  # Reading it will say why.
        return False


def is_export(path: Path) -> bool:
    return _EXPORTS.match(_head(path)) is not None


def is_own_output(path: Path) -> bool:
    head = _head(path)
    if head.startswith(b"%PDF"):
        return _is_printed_table(path)
    return bool(_EXPORTS.match(head) or _REPORTS.match(head) or _table_mark(path, head))
