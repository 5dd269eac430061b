"""The version of each kind of stored data, and the steps that bring an old one up to date.

To change a kind, raise its number, add the step from the old number to `UPGRADES`, and freeze a
sample of the new form under `tests/data`.
"""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from .errors import TempordError

Stored = dict[str, Any]

#: The field that marks a line of the JSON Lines export, and gives its version.
EXPORT_MARKER = "tempord"

VERSIONS = {
    # Rows in `Doc.user_data`.
    "reference_date": 1,
    "source": 1,
    "timex": 2,
    "vector": 1,
    "anchors": 1,
    "event": 1,
    "origin": 1,
    "given_event": 1,
    "links": 1,
    "far": 1,
    "overruled": 1,
    "soft_labels": 1,
    "timex_stretch": 1,
    "event_stretch": 1,
    # The header of a saved component.
    "component": 1,
    # Exports. A TimeML file is upgraded as the record that it is read into.
    "jsonl": 2,
    "timeml": 2,
    # The hidden sheet of a workbook.
    "xlsx": 1,
    # A user's corrections file, and the `key` column of a CSV, from which one is made.
    "corrections": 1,
    "row_key": 1,
}


def _timex_with_clock(row: Stored) -> Stored:
    """Work out the clock of the bounds, where the row shows an offset."""
    _, value, _, earliest, _ = row["timex"]
    bounds, offset = row["bounds"], None
    if bounds and re.fullmatch(r"(?!0000)\d{4}-.*[+-]\d\d:\d\d", earliest or ""):
        instant = datetime.fromisoformat(earliest) - datetime(1, 1, 1, tzinfo=UTC)
        offset = round((bounds[0] - instant.total_seconds()) / 60)
    elif row["origin"] == "given" and re.search(r"T[\d:.]+[Z+-]", value or ""):
        offset = 0
    return row | {"format": 2, "bounds": bounds and [*bounds, offset], "reading": None}


def _export_with_edits(record: Stored) -> Stored:
    """Note which events' dates are as exported. Any other cannot be the value of an anchor."""
    events, timexes = (record.get(key) for key in ("events", "timexes"))
    if not isinstance(events, list):
        return record
    values = {
        str(one.get("id")): (one.get("value"), one["resolved"].get("value"))
        for one in (timexes if isinstance(timexes, list) else ())
        if isinstance(one, dict) and isinstance(one.get("resolved"), dict)
    }

    def with_exported(event: Any) -> Any:
        anchors = (event.get("anchors") or []) if isinstance(event, dict) else None
        if not isinstance(anchors, list):
            return event
        own = [values.get(str(x.get("timex"))) for x in anchors if isinstance(x, dict)]
        # Without its timex or its anchors, a date may only be left over.
        known = [value for pair in own or values.values() for value in pair or [event.get("date")]]
        is_edited = event.get("date") not in known
        return event | {"exported": {"date": None if is_edited else event.get("date")}}

    return record | {"events": [with_exported(event) for event in events]}


#: For a kind and a version, the step to the next version.
UPGRADES: dict[tuple[str, int], Callable[[Stored], Stored]] = {
    ("timex", 1): _timex_with_clock,
    ("jsonl", 1): _export_with_edits,
    # Format 2 only adds to a file.
    ("timeml", 1): dict,
}


def upgrade(kind: str, version: object, data: Stored) -> Stored:
    """Return data that was stored in some version as the present version would hold it."""
    if not isinstance(version, int) or not 1 <= version <= VERSIONS[kind]:
        raise TempordError(
            f"{kind!r} data has the format {version!r}, and this spacy-tempord reads formats up to "
            f"{VERSIONS[kind]}. Upgrade spacy-tempord."
        )
    for step in range(version, VERSIONS[kind]):
        data = UPGRADES[kind, step](data)
    return data
