"""The corrections file: JSON, laid out to be read."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import TempordError
from ..files import replacing
from ..inputs.text_files import UNDECODED, decode
from ..versions import VERSIONS, upgrade
from .changes import DEEDS, Change, checked_change

_MARKER = {"spacy-tempord": "corrections"}
_MAX_BYTES = 100_000_000
_SHOWN_FAULTS = 20
#: What an editor may take for a line break or a byte-order mark, or cannot be encoded.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")


class Corrections(NamedTuple):
    #: In the order in which they were made. A later one outranks an earlier one.
    changes: Sequence[Change] = ()
    #: The marks of the events that the user has had before them. Any other event is new.
    seen: Sequence[str] = ()


def read_corrections(source: object) -> Corrections:
    """Read a path, or what such a file holds: its object, or only its list of changes."""
    if source is None or isinstance(source, Corrections):
        return source or Corrections()
    if isinstance(source, str | os.PathLike):
        return _checked(_load(Path(source)), str(source))
    if isinstance(source, list | tuple):
        source = {**_MARKER, "version": VERSIONS["corrections"], "changes": list(source)}
    return _checked(source, "corrections")


def _load(path: Path) -> object:
    if path.suffix.lower() in (".xlsx", ".xlsm", ".ods", ".csv", ".tsv"):
        raise TempordError(
            f"{path} is a table. Turn its edits into a corrections file first: "
            f"spacy-tempord corrections {path} --output corrections.json"
        )
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise TempordError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > _MAX_BYTES:
        raise TempordError(f"{path} has over {_MAX_BYTES:,} bytes, so it holds no corrections.")
    text = decode(data, str(path)) if data else ""
    if not text.strip():
        raise TempordError(f"{path} is empty. Name a file that holds corrections.")
    if UNDECODED.search(text):
        raise TempordError(f"{path} is in an unknown encoding. Save it in UTF-8.")
    try:
        return json.loads(text, strict=False, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise TempordError(
            f"{path}:{error.lineno}: this is not JSON ({error.msg}, at column {error.colno}). "
            "Look there for a curly quote, or a comma too many or too few."
        ) from None
    except (ValueError, RecursionError) as error:
        raise TempordError(f"{path}: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    for key, value in pairs:
        if entry.setdefault(key, value) != value:
            raise TempordError(
                f"one object has {key!r} twice: {entry[key]!r:.40} and {value!r:.40}. Keep one."
            )
    return entry


def _checked(data: object, name: str) -> Corrections:
    if not isinstance(data, dict) or data.get("spacy-tempord") != "corrections":
        raise TempordError(
            f"{name} is no corrections file. One starts with "
            '{"spacy-tempord": "corrections", "version": 1, "changes": ['
        )
    if type(data.get("version")) is not int:
        raise TempordError(f'{name} needs a whole number as its version, as in "version": 1.')
    data = upgrade("corrections", data["version"], data)
    if unknown := sorted(data.keys() - {*_MARKER, "version", "changes", "seen"}):
        raise TempordError(f"{name}: {unknown[0]!r:.40} is not a field. Use changes and seen.")
    listed, seen = data.get("changes"), data.get("seen", "")
    if not isinstance(listed, list) or not isinstance(seen, str):
        raise TempordError(f"{name}: 'changes' must be a list, and 'seen' a text in quotes.")
    changes, faults = [], []
    for number, change in enumerate(listed, start=1):
        try:
            changes.append(checked_change(change))
        except TempordError as error:
            faults.append(f"{name}, change {number}: {error}")
    if faults:
        raise faults_error(faults)
    return Corrections(changes, seen.split())


def faults_error(faults: list[str]) -> TempordError:
    more = [f"... and {len(faults) - _SHOWN_FAULTS} more."] * (len(faults) > _SHOWN_FAULTS)
    return TempordError("\n".join(faults[:_SHOWN_FAULTS] + more))


def _change_text(change: Change) -> str:
    """What it does comes first, and each field that quotes the source has a line of its own."""

    def field(key: str) -> str:
        return f'"{key}": {json.dumps(change[key], ensure_ascii=False)}'

    quotes = [key for key in ("event", "merge", "split", "also") if key in change]
    plain = sorted((key for key in change if key not in quotes), key=lambda key: key not in DEEDS)
    lines = [", ".join(map(field, plain)), *map(field, quotes)]
    return "{" + ",\n   ".join(filter(None, lines)) + "}"


def corrections_text(corrections: Corrections) -> str:
    changes = ",".join(f"\n  {_change_text(change)}" for change in corrections.changes)
    text = (
        f'{{"spacy-tempord": "corrections", "version": {VERSIONS["corrections"]}, '
        f'"changes": [{changes}\n ],\n "seen": {json.dumps(" ".join(corrections.seen))}}}\n'
    )
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def write_corrections(corrections: Corrections, path: Path) -> None:
    with replacing(path.resolve()) as partial:
        partial.write_text(corrections_text(corrections), encoding="utf-8")
