"""Which entries of a timeline a user wants to see."""

import re
import unicodedata
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from ..bounds import CALENDAR, Bounds
from ..dating.event_dates import BOUNDED
from ..errors import TempordError
from ..order.evidence import order_by_dates
from ..relations import BEFORE
from ..timex import bounds_of_value, find_timexes
from ..timex.timex3 import bounds_of_time
from .reference_date import parse_reference_date
from .timeline_views import TimelineEntry

Period = tuple[Bounds | None, Bounds | None]


class Filter(NamedTuple):
    """An entry must pass each test that is set, and may pass one by any of its values."""

    period: Period = (None, None)
    #: The words of one value must all be there.
    match: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    min_score: float | None = None
    dated: bool = False

    def keeps(self, entry: TimelineEntry, start: Bounds | None) -> bool:
        return (
            (not any(self.period) or _meets(self.period, entry, start))
            and (not self.statuses or entry.status in self.statuses)
            and (not self.dated or bool(start and entry.date_basis != BOUNDED))
            and (self.min_score is None or _score(entry, start) >= self.min_score)
            and (not self.match or any(_has_words(entry, words) for words in self.match))
            and (not self.sources or any(self.names(one.source) for one in entry.citations))
        )

    def names(self, source: str | None) -> bool:
        """Say whether a document's id holds one of `sources`, in which * and ? are wild."""
        name = _folded(source or "").replace("\\", "/")
        parts = (_folded(one).replace("\\", "/").removeprefix("./") for one in self.sources)
        return any(fnmatchcase(name, f"*{part.replace('[', '[[]')}*") for part in parts)


def _score(entry: TimelineEntry, start: Bounds | None) -> float:
    """A date that you gave or a rule found has no score, and passes. So does a dispute."""
    return float(start is not None) if entry.date_score is None else entry.date_score


def _meets(period: Period, entry: TimelineEntry, start: Bounds | None) -> bool:
    """An open bound would meet half of all periods, so it stands for the time at its one limit."""
    if start is None:
        return False
    first = start.latest if start.earliest is None else start.earliest
    last = start.earliest if start.latest is None else start.latest
    if end := bounds_of_time(entry.end_latest or entry.end_earliest or ""):
        last = max(last or 0, end.on_clock(start.offset).latest or 0)
    own = Bounds(first, last, CALENDAR, start.offset)
    return BEFORE not in (order_by_dates(own, period[0]), order_by_dates(period[1], own))


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.replace("’", "'")).casefold()
    return (
        letters
        if letters.isascii()
        else "".join(x for x in letters if not unicodedata.combining(x))
    )


@lru_cache(maxsize=64)
def _patterns(words: str) -> list[re.Pattern[str]]:
    """Each word, or phrase in double quotes, must start a word of the text."""
    parts = re.findall(r'["“]([^"”]+)["”]|([^\s"]+)', _folded(words))
    phrases = (r"\s+".join(map(re.escape, "".join(part).split())) for part in parts)
    return [re.compile(rf"(?:(?<!\w)|(?=\W)){phrase}") for phrase in phrases]


def _has_words(entry: TimelineEntry, words: str) -> bool:
    cited = (f"{one.sentence} | {one.author or ''}" for one in entry.citations)
    text = _folded(" | ".join([entry.context, entry.note, *cited]))
    return all(pattern.search(text) for pattern in _patterns(words))


def read_period(start: object, end: object, day_first: bool | None = None) -> Period:
    first, last = (None if one is None else _read_limit(one, day_first) for one in (start, end))
    if order_by_dates(last, first) == BEFORE:
        raise TempordError(f"The period ends ({end}) before it starts ({start}). Swap the two.")
    return first, last


def _read_limit(value: object, day_first: bool | None) -> Bounds:
    is_plain = isinstance(value, str | int)
    text = " ".join(str(value if is_plain else parse_reference_date(value)).split())
    if re.fullmatch(r"\d{4}(?:-\d\d){0,2}(?:[T ]\d\d:.*)?", text):
        readings = [bounds_of_value(text.replace(" ", "T", 1))]
    else:
        orders = (False, True) if day_first is None else (day_first,)
        readings = [_in_words(text, order) or bounds_of_value(text) for order in orders]
    if not (readings[0] and readings[0].frame == CALENDAR and readings[0].closed):
        raise TempordError(
            f"{value!r:.60} is not a date with a year. Write one such as 2022, May 2022, "
            "3 May 2022 or 2022-05-03T09:30."
        )
    if readings[0] != readings[-1]:
        raise TempordError(
            f"{value!r} could have the day first or the month first. Write the month as a word, "
            "or add --day-first or --month-first."
        )
    return readings[0]


def _in_words(text: str, day_first: bool) -> Bounds | None:
    text = re.sub(r"^(\d\d?)\.(\d\d?)\.(?=\d)", r"\1/\2/", text[:100])
    found = find_timexes(f"in {text}", day_first=day_first)
    if len(found) != 1 or found[0].end != len(text) + 3:
        return None
    is_whole = text[: max(found[0].start - 3, 0)].strip().lower() in ("", "the")
    return found[0].timex.bounds if is_whole else None
