import io

import docx
import lxml.html
import openpyxl
import pytest
from markdown_it import MarkdownIt

from spacy_tempord import export_doc, merge_timelines
from spacy_tempord.merging import merge
from spacy_tempord.merging.matching import Match


@pytest.fixture(scope="session")
def told(nlp):
    """A function that annotates a text as the document of that name."""

    def annotate(text, source="a.txt"):
        doc = nlp.make_doc(text)
        doc._.source = source
        return nlp(doc)

    return annotate


@pytest.fixture(scope="session")
def case(told):
    """A merged timeline with a disputed row, a row of two sources, and an undated one."""
    same = "The boiler exploded in the cellar of the old mill on 3 March 2024."
    claim = "Ann Lee reported the gas leak to the landlord's agent on {} February 2024."
    docs = [
        told(f"{claim.format(19)}\n\n{same}", "/cases/17/letter.txt"),
        told(f"{same}\n\n{claim.format(26)}", "/cases/17/mail/reply.txt"),
        told("Somebody painted a fence.", "/cases/17/note.txt"),
    ]

    def match(timelines):
        rows = ((d, e, x) for d, own in enumerate(timelines) for e, x in enumerate(own))
        return [Match(1.0, *((d, e) for d, e, x in rows if x.event.text == "reported"))]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(merge, "match_entries", match)
        return merge_timelines(docs)


def _from_markdown(text):
    page = lxml.html.fromstring(MarkdownIt("js-default", {"html": True}).render(text))
    for line_break in page.iter("br"):
        line_break.text = "\n"
    return [[[x.text_content() for x in row] for row in t.iter("tr")] for t in page.iter("table")]


def _from_docx(data):
    found = docx.Document(io.BytesIO(data)).tables
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in found]


def _from_xlsx(data):
    sheets = (x for x in openpyxl.load_workbook(io.BytesIO(data)) if x.sheet_state == "visible")
    return [[["" if x is None else x for x in row] for row in sheet.values] for sheet in sheets]


@pytest.fixture(scope="session")
def tables():
    """A function that exports something, and gives each table's rows as another reader sees."""
    readers = {"markdown": _from_markdown, "docx": _from_docx, "xlsx": _from_xlsx}

    def read(what, format, *name):
        found = readers[format](export_doc(what, format, *name))
        return [[dict(zip(rows[0], row, strict=True)) for row in rows[1:]] for rows in found]

    return read
