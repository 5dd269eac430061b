"""Tell whether a text means 3 April or 4 March by 03/04."""

from ..gregorian import DAY, day_start, weekday
from ..moment import Moment
from ..partial import Mention, PartialDate
from ..text import PlainText


def _readings(date: PartialDate, now: Moment | None) -> list[int | None]:
    """Return the day that a date is with its day first, and with its month first."""
    year = date.year if date.year is not None else now.year if now else None
    if year is None or not (date.month and date.day) or max(date.month, date.day) > 12:
        return [None, None]
    if date.short_year:
        near = now.year if now else 2000
        year = near + (year - near + 50) % 100 - 50
    return [day_start(year, date.day, date.month), day_start(year, date.month, date.day)]


def _by_range(date: PartialDate) -> int:
    return ((date.month or 0) > 12) - ((date.day or 0) > 12)


def _by_weekday(date: PartialDate, now: Moment | None) -> int:
    fits = [at is not None and weekday(at) == date.weekday for at in _readings(date, now)]
    return fits[0] - fits[1]


def _by_recency(date: PartialDate, now: Moment | None) -> int:
    """A text is headed with a day just before it was written."""
    fits = [bool(now and at and 0 <= now.day - at <= 3 * DAY) for at in _readings(date, now)]
    return fits[0] - fits[1]


def puts_day_first(
    text: PlainText, dated: list[tuple[Mention, PartialDate]], now: Moment | None, default: bool
) -> bool:
    """Go by the dates that can be read only one way, then by the user, then by lesser signs."""
    numeric = [(mention, date) for mention, date in dated if date.numeric]
    votes = sum(_by_range(date) for _, date in numeric)
    votes = votes or sum(_by_weekday(date, now) for _, date in numeric)
    if votes or default:
        return votes >= 0
    lines = text.layout.lines
    for mention, date in numeric:
        if date.year is not None and len(lines) > 1 and text.line_at(mention.start) is lines[0]:
            votes += _by_recency(date, now)
    return votes > 0
