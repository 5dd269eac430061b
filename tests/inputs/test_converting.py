import pickle
import random
import zipfile

import pytest

from spacy_tempord.inputs import limits
from spacy_tempord.inputs.converting import convert
from spacy_tempord.inputs.items import Problem, ReadOptions
from spacy_tempord.inputs.sources import list_sources

FILES = ["statement.html", "statement-pandoc.docx", "statement-writer.docx", "statement-writer.pdf"]


@pytest.fixture(scope="module")
def expected(samples):
    """The Markdown source, with its footnote after the paragraph that cites it."""
    text, note = (samples / "statement.md").read_text("utf8").split("\n[^1]: ")
    return text.replace("[^1]\n", f"\n\n[^1]: {note}").replace("|-----|------|\n", "")


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_text_and_date(read, samples, expected, name):
    found = read({name: samples / name}, date="2001-01-01")
    assert (found.one.text, found.problems) == (expected, [])
    assert (found.one.reference_date, found.one.date_from) == ("2024-06-14", "a date line")


def test_a_browser_prints_the_same_text(read, samples, expected):
    text = read({"a.pdf": samples / "statement-chromium.pdf"}).one.text
    # A printed web page has its footnotes as a list at the end.
    note = "The alarm had been tested in January 2024."
    assert text.startswith(expected.replace(f"\n\n[^1]: {note}", "^1") + f"\n1. {note}")


@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("statement-writer.pdf", ["p. 1, para. 2", "p. 2, para. 2", "p. 1, note 1", "p. 3"]),
        ("statement-writer.docx", ["para. 2", "para. 2", "note 1", "table 1, row 2"]),
        ("statement.md", ["para. 2", "para. 2", "note 1", "line 17"]),
    ],
)
def test_places(read, samples, cite, name, places):
    one = read({name: samples / name}).one
    assert [cite(one, words)[0] for words in ("came", "requested", "tested", "insurer")] == places


def test_a_few_chinese_words_leave_the_rest_as_it_is(read, expected):
    text = expected.replace("Marsh", "Marsh 拒粮继枯")
    assert read({"a.txt": text}).one.text == text


def test_conversion_is_a_task_for_another_machine(samples):
    options = ReadOptions()
    for source in list_sources([samples / "statement-writer.pdf", samples / "log.xlsx"], options):
        task = pickle.loads(pickle.dumps((convert, source.loaded(), options)))
        items = pickle.loads(pickle.dumps(task[0](*task[1:])))
        assert items == convert(source, options)
        assert "pump failed" in items[0].text


@pytest.mark.parametrize("name", [*FILES[2:], "log.xlsx", "pump.msg"])
def test_a_damaged_file_costs_only_itself(read, samples, name):
    data = (samples / name).read_bytes()
    noise = random.Random(0).randbytes(2000)
    found = read({f"cut-{name}": data[:700], name: noise, f"no-{name}": b"", "z.txt": "It fell."})
    assert found.one.text == "It fell."
    assert len(found.problems) == 3
    assert all(name in problem for problem in found.problems)


def test_an_encrypted_office_file(read, samples):
    found = read({"a.docx": samples / "pump.msg", "b.xlsx": samples / "pump.msg"})
    assert ["is encrypted" in problem for problem in found.problems] == [True, True]


def test_a_package_that_unpacks_to_too_much(read, samples, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    (tmp_path / "a.docx").write_bytes((samples / "statement-pandoc.docx").read_bytes())
    with zipfile.ZipFile(tmp_path / "a.docx", "a", zipfile.ZIP_DEFLATED) as package:
        package.writestr("word/media/zeros.bin", bytes(2_000_000))
    assert read({}).items == [
        Problem("a.docx unpacks to more than 1 MB. Cut it into smaller files.", "a.docx")
    ]


def test_paragraphs_and_documents_in_xml(read):
    time = '<TIMEX3 tid="t0" functionInDocument="CREATION_TIME" value="1991-05-01"/>'
    found = read(
        {
            "a.xml": "<TimeML><TEXT><P>It fell.</P><P>It <B>ro</B>se.</P></TEXT></TimeML>",
            "b.xml": f"<DOCS><DOC>{time}<TEXT>One.</TEXT></DOC><DOC><TEXT>Two.</TEXT></DOC></DOCS>",
        }
    )
    assert [(one.name, one.text, one.reference_date) for one in found.texts] == [
        ("a.xml", "It fell.\n\nIt rose.", None),
        ("b.xml#1", "One.", "1991-05-01"),
        ("b.xml#2", "Two.", None),
    ]
