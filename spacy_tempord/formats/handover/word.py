"""The table as a Word document, on A4 pages that lie on their side."""

import io
from collections.abc import Sequence
from xml.sax.saxutils import escape

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor

from ...annotations.timeline import Timeline
from ...errors import TempordError
from .package import marked_package
from .printed import COLUMNS, Cell, Heading, Run, Table, printed_blocks
from .rows import DISPUTED_FILL, FONT, HEADER_FILL

#: Word's limit for one table.
MAX_ROWS = 32_767
_PAGE, _MARGIN = (Mm(297), Mm(210)), Mm(15)
#: Each column's share of the width, and its share if it has nothing in it.
_SHARES = ((12, 12), (34, 14), (82, 82), (68, 68), (40, 20), (31, 22))
#: A row with more lines than this, of 25 characters each, may go on to the next page.
_TALL = 30
_STALE = ("thumbnail", "extended-properties")
_W = nsdecls("w")
_STYLES = {"plain": "", "bold": "<w:rPr><w:b/></w:rPr>", "italic": "<w:rPr><w:i/></w:rPr>"}
_BORDERS = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:space="0" w:color="A6A6A6"/>'
    for side in ("top", "left", "bottom", "right", "insideH", "insideV")
)


def to_docx(timelines: Sequence[Timeline], name: str = "") -> bytes:
    blocks = list(printed_blocks(timelines, name))
    tables = [block for block in blocks if isinstance(block, Table)]
    if (longest := max((len(table.rows) for table in tables), default=0)) >= MAX_ROWS:
        raise TempordError(
            f"The table has {longest:,} rows, and Word holds {MAX_ROWS - 1:,}. Write .xlsx or "
            ".csv, or keep fewer rows with --from, --to or --match."
        )
    document, widths = _new_document(), _widths(tables)
    end = document.element.body.sectPr
    for block in blocks:
        if isinstance(block, Table):
            end.addprevious(_table(block, widths))
        elif isinstance(block, Heading):
            end.addprevious(parse_xml(_paragraph([Run(block.text)], f"Heading{block.level}", _W)))
        else:
            end.addprevious(parse_xml(_paragraph([Run(block)], "Normal", _W)))
    if isinstance(blocks[-1], Table):  # Word wants a paragraph after a table.
        end.addprevious(parse_xml(_paragraph([], "TableText", _W)))
    document.save(saved := io.BytesIO())
    return marked_package(saved)


def _new_document() -> Document:
    document = docx.Document()
    # The library's template describes another document, and opens in compatibility mode.
    relations = document.part.package.rels
    for key in [key for key, one in relations.items() if one.reltype.endswith(_STALE)]:
        del relations[key]
    for setting in document.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")

    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = FONT, Pt(9.5)
    normal.paragraph_format.line_spacing, normal.paragraph_format.space_after = 1, Pt(8)
    cell = document.styles.add_style("Table Text", WD_STYLE_TYPE.PARAGRAPH)
    cell.base_style = normal
    cell.paragraph_format.space_before = cell.paragraph_format.space_after = Pt(2)
    listed = document.styles.add_style("Table List", WD_STYLE_TYPE.PARAGRAPH)
    listed.base_style = cell
    listed.paragraph_format.left_indent, listed.paragraph_format.first_line_indent = Mm(3), Mm(-3)
    for level, size in enumerate((16, 13, 11), 1):
        heading = document.styles[f"Heading {level}"]
        heading.element.rPr.remove(heading.element.rPr.rFonts)  # It names the theme's font.
        heading.font.size, heading.font.color.rgb = Pt(size), RGBColor(0, 0, 0)
        heading.paragraph_format.space_before = Pt(0 if level == 1 else 14)
        heading.paragraph_format.space_after = Pt(4)

    page = document.sections[0]
    page.orientation, (page.page_width, page.page_height) = WD_ORIENT.LANDSCAPE, _PAGE
    page.left_margin = page.right_margin = page.top_margin = _MARGIN
    page.bottom_margin, page.footer_distance = Mm(18), Mm(9)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    for words, field in (("Page ", "PAGE"), (" of ", "NUMPAGES")):
        footer.add_run(words)
        number = f'<w:fldSimple {_W} w:instr="{field}">{_run(Run("1"))}</w:fldSimple>'
        footer._p.append(parse_xml(number))
    return document


def _widths(tables: list[Table]) -> list[int]:
    """Return the same widths for all tables, in twentieths of a point."""
    shares = [
        full if any(row[i] for table in tables for row in table.rows) else empty
        for i, (full, empty) in enumerate(_SHARES)
    ]
    numbers = (row[0][0][0].text for table in tables for row in table.rows)
    shares[0] = max(shares[0], 6 + 2 * max(map(len, numbers), default=0))
    return [(_PAGE[0].twips - 2 * _MARGIN.twips) * share // sum(shares) for share in shares]


def _table(table: Table, widths: list[int]) -> object:
    """The rows are written as XML, since the library's objects are too slow for thousands."""
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    header = _row([[[Run(name, "bold")]] for name in COLUMNS], widths, is_header=True)
    element = parse_xml(
        f'<w:tbl {_W}><w:tblPr><w:tblStyle w:val="TableGrid"/>'
        f'<w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:tblBorders>{_BORDERS}</w:tblBorders>'
        f'<w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{header}</w:tbl>'
    )
    for row in table.rows:
        element.append(parse_xml(_row(row, widths)))
    return element


def _row(cells: list[Cell], widths: list[int], *, is_header: bool = False) -> str:
    lines = max(sum(1 + sum(len(x.text) for x in line) // 25 for line in cell) for cell in cells)
    properties = "<w:cantSplit/>" * (lines <= _TALL) + "<w:tblHeader/>" * is_header
    parts = []
    for name, cell, width in zip(COLUMNS, cells, widths, strict=True):
        fill = HEADER_FILL if is_header else DISPUTED_FILL if cell and name == "Disputed" else ""
        shade = f'<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>' if fill else ""
        style = "TableList" if name in ("Sources", "Disputed") else "TableText"
        text = "".join(_paragraph(line, style, keep=is_header) for line in cell or [[]])
        parts.append(f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shade}</w:tcPr>{text}')
    return f"<w:tr {_W}><w:trPr>{properties}</w:trPr>{'</w:tc>'.join(parts)}</w:tc></w:tr>"


def _paragraph(runs: list[Run], style: str, namespace: str = "", *, keep: bool = False) -> str:
    properties = f'<w:pStyle w:val="{style}"/>' + "<w:keepNext/>" * keep
    return f"<w:p {namespace}><w:pPr>{properties}</w:pPr>{''.join(map(_run, runs))}</w:p>"


def _run(run: Run) -> str:
    return f'<w:r>{_STYLES[run.style]}<w:t xml:space="preserve">{escape(run.text)}</w:t></w:r>'
