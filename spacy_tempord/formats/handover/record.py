"""A workbook's hidden sheet, which says what each row was and which words it came from."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from ...annotations.timeline_views import TimelineEntry
from ...corrections.changes import Change
from ...corrections.quoting import Quoter
from ...corrections.texts import checksum
from ...errors import TempordError
from ...inputs.limits import MAX_MARKUP_BYTES
from ...versions import VERSIONS, upgrade

RECORD = "spacy-tempord"
#: The sheet keeps only a checksum of these, so that a deleted note leaves no copy.
_LONG = ("event", "sources", "note")
#: So many characters go into one cell.
_CHUNK = 32_000


class Written(NamedTuple):
    row: Change
    marks: list[str]
    short: dict[str, str]
    long: dict[str, str]

    def changed(self, cells: Mapping[str, str]) -> dict[str, str]:
        return {
            name: text
            for name, text in cells.items()
            if (_sum(text) != self.long[name] if name in _LONG else text != self.short[name])
        }


def _sum(text: str) -> str:
    return checksum(text.split())


def record_header() -> list[str]:
    return [RECORD, str(VERSIONS["xlsx"])]


def record_line(
    key: str, entry: TimelineEntry, cells: Mapping[str, str], quoter: Quoter
) -> list[str]:
    """The line is packed, since a spreadsheet may respell text."""
    short = {name: text for name, text in cells.items() if name not in _LONG}
    long = {name: _sum(cells[name]) for name in _LONG}
    written = Written(quoter.row(entry), quoter.marks(entry.mentions), short, long)
    packed = base64.b64encode(zlib.compress(json.dumps(written).encode())).decode()
    return [key, *(packed[i : i + _CHUNK] for i in range(0, len(packed), _CHUNK))]


def read_record(rows: list[list[str]], name: str) -> dict[str, Written]:
    """Return what was written, by each row's key."""
    try:
        version = int(rows[0][1])
        upgrade("xlsx", version, {})
        return {row[0]: _unpack("".join(row[1:])) for row in rows[1:] if any(row)}
    except TempordError:
        raise
    except (IndexError, TypeError, ValueError, zlib.error):
        raise TempordError(
            f"{name} was not written by spacy-tempord, or its hidden sheet {RECORD!r} has been "
            "removed or changed. Edit a fresh copy of the workbook."
        ) from None


def _unpack(packed: str) -> Written:
    data = zlib.decompressobj().decompress(base64.b64decode(packed), MAX_MARKUP_BYTES)
    return Written(*json.loads(data))
