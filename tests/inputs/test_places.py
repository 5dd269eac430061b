import io
import json

import docx
import pytest

from spacy_tempord.layout.places import find_places, locate, own_author


def test_lines_are_counted_from_few_marks():
    text = "".join(f"It was entry {n} of the day.\n" + "\n" * (n % 2) for n in range(1000))
    places = json.loads(json.dumps(find_places(text, by_line=True)))
    assert len(places) < 10
    for offset in range(0, len(text), 997):
        line = text[:offset].count("\n") + 1
        assert locate(places, text, offset, "Ian") == (f"line {line}", "Ian")


def test_a_text_without_marks():
    assert locate((), "One.\nTwo.", 6) == ("line 2", None)


def test_one_short_list_does_not_number_the_paragraphs(read, cite):
    one = read({"a.txt": "It rained. " * 20 + "\n\n1. Mop\n2. Bucket\n"}).one
    assert cite(one, "Bucket")[0] == "line 4"


def test_form_feeds_part_pages(read, cite):
    one = read({"a.txt": "It fell.\n\fIt rose.\nIt ended.\n"}).one
    assert [cite(one, words)[0] for words in ("fell", "ended")] == ["p. 1, line 1", "p. 2, line 3"]


def test_a_chat_is_cited_by_stamp_and_speaker(read, cite):
    one = read(
        {"a.txt": "[13/02/2023, 19:02] Bev: it fell\n[13/02/2023, 19:06] Noor: it rose\n"}
    ).one
    assert cite(one, "rose") == ("13/02/2023, 19:06", "Noor")


def test_an_unnamed_reply_is_not_the_senders(read, cite):
    text = (
        "From: Ian Holt\nDate: 5 March 2024\n\nIt fell.\n\n"
        "-----Original Message-----\nSent: 4 March 2024\nSubject: Pump\n\nIt leaks.\n"
    )
    one = read({"a.txt": text}).one
    assert (cite(one, "fell")[1], cite(one, "leaks")[1]) == ("Ian Holt", None)


@pytest.mark.parametrize(
    ("text", "author"),
    [
        ("A v B\n\nWITNESS STATEMENT OF ANN MCKAY\n\n1. I left.\n\nAnn McKay\n", "Ann McKay"),
        ("# Second affidavit of Dr. Jo van Dam (sworn)\n\nI left.", "Dr. Jo van Dam"),
        ("DECLARATION OF\nANN LEE IN SUPPORT OF THE MOTION\n\nI left.", "Ann Lee"),
        ("Dear Sirs\n\nWe left.\n\nYours faithfully\nHart & Dunn\nSolicitors\n", "Hart & Dunn"),
        ("Dear Bo,\n\nI left.\n\nKind regards,\n\n[signed]\n\nAnn Lee, Manager\n", "Ann Lee"),
        ("Dear Bo,\n\nI left.\n\nYours sincerely, Ann Lee\n", "Ann Lee"),
        ("From: Ian Holt\nDate: 5 March 2024\n\nI left.\n\nRegards\nIan\n", "Ian Holt"),
        ("STATEMENT OF CLAIM\n\nI left.", None),
        ("Statement of Financial Position\n\nI left.", None),
        ("We took two statements.\n\nStatement of Ann Lee\n\nI left.", None),
        ("Statement of Ann Lee\n\nI left.\n\nStatement of Bo Ray\n\nI came.", None),
        ("She then wrote to him.\n\nDear Bo,\n\nI left.\n\nYours truly\nAnn\n", None),
        ("It is below.\n\n> I left.\n> Regards\n> Ann\n", None),
        ("Dear Bo\n\nI left.\n\nYours sincerely\n\nEnc.\n", None),
    ],
)
def test_a_title_or_a_sign_off_names_the_author(text, author):
    assert own_author(text) == author


HEAD = (
    "Hart & Dunn\n\n15 May 2024\n\nAsh Ltd\n12 Foundry Lane\n\nDear Sirs\n\nClaim: Marlow Ltd\n\n"
)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (f"{HEAD}We act for them.\n\nIt burst.", "para. 2"),
        (f"{HEAD}We act.\n\n4. It leaked.\n\n5. It burst.", "para. 5"),
        (f"{HEAD}We act.\n\n[4] It leaked.\n\n[5] It burst.", "para. 5"),
        ("Site report\n\n3 May 2024\n\nIt burst.", "para. 1"),
        ("Why it burst\n\nIt was old.", "above para. 1"),
        ("Valve checked\n\n" * 9 + "Valve burst\n\nWe left.", "para. 10"),
    ],
)
def test_paragraphs_are_counted_as_a_reader_would(text, place):
    assert locate(find_places(text, by_line=False), text, text.index("burst"))[0] == place


def test_a_number_typed_with_a_tab_in_word_is_the_paragraphs_own(read, cite):
    document, file = docx.Document(), io.BytesIO()
    for text in (
        "I say this.",
        "7\tThe valve leaked for a week.",
        "8\tThe valve burst in the night.",
    ):
        document.add_paragraph(text)
    document.save(file)
    assert cite(read({"a.docx": file.getvalue()}).one, "burst")[0] == "para. 8"
