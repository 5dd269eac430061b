"""A Word file's text as it stands with all tracked changes accepted."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from docx.opc.package import OpcPackage
from docx.oxml import parse_xml

from .. import limits, markdown
from ..markdown import Converted
from .styles import Styles, W, value

#: A fallback repeats a text box for older programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = {_FALLBACK, *(W + tag for tag in ("del", "moveFrom", "pPr", "rPr", "sdtPr"))}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTE_KINDS = ("footnote", "endnote", "comment")
#: Numbered clauses often have a heading's style.
_MAX_HEADING = 150
#: Only its tab shows that this numbers a paragraph, and tabs are not kept.
_TYPED_NUMBER = re.compile(r"\A(\d{1,3})\t+(?=[A-Z“][^\t]{20,}\Z)")


def _children(element: Any, *tags: str) -> Iterator[Any]:
    """Yield the nearest descendants with these tags, through content controls and insertions."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _children(child, *tags)


class _Reader:
    def __init__(self, body: Any, parts: dict[str, Any]) -> None:
        self.styles = Styles(parts.get("styles"), parts.get("numbering"))
        self.notes = {
            (kind, one.get(f"{W}id")): one
            for kind in _NOTE_KINDS
            for one in parts.get(f"{kind}s", ())
        }
        self.counts = dict.fromkeys(_NOTE_KINDS, 0)
        #: Word records where its pages broke when it saved the file; other programs do not.
        self.page = int(body.find(f".//{W}lastRenderedPageBreak") is not None)
        #: The notes and text boxes that follow the present paragraph or table.
        self.after: list[str] = []

    def blocks(self, parent: Any, nested: bool = False) -> Iterator[str]:
        carried = ""
        for child in _children(parent, f"{W}p", f"{W}tbl"):
            if child.tag == f"{W}tbl":
                yield from (carried, self._table(child))
                carried = ""
            elif value(child, "pPr/rPr/del") is None and value(child, "pPr/rPr/moveFrom") is None:
                yield self._paragraph(child, carried)
                carried = ""
            else:  # The paragraph's end was deleted, so what is left of it joins the next.
                carried += self._inline(child)
            if not nested:
                after, self.after = self.after, []
                yield from after
        yield markdown.tidy(carried)

    def _paragraph(self, paragraph: Any, carried: str) -> str:
        label, name = self.styles.label(paragraph), self.styles.name(paragraph)
        start = markdown.page_mark(self.page) if self.page else ""
        text = carried + self._inline(paragraph)
        text = _TYPED_NUMBER.sub(r"\1. ", text)
        if markdown.REFERENCE.match(text):
            text = re.sub(r"\t+(?=[^\t]*\Z)", "\n\n", text)
        text = markdown.tidy(text)
        if markdown.is_blank(text):
            return text
        if text.startswith("\f"):  # The number lies on the page of the first word.
            end = text.index("\f", 1) + 1
            start, text = text[:end], text[end:]
        level = self.styles.heading_level(paragraph)
        if level and len(text) <= _MAX_HEADING and not (label and text.endswith(".")):
            return start + markdown.heading(level, label + text)
        quoted = name in ("quote", "block text", "quotations", "block quotation")
        return start + (markdown.quote(label + text) if quoted else label + text)

    def _inline(self, element: Any) -> str:
        pieces = []
        for child in element:
            tag = str(child.tag).rpartition("}")[2]
            if child.tag in _LEFT_OUT:
                continue
            if tag == "t":
                pieces.append((child.text or "").replace("\n", " "))
            elif tag in _CHARACTERS:
                pieces.append(_CHARACTERS[tag])
            elif tag == "lastRenderedPageBreak" and self.page:
                self.page += 1
                pieces.append(markdown.page_mark(self.page))
            elif tag.removesuffix("Reference") in _NOTE_KINDS:
                self._note(tag.removesuffix("Reference"), child.get(f"{W}id"))
            elif tag == "txbxContent":
                self.after.append(self._joined(child, "\n\n"))
            elif value(child, "rPr/vanish") in (None, "0", "false"):
                is_raised = value(child, "rPr/vertAlign") == "superscript"
                text = self._inline(child)
                pieces.append(markdown.raised(text) if is_raised else text)
        return "".join(pieces)

    def _joined(self, parent: Any, between: str) -> str:
        return between.join(filter(None, self.blocks(parent, nested=True)))

    def _note(self, kind: str, key: str) -> None:
        if (note := self.notes.pop((kind, key), None)) is not None:
            self.counts[kind] += 1
            label = f"{kind} {self.counts[kind]}".removeprefix("footnote ")
            page, self.page = self.page, 0
            self.after.append(markdown.note(label, self._joined(note, " ")))
            self.page = page

    def _table(self, table: Any) -> str:
        rows = [row for row in _children(table, f"{W}tr") if value(row, "trPr/del") is None]
        grid = [list(_children(row, f"{W}tc")) for row in rows]
        if all(len(cells) < 2 for cells in grid):  # It is only a frame.
            return "\n\n".join(self._joined(cell, "\n\n") for cells in grid for cell in cells)
        lines = []
        above: dict[int, str] = {}
        for cells in grid:
            texts, column = [], 0
            first = last = self.page
            for cell in cells:
                self.page = first  # A row that breaks has the break in several cells.
                text = self._joined(cell, " ")
                last = max(last, self.page)
                if value(cell, "tcPr/vMerge") in ("", "continue") and markdown.is_blank(text):
                    text = above.get(column, "")
                plain = markdown.assemble([text]).text.strip()
                above[column] = plain if len(plain) <= markdown.MAX_REPEATED_CELL else ""
                texts.append(plain if last > first and self.page == first else text)
                column += int(value(cell, "tcPr/gridSpan") or 1)
            self.page = last
            lines.append(markdown.row(texts))
        return "\n".join(filter(None, lines))


def _related(part: Any, *kinds: str) -> Iterable[tuple[str, Any]]:
    for link in part.rels.values():
        if (kind := link.reltype.rpartition("/")[2]) in kinds and not link.is_external:
            yield kind, parse_xml(link.target_part.blob)


def convert_docx(data: bytes, name: str) -> Converted:
    file = io.BytesIO(data)
    limits.check_package(file, name, limits.MAX_MARKUP_BYTES)
    main = OpcPackage.open(file).main_document_part
    body = main.element.find(f"{W}body")
    parts = dict(_related(main, "styles", "numbering", *(f"{kind}s" for kind in _NOTE_KINDS)))
    reader = _Reader(body, parts)
    blocks = [markdown.page_mark(1) * reader.page, *reader.blocks(body)]
    margins = [one for _, part in _related(main, "header", "footer") for one in reader.blocks(part)]
    return markdown.assemble(blocks, markdown.assemble(margins).text)
