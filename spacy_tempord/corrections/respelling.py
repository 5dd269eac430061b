"""A spreadsheet saves a CSV's dates in its own spelling. Tell that from an edit."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

#: How each month starts, in the languages in which a spreadsheet takes English dates for its own.
_MONTHS = (
    "jan|ene|gen feb|f[eé]v mar|mär|mrz|mrt apr|a[bv]r ma[yig]|mei jun|juin|giu jul|juil|lug "
    "aug|aoû|ago sep|set o[ckt]t|out nov d[eé][cz]|dic"
).split()
_TIME = r"(?:^|T|,? )(\d\d?):(\d\d)(?::(\d\d)(?:\.0+)?)? ?(?:([ap])\.?m\.?)?$"
_OFFSET = r"(?<=:\d\d)(?:Z|[+-]\d\d:?\d\d)$"
_NAME, _GAP = r"(?P<m>[^\W\d]{3,9})\.?", r"[ ./,-]+"
_YEAR = r"(?P<y>\d\d|\d{4})"
_SHAPES = (
    r"(?P<y>\d{4})[-/.](?P<m>\d\d?)(?:[-/.](?P<d>\d\d?))?",
    rf"(?P<d>\d\d?){_GAP}{_NAME}(?:{_GAP}{_YEAR})?",
    rf"{_NAME}{_GAP}(?:(?P<d>\d\d?){_GAP})?{_YEAR}",
)
_FIGURES = {
    True: rf"(?P<d>\d\d?)[-/.](?P<m>\d\d?)[-/.]{_YEAR}",
    False: rf"(?P<m>\d\d?)[-/.](?P<d>\d\d?)[-/.]{_YEAR}",
}
#: The first and the last minute of a day, which a spreadsheet may not show.
_NO_TIME = ((), (0, 0), (0, 0, 0), (23, 59), (23, 59, 59))


class _Parts(NamedTuple):
    year: str = ""
    month: int = 0
    day: int = 0
    time: tuple[int, ...] = ()


def from_serial(cell: str) -> str:
    """A date that has lost its format shows as a count of days."""
    if not re.fullmatch(r"[1-7]\d{4}(?:[.,]\d+)?", cell):
        return cell
    seconds = round(float(cell.replace(",", ".")) * 86400)
    moment = datetime(1899, 12, 30) + timedelta(seconds=seconds)
    return moment.isoformat().removesuffix("T00:00:00")


def _is_same_instant(written: str, cell: str) -> bool | None:
    """Return None unless both have an offset."""
    with suppress(ValueError):
        old, new = map(datetime.fromisoformat, (written, cell))
        if old.tzinfo and new.tzinfo:
            return old == new
    return None


def _parts(cell: str, day_first: bool) -> _Parts | None:
    """Read a cell that holds a date or a time, and no other word."""
    cell = re.sub(_OFFSET, "", from_serial(cell))
    time: tuple[int, ...] = ()
    if found := re.search(_TIME, cell, re.IGNORECASE):
        hour = int(found[1]) % 12 + 12 * (found[4] in "pP") if found[4] else int(found[1])
        time, cell = (hour, *map(int, filter(None, found.group(2, 3)))), cell[: found.start()]
        if not cell:
            return _Parts(time=time)
    cell = re.sub(r"(?i)^(?:mon|tues|wednes|thurs|fri|satur|sun)day,? ", "", cell)
    for shape in (*_SHAPES, _FIGURES[day_first]):
        if found := re.fullmatch(shape, cell):
            named = (n for n, x in enumerate(_MONTHS, 1) if re.match(x, found["m"].lower()))
            month = int(found["m"]) if found["m"].isdigit() else next(named, 0)
            return _Parts(found["y"] or "", month, int(found["d"] or 0), time) if month else None
    return None


def _is_same(old: _Parts, new: _Parts) -> bool:
    times = [() if one.time in _NO_TIME else one.time for one in (old, new)]
    is_same_time = times[0] == times[1] or (*times[0], 0) == times[1] or times[0][:2] == times[1]
    is_same_year = old.year == new.year or old.year[2:] == new.year != ""
    return is_same_time and is_same_year and old[1:3] == new[1:3]


def _is_filled_in(old: _Parts, new: _Parts, cell: str) -> bool:
    """A spreadsheet gives a month its first day, and a day this year, and writes figures."""
    whole = old._replace(year=old.year or new.year, day=old.day or 1)
    return bool(old.month) and not re.search(r"[^\W\dT]{3}", cell) and _is_same(whole, new)


class Spelling:
    """How one table spells dates. `cells` are pairs of what was written and what is there now."""

    def __init__(self, cells: Iterable[tuple[str, str]]) -> None:
        orders, respelled = Counter[bool](), 0
        #: The ways of writing a month that it has left alone: in figures (True), or in words.
        self._spared: set[bool] = set()
        for written, cell in cells:
            if written != cell:
                same, filled = self._orders(written, cell, (True, False))
                respelled += 2 * bool(same) + bool(filled and "/" in cell)
                orders.update(one[0] for one in (same, filled) if len(one) == 1)
            elif re.fullmatch(r"\d{4}-\d\d|[A-Z][a-z]+ \d{4}", cell) and _parts(cell, True):
                self._spared.add(cell[0].isdigit())
        #: The order of day and month in its figures, if that shows.
        self.day_first = None if orders[True] == orders[False] else orders[True] > orders[False]
        self._fills_in = respelled > 0
        #: Whether one cell is all that shows a spreadsheet at work, so that it may be an edit.
        self.is_unsure = respelled == 1

    @staticmethod
    def _orders(written: str, cell: str, orders: Iterable[bool]) -> tuple[list[bool], list[bool]]:
        old, same, filled = _parts(written, True), [], []
        for order in orders:
            if old and (new := _parts(cell, order)):
                same += [order] * _is_same(old, new)
                filled += [order] * _is_filled_in(old, new, cell)
        return same, filled

    def may_be_month(self, cell: str) -> bool:
        """Say whether a month that was typed may have been saved as this, its first day."""
        parts = _parts(cell, bool(self.day_first))
        is_first = parts is not None and parts.day == 1 and parts.time in _NO_TIME
        is_figures = re.fullmatch(r"\d\d?[/.][\d/.]+", cell) is not None
        return is_first and is_figures and self._fills_in and False not in self._spared

    def is_unchanged(self, written: str, cell: str) -> bool:
        if written == cell:
            return True
        if (is_same := _is_same_instant(written, cell)) is not None:
            return is_same
        orders = (True, False) if self.day_first is None else (self.day_first,)
        same, filled = self._orders(written, cell, orders)
        return bool(
            same or (filled and self._fills_in and written[0].isdigit() not in self._spared)
        )
