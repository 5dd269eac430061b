"""A timeline for the terminal."""

from spacy.tokens import Doc

from ..annotations.reference_date import get_reference_date
from ..annotations.timeline import Timeline
from .labels import one_line, when


def to_plain(doc: Doc, name: str) -> str:
    timeline, date = Timeline(doc), get_reference_date(doc)
    lines = [one_line(name) + (f" (written {date})" if date else "")]
    rows = [(when(entry), one_line(entry.event.text), entry) for entry in timeline]
    widths = [max((len(row[column]) for row in rows), default=0) for column in (0, 1)]
    for time, event, entry in rows:
        cells = f"{entry.rank + 1:>4}", time.ljust(widths[0]), event.ljust(min(widths[1], 20))
        lines.append("  ".join([*cells, one_line(entry.context)]))
    if not rows:
        lines.append("  No events were found.")
    lines += [f"  Conflict: {one_line(conflict.message)}" for conflict in timeline.conflicts]
    return "\n".join(lines) + "\n\n"
