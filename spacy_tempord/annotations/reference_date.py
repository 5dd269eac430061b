"""`Doc._.reference_date`: the day or moment from which "yesterday" is counted."""

from datetime import date, datetime

import numpy
from spacy.tokens import Doc

from ..errors import TempordError
from . import store


def parse_reference_date(value: object) -> str | None:
    """Return the value in ISO form, or None for the markers of a missing value."""
    # NaT and NaN, which pandas puts in empty cells, differ from themselves.
    if value is None or (isinstance(value, date | float | numpy.datetime64) and value != value):
        return None
    if isinstance(value, numpy.datetime64):
        value = str(value.astype("datetime64[s]") if "T" in str(value) else value)
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, str):
        for parse in (date.fromisoformat, datetime.fromisoformat):
            try:
                return parse_reference_date(parse(value.strip()))
            except ValueError:
                continue
    raise TempordError(
        f"{value!r} is not a reference date. Give an ISO string such as '2024-03-13' or "
        "'2024-03-13T09:30', a date, a datetime, a pandas Timestamp, or None."
    )


def get_reference_date(doc: Doc) -> str | None:
    row = store.read(doc, "reference_date", None)
    return None if row is None else row["date"]


def set_reference_date(doc: Doc, value: object) -> None:
    parsed = parse_reference_date(value)
    if parsed is None:
        store.remove(doc, "reference_date", None)
    else:
        store.write(doc, "reference_date", None, date=parsed)
