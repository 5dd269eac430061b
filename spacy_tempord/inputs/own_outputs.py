"""Recognise the files that this package wrote, by how they start."""

import re
from pathlib import Path

from ..versions import EXPORT_MARKER

#: These hold their documents whole, so they can be read again.
_EXPORTS = re.compile(rf'\{{"{EXPORT_MARKER}": ?\d|<\?xml[^>]*>\s*<\?spacy-tempord '.encode())
_REPORTS = re.compile(
    rb'"?doc"?[,;\t]"?rank"?[,;\t]"?date"?[,;\t]"?earliest'
    rb'|"?id"?[,;\t]"?read"?[,;\t]"?date"?[,;\t]"?date_from'
    rb'|[^\n]*\bearliest"?[,;\t]"?latest\b[^\n]*\bdate_basis\b'
    rb"|[^\n]+\n(?:  No events were found\.|   1  \S[^\n]*?  \S[^\n]*?  \S)"
    rb'|digraph "[^\n]*\n  node \[shape=box\];'
    rb'|<!DOCTYPE html>(?s:.{0,600})(?:name="generator" content="spacy-tempord'
    rb"""|; img-src data:">\s*<link rel="icon" href="data:,">)"""
)


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(2000).removeprefix(b"\xef\xbb\xbf")
    except OSError:  # Reading it will say why.
        return b""


def is_export(path: Path) -> bool:
    return _EXPORTS.match(_head(path)) is not None


def is_own_output(path: Path) -> bool:
    head = _head(path)
    return bool(_EXPORTS.match(head) or _REPORTS.match(head))
