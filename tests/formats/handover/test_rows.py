"""What the three formats say alike."""

import io
import zipfile
from dataclasses import replace

import pytest

from spacy_tempord import Citation, TempordError, export_doc
from spacy_tempord.formats.handover.rows import table_parts
from spacy_tempord.formats.handover.sources import SourceNames

every_format = pytest.mark.parametrize("format", ["xlsx", "docx", "markdown"])


@every_format
def test_a_merged_timeline(case, tables, format):
    (claim, blast), (fence,) = tables(case, format)
    assert claim["Date"] == "19 Feb 2024 or 26 Feb 2024"
    assert claim["Disputed"] == "19 Feb 2024: letter.txt\n26 Feb 2024: mail/reply.txt"
    assert (blast["Date"], blast["Disputed"]) == ("3 Mar 2024", "")
    assert blast["Event"].startswith("The boiler exploded")
    assert blast["Sources"] == "letter.txt, line 3\nmail/reply.txt, line 1"
    assert (str(fence["No."]), fence["Date"], fence["Sources"]) == ("3", "", "note.txt, line 1")


@every_format
def test_unmerged_documents_follow_each_other(told, tables, format):
    docs = [told("It rained in 1999.", "x/a.txt"), told("It snowed in 1990.", "x/b.txt")]
    rows = [row for table in tables(docs, format) for row in table]
    assert [(str(row["No."]), row["Date"], row["Sources"]) for row in rows] == [
        ("1", "1999", "a.txt, line 1"),
        ("2", "1990", "b.txt, line 1"),
    ]
    with pytest.raises(TempordError, match="is not a Doc"):
        export_doc([docs[0], "text"], format)


@every_format
def test_a_name_stands_for_the_source(told, tables, format):
    assert tables(told("It rained."), format, "Exhibit 4")[0][0]["Sources"] == "Exhibit 4, line 1"


@every_format
def test_no_events(told, tables, format):
    assert not any(tables(told("The end."), format))


@every_format
def test_one_table_gives_one_file(case, format):
    data = export_doc(case, format)
    assert data == export_doc(case, format)
    if format != "markdown":
        package = zipfile.ZipFile(io.BytesIO(data))
        assert {one.date_time[0] for one in package.infolist()} == {1980}
        assert b"created" not in package.read("docProps/core.xml")


@every_format
@pytest.mark.parametrize(
    "words",
    [
        "=1+1",
        "#N/A",
        '=HYPERLINK("https://example.com")',
        "a | b \\| c \\",
        "<b>x</b> &amp; </w:t> <!-- ]]>",
        "[x](https://example.com) ![y](z) `code` *a* __b__ ~~c~~ $d$ ann@example.com",
        "{ PAGE } 📎 שלום",
    ],
)
def test_users_text_stays_text(told, tables, format, words):
    ((row,),) = tables(told("It rained in 1990.", words), format)
    assert row["Sources"] == f"{words}, line 1"


@every_format
def test_characters_that_xml_forbids(told, tables, format):
    ((row,),) = tables(told("It \x01 rained \uffff\x1b in 1990.", "a\x00b"), format)
    assert (row["Event"], row["Sources"]) == ("It ␁ rained \ufffd␛ in 1990", "a␀b, line 1")


@pytest.mark.parametrize(
    ("ids", "names"),
    [
        (["/a/b/x.pdf", "/a/bc/x.pdf"], ["b/x.pdf", "bc/x.pdf"]),
        (["C:\\a\\x.pdf", "C:\\a\\xy.pdf"], ["x.pdf", "xy.pdf"]),
        (["v1.old/m.eml/a.pdf", "v1.old/m.eml/b.pdf"], ["m.eml/a.pdf", "m.eml/b.pdf"]),
        (["a/box.mbox#1", "a/b.xlsx#In/Out:7", "a/17"], ["box.mbox#1", "b.xlsx#In/Out:7", "a/17"]),
        (["2024/17", "2024/18"], ["2024/17", "2024/18"]),
        (["https://example.com/a.html"], ["https://example.com/a.html"]),
    ],
)
def test_only_a_shared_folder_is_left_out(ids, names):
    assert [*map(SourceNames(ids).name, ids)] == names


def test_citations():
    citations = [
        Citation("s.pdf", "p. 2, para. 5", None, ""),
        Citation("m.eml", "Mon, 11 Mar 2024 09:12:00 +0000", "Ann", ""),
        Citation("s.pdf", "p. 4", None, ""),
        Citation("log.csv:7", "line 7", None, ""),
    ]
    assert SourceNames([]).cite(citations) == (
        "s.pdf, p. 2, para. 5; p. 4",
        "m.eml, Mon, 11 Mar 2024 09:12 (Ann)",
        "log.csv, line 7",
    )


def test_a_quoted_mail_is_no_second_witness(case):
    citations = (
        Citation("a.eml", "Mon, 4 Mar 2024 09:12:00 +0000", "Ann", "It fell.", "3 Mar"),
        Citation("b.eml", "Mon, 04 Mar 2024 at 9:12", "Ann", "It fell.", "3 Mar"),
        Citation("c.pdf", "p. 7", "Ann", "It fell.", "3 Mar"),
        Citation("d.txt", "line 1", "Bob", "It fell.", "5 Mar"),
    )
    assert SourceNames([]).cite(citations) == (
        "a.eml, Mon, 4 Mar 2024 09:12 (Ann)",
        "d.txt, line 1 (Bob)",
        "Repeated in b.eml; c.pdf, p. 7",
    )
    entry = replace(case[0], when="3 Mar (a.eml) or 5 Mar (d.txt)", citations=citations)
    assert SourceNames([]).dispute(entry) == {"3 Mar": ["a.eml"], "5 Mar": ["d.txt"]}


def test_a_word_that_a_sentence_has_twice(told):
    (part,) = table_parts([told("Ann called in 1990 and Bob called in 1991.")._.timeline], "")
    assert [row.word for row in part.dated] == [(4, 10), (27, 33)]
