"""A timeline for the terminal."""

from ..annotations.reference_date import get_reference_date
from ..annotations.source import SourceRow, own_source
from ..annotations.timeline import Timeline
from .labels import event_label, one_line, places, when


def to_plain(timeline: Timeline, name: str) -> str:
    date = None if timeline.is_merged else get_reference_date(timeline.doc)
    source = SourceRow() if timeline.is_merged else own_source(timeline.doc) or SourceRow()
    written = [f"{word}{one}" for word, one in (("", date), ("by ", source.author)) if one]
    notes = [f"{field}: {value}" for field, value in source.kept if value]
    notes = [" ".join(["written", *written])] * bool(written) + notes
    lines = [one_line(name + (f" ({'; '.join(notes)})" if notes else ""))]
    rows = [(when(entry), event_label(entry), entry) for entry in timeline]
    time_width = min(max((len(time) for time, _, _ in rows), default=0), 36)
    event_width = min(max((len(event) for _, event, _ in rows), default=0), 24)
    for time, event, entry in rows:
        cells = f"{entry.rank + 1:>4}", time.ljust(time_width), event.ljust(event_width)
        cited = f"[{places(entry, source.author)}]"
        lines.append("  ".join([*cells, one_line(entry.context), cited]))
    if not rows:
        lines.append("  No events were found.")
    lines += [f"  Conflict: {one_line(conflict.message)}" for conflict in timeline.conflicts]
    return "\n".join(lines) + "\n\n"
