import io
import shutil
import subprocess

import docx
import pypdfium2
import pytest

from spacy_tempord import TempordError, export_doc, merge_timelines
from spacy_tempord.formats.handover import word as word_format
from spacy_tempord.inputs.own_outputs import is_own_output


def changed(doc, *changes):
    """Return a Doc's timeline, with other values in its entries."""
    timeline = doc._.timeline
    for entry, fields in zip(timeline, changes, strict=True):
        vars(entry).update(fields)
    return timeline


def test_events_that_read_alike_share_a_row(told):
    doc = told("In 1990 the tank leaked and flooded us. It dried in 1991.")
    text = export_doc(changed(doc, {}, {"when": "1990", "date_basis": "context"}, {}), "markdown")
    assert "| 1–2 | 1990\xa0† | In 1990 the tank **leaked** and **flooded** us |" in text
    assert "| 3 | 1991 |" in text


@pytest.mark.parametrize("format", ["docx", "markdown"])
def test_a_status_and_a_note(told, tables, format):
    doc = told("The trial started in 2030.")
    ((row,),) = tables(changed(doc, {"status": "planned", "note": "Ask.\n- twice"}), format)
    assert (row["Event"], row["Note"]) == ("Planned: The trial started in 2030", "Ask.\n- twice")


def test_an_inferred_date_is_marked(told):
    stated, both = "It rained in 1990.", "It rained in 1990. Then it snowed."
    assert "†" not in export_doc(told(stated), "markdown")
    assert "| 1990 or later\N{NO-BREAK SPACE}† |" in export_doc(told(both), "markdown")


def test_possible_duplicates_are_named_until_a_row_is_checked(told, tables):
    doc = told("It leaked in 1990. It exploded in 1991.")
    first, second = (entry.id for entry in doc._.timeline)
    unlikely = changed(doc, {"similar": (second,)}, {"similar": (first,)})
    assert [row["May be same as"] for row in tables(unlikely, "xlsx")[0]] == ["", ""]
    timeline = changed(doc, {"likely": ("gone", second)}, {"likely": (first,), "checked": True})
    assert [row["Note"] for row in tables(timeline, "docx")[0]] == ["May be the same as no. 2", ""]
    assert [row["May be same as"] for row in tables(timeline, "xlsx")[0]] == ["2", ""]


def test_a_filtered_table_says_so(case):
    assert "\n3 events from 3 documents." in export_doc(case, "markdown")
    selection = export_doc(case.between("March 2024", None), "markdown")
    assert "\nA selection of 1 event from 2 documents." in selection


def test_a_row_added_by_hand(told):
    added = {"add": True, "wording": "Ann rang", "date": "1991", "source": "diary.pdf: p. 3"}
    text = export_doc(merge_timelines([told("It rained in 1990.", "x/a.txt")], [added]), "markdown")
    assert "2 events from 1 document." in text and "| a.txt, line 1 |" in text
    assert "| 2 | 1991 | Ann rang | diary.pdf: p. 3 (added by hand) |" in text


def test_markdown_links_nothing(told):
    doc = told("It rained at www.example.com and https://example.com, says ann@example.com.")
    text = export_doc(doc, "markdown")
    assert all(part in text for part in (r"www\.example", r"https\://", r"ann<!-- -->\@"))


def test_words_table_fits_an_a4_page(case):
    document = docx.Document(io.BytesIO(export_doc(case, "docx")))
    (page,) = document.sections
    assert (round(page.page_width.mm), round(page.page_height.mm)) == (297, 210)
    room = page.page_width - page.left_margin - page.right_margin
    for table in document.tables:
        assert 0.99 * room < sum(column.width for column in table.columns) <= room
        assert [bool(row._tr.xpath(".//w:tblHeader")) for row in table.rows[:2]] == [True, False]
    assert not document.element.xpath("//w:hyperlink | //w:fldSimple | //w:instrText")


def test_too_many_rows_for_word(case, monkeypatch):
    monkeypatch.setattr(word_format, "MAX_ROWS", 2)
    with pytest.raises(TempordError, match="has 2 rows, and Word holds 1"):
        export_doc(case, "docx")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("format", ["docx", "xlsx"])
def test_each_printed_page_has_the_header_and_its_number(told, tmp_path, format):
    doc = told(" ".join(f"The mill burned in {year}." for year in range(1900, 2000)))
    (tmp_path / f"a.{format}").write_bytes(export_doc(doc, format))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", f"a.{format}"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    pages = [x.get_textpage().get_text_range() for x in pypdfium2.PdfDocument(tmp_path / "a.pdf")]
    assert len(pages) > 1 and "".join(pages).count("a.txt, line 1") == 100
    for number, text in enumerate(pages, 1):
        assert "Sources" in text and f"Page {number} of {len(pages)}" in " ".join(text.split())
    assert is_own_output(tmp_path / "a.pdf")
    bundle = pypdfium2.PdfDocument(tmp_path / "a.pdf")
    bundle.new_page(595, 842)
    bundle.save(tmp_path / "bundle.pdf")
    assert not is_own_output(tmp_path / "bundle.pdf")
