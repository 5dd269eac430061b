"""Make a document of each record."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from ...errors import CorpusError
from ...layout.places import Mark, find_places
from ...timex import find_timexes
from ...versions import EXPORT_MARKER
from ..completing import complete, override_of
from ..items import GUESSED, Item, Notice, Override, Problem, ReadOptions, UserText
from ..text_files import UNDECODED, check_size
from ..written_dates import AmbiguousDateError, may_be_year_first, read_date, shown_order
from .fields import AUTHOR_FIELDS, DATE_FIELDS, ID_FIELDS, Record, Wanted, choose, field_key

#: A longer text tells a story, and its date is only that of writing.
_MAX_STAMPED = 500
_STAMP_FIELDS = ("timestamp", "@timestamp", "datetime", "date_time")
#: Such a field says when a record was written down, which may be long after the event.
_WRITTEN = re.compile("file|writ|publi|report|receiv|sent|creat|updat|submit|reference|record")


def wanted_by(options: ReadOptions) -> Wanted:
    return Wanted(options.text_field, (options.id_field, options.date_field))


def _words(value: object) -> str:
    words = json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
    return "" if words is None else UNDECODED.sub("\ufffd", str(words).strip())


def _exported_fields(fields: dict[str, Any]) -> dict[str, Any]:
    """Return an export's fields, with the author and the kept fields of its source."""
    source = fields.get("source")
    if not isinstance(source, dict):
        return fields
    kept = source["kept"] if isinstance(source.get("kept"), dict) else {}
    return fields | {"author": source.get("author")} | {field_key(k): x for k, x in kept.items()}


def _is_stamp(text: str, date: str, key: str) -> bool:
    """Say whether a record is a log's entry: short, and about no other day than its own."""
    if len(text) > _MAX_STAMPED or ("T" not in date and _WRITTEN.search(key)):
        return False
    days = (one.timex for one in find_timexes(text, date) if one.timex.type in ("DATE", "TIME"))
    return all((day.value or "").startswith((date[:10], "PRESENT")) for day in days)


class Table:
    """`records` reads the table from its start. `unit` is what its numbers count."""

    def __init__(
        self, records: Callable[[], Iterator[Record]], name: str, unit: str, options: ReadOptions
    ) -> None:
        self.records, self.name, self.unit, self.options = records, name, unit, options
        self.wanted = wanted_by(options)
        #: By its kind, the first of each notice.
        self.notices: dict[str, str] = {}

    def read(self) -> Iterator[Item]:
        number = told = 0
        for number, fields in self.records():
            name = place = f"{self.name}:{number}"
            try:
                if isinstance(fields, CorpusError):
                    raise fields
                named = choose(self.options.id_field, fields)
                ids = (fields.get(key) for key in ([named] if named else ID_FIELDS))
                name = _words(next((one for one in ids if one is not None), None)) or place
                yield from self._document(fields, name, place, number)
            except CorpusError as error:
                yield Problem(f"{place}: {error}", name)
            yield from map(Notice, list(self.notices.values())[told:])
            told = len(self.notices)
        if not number:
            raise CorpusError(f"{self.name} has no records. Save it again, or leave it out.")

    def _document(
        self, fields: dict[str, Any], name: str, place: str, number: int
    ) -> Iterator[Item]:
        override = override_of(name, place, self.options)
        text = self._text(fields) if override.read else ""
        date, key = self._date(fields, override, place) if override.read else (None, "")
        is_export = EXPORT_MARKER in fields
        own = _exported_fields(fields) if is_export else fields
        author = next(filter(None, (_words(own.get(key)) for key in AUTHOR_FIELDS)), None)
        where = f"{self.unit} {number}"
        voices = find_places(text, by_line=True) if "\n" in text else ()
        one = UserText(
            name,
            place,
            text,
            date,
            export=fields if is_export else None,
            author=author,
            places=(
                Mark(0, where),
                *(
                    Mark(mark.start, where, mark.author)
                    for before, mark in zip((Mark(0, ""), *voices), voices, strict=False)
                    if mark.author != before.author
                ),
            ),
            date_from=f"the field {key}" if date else "",
            stamped=bool(date and not is_export and _is_stamp(text, date, key)),
            kept=tuple(
                (kept, _words(own.get(field_key(kept)))) for kept in self.options.keep_fields
            ),
        )
        yield from complete(one, self.options, lambda: self._order)

    def _text(self, fields: dict[str, Any]) -> str:
        if missing := self.wanted.missing(fields):
            raise CorpusError(
                f"there is no {missing!r} among the fields {list(fields)!r:.200}. Add it, or name "
                "another with --text-field, --id-field or --date-field."
            )
        key = self.wanted.text_key(fields) or ""
        if choose(self.wanted.text, fields) is None:
            told = f"{self.name} has no field 'text', so {key!r} is read."
            self.notices.setdefault("text", f"{told} To read another, give --text-field.")
        text = fields[key]
        if not isinstance(text, str) or not text.strip():
            raise CorpusError(f"{key!r} holds no text. Fill it, or remove the record.")
        check_size(text, "the text")
        if UNDECODED.search(text):
            raise CorpusError(
                "a character is damaged, or is half of a surrogate pair. Save the file as UTF-8."
            )
        return text

    def _date_keys(self, fields: dict[str, Any]) -> list[str]:
        named = choose(self.options.date_field, fields)
        usual = [key for key in DATE_FIELDS if key in fields]
        return [named] if named else usual or [key for key in _STAMP_FIELDS if key in fields][:1]

    @cached_property
    def _order(self) -> bool | None:
        """Whether the day comes first in the table's dates, if they show it and agree."""
        rows = (fields for _, fields in self.records() if isinstance(fields, dict))
        orders = {shown_order(row[key]) for row in rows for key in self._date_keys(row)} - {None}
        return orders.pop() if len(orders) == 1 else None

    def _date(
        self, fields: dict[str, Any], override: Override, place: str
    ) -> tuple[str | None, str]:
        """Return a record's date and the field that it is in."""
        told = self.options.day_first if override.day_first is None else override.day_first
        dates = {}
        for key in self._date_keys(fields):
            value = fields[key]
            try:
                try:
                    date = read_date(value, told)
                except AmbiguousDateError:
                    date = read_date(value, None, shown=self._order)
            except CorpusError:
                was_asked = key in DATE_FIELDS or key == choose(self.options.date_field, fields)
                if was_asked and override.date is None:
                    raise
                continue
            if date and told is None and may_be_year_first(value):
                self.notices.setdefault(
                    GUESSED,
                    f"{place}: {value!r} is read as {date[:10]}, though its year could come first. "
                    "Confirm it with --day-first or --month-first, or write four-digit years.",
                )
            if date:
                dates[self._with_time(date, fields)] = key
        if len(dates) > 1:
            raise CorpusError('"date" and "reference_date" differ. Choose one with --date-field.')
        return next(iter(dates.items()), (None, ""))

    @staticmethod
    def _with_time(date: str, fields: dict[str, Any]) -> str:
        """A log may have the time of day in a column of its own."""
        time = _words(fields.get("time"))
        if "T" not in date and re.match(r"\d\d?:\d\d", time):
            try:
                return read_date(f"{date} {time}", None) or date
            except CorpusError:
                return date
        return date
