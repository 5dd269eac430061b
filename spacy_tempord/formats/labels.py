"""Words for people, shared by the formats that people read."""

import re

from ..annotations.timeline_views import TimelineEntry

#: Control characters become their pictures, one for one, so that offsets hold.
_PICTURES = {
    **{code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n\r"},
    0x7F: 0x2421,
    **dict.fromkeys([*range(0x80, 0xA0), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], 0xFFFD),
}


def visible(text: str) -> str:
    """Keep text from steering a terminal, or breaking a file."""
    return text.translate(_PICTURES)


def one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def certainty(entry: TimelineEntry) -> str:
    """Return "dated" by an expression, "inferred" to lie within bounds, or "uncertain"."""
    if entry.date:
        return "dated"
    return "inferred" if entry.earliest or entry.latest else "uncertain"


def when(entry: TimelineEntry) -> str:
    if entry.date:
        return one_line(entry.date)
    first, last = short_time(entry.earliest, end=False), short_time(entry.latest, end=True)
    if first and last:
        if len(first) != len(last) and "T" not in first + last:  # A year beside a day.
            first, last = (f"{bound}".partition("T")[0] for bound in (entry.earliest, entry.latest))
        return f"within {first}" if first == last else f"{first} to {last}"
    if first or last:
        return f"{first} or later" if first else f"by {last}"
    return "?"


def short_time(bound: str | None, *, end: bool) -> str:
    """Leave out what a bound need not say: the last second of 1987 is "1987"."""
    text = re.sub(r"(?<=:\d\d)[+-]\d\d:\d\d$", "", bound or "")
    needless = r"(-12-31)?T23:59:59$|:59$" if end else r"(-01-01)?T00:00:00$|:00$"
    return re.sub(needless, "", text)
