"""What is settled once for a whole document, from all of its expressions."""

from itertools import pairwise
from typing import NamedTuple

from .moment import Moment
from .partial import Mention
from .text import PlainText


class Habits(NamedTuple):
    """How a document writes its dates."""

    day_first: bool
    #: Whether "9:30" is in the morning, because other times run to 23:59.
    uses_24_hours: bool
    #: Whether its log entries run backwards.
    newest_first: bool
    #: Whether it speaks from its reference date, as news does, and does not tell a dated story.
    is_news: bool
    #: Whether it is so clearly a dated story that even "on Thursday" belongs to the story.
    is_chronicle: bool
    #: The first UTC offset that it states, in minutes.
    offset: int | None
    latest_year: int | None


def habits_of(
    text: PlainText, mentions: list[Mention], reference: Moment | None, day_first: bool
) -> Habits:
    """Weigh the evidence. `day_first` stands unless the unambiguous dates say otherwise."""
    votes = topical = storied = 0
    years, clocks, stamps = [], [], []
    now = reference.year if reference else None
    for mention in mentions:
        if (date := mention.date) is None:
            continue
        if date.numeric and date.month and date.day:
            votes += (date.month > 12) - (date.day > 12)
        if date.clock:
            clocks.append(date.clock)
            if text.starts_line(mention.start):
                stamps.append(date.clock[:2])
        if date.year is not None and not date.span:
            if not date.short_year:
                years.append(date.year)
            storied += 2 if date.month else now is None or abs(date.year - now) > 1
        elif "reference" in (date.anchor, date.shift and date.shift.anchor):
            topical += 1
        elif date.weekday and not (date.day or date.anchor or date.shift):
            topical += 1
    steps = sum((later > earlier) - (later < earlier) for earlier, later in pairwise(stamps))
    return Habits(
        day_first=votes > 0 if votes else day_first,
        uses_24_hours=any(not (clock.meridiem or 1 <= clock.hour <= 12) for clock in clocks),
        newest_first=steps < 0 and len(stamps) > 2,
        is_news=reference is not None and 4 * topical > storied,
        is_chronicle=storied >= 6 * max(1, topical),
        offset=next((clock.offset for clock in clocks if clock.offset is not None), None),
        latest_year=max(years, default=None),
    )
