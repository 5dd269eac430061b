"""What a user says of an event: `Span._.given_status`, `given_date`, `given_end`, and the rest."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from spacy.tokens import Doc, Span

from ..dating.given_dates import NO_DATE, ends_too_early, given_time
from ..dating.statuses import parse_status
from ..errors import TempordError
from . import store
from .reference_date import parse_reference_date
from .store import Extent

_KIND = "given_event"
#: These have extensions.
FIELDS = ("status", "date", "end")
#: These come from corrections. With `added` alone, the user says only that it is an event.
_TEXTS, _FLAGS = ("wording", "note"), ("checked", "added")
ALL_FIELDS = (*FIELDS, *_TEXTS, *_FLAGS)


def read_given(doc: Doc) -> dict[Extent, dict[str, Any]]:
    rows = store.read_all(doc, _KIND)
    return {at: {key: row[key] for key in ALL_FIELDS if key in row} for at, row in rows.items()}


def get_given(field: str, span: Span) -> Any:
    where = store.locate(span, _KIND)
    return ((where and store.read(span.doc, _KIND, where)) or {}).get(field)


def is_given(span: Span) -> bool:
    return store.locate(span, _KIND) is not None


def set_given(field: str, span: Span, value: object) -> None:
    """None takes the field back."""
    give(span, {field: value})


def give(span: Span, said: Mapping[str, object]) -> None:
    where = store.locate(span, _KIND) or store.widened(span.doc, store.extent(span))
    row = store.read(span.doc, _KIND, where) or {}
    fields = {key: row.get(key) for key in ALL_FIELDS}
    fields |= {key: _checked(key, value) for key, value in said.items()}
    if ends_too_early(fields["date"], fields["end"]):
        raise TempordError(
            f"{span.text!r} would end ({fields['end']}) before it starts ({fields['date']}). "
            "Correct one of the two."
        )
    store.remove(span.doc, _KIND, where)
    if any(fields.values()):
        store.write(span.doc, _KIND, where, **{key: x for key, x in fields.items() if x})


def forget_given(doc: Doc, event: Extent) -> None:
    store.remove(doc, _KIND, event)


def _checked(field: str, value: object) -> object:
    if field not in ALL_FIELDS:
        raise TempordError(f"{field!r} cannot be given. Use {', '.join(ALL_FIELDS)}.")
    if value is None:
        return None
    if field in FIELDS:
        return parse_status(value) if field == "status" else _date(value)
    if not isinstance(value, bool if field in _FLAGS else str):
        kind = "true or false" if field in _FLAGS else "a text"
        raise TempordError(f"{field!r} is {value!r:.40}. Give {kind}.")
    return value.strip() if isinstance(value, str) else value


def _date(value: object) -> str:
    text = parse_reference_date(value) if isinstance(value, date) else str(value).strip()
    if text is None or not (text == NO_DATE or given_time(text)):
        raise TempordError(
            f"{value!r} is not a date. Give a date, a datetime, or a TIMEX3 value such as "
            "'2024', '2024-03' or '2024-03-13T09:30'."
        )
    return text
