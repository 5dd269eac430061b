"""From an edited table to corrections, and from those to each export."""

import csv
import json
import re
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

from spacy_tempord import read_export

pytestmark = pytest.mark.usefixtures("stand_in_as_sm")

LETTER = (
    "Zoë joined the firm in March 2020. The pump failed on 3 May 2021. We called the fitter on "
    "4 May 2021. He replaced the “old” seal on 25 May 2021. It rained on 6 June 2021."
)
EDITED = [
    ("March 2020", "Zoë joined the firm in March 2020", "", "True"),
    ("2 May 2021", "The pump failed on 3 May 2021", "Café – see p. 3", "False"),
    ("4 May 2021", "Fitter rung", "", "False"),
    ("5 May 2021", "The insurer wrote", "", "False"),
    ("25 May 2021", "He replaced the “old” seal on 25 May 2021", "", "False"),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("case").mkdir()
    Path("case/letter.txt").write_text(LETTER, "utf8")


def load(path):
    with open(path, encoding="utf8", newline="") as file:
        return list(csv.DictReader(file))


def save(rows, path="mine.csv", encoding="utf8", **dialect):
    with open(path, "w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)


def write(*changes):
    head = {"spacy-tempord": "corrections", "version": 1}
    Path("corrections.json").write_text(json.dumps(head | {"changes": changes}))


def changes():
    return json.loads(Path("corrections.json").read_text("utf8"))["changes"]


@pytest.fixture
def rows(run):
    run("timeline", "case", "-o", "table.csv")
    return load("table.csv")


@pytest.fixture
def edited(rows):
    rows[0]["checked"] = "yes"
    rows[1] |= {"date": "2021-05-02", "note": "Café – see p. 3"}
    rows[2]["context"] = "Fitter rung"
    return [*rows[:4], dict.fromkeys(rows[0], "") | {"when": "5 May 2021", "event": EDITED[3][1]}]


@pytest.fixture
def result(run):
    def rerun(*options, folder="case"):
        options = "--corrections", "corrections.json", "-o", "again.csv", *options
        status, _, errors = run("timeline", folder, *options)
        assert status == 0 and "Warning" not in errors, errors
        return [(x["when"], x["context"], x["note"], x["checked"]) for x in load("again.csv")]

    return rerun


def as_excel(rows, day):
    """Excel rewrites every cell that it takes for a date or a truth value."""
    shapes = {
        r"(\d\d)(\d\d)-(\d\d)-(\d\d)": day,
        r"(\d\d?) (\w{3}) \d\d(\d\d)": r"\1-\2-\3",
        r"March 2020|2020-03": "Mar-20",
        "False": "FALSE",
    }

    def saved(cell):
        return next((re.sub(a, b, cell) for a, b in shapes.items() if re.fullmatch(a, cell)), cell)

    return [{name: saved(cell) for name, cell in row.items()} for row in rows]


def garbled(rows):
    """UTF-8 opened as Windows-1252, but for what the user typed."""
    return [
        row | {x: row[x].replace("ë", "Ã«").replace("“", "â€œ") for x in ("context", "sentence")}
        for row in rows
    ]


@pytest.mark.parametrize(
    ("respell", "options"),
    [
        (list, {}),
        (lambda rows: as_excel(rows, r"\3/\4/\1\2"), {"encoding": "utf-8-sig"}),
        (lambda rows: as_excel(rows, r"\4.\3.\2"), {"encoding": "cp1252", "delimiter": ";"}),
        (lambda rows: [dict(sorted(x.items())) for x in rows[::-1]], {"delimiter": "\t"}),
        (garbled, {"encoding": "utf-16", "quoting": csv.QUOTE_ALL}),
    ],
)
def test_a_csv_as_it_is_saved(run, edited, result, respell, options):
    save(respell(edited), **options)
    status, printed, errors = run("corrections", "mine.csv")
    assert (status, errors) == (0, "")
    assert "5 new (1 date, 1 wording, 1 note, 1 checked, 1 drop, 1 add)" in printed
    assert result() == EDITED


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_csv_through_libreoffice(run, edited, result, tmp_path, suffix):
    save(edited)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    options = f"--headless --infilter=CSV:44,34,76,1,,1033,false,true --convert-to {suffix}"
    subprocess.run(
        ["soffice", profile, *options.split(), "--outdir", "out", "mine.csv"], check=True
    )
    assert run("corrections", f"out/mine.{suffix}")[0] == 0
    assert result() == EDITED


def test_a_workbook_in_two_rounds(run, result):
    def edit(change):
        book = openpyxl.load_workbook("table.xlsx")
        names = {cell.value: cell.column_letter for cell in book.active[1]}
        change(book.active, lambda name, row: book.active[f"{names[name]}{row}"])
        book.save("table.xlsx")
        assert run("corrections", "table.xlsx")[::2] == (0, "")

    def first(sheet, cell):
        cell("Checked", 2).value, cell("Event", 4).value = "x", "Fitter rung"
        cell("Date", 3).value, cell("Note", 3).value = "2nd May 2021", "Café – see p. 3"
        sheet.delete_rows(6)
        cell("Date", 6).value, cell("Event", 6).value = "5 May 2021", EDITED[3][1]

    def second(sheet, cell):
        cell("Checked", 2).value, cell("Date", 5).value = None, "7 May 2021"
        cell("Status", 6).value = "Drop"

    run("timeline", "case", "--merge", "-o", "table.xlsx")
    edit(first)
    assert result("--merge") == EDITED
    before = changes()
    assert "none new" in run("corrections", "table.xlsx")[1] and changes() == before
    run("timeline", "case", "--merge", "--corrections", "corrections.json", "-o", "table.xlsx")
    edit(second)
    assert changes()[: len(before)] == before
    first_row, added = (*EDITED[0][:3], "False"), ("7 May 2021", *EDITED[3][1:])
    assert result("--merge") == [first_row, *EDITED[1:3], added]


def test_they_outlast_a_move_and_new_documents(run, edited, result):
    save(edited)
    run("corrections", "mine.csv")
    Path("case").rename("moved")
    Path("moved/a.txt").write_text("The roof leaked in 2023.")
    options = "--merge", "--corrections", "corrections.json"
    summary = "6 rows from 2 documents: 1 new, 0 disputed, 5 unchecked.\n"
    assert run("timeline", "moved", *options)[2] == summary
    assert result("--merge", folder="moved")[:5] == EDITED


def test_merging_and_splitting_in_a_table(run, result):
    Path("case/mail.txt").write_text("Our unit stopped in May 2021.")
    run("timeline", "case", "--merge", "-o", "table.csv")
    rows = {row["event"]: row | {"Merge with": ""} for row in load("table.csv")}
    rows["failed"]["Merge with"] = rows["stopped"]["id"]
    save(list(rows.values()))
    run("corrections", "mine.csv")
    assert len(result("--merge")) == 5
    errors = run("timeline", "case", "--corrections", "corrections.json")[2]
    assert "takes --merge" in errors
    rows = load("again.csv")
    rows[1] |= {"citations": rows[1]["citations"].split("; ")[1], "note": "mine"}
    save(rows)
    run("corrections", "mine.csv")
    found = result("--merge")
    assert len(found) == 6 and [x[1] for x in found if x[2]] == ["Our unit stopped in May 2021"]


def test_deleted_rows(run):
    Path("case/letter.txt").write_text("".join(f"It failed in {1990 + n}.\n" for n in range(20)))
    run("timeline", "case", "-o", "table.csv")
    rows = load("table.csv")
    save(rows[:3] + rows[17:])
    assert "14 drop" in run("corrections", "mine.csv")[1]
    printed = run("timeline", "case", "--corrections", "corrections.json")[1]
    assert re.findall(r"in (\d{4})", printed) == "1990 1991 1992 2007 2008 2009".split()
    save(rows[:1])
    assert "16 left no trace" in run("corrections", "mine.csv", "-o", "b.json")[2]
    assert "no edit" in run("corrections", "mine.csv", "-o", "c.json", "--keep-deleted")[1]


def test_a_copied_row_is_a_new_event(run, rows):
    save([rows[1] | {"when": "9 May 2021"}, *rows, rows[2]])
    run("corrections", "mine.csv")
    ((date, wording),) = [(x["date"], x["wording"]) for x in changes() if x["add"]]
    assert (date, wording) == ("9 May 2021", rows[1]["context"])


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"when": "03/04/2021"}, "row 3: '03/04/2021' could be"),
        ({"when": "1 May 2021", "date": "2021-05-02"}, "Change only one"),
        ({"status": "done"}, "not a status"),
        ({"checked": "maybe"}, "yes or no"),
        ({"key": "k1_" + "A" * 60}, "damaged"),
        ({"key": "k2_" + "A" * 60}, "Upgrade"),
        ({"key": "", "context": "", "sentence": "", "event": ""}, "has no event"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_written(run, rows, cells, cause):
    rows[0]["note"], rows[1] = "good", rows[1] | cells
    save(rows)
    assert cause in run("corrections", "mine.csv")[0]
    assert not Path("corrections.json").exists()


def test_a_table_that_has_come_apart(run, rows):
    save([{x: y for x, y in row.items() if x != "key"} for row in rows])
    assert "no column 'key'" in run("corrections", "mine.csv")[0]
    save([a | {"key": b["key"]} for a, b in zip(rows, rows[::-1], strict=True)])
    assert "of another row" in run("corrections", "mine.csv")[0]
    text = Path("table.csv").read_text("utf8").replace("The pump", "Then, the pump")
    Path("mine.csv").write_text(text, "utf8")
    assert "moved out of their columns" in run("corrections", "mine.csv")[0]


def test_an_edit_is_never_passed_over(run, rows):
    rows[1] |= {"citations": "The letter", "duration": "P1D"}
    save(rows, "table.csv")
    errors = run("corrections", "table.csv")[2]
    assert "cannot be reworded" in errors and "duration is not read" in errors
    assert "spacy-tempord corrections table.csv" in run("timeline", "table.csv")[2]
    assert "is a table" in run("timeline", "case", "--corrections", "table.csv")[0]
    assert "kept as" in run("timeline", "case", "-o", "table.csv")[2]
    assert load("table.edited-1.csv") == rows
    assert "kept as" not in run("timeline", "case", "-o", "table.csv")[2]


def test_a_file_that_holds_something_else_is_left_alone(run, rows):
    Path("other.json").write_text("{}")
    assert "no corrections file" in run("corrections", "table.csv", "-o", "other.json")[0]
    assert ".json" in run("corrections", "table.csv", "-o", "table.csv")[0]
    assert (Path("other.json").read_text(), load("table.csv")) == ("{}", rows)


@pytest.mark.parametrize("format", ["text", "html", "csv", "jsonl", "dot", "markdown", "timeml"])
def test_they_reach_every_export(run, format):
    lost = {"event": {"word": "sank"}, "note": "mine"}
    write({"event": {"word": "failed"}, "date": "1999", "wording": "It gave out"}, lost)
    options = "--corrections", "corrections.json", "-f", format
    status, printed, errors = run("timeline", "case", *options)
    assert status == 0 and "1999" in printed and "Correction 2 does not fit" in errors
    if format == "timeml":
        Path("a.tml").write_text(printed, "utf8")
        ((_, doc),) = read_export("a.tml")
        assert (doc._.timeline[0].when, doc._.timeline[0].context) == ("1999", "It gave out")


def test_without_merge_each_document_of_a_row_is_corrected(result):
    Path("case/mail.txt").write_text("Our unit stopped in May 2021.")
    write({"event": {"word": "failed"}, "also": [{"word": "stopped"}], "date": "1999"})
    assert [when for when, *_ in result()].count("1999") == 2
