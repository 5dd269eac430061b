"""The `key` column of a CSV: a row's words in the source, and what its cells were."""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..annotations.timeline_views import TimelineEntry
from ..errors import TempordError
from ..versions import VERSIONS
from .changes import Change
from .quoting import Quoter
from .texts import checksum

KEY = "key"
#: A spreadsheet may respell these, so a key holds them whole.
SHORT = ("date", "when", "earliest", "latest", "end_earliest", "end_latest", "status", "checked")
#: Of these it holds a checksum.
LONG = ("event", "context", "sentence", "note")
#: A spreadsheet's cell holds 32,767 characters, and a key of so many mentions stays below that.
_MAX_ALSO = 60
_MAX_BYTES = 1_000_000


class Key(NamedTuple):
    row: Change
    marks: list[str]
    short: list[str]
    long: list[str]
    #: Which timeline the row is from, its number there, and how many rows that has.
    batch: str
    number: int
    size: int


def fingerprint(cell: str) -> str:
    """Return a checksum of a text, and one of what any encoding leaves of it."""
    text = " ".join(cell.split()).lstrip("'")
    return checksum([text])[:4] + checksum([re.sub(r"[^!->@-~]", "", text)])[:6]


def row_keys(entries: Sequence[TimelineEntry], rows: Iterable[Mapping[str, Any]]) -> list[str]:
    """Return the key of each entry of one timeline. `rows` have the cells as they are written."""
    quoter = Quoter()
    changes = [quoter.row(entry) for entry in entries]
    batch = checksum([json.dumps(change["event"]) for change in changes])
    keys = []
    for number, (entry, change, row) in enumerate(zip(entries, changes, rows, strict=True)):
        cells = {name: "" if row.get(name) is None else str(row[name]) for name in SHORT + LONG}
        if "also" in change:
            change["also"] = change["also"][:_MAX_ALSO]
        short, long = [cells[x] for x in SHORT], [fingerprint(cells[x]) for x in LONG]
        marks = quoter.marks(entry.mentions)[:_MAX_ALSO]
        key = Key(change, marks, short, long, batch, number, len(entries))
        packed = zlib.compress(json.dumps(key, separators=(",", ":")).encode(), 9)
        keys.append(f"k{VERSIONS['row_key']}_{base64.b64encode(packed).decode()}")
    return keys


def read_key(cell: str) -> Key:
    found = re.fullmatch(r"k(\d{1,4})_(.+)", cell.strip())
    if found and int(found[1]) > VERSIONS["row_key"]:
        raise TempordError("a later spacy-tempord wrote this table. Upgrade spacy-tempord.")
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(base64.b64decode(found[2] if found else ""), _MAX_BYTES)
        if unpacker.eof:
            return Key(*json.loads(data))
    except (ValueError, TypeError, zlib.error):
        pass
    raise TempordError(
        f"its {KEY} is damaged. Copy the cell from the table as it was written or, if this is a "
        "row of your own, empty it."
    )
