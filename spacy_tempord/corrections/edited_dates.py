"""What a row's edited date cells say of its start and its end."""

import re
from collections.abc import Mapping

from ..dating.given_dates import NO_DATE, ends_too_early
from ..errors import TempordError
from .changes import Change
from .respelling import from_serial
from .typed_dates import MONTH, Typed, given_words, read_end, read_typed, typed_words

#: The columns with a start, in words or as a TIMEX3 value, with its bounds, and with an end.
DATE_CELLS = ("date", "value", "earliest", "latest", "end")
_HAS_END = re.compile(r"\b(?:to|until|for)\b")
_SHORT_YEAR = re.compile(
    rf"^(\d\d?([/.])\d\d?\2|\d\d?[ -]{MONTH}[ -]|(?P<month>{MONTH})-)(\d\d)(?![\d:/.-])"
)


def edited_dates(
    cells: Mapping[str, str], written: Mapping[str, str], day_first: bool | None
) -> Change:
    """Return the `date` and `end` of a change, in words that can be read in only one way."""
    years = re.findall(r"\b\d{4}\b", " ".join(written.get(name, "") for name in DATE_CELLS))

    def spelled(cell: str) -> str:
        return _with_century(from_serial(cell), int(years[0]) if years else None)

    said = Typed(None)
    if "date" in cells:
        said = _from_words(spelled(cells["date"]), written.get("date", ""), day_first)
    if "value" in cells:
        value = read_typed(spelled(cells["value"]), day_first)
        if said.start not in (None, NO_DATE, value.start) and value.start != NO_DATE:
            raise TempordError(
                f"its 'when' is now {typed_words(said)}, and its 'date' {typed_words(value)}. "
                "Change only one."
            )
        if said.start in (None, NO_DATE):
            said = Typed(value.start, value.end or said.end)
    if said.start in (None, NO_DATE) and cells.keys() & {"earliest", "latest"}:
        both = {**written, **cells}
        limits = [read_end(_day(spelled(both.get(x, ""))), day_first) for x in DATE_CELLS[2:4]]
        if not (written.get("earliest") or both.get("latest") or written.get("latest")):
            limits[1] = limits[0]  # The one date of a row that had none.
        if said.start is None or any(cells.get(name) for name in DATE_CELLS[2:4]):
            said = said._replace(start=_from_limits(*limits, changed=cells))
    if "end" in cells:
        said = said._replace(end=read_end(_day(spelled(cells["end"])), day_first))
    fields = zip(("date", "end"), said, strict=True)
    return {name: given_words(value) for name, value in fields if value}


def _with_century(cell: str, near: int | None) -> str:
    """A spreadsheet cuts a year to two digits, and writes March 2024 as Mar-24."""
    found = _SHORT_YEAR.match(cell)
    if found is None or (near is None and not found["month"]):
        return cell
    near = near or 2000
    year = near + (int(found[4]) - near + 50) % 100 - 50
    start = f"{found['month']} " if found["month"] else found[1]
    return f"{start}{year}{cell[found.end() :]}"


def _day(cell: str) -> str:
    return re.sub(r"[T ](?:0?0:00(?::00)?|23:59(?::59)?)(?:Z|[+-]\d\d:\d\d)?$", "", cell)


def _from_words(cell: str, written: str, day_first: bool | None) -> Typed:
    """The cell shows the end too, so an end that is no longer in it is taken away."""
    if re.search(r"\) or ", written):  # One version of a disputed date is kept, with its sources.
        cell = re.sub(r" \([^()]*\)$", "", cell)
    length = re.search(r", for .*", written)
    if length and cell.endswith(length[0]):
        return read_typed(cell.removesuffix(length[0]), day_first)
    typed = read_typed(cell, day_first)
    if typed.start is None and not written.startswith("until"):
        return typed._replace(start=NO_DATE if written else None)
    return typed._replace(end=typed.end or (NO_DATE if _HAS_END.search(written) else None))


def _from_limits(first: str, last: str, *, changed: Mapping[str, str]) -> str:
    if first == last:
        return first
    first, last = first.split()[-1], last.split()[-1]
    if NO_DATE in (first, last):
        return f"by {last}" if first == NO_DATE else f"onward {first}"
    if not ends_too_early(first, last):
        return f"{first}/{last}"
    if "earliest" in changed and "latest" in changed:
        raise TempordError("its latest date is before its earliest. Correct one of the two.")
    return first if "earliest" in changed else last
