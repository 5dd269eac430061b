"""Read a document's date, however a person or a spreadsheet has spelled it."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from ..annotations.reference_date import parse_reference_date
from ..errors import CorpusError, TempordError
from ..timex import find_timexes

_MISSING = frozenset(["", "-", "n/a", "na", "<na>", "nan", "nat", "none", "null"])
#: The century of a two-digit year. Those between could belong to either.
_CENTURIES = {**dict.fromkeys(range(40), "20"), **dict.fromkeys(range(70, 100), "19")}


class AmbiguousDateError(CorpusError):
    """A date that reads differently with the day first and with the month first."""


def read_date(value: object, day_first: bool | None, shown: bool | None = None) -> str | None:
    """Return the ISO form, or None for a missing value.

    `day_first` is the user's word on the order, and `shown` what other dates show of it.
    """
    text = " ".join(str(value).split())
    if text.lower() in _MISSING:
        return None
    if re.fullmatch(r"\d{9,}(?:\.\d+)?", text):
        return _from_figures(text)
    with suppress(TempordError):
        return parse_reference_date(text)
    month_first, other = (_reading(text, order) for order in (False, True))
    if month_first is None or other is None:
        raise _partial_error(value)
    if day_first is None and "-" in text[:3] and (year_first := may_be_year_first(text)):
        raise CorpusError(
            f"{value!r} is ambiguous: it could be {other[:10]} or, with the year first, "
            f"{year_first}. Add --day-first or --month-first, or write it in that ISO form."
        )
    day_first = shown if day_first is None else day_first
    if month_first != other and day_first is None:
        raise AmbiguousDateError(
            f"{value!r} could be {month_first[:10]} or {other[:10]}. "
            "Add --month-first or --day-first, or write it in that ISO form."
        )
    return other if day_first else month_first


def _partial_error(value: object) -> CorpusError:
    if re.fullmatch(r"[2-5]\d{4}(?:\.\d+)?", str(value)):
        return CorpusError(
            f"{value!r} is not a full date. It may be a spreadsheet's count of days: format the "
            "column as dates, and save it again."
        )
    return CorpusError(
        f"{value!r:.60} is not a full date. Write a day, a month and a four-digit year, as in "
        "2024-03-13 or 13 March 2024."
    )


def _from_figures(text: str) -> str:
    """Read a Unix time, in seconds or their thousandths or millionths, or 20240313093000."""
    figures = text.partition(".")[0]
    packed = None
    if len(figures) in (10, 12, 14) and figures.startswith(("19", "20")):
        with suppress(TempordError):
            packed = parse_reference_date(f"{figures[:8]}T{figures[8:]}")
    if len(figures) not in (9, 10, 13, 16, 19):
        if packed is None:
            raise _partial_error(text)
        return packed
    unix = datetime.fromtimestamp(int(figures[:10]), UTC).isoformat()
    if packed:
        raise CorpusError(
            f"{text!r} could be {packed} or, as a Unix time, {unix}. Write it in that ISO form."
        )
    if figures[0] > "3" and len(figures) > 9:  # Some number, which would lie after 2096.
        raise _partial_error(text)
    return unix


def may_be_year_first(value: object) -> str | None:
    """Return what a date such as 24-03-25 is with the year first, if that is another day."""
    match = re.match(r"\s*(\d\d)[-/.](\d\d)[-/.](\d\d)(?!\d)", str(value))
    if match and match[1] != match[3] and int(match[1]) in _CENTURIES:
        with suppress(TempordError):
            return parse_reference_date(_CENTURIES[int(match[1])] + "-".join(match.groups()))
    return None


def shown_order(value: object) -> bool | None:
    """Return True if a date in figures can only have its day first, False if only its month."""
    match = re.match(r"\s*(\d\d?)[-/.](\d\d?)[-/.]\d\d", str(value))
    if match is None or (int(match[1]) > 12) == (int(match[2]) > 12):
        return None
    return int(match[1]) > 12


def _reading(text: str, day_first: bool) -> str | None:
    text = re.sub(r"^(\d\d?)\.(\d\d?)\.(?=\d)", r"\1/\2/", text[:100])
    text = re.sub(  # Without its century, a time would have no bounds.
        r"^(\d\d?[-/]\d\d?[-/])(\d\d)(?![\d/-])",
        lambda short: short[1] + _CENTURIES.get(int(short[2]), "") + short[2],
        text,
    )
    found = find_timexes(text, day_first=day_first)
    if len(found) != 1 or found[0][:2] != (0, len(text)):
        return None
    value = found[0].timex.value or ""
    # A zone that is named, such as EST, shows only in the bounds.
    offset = re.search(r"[+-]\d\d:\d\d$", found[0].timex.earliest or "")
    if offset and re.search(r"T[\d:.]+$", value):
        value += offset[0]
    if re.match(r"XX\d\d-", value):
        value = _CENTURIES.get(int(value[2:4]), "XX") + value[2:]
    with suppress(TempordError):
        return parse_reference_date(value) if re.match(r"\d{4}-\d\d-\d\d", value) else None
    return None
