"""The `key` column of a CSV: a row's words in the source, and what its cells were."""

import base64
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..annotations.timeline_views import TimelineEntry
from ..errors import TempordError
from ..versions import VERSIONS
from .changes import Change, Words
from .quoting import Quoter
from .texts import checksum

KEY = "key"
#: A spreadsheet may respell these, so a key holds them whole.
DATES = ("date", "when", "earliest", "latest", "end_earliest", "end_latest")
SHORT = (*DATES, "duration", "status", "checked", "id")
#: Of these it holds a checksum.
LONG = ("context", "sentence", "event", "note", "citations")
#: A spreadsheet's cell holds 32,767 characters, and a key of so many mentions stays below that.
_MAX_ALSO, _MAX_SPARE = 60, 20
_MAX_BYTES = 1_000_000
#: A deleted row leaves nothing, so this many other rows, spread over the table, point to its words.
_SPARES = 3
#: What most keys hold. It shortens them, and is part of their format.
_COMMON = (
    b'"was_status":"planned""beside":["","also":[{"repeated":true,"nth":"1 of 2",T00:00:00",'
    b'T23:59:59","","","","happened","False",{"event":{"source":".txt","before":" the ","word":"'
    b'","after":" and ","written":"202","check":""},"was":"202'
)
_SHAPE = re.compile(r"k(\d{1,4})_([A-Za-z0-9+/=]{40,})")


class Key(NamedTuple):
    row: Change
    marks: list[str]
    short: list[str]
    long: list[str]
    #: Which timeline the row is from, its number there, and how many rows that has.
    batch: str
    number: int
    size: int
    #: The numbers of some other rows, and the least that names their events.
    spares: list[tuple[int, Change]]


def fingerprint(cell: str) -> str:
    """Return a checksum of a text, and one of what any encoding leaves of it."""
    text = " ".join(cell.split()).lstrip("'")
    return checksum([text])[:4] + checksum([re.sub(r"[^!->@-~]", "", text)])[:6]


def _pointer(words: Words) -> Words:
    """Its count tells which place is meant, so that other rows hold little of a deleted one."""
    before, after = words.get("before", "").split(" ")[-3:], words.get("after", "").split(" ")[:2]
    return words | {"before": " ".join(before), "after": " ".join(after), "repeated": True}


def _spare(row: Change) -> Change:
    also = [_pointer(words) for words in row.get("also", ())[:_MAX_SPARE]]
    return {"event": _pointer(row["event"]), **({"also": also} if also else {})}


def row_keys(entries: Sequence[TimelineEntry], cells: Sequence[Mapping[str, str]]) -> list[str]:
    """Return the key of each entry of one timeline, given its cells as they are written."""
    quoter, size = Quoter(), len(entries)
    rows = [quoter.row(entry) for entry in entries]
    spares, batch = list(map(_spare, rows)), checksum([json.dumps(row["event"]) for row in rows])
    keys = []
    for number, (entry, row, own) in enumerate(zip(entries, rows, cells, strict=True)):
        if "also" in row:
            row["also"] = row["also"][:_MAX_ALSO]
        others = {(number + size * n // (_SPARES + 1)) % size for n in range(1, _SPARES + 1)}
        key = Key(
            row,
            quoter.marks(entry.mentions)[:_MAX_ALSO],
            [own[name] for name in SHORT],
            [fingerprint(own[name]) for name in LONG],
            *(batch, number, size),
            [(other, spares[other]) for other in sorted(others - {number})],
        )
        packer = zlib.compressobj(zdict=_COMMON)
        packed = packer.compress(json.dumps(key, separators=(",", ":")).encode()) + packer.flush()
        keys.append(f"k{VERSIONS['row_key']}_{base64.b64encode(packed).decode()}")
    return keys


def is_key(cell: str) -> bool:
    return _SHAPE.fullmatch(cell) is not None


def read_key(cell: str) -> Key:
    found = _SHAPE.fullmatch(cell)
    if found and int(found[1]) > VERSIONS["row_key"]:
        raise TempordError("a later spacy-tempord wrote this table. Upgrade spacy-tempord.")
    try:
        unpacker = zlib.decompressobj(zdict=_COMMON)
        data = unpacker.decompress(base64.b64decode(found[2] if found else ""), _MAX_BYTES)
        if unpacker.eof:
            return Key(*json.loads(data))
    except (ValueError, TypeError, zlib.error):
        pass
    raise TempordError(
        f"its {KEY} is damaged. Copy the cell from the table as it was written or, if this is a "
        "row of your own, empty it."
    )
