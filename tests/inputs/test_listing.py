import csv
from pathlib import Path

import pytest

from spacy_tempord import TempordError
from spacy_tempord.inputs.listing import listing_lines, read_listing

FILES = {
    "a.txt": "Date: 4 May 2024\nAuthor: Ian Holt\n\nIt fell yesterday.\n",
    "b.txt": "It rose on 03/04/2024.\n",
    "c.csv": "id,date,text\n=1+1,2024-01-02,One.\n007,03/04/2024,Two.\n=1+1,,Three.\n",
    "d.png": "",
}


def table(found):
    return list(csv.DictReader(listing_lines(found.items)))


def given_back(rows, delimiter=","):
    path = Path("listing.csv")
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return read_listing(path)


def test_what_is_listed(read):
    found = read(FILES, date="2001-01-01")
    assert [list(row.values())[:8] for row in table(found)] == [
        ["a.txt", "yes", "2024-05-04", "a date line", "", "", "Ian Holt", "10"],
        ["b.txt", "yes", "2001-01-01", "the option --date", "", "guessed: month first", "", "4"],
        ["'=1+1", "yes", "2024-01-02", "the field date", "", "", "", "1"],
        ["'007", "error", "", "", "", "", "", ""],
        ["'=1+1 (c.csv:4)", "yes", "2001-01-01", "the option --date", "", "", "", "1"],
        ["d.png", "skipped", "", "", "", "", "", ""],
    ]
    assert "only a guess, in b.txt." in found.notices[-1]


def test_an_unedited_listing_changes_nothing(read):
    found = read(FILES, date="2001-01-01")
    again = read({}, date="2001-01-01", overrides=given_back(table(found)))
    assert (again.texts, again.notices) == (found.texts, found.notices)
    assert "earlier output" in again.skipped["listing.csv"]


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_edits_hold(read, delimiter):
    rows = table(read(FILES))
    rows[0] |= {"date": "", "author": "Ann Lee"}
    rows[1] |= {"date": "25/12/2024", "day_order": "Day first"}
    rows[2] |= {"read": "no"}
    rows[3] |= {"day_order": "month first"}
    rows[4] |= {"date": "01/02/2024"}
    rows[5] |= {"id": "e.txt", "date": "2024-01-01"}
    found = read({}, overrides=given_back(rows, delimiter))
    assert [(one.name, one.reference_date, one.day_first, one.author) for one in found.texts] == [
        ("a.txt", None, None, "Ann Lee"),
        ("b.txt", "2024-12-25", True, None),
        ("007", "2024-03-04", False, None),
        ("=1+1 (c.csv:4)", "2024-02-01", None, None),
    ]
    assert (found.texts[1].date_from, found.problems) == ("the listing", [])
    assert [row["read"] for row in table(found)][2] == "no"
    assert "no document has: e.txt." in found.notices[-1]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"date": "03/04/2024"}, "could be"),
        ({"day_order": "British"}, "Write day first or month first"),
        ({"read": "perhaps"}, "Write yes or no"),
    ],
)
def test_a_bad_cell_is_named(read, row, cause):
    with pytest.raises(TempordError, match=rf"listing\.csv:2: .*{cause}"):
        given_back([{"id": "a.txt", **row}])
