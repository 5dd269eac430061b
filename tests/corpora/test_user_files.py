import codecs
import json

import pytest

from spacy_tempord import TempordError
from spacy_tempord.corpora.user_files import read_text, read_user_files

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
        (TEXT.encode() + b"\x93no\x94", TEXT + "“no”"),
        ("“CAFÉ” “x”".encode("cp1252"), "“CAFÉ” “x”"),
        (b"\x1b[31mfailed\x1b[0m\x1a", "failed"),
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
    found = read_user_files([write(tmp_path, "a.JSONL", lines.encode("utf-16"))], "2001-01-01")
    assert contents(found) == [
        ("One\u2028line.", "2024-03-13"),
        ("Two.\n", "2024-03-13T09:30:00"),
        ("Three.", "2001-01-01"),
        ("Four.", "2001-01-01"),
    ]
    assert found.texts[1].name.endswith("a.JSONL:3")
    assert not found.problems


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "cut', "not JSON"),
        pytest.param("[" * 100_000, "not JSON", id="deep"),
        ('["text"]', 'no "text"'),
        ('{"text": 5}', 'no "text"'),
        ('{"text": "\\ud83d"}', "surrogate"),
        ('{"text": "a", "date": "03/04/2020"}', "'03/04/2020' is not an ISO date"),
        ('{"text": "a", "date": 1710288000000}', "not an ISO date"),
        ('{"text": "a", "date": "2020-01-01", "reference_date": "2021-01-01"}', "differ"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_are_read(tmp_path, line, cause):
    path = write(tmp_path, "a.jsonl", f'{{"text": "One."}}\n{line}\n{{"text": "Three."}}')
    found = read_user_files([path])
    assert contents(found) == [("One.", None), ("Three.", None)]
    (problem,) = found.problems
    assert problem.startswith(f"{path}:2: ") and cause in problem


@pytest.mark.parametrize(
    ("value", "expected"), [("1998-03-05", "1998-03-05"), ("XXXX-XX-XX", "2001-01-01")]
)
def test_timeml(tmp_path, value, expected):
    found = read_user_files([write(tmp_path, "a.tml", TIMEML.format(value))], "2001-01-01")
    assert contents(found) == [("It rained.", expected)]


def test_folders(tmp_path):
    for name in ("b.txt", "a/z.md", "photo.png", ".hidden.txt", ".git/c.txt"):
        write(tmp_path, name, name)
    found = read_user_files([tmp_path, tmp_path / "b.txt"])
    assert [one.text for one in found.texts] == ["a/z.md", "b.txt"]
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
    found = read_user_files([*bad, write(tmp_path, "notes", TEXT)])
    assert contents(found) == [(TEXT, None)]
    for path, problem in zip(bad, found.problems, strict=True):
        assert str(path) in problem


def test_a_bad_default_date_stops_at_once():
    with pytest.raises(TempordError, match="not a reference date"):
        read_user_files([], "13/03/2024")
