import codecs
import json
from types import SimpleNamespace

import pytest

from spacy_tempord import TempordError
from spacy_tempord.inputs import text_files
from spacy_tempord.inputs.user_files import Problem, ReadOptions, Skipped, UserText, read_user_files

TEXT = "Zoë’s café closed in 1990.\n\nIt cost €5.\n"
TIMEML = (
    '<TimeML><DCT><TIMEX3 tid="t0" functionInDocument="CREATION_TIME" value="{}"/></DCT>'
    '<TEXT>It <EVENT eid="e1">rained</EVENT>.</TEXT></TimeML>'
)


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(paths, date=None, **options):
    items = list(read_user_files(paths, ReadOptions(date, **options)))
    return SimpleNamespace(
        texts=[item for item in items if isinstance(item, UserText)],
        problems=[item.message for item in items if isinstance(item, Problem)],
        skipped=[item.path for item in items if isinstance(item, Skipped)],
    )


def read_text(path):
    with path.open("rb") as file:
        return text_files.read_text(file, str(path))


def contents(found):
    return [(one.text, one.reference_date) for one in found.texts]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    assert (
        read_text(write(tmp_path, "a.txt", TEXT.replace("\n", line_end).encode(encoding))) == TEXT
    )


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"It rained.\0\0\n", "It rained.\n"),
        (codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"), TEXT),
        (TEXT.encode("utf-8-sig") * 2, TEXT * 2),
        ("The “CAFÉ” sign fell.".encode("cp1252"), "The “CAFÉ” sign fell."),
        (b"The job \x1b[31mfailed\x1b[0m at noon.\n\x1a", "The job failed at noon.\n"),
    ],
)
def test_odd_files(tmp_path, data, expected):
    assert read_text(write(tmp_path, "a.txt", data)) == expected


@pytest.mark.parametrize(
    "data",
    [
        b"PK\x03\x04\x14\x00text",
        bytes(64),
        bytes(range(256)),
        b"a\x81b",
        TEXT.encode() + b"\x93no\x94",
        b"%PDF-1.7\nplain start",
        TEXT.encode("utf-16")[:-1],
    ],
)
def test_binary_is_refused(tmp_path, data):
    with pytest.raises(TempordError, match=r"a\.txt is binary"):
        read_text(write(tmp_path, "a.txt", data))


def test_json_lines(tmp_path):
    records = [
        {"text": "One\u2028line.", "date": "2024-03-13", "id": 1},
        {"Text": "Two.\r\n", "reference_date": "2024-03-13 09:30"},
        {"text": "Three.", "date": None},
        {"text": "Four.", "date": ""},
    ]
    lines = "\r\n\r\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    found = read([write(tmp_path, "a.JSONL", lines.encode("utf-16"))], "2001-01-01")
    assert contents(found) == [
        ("One\u2028line.", "2024-03-13"),
        ("Two.\r\n", "2024-03-13T09:30:00"),
        ("Three.", "2001-01-01"),
        ("Four.", "2001-01-01"),
    ]
    assert found.texts[1].name.endswith("a.JSONL:3")
    assert not found.problems


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "cut', "not a JSON object"),
        pytest.param("[" * 100_000, "not a JSON object", id="deep"),
        ('["text"]', "it is a list"),
        ('{"story": "a"}', "no 'text' among the fields ['story']"),
        ('{"text": 5}', "holds no text"),
        ('{"text": "\\ud83d"}', "surrogate"),
        ('{"text": "a", "date": "03/04/2020"}', "could be 2020-03-04 or 2020-04-03"),
        ('{"text": "a", "date": 171028800000}', "not a full date"),
        ('{"text": "a", "date": "2020-01-01", "reference_date": "2021-01-01"}', "differ"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_are_read(tmp_path, line, cause):
    path = write(tmp_path, "a.jsonl", f'{{"text": "One."}}\n{line}\n{{"text": "Three."}}')
    found = read([path])
    assert contents(found) == [("One.", None), ("Three.", None)]
    (problem,) = found.problems
    assert problem.startswith(f"{path}:2: ") and cause in problem


@pytest.mark.parametrize(
    ("value", "expected"), [("1998-03-05", "1998-03-05"), ("XXXX-XX-XX", "2001-01-01")]
)
def test_timeml(tmp_path, value, expected):
    found = read([write(tmp_path, "a.tml", TIMEML.format(value))], "2001-01-01")
    assert contents(found) == [("It rained.", expected)]


def test_folders(tmp_path):
    for name in ("b.txt", "a/z.md", "photo.png", ".hidden.txt", ".git/c.txt"):
        write(tmp_path, name, name)
    found = read([tmp_path, tmp_path / "b.txt"])
    assert [one.text for one in found.texts] == ["b.txt", "a/z.md"]
    assert (found.skipped, found.problems) == ([tmp_path / "photo.png"], [])


def test_bad_files_are_named_and_the_rest_are_read(tmp_path):
    (tmp_path / "empty").mkdir()
    bad = [
        tmp_path / "missing.txt",
        tmp_path / "empty",
        write(tmp_path, "blank.txt", ""),
        write(tmp_path, "array.jsonl", json.dumps([{"text": "One."}], indent=2)),
        write(tmp_path, "table.csv", "text,date\n"),
        write(tmp_path, "cut.tml", "<TimeML><TEXT>"),
        write(tmp_path, "date.tml", TIMEML.format("Tuesday")),
    ]
    found = read([*bad, write(tmp_path, "notes", TEXT)])
    assert contents(found) == [(TEXT, None)]
    for path, problem in zip(bad, found.problems, strict=True):
        assert str(path) in problem


def test_a_bad_default_date_stops_at_once():
    with pytest.raises(TempordError, match="not a full date"):
        read([], "Monday")


def test_a_stray_control_character_is_text(tmp_path):
    assert read_text(write(tmp_path, "a.txt", "It\x02 rained.")) == "It\x02 rained."


@pytest.mark.parametrize("text", ["word " * 30, "word\n" * 30])
def test_a_long_document_is_refused(tmp_path, monkeypatch, text):
    monkeypatch.setattr(text_files, "MAX_CHARACTERS", 100)
    paths = [write(tmp_path, "a.txt", text), write(tmp_path, "a.jsonl", json.dumps({"text": text}))]
    found = read(paths)
    assert not found.texts
    assert ["more than 100 characters" in problem for problem in found.problems] == [True, True]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("above", ["", "Incident reports, 2024\r\n\r\n", "Text\r\n"])
def test_csv_as_people_save_it(tmp_path, encoding, delimiter, above):
    rows = [
        ["ID", " Text ", "Date"],
        ["a", '"Zoë’s ""café""; shut,\r\nfor good."', "03/04/2024"],
        ["", "", ""],
        [],
        ["id", "text", "date"],
        ["b", "Two.", "13/04/2024", ""],
        ["", "Three.", "n/a"],
    ]
    content = above + "\r\n".join(delimiter.join(row) for row in rows)
    found = read([write(tmp_path, "a.csv", content.encode(encoding))])
    assert contents(found) == [
        ('Zoë’s "café"; shut,\nfor good.', "2024-04-03"),
        ("Two.", "2024-04-13"),
        ("Three.", None),
    ]
    last = f"{tmp_path / 'a.csv'}:{content.count(chr(10)) + 1}"
    assert ([one.name for one in found.texts], found.problems) == (["a", "b", last], [])


def test_named_fields_and_a_single_column(tmp_path):
    path = write(tmp_path, "a.csv", "Case No,Body,Filed On\n7,One.,2024-03-13\n")
    (one,) = read([path], text_field="body", id_field="case_no", date_field="filed on").texts
    assert (one.name, one.text, one.reference_date) == ("7", "One.", "2024-03-13")
    assert contents(read([write(tmp_path, "b.csv", "text\nOne, two.\n")])) == [("One, two.", None)]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("story,date\nOne.,\n", {}, "no column called 'text'"),
        ("text,date\nOne.,\n", {"date_field": "filed"}, ":1: there is no column 'filed'"),
        ("text,Text\nOne.,Two.\n", {}, "two columns"),
        ("text,date\nOne, two.,2024-03-13\n", {}, ":2: this row has 3 cells"),
        ('text,date\n"One.,\n', {}, ":2: the quotes in this row do not match"),
        ("text,date\n,2024-03-13\n", {}, ":2: 'text' holds no text"),
        ("text,date\nOne.,03/04/2024\n", {}, "--day-first"),
    ],
)
def test_faults_in_a_table_are_named(tmp_path, content, options, cause):
    found = read([write(tmp_path, "a.csv", content)], **options)
    assert not found.texts
    assert cause in found.problems[0]


@pytest.mark.parametrize(
    "date",
    ["13 March 2024", "Mar 13, 2024", "2024/3/13", "13.3.24", "3/13/24", "13-Mar-24", 20240313],
)
def test_spellings_of_a_date(tmp_path, date):
    path = write(tmp_path, "a.jsonl", json.dumps({"text": "One.", "date": date}))
    assert contents(read([path])) == [("One.", "2024-03-13")]


@pytest.mark.parametrize("date", ["March 2024", "31/06/2024", "13/3/55", "yesterday", "45364"])
def test_no_part_of_a_date_is_invented(tmp_path, date):
    found = read([write(tmp_path, "a.csv", f"text,date\nOne.,{date}")])
    assert "is not a full date" in found.problems[0]


@pytest.mark.parametrize(("day_first", "date"), [(True, "2024-04-03"), (False, "2024-03-04")])
def test_an_option_settles_an_ambiguous_date(tmp_path, day_first, date):
    path = write(tmp_path, "a.csv", "text,date\nOne.,03/04/2024")
    assert contents(read([path], day_first=day_first)) == [("One.", date)]


@pytest.mark.parametrize(
    "doctype",
    [
        '<!DOCTYPE TimeML [<!ENTITY x "boom">]>',
        '<!DOCTYPE TimeML [<!ENTITY x SYSTEM "other.txt">]>',
        '<!DOCTYPE TimeML SYSTEM "other.txt">',
    ],
)
def test_entities_are_neither_expanded_nor_fetched(tmp_path, doctype):
    write(tmp_path, "other.txt", '<!ENTITY x "boom">')
    found = read([write(tmp_path, "a.tml", f"{doctype}<TimeML><TEXT>&x;</TEXT></TimeML>")])
    assert not found.texts
    assert "never expanded" in found.problems[0]


def test_records_come_before_the_file_is_read_to_its_end(tmp_path):
    path = write(tmp_path, "a.jsonl", '{"text": "One."}\n' * 20_000)
    items = read_user_files([path], ReadOptions())
    next(items)
    with path.open("a") as file:
        file.write('{"text": "Late."}\n')
    assert [*items][-1].text == "Late."


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_timeml_in_another_encoding_than_it_declares(tmp_path, encoding):
    content = f'<?xml version="1.0" encoding="UTF-8"?><TimeML><TEXT>{TEXT}</TEXT></TimeML>'
    assert contents(read([write(tmp_path, "a.tml", content.encode(encoding))])) == [(TEXT, None)]
