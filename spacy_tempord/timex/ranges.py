"""Link the ends of a range or list, and share what only the last one states."""

from itertools import pairwise

from .partial import FIELDS, Mention, PartialDate
from .parts import JOINER, THROUGH, pattern
from .text import PlainText

_LISTED = (" and ", ", ", ", and ")
_SEASON_ORDER = {"WI": "1", "SP": "2", "SU": "3", "FA": "4"}


def _share_time(first: PartialDate, last: PartialDate, is_range: bool) -> None:
    """Give the 3 of "3-5 pm EST on Monday" its half of the day, zone and day."""
    start, end = first.clock, last.clock
    if start is None or end is None:
        return
    if start.ambiguous and not end.ambiguous:
        later = start.hour % 12 + 12
        hour = later if later <= end.hour or start.hour > end.hour else start.hour
        start = start._replace(hour=hour, ambiguous=False, meridiem=True)
    if not first.has_day and last.has_day:
        for name in FIELDS:
            setattr(first, name, getattr(last, name))
        first.on_eve = is_range and not end.ambiguous and start[:2] > end[:2]
    first.clock = start._replace(offset=end.offset) if start.offset is None else start


def _share_date(first: PartialDate, last: PartialDate) -> None:
    """Give the 3 of "3-5 May 2020" its month and year."""
    if first.has_year or first.direction is not None or last.span:
        return
    if first.day and not first.month and last.day and last.month:
        first.month = last.month if first.day <= last.day else (last.month - 2) % 12 + 1
    if first.month and last.month:
        wraps = first.month > last.month and not first.numeric
    elif first.period and last.period:
        start, end = (_SEASON_ORDER.get(name, name[-1]) for name in (first.period, last.period))
        wraps = start > end
    else:
        return
    if last.year is not None:
        first.year, first.short_year, first.era = last.year - wraps, last.short_year, last.era
    elif last.shift and last.shift.unit == "year":
        first.shift = last.shift._replace(amount=last.shift.amount - wraps)


def _share_day(text: PlainText, left: Mention, right: Mention) -> None:
    """Give the 2022 of "June 30, 2023 and 2022" its day, as financial reports mean it."""
    first, last = left.date, right.date
    if not (first and last and first.day and first.year and last.year == first.year - 1):
        return
    if not last.month and not last.period and text.lower[left.end : right.start] in _LISTED:
        last.month, last.day, last.numeric = first.month, first.day, first.numeric


def link_ranges(text: PlainText, mentions: list[Mention]) -> None:
    """Work from right to left, so that one year can pass along a whole list."""
    for left, right in pairwise(mentions):
        _share_day(text, left, right)
    for left, right in reversed(list(pairwise(mentions))):
        first, last = left.date, right.date
        if not (first and last) or right.start - left.end > len(" through the "):
            continue
        gap = text.lower[left.end : right.start].removesuffix("the ")
        gap = gap.removeprefix(",") if gap in (", to ", ", through ", ", until ") else gap
        between = gap == " and " and text.word_before(left.start) == "between"
        is_range = between or pattern(rf"{THROUGH}|/").fullmatch(gap) is not None
        listed = gap == ", " and (first.day is None) == (last.day is None) and not first.has_time
        if not (is_range or listed or pattern(JOINER).fullmatch(gap)):
            continue
        _share_time(first, last, is_range)
        _share_date(first, last)
        if is_range:
            right.ends_range, left.range_end = True, last
