"""Read a document's date, however a person or a spreadsheet has spelled it."""

import re
from contextlib import suppress

from ..annotations.reference_date import parse_reference_date
from ..errors import CorpusError, TempordError
from ..timex import find_timexes

_MISSING = frozenset(["", "-", "n/a", "na", "nan", "nat", "none", "null"])
#: The century of a two-digit year. Those between could belong to either.
_CENTURIES = {**dict.fromkeys(range(40), "20"), **dict.fromkeys(range(70, 100), "19")}


class AmbiguousDateError(CorpusError):
    """A date that reads differently with the day first and with the month first."""


def read_date(value: object, day_first: bool | None) -> str | None:
    """Return the ISO form, or None for a missing value."""
    text = " ".join(str(value).split())
    if value != value or text.lower() in _MISSING:
        return None
    with suppress(TempordError):
        return parse_reference_date(text)
    month_first, other = (_reading(text, order) for order in (False, True))
    if month_first is None or other is None:
        raise CorpusError(
            f"{value!r:.60} is not a full date. Write a day, a month and a four-digit year, as in "
            "2024-03-13 or 13 March 2024."
        )
    if month_first != other and day_first is None:
        raise AmbiguousDateError(
            f"{value!r} could be {month_first[:10]} or {other[:10]}. "
            "Add --month-first or --day-first, or write it in that ISO form."
        )
    return other if day_first else month_first


def shown_order(value: object) -> bool | None:
    """Return True if a date in figures can only have its day first, False if only its month."""
    match = re.match(r"\s*(\d\d?)[-/.](\d\d?)[-/.]\d\d", str(value))
    if match is None or (int(match[1]) > 12) == (int(match[2]) > 12):
        return None
    return int(match[1]) > 12


def _reading(text: str, day_first: bool) -> str | None:
    text = re.sub(r"^(\d\d?)\.(\d\d?)\.(?=\d)", r"\1/\2/", text[:100])
    found = find_timexes(text, day_first=day_first)
    if len(found) != 1 or found[0][:2] != (0, len(text)):
        return None
    value = found[0].timex.value or ""
    if re.match(r"XX\d\d-", value):
        value = _CENTURIES.get(int(value[2:4]), "XX") + value[2:]
    with suppress(TempordError):
        return parse_reference_date(value) if re.match(r"\d{4}-\d\d-\d\d", value) else None
    return None
