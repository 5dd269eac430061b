import io

import openpyxl
import pytest


def texts(found):
    return [one.text for one in found.texts]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "text\nIt fell.\nThey rang; text; and wrote in 1992.\nIt rose; he spoke.\n",
            ["It fell.", "They rang; text; and wrote in 1992.", "It rose; he spoke."],
        ),
        (
            "text\nphone; text; mail\nIt fell\nIt rose\n",
            ["phone; text; mail", "It fell", "It rose"],
        ),
        ("id,kind,notes\nA,text,It fell.\nB,call,It rose.\n", ["It fell.", "It rose."]),
        ("id,kind,notes\nA,text,fell\nB,call,rose\n", ["fell", "rose"]),
        ("Field list: id, text, date\n\nid,text,date\nA,It fell.,2024-03-05\n", ["It fell."]),
        ("Exported by,Ian\nid,text\nA,It fell.\n", ["It fell."]),
    ],
)
def test_data_is_not_taken_for_the_header(read, content, expected):
    found = read({"a.csv": content})
    assert (texts(found), found.problems) == (expected, [])


def test_a_column_that_was_not_named_is_announced(read):
    assert "'notes' is read" in read({"a.csv": "id,notes\nA,It fell.\n"}).notices[0]
    assert "no column called" in read({"a.csv": "notes,body\nOne.,Two.\n"}).problems[0]


@pytest.mark.parametrize("later", ["It rose.", '"It rose, and fell."'])
def test_an_unclosed_quote_costs_one_row(read, later):
    rows = [f"{n},{later}" if n != 51 else '51,"It fell.' for n in range(1, 101)]
    found = read({"a.csv": "\n".join(["id,text", *rows])})
    assert [one.place for one in found.texts] == [f"a.csv:{n}" for n in range(2, 102) if n != 52]
    assert [problem[:20] for problem in found.problems] == ["a.csv:52: the quotes"]


@pytest.mark.parametrize(
    "content",
    [
        "id,text,site\nA,It fell, and then it rose.\n",
        "id,text,site\nA,It fell, and then it rose.,\n",
        "id,text,,\nA,It fell,and rose.,\n",
        "id,text,site\nA,It cost 1,000 pounds.\n",
    ],
)
def test_an_unquoted_comma_is_reported(read, content):
    found = read({"a.csv": content})
    assert not found.texts
    assert "a.csv:2: the text seems to go on" in found.problems[0]


@pytest.mark.parametrize("content", ["text, site\nIt fell, North\n", "text,site\nIt fell,North\n"])
def test_a_text_needs_no_full_stop(read, content):
    assert texts(read({"a.csv": content})) == ["It fell"]


def test_the_date_column_tells_how_to_read_the_texts(read):
    found = read({"a.csv": "date,text\n25/03/2024,It fell.\n03/04/2024,It rose on 03/04/2024.\n"})
    last = found.texts[1]
    assert (last.reference_date, last.day_first, found.notices) == ("2024-04-03", True, [])


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2024-03-05 23:30:00 EST", "2024-03-05T23:30:00-05:00"),
        ("3/15/24 11:30 PM PST", "2024-03-15T23:30:00-08:00"),
        ("1714010943", "2024-04-25T02:09:03+00:00"),
        ("1714010943250", "2024-04-25T02:09:03+00:00"),
        ("20240305233000", "2024-03-05T23:30:00"),
    ],
)
def test_stamps(read, written, date):
    assert read({"a.csv": f"date,text\n{written},It fell.\n"}).one.reference_date == date


def test_ambiguous_figures_say_so(read):
    content = "date,text\n24-03-25,One.\n24/03/25,Two.\n2024030510,Three.\n"
    found = read({"a.csv": content})
    assert "2025-03-24 or, with the year first, 2024-03-25" in found.problems[0]
    assert "as a Unix time" in found.problems[1]
    assert "year could come first" in found.notices[0]
    told = read({"a.csv": content}, day_first=True)
    assert ([one.reference_date for one in told.texts], told.notices) == (["2025-03-24"] * 2, [])


def test_tables_with_different_columns_share_a_run(read, cite):
    found = read(
        {
            "a.csv": "Case,Story,Filed,Site\nA,It fell.,2024-03-05,North\n",
            "b.jsonl": '{"msg": "Disk full", "ts": "2024-03-06 10:00", "author": "Ian"}',
        },
        text_field="story,msg",
        date_field="filed, ts",
        id_field="case,",
        keep_fields=("Site",),
    )
    assert [(one.name, one.reference_date, one.stamped, one.kept) for one in found.texts] == [
        ("A", "2024-03-05", False, (("Site", "North"),)),
        ("b.jsonl:1", "2024-03-06T10:00:00", True, (("Site", ""),)),
    ]
    assert cite(found.texts[1], "full") == ("line 1", "Ian")


def test_only_an_entry_about_its_own_day_is_stamped(read):
    rows = ["Disk full", "It fell today.", "It fell yesterday.", "It fell. " * 100]
    found = read({"a.csv": "date,time,text\n" + "".join(f"2024-03-06,9:05,{x}\n" for x in rows)})
    assert [one.stamped for one in found.texts] == [True, True, False, False]
    assert found.texts[0].reference_date == "2024-03-06T09:05:00"


def test_a_workbook_is_read_like_csv(read, samples, cite):
    found = read({"a.xlsx": samples / "log.xlsx"}, keep_fields=("site",))
    assert [(one.name, one.text, one.reference_date) for one in found.texts] == [
        ("A", "The pump failed.", "2024-03-03T22:15:00"),
        ("B", "A fitter came, and replaced the seal.", "2024-03-05"),
    ]
    assert (cite(found.texts[1], "came")[0], found.texts[1].kept) == ("row 5", (("site", "North"),))


def test_a_sheet_with_too_many_cells(read, samples, monkeypatch):
    monkeypatch.setattr("spacy_tempord.inputs.limits.MAX_CELLS", 5)
    assert "more than 5 cells" in read({"a.xlsx": samples / "log.xlsx"}).problems[0]


def test_each_sheet_is_a_table(read):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in {"Sums": [["net"], [5]], "Log": [[], ["text"], ["It fell."]]}.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    found = read({"a.xlsx": file.getvalue()})
    assert (found.one.name, list(found.skipped)) == ("a.xlsx#Log:3", ["a.xlsx#Sums"])


def test_ids_are_distinct(read):
    found = read({"a.csv": "id,text\nA,One.\nA,Two.\n"})
    assert [one.name for one in found.texts] == ["A", "A (a.csv:3)"]
    assert "taken" in found.notices[0]


def test_a_long_file_keeps_the_encoding_of_its_start(read, monkeypatch):
    monkeypatch.setattr("spacy_tempord.inputs.text_files._HEAD_BYTES", 104)
    for encoding in ("utf-8", "utf-16", "utf-32"):
        found = read({"a.csv": ("text\n" + "Zoë’s café closed.\n" * 50).encode(encoding)})
        assert texts(found) == ["Zoë’s café closed."] * 50
