"""`Span._.given_status`, `given_date` and `given_end`: what a user says of an event."""

from datetime import date

from spacy.tokens import Doc, Span

from ..dating.statuses import parse_status
from ..errors import TempordError
from ..timex import bounds_of_value
from . import store
from .reference_date import parse_reference_date
from .store import Extent

_KIND = "given_event"
FIELDS = ("status", "date", "end")


def read_given(doc: Doc) -> dict[Extent, dict[str, str]]:
    rows = store.read_all(doc, _KIND)
    return {at: {key: row[key] for key in FIELDS if key in row} for at, row in rows.items()}


def get_given(field: str, span: Span) -> str | None:
    where = store.locate(span, _KIND)
    return ((where and store.read(span.doc, _KIND, where)) or {}).get(field)


def set_given(field: str, span: Span, value: object) -> None:
    """None takes the field back."""
    where = store.locate(span, _KIND) or store.widened(span.doc, store.extent(span))
    fields = {key: get_given(key, span) for key in FIELDS}
    fields[field] = (
        value if value is None else (parse_status if field == "status" else _date)(value)
    )
    start, end = (bounds_of_value(fields[key] or "") for key in ("date", "end"))
    if start and end and (end.on_clock(start.offset).latest or 0) < (start.earliest or 0):
        raise TempordError(
            f"{span.text!r} would end ({fields['end']}) before it starts ({fields['date']}). "
            "Correct one of the two."
        )
    store.remove(span.doc, _KIND, where)
    if any(fields.values()):
        store.write(span.doc, _KIND, where, **{key: x for key, x in fields.items() if x})


def _date(value: object) -> str:
    text = parse_reference_date(value) if isinstance(value, date) else str(value).strip()
    if text is None or bounds_of_value(text) is None:
        raise TempordError(
            f"{value!r} is not a date. Give a date, a datetime, or a TIMEX3 value such as "
            "'2024', '2024-03' or '2024-03-13T09:30'."
        )
    return text
