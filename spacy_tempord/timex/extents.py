"""Read stretches of text that a user has marked as time expressions."""

from bisect import bisect_right
from dataclasses import replace

from .find import find_mentions
from .partial import Fixed, Mention
from .text import PlainText


def _most_telling(mentions: list[Mention]) -> Mention:
    return max(mentions, key=lambda mention: mention.end - mention.start)


def read_extent(text: PlainText, found: list[Mention], start: int, end: int) -> Mention:
    """Use what was `found` there; failing that, read the words alone, with no guards."""
    index = bisect_right(found, start, key=lambda mention: mention.end)
    overlapping = []
    while index < len(found) and found[index].start < end and start < end:
        overlapping.append(found[index])
        index += 1
    inside = [mention for mention in overlapping if start <= mention.start and mention.end <= end]
    alone = find_mentions(PlainText(text.cased[start:end]), trusting=True)
    if alone and not (inside or overlapping):
        return replace(_most_telling(alone), start=start, end=end)
    if inside:
        return replace(_most_telling(inside), start=start, end=end)
    if not overlapping:
        return Mention(start, end, Fixed("DATE", None))
    # The "two years" of "two years ago" is a duration, but the "4 May" of "4 May 2020" has a year.
    whole = _most_telling(overlapping)
    part = _most_telling(alone) if alone else whole
    if part.date and whole.date and part.date.year is None and not part.date.shift:
        if part.date.has_time or not whole.date.has_time:
            part = whole
        else:
            part = replace(whole, meaning=replace(whole.date, clock=None, day_part=None))
    return replace(part, start=start, end=end)
