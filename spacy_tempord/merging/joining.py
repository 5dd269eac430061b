"""Make one entry of all the tellings of an event."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..annotations.timeline_views import Citation
from ..bounds import Bounds
from ..dating.statuses import HAPPENED
from ..dating.when import bounds_words, named_words, width, with_end
from ..timex.resolve.clocks import format_time
from .agreement import hull, is_whole_days, own_start, shared, yearless_differ
from .tellings import Telling

#: How many sources a disputed date names.
_NAMED = 3
_BASES = ("given", "stated", "counted", "context", "bounded", None)
_OPEN = Bounds(None, None)
_TIME_OF_DAY = re.compile(r"\d:\d\d")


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
    return list(dict.fromkeys(_readings(group).values()))


def _readings(group: Sequence[Telling]) -> dict[Telling, Telling]:
    """Map each telling to the one whose reading counts for its words: as a rule, the original."""
    members, best = set(group), dict[Telling, Telling]()
    copies = {x: x.original for x in group if x.original in members and _is_echo(x, x.original)}
    for copy, original in copies.items():
        if _reads_better(copy, best.get(original, original)):
            best[original] = copy
    return {one: best.get(root := copies.get(one, one), root) for one in group}


def _is_echo(telling: Telling, original: Telling) -> bool:
    """A document that repeats another can still date the event in words of its own."""
    passage = telling.passages[0]
    return passage.is_quoted or any(passage.key == one.key for one in original.passages)


def _reads_better(copy: Telling, original: Telling) -> bool:
    """A quote's header can give the date that an undated original lacks for its "yesterday"."""
    ours, theirs = copy.passages[0], original.passages[0]
    if own_start(copy) is None:
        return False
    return (
        ours.day is not None and theirs.day is None if ours.is_quoted else not own_start(original)
    )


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
    # A time is given no offset that its text does not have.
    offset = clock.offset if clock.is_shown and start and start.offset is not None else None
    is_moved = bool(start and offset is not None and _TIME_OF_DAY.search(entry.when))
    is_moved = is_moved and not (start and start.offset == offset and "UTC" in entry.when)
    is_own = _same(start, lead.start)
    if not is_own:
        scores = [x.entry.date_score for x in witnesses if x.start and x.entry.date_score]
        fields |= {"date": None, "date_score": min(scores, default=None)}
    duration = entry.duration or next(filter(None, (x.entry.duration for x in witnesses)), None)
    if is_own and not is_moved and _same(end, lead.end) and duration == entry.duration:
        return fields
    is_start_alone = is_own and not (is_moved or entry.duration or lead.end)
    words = entry.when if is_start_alone else ""
    if not words and is_own and entry.date and width(start) == width(lead.own):
        words = named_words(entry.date, None, start, offset)
    words = words or bounds_words(_shown(start, clock), offset)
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
    readings = _readings(group)
    for one in group:
        when = (one if one in witnesses else readings[one]).entry.when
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
