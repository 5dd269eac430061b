"""`Doc._.reference_date`: the day or moment from which "yesterday" is counted."""

import re
from contextlib import suppress
from datetime import date, datetime, time

import numpy
from spacy.tokens import Doc

from ..errors import TempordError
from . import store

#: `fromisoformat` alone takes any character, even a digit or a sign, to start the time.
_ISO = re.compile(
    r"(?P<day>\d{4}-\d\d-\d\d|\d{8}|\d{4}-?W\d\d-?\d)"
    # A day may have a zone, and pandas prints a day with a time of zeros.
    r"(?:Z|[+-]\d\d(?::?\d\d)?| 00:00:00|(?P<time>[^\d+-]\d.*))?"
)


def parse_reference_date(value: object) -> str | None:
    """Return the value in ISO form, or None for the markers of a missing value."""
    # NA, NaT and NaN are what pandas puts in empty cells. The last two differ from themselves.
    if value is None or type(value).__name__ == "NAType":
        return None
    if isinstance(value, date | float | numpy.floating | numpy.datetime64) and value != value:
        return None
    if isinstance(value, numpy.datetime64):
        value = value.astype("datetime64[s]").item() if "T" in str(value) else str(value)
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()  # Tables and spreadsheets hold a day as its midnight.
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, str) and (match := _ISO.fullmatch(value.strip())):
        with suppress(ValueError):
            if match["time"]:
                return datetime.fromisoformat(match[0]).isoformat(timespec="seconds")
            return date.fromisoformat(match["day"]).isoformat()
    raise TempordError(
        f"{value!r} is not a reference date. Give an ISO string such as '2024-03-13' or "
        "'2024-03-13T09:30', a date, a datetime, a pandas Timestamp, or None."
    )


def get_reference_date(doc: Doc) -> str | None:
    row = store.read(doc, "reference_date", None)
    return None if row is None else row["date"]


def has_own_date(doc: Doc) -> bool:
    """Say whether a date was set on this very Doc, or taken away from it."""
    return store.read(doc, "reference_date", None) is not None


def set_reference_date(doc: Doc, value: object) -> None:
    parsed = parse_reference_date(value)
    if parsed is not None or has_own_date(doc):
        store.write(doc, "reference_date", None, date=parsed)
