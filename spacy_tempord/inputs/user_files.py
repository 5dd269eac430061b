"""Stream the documents that users hand to a command: text, TimeML, JSON Lines, CSV and folders."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import CorpusError, TempordError
from ..versions import EXPORT_MARKER
from .records import Record, csv_records, field_key, json_records
from .text_files import MAX_CHARACTERS, UNDECODED, check_size, read_text
from .timeml import read_timeml
from .written_dates import AmbiguousDateError, read_date, shown_order

#: What a folder gives. A file named on its own is text, unless it is one of `_OTHER_FORMATS`.
KINDS = {
    **dict.fromkeys((".txt", ".text", ".md", ".log"), "text"),
    **dict.fromkeys((".tml", ".xml"), "timeml"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
}
#: These can pass for text, and their markup would then be read as prose.
_OTHER_FORMATS = (".json", ".htm", ".html", ".pdf", ".rtf")
_ID_FIELDS = ("id", "doc")
_DATE_FIELDS = ("date", "reference_date")
#: Tags take up far more of a TimeML file than its text does.
_MAX_TIMEML_BYTES = 200 * MAX_CHARACTERS


@dataclass(frozen=True)
class ReadOptions:
    #: The reference date of documents that give none.
    date: str | None = None
    day_first: bool | None = None
    text_field: str = "text"
    id_field: str | None = None
    date_field: str | None = None
    #: One of the values of `KINDS`, for all files whatever their suffix.
    kind: str | None = None
    #: The command's output, which is never input.
    output: Path | None = None
    #: What to call the files that hold a pipe's content.
    names: dict[Path, str] = field(default_factory=dict)


class UserText(NamedTuple):
    """One document. `place` is its file and line, and `name` its id or else that place."""

    name: str
    place: str
    text: str
    reference_date: str | None
    #: The whole record, if it is one of our own exports.
    export: dict[str, Any] | None = None


class Problem(NamedTuple):
    """A file or record that cannot be read."""

    message: str


class Skipped(NamedTuple):
    """A folder's file of another kind."""

    path: Path


Item = UserText | Problem | Skipped


def read_user_files(paths: Iterable[Path], options: ReadOptions) -> Iterator[Item]:
    """Read each file once, in a fixed order, going on past bad files and records."""
    default_date = read_date(options.date, options.day_first)
    seen = {os.path.realpath(options.output)} if options.output else set()
    for path in paths:
        for entry in _folder(path, options) if os.path.isdir(path) else [path]:
            if not isinstance(entry, Path):
                yield entry
            elif (real := os.path.realpath(entry)) not in seen:
                seen.add(real)
                try:
                    for item in _read_file(entry, options):
                        undated = isinstance(item, UserText) and not item.reference_date
                        yield item._replace(reference_date=default_date) if undated else item  # type: ignore[call-arg]
                except TempordError as error:
                    yield Problem(str(error))


def _folder(folder: Path, options: ReadOptions) -> Iterator[Path | Problem | Skipped]:
    errors: list[OSError] = []
    found = False
    output = options.output and os.path.realpath(options.output)
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        inside = [Path(parent, name) for name in sorted(folders) if not name.startswith(".")]
        folders[:] = [path.name for path in inside if os.path.realpath(path) != output]
        # Links to folders are not followed, since they can form a loop.
        yield from (Skipped(path) for path in inside if path.is_symlink())
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            wanted = bool(options.kind) or path.suffix.lower() in KINDS
            found |= wanted
            yield path if wanted else Skipped(path)
    for error in errors:
        yield Problem(f"Cannot read {error.filename}: {error.strerror}. Check the path.")
    if not found:
        yield Problem(
            f"{folder} has no file that ends in {', '.join(KINDS)}. Rename its files, or say "
            "what they are with --input-format."
        )


def _read_file(path: Path, options: ReadOptions) -> Iterator[Item]:
    # A file's name need not be valid Unicode.
    name = options.names.get(path) or UNDECODED.sub("\ufffd", str(path))
    suffix = path.suffix.lower()
    if suffix in _OTHER_FORMATS and not options.kind:
        raise CorpusError(
            f"{name}: {suffix} files are not read. Save it as plain text, CSV or JSON Lines, or "
            "say which of them it is with --input-format."
        )
    kind = options.kind or KINDS.get(suffix, "text")
    if kind == "text":
        yield UserText(name, name, read_text(path, name), None)
    elif kind == "timeml":
        yield _read_timeml(path, name)
    else:
        given = (options.text_field, options.id_field, options.date_field)
        needed = list(filter(None, given))
        yield from _read_records(
            lambda: csv_records(path, name, needed) if kind == "csv" else json_records(path, name),
            name,
            options,
        )


def _read_timeml(path: Path, name: str) -> UserText:
    if path.is_file() and path.stat().st_size > _MAX_TIMEML_BYTES:
        raise CorpusError(f"{name} is too large for one document. Cut it into smaller ones.")
    document = read_timeml(path)
    check_size(document.text, name)
    try:
        return UserText(name, name, document.text, read_date(document.known_date, None))
    except CorpusError as error:
        raise CorpusError(f"{name}: the creation time {error}") from None


def _read_records(
    records: Callable[[], Iterator[Record]], name: str, options: ReadOptions
) -> Iterator[Item]:
    date_keys = [field_key(options.date_field)] if options.date_field else _DATE_FIELDS

    @cache
    def order_in_file() -> bool | None:
        """Settle day-first or month-first by the file's other dates, if they agree."""
        rows = (fields for _, fields in records() if isinstance(fields, dict))
        orders = {shown_order(fields.get(key)) for fields in rows for key in date_keys} - {None}
        return orders.pop() if len(orders) == 1 else None

    def date_of(fields: dict[str, Any]) -> str | None:
        try:
            dates = {read_date(fields.get(key), options.day_first) for key in date_keys}
        except AmbiguousDateError:
            dates = {read_date(fields.get(key), order_in_file()) for key in date_keys}
        if len(dates - {None}) > 1:
            raise CorpusError('"date" and "reference_date" differ. Choose one with --date-field.')
        return next(filter(None, dates), None)

    number = 0
    for number, fields in records():
        place = f"{name}:{number}"
        try:
            if isinstance(fields, CorpusError):
                raise fields
            text, own_name = _text_and_id(fields, options)
            export = fields if EXPORT_MARKER in fields else None
            yield UserText(own_name or place, place, text, date_of(fields), export)
        except CorpusError as error:
            yield Problem(f"{place}: {error}")
    if not number:
        raise CorpusError(f"{name} has no records. Save it again, or leave it out.")


def _text_and_id(fields: dict[str, Any], options: ReadOptions) -> tuple[str, str | None]:
    for wanted in filter(None, (options.text_field, options.id_field, options.date_field)):
        if field_key(wanted) not in fields:
            raise CorpusError(
                f"there is no {wanted!r} among the fields {list(fields)!r:.200}. Add it, or name "
                "another with --text-field, --id-field or --date-field."
            )
    text = fields[field_key(options.text_field)]
    if not isinstance(text, str) or not text.strip():
        raise CorpusError(f"{options.text_field!r} holds no text. Fill it, or remove the record.")
    check_size(text, "the text")
    keys = [field_key(options.id_field)] if options.id_field else _ID_FIELDS
    name = next((str(fields[key]).strip() for key in keys if fields.get(key) is not None), "")
    if UNDECODED.search(text + name):
        raise CorpusError(
            "a character is damaged, or is half of a surrogate pair. Save the file as UTF-8."
        )
    return text, name or None
