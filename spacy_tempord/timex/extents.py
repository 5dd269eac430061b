"""Read stretches of text that a user has marked as time expressions."""

from bisect import bisect_right
from dataclasses import replace

from .find import find_mentions
from .partial import Fixed, Mention
from .text import PlainText


def _longest(mentions: list[Mention]) -> Mention:
    return max(mentions, key=lambda mention: mention.end - mention.start)


def _part_of(whole: Mention, alone: Mention) -> Mention:
    """Read a piece of a longer expression.

    The "two years" of "two years ago" is a duration, but the "4 May" of "4 May 2020" has a year.
    """
    piece, date = alone.date, whole.date
    if not (piece and date) or piece.has_year:
        return alone
    if piece.has_time:
        return whole
    day = date.day if piece.has_day else None
    weekday = date.weekday if piece.has_day else None
    return replace(
        whole, meaning=replace(date, day=day, weekday=weekday, clock=None, day_part=None)
    )


def read_extent(text: PlainText, found: list[Mention], start: int, end: int) -> list[Mention]:
    """Return the mention that an extent holds, or the two ends of its range.

    What was `found` there comes first; failing that the words are read alone, with no guards.
    """
    index = bisect_right(found, start, key=lambda mention: mention.end)
    overlapping = []
    while index < len(found) and found[index].start < end and start < end:
        overlapping.append(found[index])
        index += 1
    inside = [mention for mention in overlapping if start <= mention.start and mention.end <= end]
    if len(inside) == 2 and inside[1].ends_range:
        return inside
    if inside:
        return [_longest(inside)]
    alone = find_mentions(PlainText(text.cased[start:end]), trusting=True)
    if alone and overlapping:
        mention = _part_of(_longest(overlapping), _longest(alone))
    elif alone or overlapping:
        mention = _longest(alone or overlapping)
    else:
        mention = Mention(start, end, Fixed("DATE", None))
    return [replace(mention, start=start, end=end)]
