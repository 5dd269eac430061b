"""A record's `source`: the document's id, author, places, day order, stamp and kept fields."""

from typing import Any

from spacy.tokens import Doc

from ...annotations.source import SourceRow, own_source
from ...errors import CorpusError
from ...timex import bounds_of_value

_TEXT = (str, type(None))


def source_entry(doc: Doc) -> dict[str, Any] | None:
    source = own_source(doc)
    return source and source._asdict() | {"kept": dict(source.kept)}  # type: ignore[return-value, arg-type]


def source_row(record: dict[str, Any]) -> SourceRow | None:
    """A record that says nothing of its source is cited by its id and the lines of its text."""
    entry = record.get("source", "")
    if entry is None:
        return None
    if not isinstance(entry, dict):
        return None if record.get("id") is None else SourceRow(str(record["id"]))
    row = SourceRow(**{key: entry[key] for key in SourceRow._fields if entry.get(key) is not None})
    kept: Any = row.kept or {}
    if not (
        all(isinstance(one, _TEXT) for one in (row.id, row.author, row.stamp))
        and isinstance(row.day_first, bool | None)
        and (row.stamp is None or bounds_of_value(row.stamp))
        and isinstance(row.places, list | tuple)
        and all(map(_is_mark, row.places))
        and isinstance(kept, dict)
    ):
        raise CorpusError("'source' has the wrong shape. Write it as an export does, or remove it.")
    return row._replace(kept=[(name, str(value)) for name, value in kept.items()])


def _is_mark(mark: object) -> bool:
    kinds: Any = (int, str, _TEXT, int)
    return isinstance(mark, list) and len(mark) == 4 and all(map(isinstance, mark, kinds))
