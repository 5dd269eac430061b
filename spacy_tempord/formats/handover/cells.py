"""What a spreadsheet's cell can hold, and how it reads back."""

import re
import textwrap
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from ...dating.time_words import value_words

#: Excel's limit, in UTF-16 units.
MAX_TEXT = 32_767
#: Excel has no earlier year, and counts a 29 February 1900 that other programs do not.
_FIRST_DAY = (1900, "-03-01")
_BOUND = re.compile(r"(-?\d+)(-\d\d-\d\d)T(\d\d:\d\d:\d\d)")
BC_FORMAT = '0" BC";0" BC"'

DateCell = date | str | float


def escaped(text: str) -> str:
    """Excel would read "_x0041_" as "A"."""
    return re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)


def _size(text: str) -> int:
    return len(escaped(text).encode("utf-16-le")) // 2


def fitted(text: str) -> str:
    """Cut a text that no cell can hold, and say so."""
    if _size(text) <= MAX_TEXT:
        return text
    kept = text[: MAX_TEXT - 60]
    while (excess := _size(kept) + 60 - MAX_TEXT) > 0:
        kept = kept[: -(excess // 7 + 1)]
    return f"{kept}… [{len(text) - len(kept):,} more characters]"


def line_count(text: str, width: int) -> int:
    """Estimate how many lines a text fills in a column."""
    lines = text[: 40 * width].split("\n")
    return sum(len(textwrap.wrap(line, width)) if len(line) > width else 1 for line in lines)


def are_excel_dates(bounds: Iterable[str | None]) -> bool:
    found = filter(None, (_BOUND.match(bound or "") for bound in bounds))
    return all((int(one[1]), one[2]) >= _FIRST_DAY and int(one[1]) <= 9999 for one in found)


def date_cells(earliest: str | None, latest: str | None, *, as_text: bool) -> list[DateCell | None]:
    """Return bounds as days, unless one lies within a day. They keep their clock, not its name."""
    found = [_BOUND.match(bound or "") for bound in (earliest, latest)]
    whole = zip(found, ("00:00:00", "23:59:59"), strict=True)
    is_timed = any(one and one[3] != edge for one, edge in whole)
    cell = _sorting_text if as_text else _date
    return [one and cell(int(one[1]), one[2], one[3] if is_timed else "") for one in found]


def _date(year: int, day: str, time: str) -> DateCell:
    return (
        datetime.fromisoformat(f"{year}{day}T{time}")
        if time
        else date.fromisoformat(f"{year}{day}")
    )


def _sorting_text(year: int, day: str, time: str) -> DateCell:
    """A spreadsheet sorts numbers, then digits, then letters. A BC number rounds to its year."""
    if year < 1:
        return round(year - 1 + int(day.replace("-", "")) / 10_000, 4)
    return f"{'AD ' * (year > 9999)}{year:04}{day} {time[:5]}".strip()


def cell_text(value: object, number_format: str = "") -> str:
    """Spell a cell alike, whichever program saved it last."""
    if isinstance(value, datetime):
        # A spreadsheet fills in what was not typed, and only the format shows what was.
        shown = re.sub(r'\[.*?\]|".*?"', "", number_format).lower()
        if "y" in shown and "d" not in shown:
            return f"{value:%Y-%m}" if "m" in shown else f"{value:%Y}"
        if "d" in shown and "y" not in shown:
            return value_words(f"XXXX-{value:%m-%d}")
        moment = (value + timedelta(seconds=0.5)).isoformat(" ", "seconds")
        return moment.removesuffix(" 00:00:00").removesuffix(":00")
    if isinstance(value, float | int) and "BC" in number_format:
        return f"{abs(round(value))} BC"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = "" if value is None else str(value)
    lines = text.replace("_x005F_", "_").replace("_x000D_", "").splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()
