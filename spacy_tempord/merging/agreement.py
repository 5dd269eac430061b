"""What several dates for one event share, and whether they exclude each other."""

from collections.abc import Sequence
from functools import reduce

from ..bounds import CALENDAR, Bounds, first_clock
from ..order.evidence import order_by_dates
from ..relations import VAGUE
from ..timex import bounds_of_value
from ..timex.gregorian import DAY, civil
from .tellings import Telling

#: Stands in where no date has a year. It has a 29 February.
_LEAP_YEAR = 2000


def is_whole_days(bounds: Bounds) -> bool:
    return not (bounds.earliest or 0) % DAY and (
        bounds.latest is None or not (bounds.latest + 1) % DAY
    )


def _on_one_clock(dates: Sequence[Bounds]) -> list[Bounds]:
    """A day is the same day wherever it is written of; only a time of day moves with the clock."""
    clock = first_clock(sorted(dates, key=is_whole_days))
    return [x._replace(offset=clock) if is_whole_days(x) else x.on_clock(clock) for x in dates]


def _overlap(a: Bounds, b: Bounds) -> Bounds:
    firsts, lasts = ([x for x in ends if x is not None] for ends in zip(a[:2], b[:2], strict=True))
    return a._replace(earliest=max(firsts, default=None), latest=min(lasts, default=None))


def shared(dates: Sequence[Bounds]) -> Bounds | None:
    """Return the time that lies in all of them, or None if there is none."""
    clock = first_clock(sorted(dates, key=is_whole_days))
    for reading in (_on_one_clock(dates), [one.on_clock(clock) for one in dates]):
        common = reduce(_overlap, reading)
        if order_by_dates(common, common) == VAGUE:
            return common
    return None


def hull(dates: Sequence[Bounds]) -> Bounds:
    """Return the time from the first limit that any of them has to the last, if none is open."""
    dates = _on_one_clock(dates)
    firsts, lasts = [one.earliest for one in dates], [one.latest for one in dates]
    return dates[0]._replace(
        earliest=None if None in firsts else min(firsts),  # type: ignore[type-var]
        latest=None if None in lasts else max(lasts),  # type: ignore[type-var]
    )


def own_start(telling: Telling) -> Bounds | None:
    """Return its start, if a time of its own puts it on the calendar."""
    return telling.start if telling.own and telling.own.frame == CALENDAR else None


def yearless_differ(tellings: Sequence[Telling], known: Bounds | None) -> bool:
    """Say whether dates such as "3 May" can in no year agree with each other and a known one."""
    values = [one.entry.date or "" for one in tellings if own_start(one) is None]
    days = [value[4:] for value in values if value[:5] == "XXXX-" and value[5:7].isdigit()]
    if not days or any("/" in day or "X" in day for day in days):
        return False
    years: Sequence[int] = [_LEAP_YEAR]
    if known and known.earliest is not None and known.latest is not None:
        years = range(civil(known.earliest)[0], civil(known.latest)[0] + 1)[:9]
    else:
        known = None
    for year in years:
        dates = [bounds_of_value(f"{year:04}{day}") for day in days]
        if all(dates) and shared([one for one in (*dates, known) if one]):
            return False
    return True


def own_dates_differ(a: Telling, b: Telling) -> bool:
    dates = [one for one in map(own_start, (a, b)) if one]
    if len(dates) == 2:
        return shared(dates) is None
    return yearless_differ((a, b), dates[0] if dates else None)
