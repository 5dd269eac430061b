"""Place the events that have no calendar date, but are counted from one another."""

from collections import defaultdict
from typing import Any

from ...annotations.timeline import Timeline
from ...bounds import CALENDAR
from ...timex.gregorian import DAY, HOUR
from ..labels import one_line

_YEAR = 365 * DAY + 6 * HOUR


def counted_times(timeline: Timeline) -> tuple[list[dict[str, Any]], dict[int, dict[str, int]]]:
    """Return the origins, the one with most events first, and each event's seconds from its own."""
    entries, bounds = timeline.account.entries, timeline.chronology.evidence()[1]
    frames: dict[str, dict[int, tuple[int, int]]] = defaultdict(dict)
    for event in timeline.chronology.order:
        own = bounds[event]
        if own and own.frame != CALENDAR and own.closed and not timeline.account.start(event):
            frames[own.frame][event] = own.earliest or 0, own.latest or 0
    origins: list[dict[str, Any]] = []
    counted = {}
    for times in sorted(frames.values(), key=len, reverse=True):
        exact = [event for event, (first, last) in times.items() if last - first <= DAY]
        if not exact or len(set(times.values())) < 2:
            continue
        # An event that others are counted from has no time of its own, and so no width.
        origin = min(exact, key=lambda event: times[event][0] != times[event][1])
        zero = times[origin][0]
        reach = max(abs(first - zero) for first, _ in times.values())
        is_hourly = reach < 2 * DAY and all(b - a < DAY / 2 for a, b in times.values())
        unit = (
            ("Hour", HOUR) if is_hourly else ("Year", _YEAR) if reach > 3 * _YEAR else ("Day", DAY)
        )
        zero -= 0 if is_hourly else zero % DAY
        for event, (first, last) in times.items():
            counted[event] = {"origin": len(origins), "first": first - zero, "last": last - zero}
        word = one_line(entries[origin].event.text)
        origins.append({"word": word, "unit": unit[0], "length": unit[1]})
    return origins, counted
