"""The CSV that lists what was read, which the user can edit and give back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..errors import CorpusError
from .items import GUESSED, Item, Notice, Override, Problem, Source, UserText
from .tables.csv_files import csv_records
from .tables.fields import Wanted
from .written_dates import read_date, shown_order

COLUMNS = ("id", "read", "date", "date_from", "day_order", "order_from", "author", "words", "note")
_ORDERS = {True: "day first", False: "month first", None: ""}
#: A spreadsheet would run such a cell as a formula, or make a number or a date of it.
_UNSAFE = r"[=+\-@']|0\d*$|\d{12,}$|\d+[-/.:eE][\d/.:-]+$"


def _row(item: Item) -> dict[str, object]:
    if isinstance(item, UserText):
        return {
            "id": item.name,
            "read": "yes",
            "date": item.reference_date,
            "date_from": item.date_from,
            "day_order": _ORDERS[item.day_first],
            "order_from": "guessed: month first" if item.order_from == GUESSED else item.order_from,
            "author": item.author,
            "words": sum(1 for _ in re.finditer(r"\w\S*", item.text)),
        }
    if isinstance(item, Problem):
        return {"id": item.name, "read": "error", "note": item.message}
    assert not isinstance(item, Notice)
    state = "no" if item.name else "skipped"
    return {"id": item.name or str(item.path), "read": state, "note": item.reason}


def _cell(column: str, value: object) -> str:
    text = re.sub(
        r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", "" if value is None else f"{value}"
    )
    is_unsafe = column not in ("date", "words") and re.match(_UNSAFE, text)
    return f"'{text}" if is_unsafe else text


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()


def listing_lines(items: Iterable[Item]) -> Iterator[str]:
    """Yield the header, and a line for each document and for all that was not read."""
    yield _line(COLUMNS)
    for row in (_row(item) for item in items if not isinstance(item, Notice)):
        yield _line(_cell(column, row.get(column)) for column in COLUMNS)


def _choice(row: dict[str, Any], column: str, meanings: dict[str, Any], advice: str) -> Any:
    word = re.sub(r"[\s_-]+", "", row.get(column, "").lower())
    if word not in meanings:
        raise CorpusError(f"{column} is {row[column]!r:.40}. Write {advice}, or leave it empty.")
    return meanings[word]


def _override(row: dict[str, Any], day_first: bool | None, shown: bool | None) -> Override:
    orders = {"": None, **dict.fromkeys(("dayfirst", "day", "dmy"), True)}
    orders |= dict.fromkeys(("monthfirst", "month", "mdy"), False)
    states = dict.fromkeys(("", "yes", "y", "true", "error", "skipped"), True)
    states |= dict.fromkeys(("no", "n", "false"), False)
    # Only in a row that was listed as read has the user emptied an empty cell.
    emptied = "" if row.get("words", "").strip() else None
    author = row.get("author", "").strip().removeprefix("'")
    return Override(
        (read_date(row["date"], day_first, shown) or emptied) if "date" in row else None,
        _choice(row, "day_order", orders, "day first or month first"),
        (author or emptied) if "author" in row else None,
        _choice(row, "read", states, "yes or no"),
    )


def read_listing(path: Path, day_first: bool | None = None) -> dict[str, Override]:
    """Return the overrides by id. Rows, and all columns but `id`, may be missing."""
    source = Source(str(path), "csv", path)
    wanted = Wanted("id", tuple(f"{column}," for column in COLUMNS[1:]))
    try:
        records = list(csv_records(source, wanted))
    except CorpusError as error:
        raise CorpusError(
            str(error).replace(", or name the column with --text-field", "")
        ) from None
    orders = {shown_order(row.get("date")) for _, row in records if isinstance(row, dict)} - {None}
    shown = orders.pop() if len(orders) == 1 else None
    overrides: dict[str, Override] = {}
    for number, row in records:
        try:
            if isinstance(row, CorpusError):
                raise row
            name, override = row["id"].strip().removeprefix("'"), _override(row, day_first, shown)
            if override != Override() and overrides.setdefault(name, override) != override:
                raise CorpusError(f"an earlier row says otherwise of {name!r}. Remove one.")
        except CorpusError as error:
            raise CorpusError(f"{path}:{number}: {error}") from None
    return overrides
