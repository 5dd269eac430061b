"""A timeline for the terminal."""

from ..annotations.reference_date import get_reference_date
from ..annotations.source import SourceRow, get_source, own_source
from ..annotations.timeline import Timeline
from ..annotations.timeline_views import TimelineEntry
from ..corrections.untold import is_untold
from .handover.sources import SourceNames
from .labels import event_label, one_line, places, when

NONE_PASS = "No event passes the filters."


def to_plain(timeline: Timeline, name: str) -> str:
    source = SourceRow() if timeline.is_merged else own_source(timeline.doc) or SourceRow()
    lines = [one_line(name + _about(timeline, source))]
    entries = list(timeline)
    numbers = {rank: n for n, rank in enumerate(dict.fromkeys(x.rank for x in entries), start=1)}
    times = ["disputed" if entry.disputed else when(entry) for entry in entries]
    time_width = min(max(map(len, times), default=0), 36)
    event_width = min(max((len(event_label(entry)) for entry in entries), default=0), 24)
    names = SourceNames(map(get_source, timeline.account.docs))
    rows = {entry.id: numbers[entry.rank] for entry in entries}
    for time, entry in zip(times, entries, strict=True):
        event = event_label(entry).ljust(event_width)
        cited = _sources(entry, names) if timeline.is_merged else places(entry, source.author)
        cells = f"{numbers[entry.rank]:>4}", time.ljust(time_width), event
        similar = [str(rows[x]) for x in entry.likely if x in rows and not entry.checked]
        doubt = [f"Same as {' or '.join(dict.fromkeys(similar))}?"] * bool(similar)
        lines.append("  ".join([*cells, one_line(entry.context), f"[{cited}]", *doubt]))
        if entry.disputed:
            lines.append(f"      Disputed: {_versions(entry, names)}")
        if entry.note:
            lines.append(f"      Note: {one_line(entry.note)}")
    if not entries:
        lines.append(f"  {NONE_PASS}" if timeline.is_filtered else "  No events were found.")
    lines += [f"  Conflict: {one_line(conflict.message)}" for conflict in timeline.conflicts]
    return "\n".join(lines) + "\n\n"


def _about(timeline: Timeline, source: SourceRow) -> str:
    if timeline.is_merged:
        count = sum(not is_untold(doc) for doc in timeline.docs)
        return f" ({count:,} document{'s' * (count != 1)})"
    date = get_reference_date(timeline.doc)
    written = [f"{word}{one}" for word, one in (("", date), ("by ", source.author)) if one]
    notes = [f"{field}: {value}" for field, value in source.kept if value]
    notes = [" ".join(["written", *written])] * bool(written) + notes
    return f" ({'; '.join(notes)})" if notes else ""


def _sources(entry: TimelineEntry, names: SourceNames) -> str:
    return " | ".join(names.cite(entry.citations))


def _versions(entry: TimelineEntry, names: SourceNames) -> str:
    versions = names.dispute(entry).items()
    return " or ".join(f"{x} ({', '.join(own)})" if own else x for x, own in versions) or when(
        entry
    )
