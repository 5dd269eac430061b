"""Read the texts that users hand to a command: plain text, TimeML, JSON Lines and folders."""

import codecs
import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..annotations.reference_date import parse_reference_date
from ..errors import CorpusError, TempordError
from .timeml import read_timeml

_TIMEML = (".tml", ".xml")
_JSON_LINES = (".jsonl", ".ndjson")
#: What a folder gives. A file named on its own may have any suffix but those below.
SUFFIXES = (".txt", ".text", ".md", ".log", *_TIMEML, *_JSON_LINES)
#: These can pass for text, and their markup would then be read as prose.
_OTHER_FORMATS = (".csv", ".tsv", ".json", ".htm", ".html", ".pdf", ".rtf")

#: UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
#: Control characters, less white space and those that logs hold.
_CONTROL = re.compile("[\x01-\x06\x0e-\x19]")
#: Colour codes, padding, the marks inside files that were joined, and DOS's end of file.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*[mK]|[\x00\ufeff\x1a]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_DATE_FIELDS = ("date", "reference_date")


@dataclass(frozen=True)
class UserText:
    """One document. `name` is its path, and for JSON Lines its line too."""

    name: str
    text: str
    reference_date: str | None = None


@dataclass
class UserFiles:
    """What was read, a message for each bad file or line, and the folders' other files."""

    texts: list[UserText] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)


def read_user_files(paths: Iterable[Path], default_date: str | None = None) -> UserFiles:
    """Read each file once, going on past bad ones. `default_date` is for texts that give none."""
    default_date = parse_reference_date(default_date)
    found = UserFiles()
    seen: set[str] = set()
    for path in paths:
        for file in _folder_files(path, found) if os.path.isdir(path) else [path]:
            if (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                try:
                    for name, text, date in _read_file(file, found.problems):
                        found.texts.append(UserText(name, text, date or default_date))
                except TempordError as error:
                    found.problems.append(str(error))
    return found


def read_text(path: Path) -> str:
    """Return a file in UTF-8, UTF-16, UTF-32 or Windows-1252 as text, with plain line ends."""
    try:
        text = _decode(path.read_bytes())
    except OSError as error:
        raise CorpusError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except UnicodeError:
        text = None
    if text is None or _CONTROL.search(text) or text.count("\0") > len(text) / 2:
        raise CorpusError(
            f"{path} is binary, damaged or in an unknown encoding. Save it as plain text in UTF-8."
        )
    if not (text := _plain(text)).strip():
        raise CorpusError(f"{path} is empty. Save it again, or leave it out.")
    return text


def _plain(text: str) -> str:
    return re.sub(r"\r\r?\n|\r", "\n", _INVISIBLE.sub("", text))


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding)
    # English in UTF-16 without a mark has a zero in nearly every second byte.
    for offset, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if data[offset::2].count(0) > len(data) / 4:
            return data.decode(encoding)
    text = data.decode("utf-8", "surrogateescape")
    strays = len(_SURROGATE.findall(text))
    if not strays:
        return text
    accented = len(re.findall("[^\x00-\x7f]", text)) - strays
    if accented < strays and not data.startswith(codecs.BOM_UTF8):
        return data.decode("cp1252")
    # UTF-8 into which some Windows text was pasted.
    return _SURROGATE.sub(lambda at: at[0].encode(errors="surrogateescape").decode("cp1252"), text)


def _folder_files(folder: Path, found: UserFiles) -> list[Path]:
    def unreadable(error: OSError) -> None:
        found.problems.append(f"Cannot read {error.filename}: {error.strerror}. Check the path.")

    files: list[Path] = []
    others: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not name.startswith(".")]
        # Links to folders are not followed, since they can form a loop.
        others += [Path(parent, name) for name in folders if Path(parent, name).is_symlink()]
        for path in (Path(parent, name) for name in names if not name.startswith(".")):
            (files if path.suffix.lower() in SUFFIXES else others).append(path)
    found.skipped += sorted(others)
    if not files:
        found.problems.append(
            f"{folder} has no file that ends in {', '.join(SUFFIXES)}. Name its files one by one."
        )
    return sorted(files)


def _read_file(path: Path, problems: list[str]) -> Iterator[tuple[str, str, str | None]]:
    suffix = path.suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise CorpusError(
            f"{path}: {suffix} files are not read. Save it as plain text, or as JSON Lines "
            '(.jsonl) with one {"text": ..., "date": ...} on each line.'
        )
    if suffix in _TIMEML:
        document = read_timeml(path)
        date = document.creation_time
        yield str(path), document.text, _date(None if date and "XX" in date else date, str(path))
    elif suffix in _JSON_LINES:
        yield from _read_json_lines(path, problems)
    else:
        yield str(path), read_text(path), None


def _read_json_lines(path: Path, problems: list[str]) -> list[tuple[str, str, str | None]]:
    records, errors = [], []
    # Not `splitlines`, which also cuts at separators that a JSON string may hold.
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip():
            try:
                records.append((f"{path}:{number}", *_parse_record(line, f"{path}:{number}")))
            except TempordError as error:
                errors.append(str(error))
    if len(errors) > 1 and not records:
        errors = [f"{errors[0]} None of the file's {len(errors)} lines can be read."]
    problems += errors
    return records


def _parse_record(line: str, name: str) -> tuple[str, str | None]:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        raise CorpusError(
            f"{name}: this is not JSON ({getattr(error, 'msg', error)}). "
            "Put one whole object on each line."
        ) from None
    items = record.items() if isinstance(record, dict) else ()
    fields = {key.strip().lower(): value for key, value in items}
    text = fields.get("text")
    if not isinstance(text, str):
        raise CorpusError(f'{name}: there is no "text" string. Write {{"text": "..."}}.')
    if _SURROGATE.search(text):
        raise CorpusError(f"{name}: the text has half of a surrogate pair. Remove that \\u escape.")
    dates = {_date(fields.get(key), name) for key in _DATE_FIELDS} - {None}
    if len(dates) > 1:
        raise CorpusError(f'{name}: "date" and "reference_date" differ. Keep one of them.')
    return _plain(text), next(iter(dates), None)


def _date(value: object, name: str) -> str | None:
    if isinstance(value, str) and not value.strip():
        return None
    try:
        return parse_reference_date(value)
    except TempordError:
        raise CorpusError(
            f'{name}: {value!r} is not an ISO date. Write it as "2024-03-13" or "2024-03-13T09:30".'
        ) from None
