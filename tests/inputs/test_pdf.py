import ctypes
import io

import pypdfium2
import pytest
from pypdfium2 import raw

from spacy_tempord.inputs import limits

FULL = "The crew worked on the north pump all through the night, and then the seal of the main"


def pdf(*pages, turned=False, artifact=None):
    """Each page is a list of (left, baseline, text), or None for a scan."""
    document = pypdfium2.PdfDocument.new()
    for lines in pages:
        page = document.new_page(*((800, 560) if turned else (560, 800)))
        for left, baseline, text in lines or ():
            item = raw.FPDFPageObj_NewTextObj(document, b"Helvetica", 11)
            letters = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
            raw.FPDFText_SetText(item, ctypes.cast(letters, raw.FPDF_WIDESTRING))
            place = (0, 1, -1, 0, baseline, left) if turned else (1, 0, 0, 1, left, 800 - baseline)
            raw.FPDFPageObj_Transform(item, *place)
            if text == artifact:
                raw.FPDFPageObj_AddMark(item, b"Artifact")
            raw.FPDFPage_InsertObject(page, item)
        if lines is None:
            image = pypdfium2.PdfImage.new(document)
            image.set_bitmap(pypdfium2.PdfBitmap.new_native(4, 4, raw.FPDFBitmap_Gray))
            page.insert_obj(image)
        page.gen_content()
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def lines(*texts, left=60, top=130):
    return [(left, top + 13 * number, text) for number, text in enumerate(texts)]


@pytest.mark.parametrize("turned", [False, True])
def test_running_lines_are_not_text(read, cite, turned):
    def page(number, *texts):
        return [(60, 45, "Dated 20 June 2024"), *lines(*texts), (400, 755, f"ABC-00010{number}")]

    data = pdf(page(1, f"{FULL} fai-"), page(2, "led in March."), turned=turned)
    one = read({"a.pdf": data}).one
    assert one.text == f"{FULL} failed in March.\n"
    assert (cite(one, "seal")[0], cite(one, "March")[0]) == ("p. 1", "p. 2")
    assert (one.reference_date, one.date_from) == ("2024-06-20", "a running header")


def test_the_header_of_a_single_page_goes_if_it_is_tagged(read):
    page = [(60, 45, "Draft of 20 June"), *lines("It fell.")]
    found = read({"a.pdf": pdf(page, artifact=page[0][2]), "b.pdf": pdf(page)})
    assert [one.text for one in found.texts] == ["It fell.\n", "Draft of 20 June\n\nIt fell.\n"]


def test_a_diary_keeps_the_day_atop_each_page(read):
    pages = [[(60, 70, f"{day} March 2024"), *lines("It rained.")] for day in (1, 2, 3)]
    text = read({"a.pdf": pdf(*pages)}).one.text
    assert text == "\n".join(f"{day} March 2024\n\nIt rained.\n" for day in (1, 2, 3))


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("follow-", "up came.", "follow-up came."),
        ("follow-", "ing day.", "following day."),
        ("2023-", "24 season.", "2023-24 season."),
        ("pre-", "and post-war.", "pre- and post-war."),
        ("co-", "owner, a co-owner.", "co-owner, a co-owner."),
    ],
)
def test_hyphens_at_the_ends_of_lines(read, end, start, joined):
    assert read({"a.pdf": pdf(lines(f"{FULL} {end}", start))}).one.text == f"{FULL} {joined}\n"


def test_a_log_keeps_its_lines(read):
    entries = [f"2024-03-05 {FULL[:-9]}", "2024-03-06 It stopped.", "2024-03-07 It ran."]
    assert read({"a.pdf": pdf(lines(*entries))}).one.text == "\n".join([*entries, ""])


def test_a_row_goes_on_over_the_page(read, cite):
    first = lines("4 May") + lines("The pump failed and", left=200) + lines("Log", left=400)
    second = lines("the crew", "left.", left=200, top=200)
    second += lines("5 May", top=230) + lines("It ran.", left=200, top=230)
    one = read({"a.pdf": pdf(first, second)}).one
    assert one.text == "| 4 May | The pump failed and the crew left. | Log |\n| 5 May | It ran. |\n"
    assert [cite(one, words)[0] for words in ("left", "Log", "ran")] == ["p. 2", "p. 1", "p. 2"]


@pytest.mark.parametrize(
    "head",
    [
        lines("4 Harbour Road", "5 March 2024", left=430),
        lines("Our ref: AB/12") + lines("5 March 2024", left=430),
    ],
)
def test_a_letters_date_keeps_a_line_of_its_own(read, head):
    one = read({"a.pdf": pdf(head + lines(FULL, "failed.", top=200))}).one
    assert "5 March 2024" in one.text.splitlines()


def test_columns_are_read_in_turn(read):
    left = ["The pump in the north hall failed during", "the night, and the crew shut down all of"]
    right = ["the lines before the water could reach", "the switchgear."]
    data = pdf(lines("It rained.") + lines(*left, top=300) + lines(*right, left=300))
    assert read({"a.pdf": data}).one.text == f"It rained.\n\n{' '.join(left + right)}\n"


def test_a_printed_mail_has_its_author_and_date(read):
    fields = lines("From:", "Sent:", "Subject:")
    values = lines("Ian Holt", "Tuesday, March 5, 2024 9:30 AM", "Pump", left=150)
    header = [one for pair in zip(fields, values, strict=True) for one in pair]
    one = read({"a.pdf": pdf(header + lines("It failed.", top=200))}).one
    assert (one.author, one.reference_date) == ("Ian Holt", "2024-03-05T09:30:00")


def test_the_line_numbers_of_a_court_paper(read):
    numbers = [(25, 130 + 13 * n, str(n + 1)) for n in range(28)]
    assert read({"a.pdf": pdf(numbers + lines(FULL, "failed."))}).one.text == f"{FULL} failed.\n"


def test_scans_are_named(read):
    found = read({"a.pdf": pdf(None, None), "b.pdf": pdf(lines("It fell."), None, [])})
    assert found.one.text == "It fell.\n"
    assert "a.pdf has no text layer" in found.problems[0]
    assert "b.pdf has pages without a text layer, which are not read: 2." in found.problems[1]


def test_too_many_pages(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    assert "more than 2 pages" in read({"a.pdf": pdf([], [], [])}).problems[0]


def test_an_encrypted_file(read, samples):
    assert "a.pdf is encrypted" in read({"a.pdf": samples / "locked.pdf"}).problems[0]
