"""A timeline for the terminal."""

from spacy.tokens import Doc

from ..annotations.reference_date import get_reference_date
from ..annotations.timeline import Timeline
from .labels import event_label, one_line, when


def to_plain(doc: Doc, name: str) -> str:
    timeline, date = Timeline(doc), get_reference_date(doc)
    lines = [one_line(name) + (f" (written {date})" if date else "")]
    rows = [(when(entry), event_label(entry), entry) for entry in timeline]
    time_width = min(max((len(time) for time, _, _ in rows), default=0), 36)
    event_width = min(max((len(event) for _, event, _ in rows), default=0), 24)
    for time, event, entry in rows:
        cells = f"{entry.rank + 1:>4}", time.ljust(time_width), event.ljust(event_width)
        lines.append("  ".join([*cells, one_line(entry.context)]))
    if not rows:
        lines.append("  No events were found.")
    lines += [f"  Conflict: {one_line(conflict.message)}" for conflict in timeline.conflicts]
    return "\n".join(lines) + "\n\n"
