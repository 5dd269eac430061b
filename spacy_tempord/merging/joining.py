"""Make one entry of all the tellings of an event."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..annotations.timeline_views import Citation
from ..bounds import Bounds
from ..dating.statuses import HAPPENED
from ..dating.when import bounds_words, width, with_end
from ..timex.resolve.clocks import format_time
from .agreement import hull, is_whole_days, own_start, shared, yearless_differ
from .tellings import Telling

#: How many sources a disputed date names.
_NAMED = 3
_BASES = ("given", "stated", "counted", "context", "bounded", None)
_OPEN = Bounds(None, None)


class Clock(NamedTuple):
    """The one offset on which times are compared, and whether they have to show it."""

    offset: int | None
    is_shown: bool


class Joined(NamedTuple):
    #: The telling whose words stand for the event.
    lead: Telling
    #: The fields in which the entry differs from that one's.
    fields: dict[str, Any]
    start: Bounds | None
    #: Whether `start` rests on times of its own, and not on order alone.
    is_dated: bool


def join(group: Sequence[Telling], clock: Clock) -> Joined:
    """`group` has the original tellings first."""
    witnesses = _witnesses(group)
    lead = min(witnesses, key=_vagueness)
    dated = [one for one in witnesses if own_start(one)]
    starts = [one.start for one in dated or witnesses if one.start]
    ending = [x for x in group if "end" in x.given] or [x for x in witnesses if x.end]
    ends = [one.end for one in ending if one.end]
    start, end = (shared(dates) if dates else None for dates in (starts, ends))
    fields: dict[str, Any] = {}
    is_disputed = bool(dated and not start) or bool(ends and not end)
    if len(witnesses) > 1 and (is_disputed or yearless_differ(witnesses, start if dated else None)):
        start, end = (
            start or (hull(starts) if starts else None),
            end or (hull(ends) if ends else None),
        )
        fields |= {"disputed": True, "date": None, "date_score": None, "origin": None}
        fields |= {"offset": None, "when": _versions([*witnesses, *ending])}
    else:
        if starts and start is None:  # Only the order of other events bounds it, and they differ.
            start = hull(starts)
        fields |= _agreed(lead, witnesses, start, end, clock)
    if len(group) > 1:
        fields |= _gathered(group, lead, witnesses)
    if len(group) > 1 or clock.is_shown:
        start, end = _shown(start, clock), _shown(end, clock)
        for prefix, bounds in (("", start or _OPEN), ("end_", end or _OPEN)):
            offset = bounds.offset if clock.is_shown else None
            fields[f"{prefix}earliest"] = format_time(bounds.earliest, offset)
            fields[f"{prefix}latest"] = format_time(bounds.latest, offset)
    return Joined(lead, fields, start, bool(dated))


def _witnesses(group: Sequence[Telling]) -> list[Telling]:
    """Return the tellings whose dates count. The user's outranks all, and a copy's says nothing."""
    if len(group) == 1:
        return list(group)
    if given := [one for one in group if "date" in one.given]:
        return given
    return [one for one in group if not _is_echo(one, group)]


def _is_echo(telling: Telling, group: Sequence[Telling]) -> bool:
    """A copy can still add a date that its original lacks, or give one in words of its own."""
    original, passage = telling.original, telling.passages[0]
    if original is None or original not in group:
        return False
    if all(passage.key != one.key for one in original.passages) and not passage.is_quoted:
        return False
    is_misread = passage.is_quoted and passage.day is None
    return is_misread or bool(own_start(original)) or not own_start(telling)


def _vagueness(telling: Telling) -> tuple[object, ...]:
    entry = telling.entry
    return (
        own_start(telling) is None,
        width(telling.start),
        _BASES.index(entry.date_basis),
        entry.status != HAPPENED,
        telling.is_quoted,
        -round(entry.date_score or 0, 1),
    )


def _shown(bounds: Bounds | None, clock: Clock) -> Bounds | None:
    """A day keeps its own clock, on which it is that day and not parts of two."""
    if (
        bounds is None
        or not clock.is_shown
        or (is_whole_days(bounds) and bounds.offset is not None)
    ):
        return bounds
    return bounds.on_clock(clock.offset)


def _agreed(
    lead: Telling, witnesses: list[Telling], start: Bounds | None, end: Bounds | None, clock: Clock
) -> dict[str, Any]:
    """Return the words and the score of a date that is not simply the lead's."""
    entry, fields = lead.entry, dict[str, Any]()
    offset = clock.offset if clock.is_shown else None
    is_moved = bool(start and offset is not None and not is_whole_days(start))
    is_moved = is_moved and not (start and start.offset == offset and "UTC" in entry.when)
    is_own = _same(start, lead.start)
    if not is_own:
        scores = [x.entry.date_score for x in witnesses if x.start and x.entry.date_score]
        fields |= {"date": None, "date_score": min(scores, default=None)}
    duration = entry.duration or next(filter(None, (x.entry.duration for x in witnesses)), None)
    if is_own and not is_moved and _same(end, lead.end) and duration == entry.duration:
        return fields
    is_start_alone = is_own and not (is_moved or entry.duration or lead.end)
    words = entry.when if is_start_alone else bounds_words(_shown(start, clock), offset)
    until = bounds_words(_shown(end, clock), offset) if end and end.closed else ""
    return fields | {"when": with_end(words, until, duration) or entry.when, "duration": duration}


def _same(a: Bounds | None, b: Bounds | None) -> bool:
    if a is None or b is None:
        return a is b
    return a[:2] == (b if is_whole_days(b) else b.on_clock(a.offset))[:2]


def _versions(witnesses: list[Telling]) -> str:
    """Say each source's date, the earliest first."""
    sources: dict[str, dict[str | None, None]] = {}
    for one in sorted(witnesses, key=lambda x: (x.start and x.start.on_clock(0).earliest) or 0):
        if one.entry.when and (one.own or one.end):
            names = (citation.source for citation in one.entry.citations)
            sources.setdefault(one.entry.when, {}).update(dict.fromkeys(filter(None, names)))
    versions = []
    for when, named in sources.items():
        shown = [*map(str, named)][:_NAMED] + [f"{len(named) - _NAMED} more"] * (
            len(named) > _NAMED
        )
        versions.append(f"{when} ({', '.join(shown)})" if shown else when)
    return " or ".join(versions)


def _gathered(group: Sequence[Telling], lead: Telling, witnesses: list[Telling]) -> dict[str, Any]:
    """Return what the entry takes from all its tellings. The lead is cited first."""
    group = [lead, *(one for one in group if one is not lead)]
    citations: list[Citation] = []
    for one in group:
        is_echo = one.original and one not in witnesses and _is_echo(one, group)
        when = one.original.entry.when if one.original and is_echo else one.entry.when
        citations += (replace(citation, when=when) for citation in one.entry.citations)
    statuses = [x.entry.status for x in group if "status" in x.given]
    statuses = statuses or [HAPPENED] * any(x.entry.status == HAPPENED for x in witnesses)
    return {
        "context": next((x for x in group if "wording" in x.given), lead).entry.context,
        "status": statuses[0] if statuses else lead.entry.status,
        "mentions": tuple(span for one in group for span in one.entry.mentions),
        "citations": tuple(dict.fromkeys(citations)),
        "note": " ".join(dict.fromkeys(filter(None, (one.entry.note for one in group)))),
        "checked": any(one.entry.checked for one in group),
    }
