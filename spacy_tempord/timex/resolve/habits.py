"""What is settled once for a whole document, from all of its expressions."""

from itertools import pairwise
from typing import NamedTuple

from ..moment import Moment
from ..partial import Mention, PartialDate
from ..parts import pattern
from ..text import PlainText
from .numeric_order import puts_day_first


class Habits(NamedTuple):
    """How a document writes its dates."""

    day_first: bool
    #: Whether "9:30" is in the morning, because other times run to 23:59.
    uses_24_hours: bool
    #: Whether its log entries run backwards.
    newest_first: bool
    #: Whether it speaks from its reference date, as news does, rather than tell a dated story.
    is_news: bool
    #: Whether it reports what people said, and so leaps from day to day.
    is_wire: bool
    #: Whether it does about as much of each.
    is_mixed: bool
    #: Whether it is so clearly a dated story that even "on Thursday" belongs to the story.
    is_chronicle: bool
    #: Whether all that it tells is long before its reference date.
    is_past: bool
    #: The first UTC offset that it states, in minutes.
    offset: int | None
    latest_year: int | None


def _weigh_voice(
    text: PlainText, dated: list[tuple[Mention, PartialDate]], now: int | None
) -> tuple[int, int]:
    """Return the evidence for speaking from the present, and for telling a dated story."""
    topical = storied = 0
    for mention, date in dated:
        if date.year is not None and not date.span:
            storied += 2 if date.month else now is None or abs(date.year - now) > 1
        elif date.counts_from_reference:
            topical += 1
        elif date.weekday and not (date.day or date.anchor or date.shift):
            topical += 3 if text.word_before(mention.start) == "said" else 1
    if " said" in text.lower and not any(date.month and date.year for _, date in dated):
        topical += 1
    return topical, storied


def _tells_of_the_past(text: PlainText, years: list[int], now: Moment | None) -> bool:
    """Say whether a text keeps to a few years long ago, and its writer keeps out of it."""
    if not (now and years) or max(years) >= now.year - 5 or max(years) - min(years) >= 10:
        return False
    return not _often_says(text, r"\b(?:I|[Ww]e|[Yy]our?|[Mm]y)\b", every=500)


def _often_says(text: PlainText, source: str, every: int) -> bool:
    """Say whether the writer's own words have a match for each `every` characters."""
    unquoted = pattern(r'"[^"\n]*"').sub("", text.cased)
    return len(pattern(source).findall(unquoted)) * every >= len(text.cased)


def speaking_from_now(habits: Habits) -> Habits:
    """Return the habits of a message that has a date of its own."""
    return habits._replace(
        is_news=True, is_mixed=True, is_chronicle=False, is_wire=False, is_past=False
    )


def _step(one: PartialDate, other: PartialDate) -> int:
    """Return 1 if the second entry is the later, -1 if it is the earlier, and 0 if unsure."""
    days = [(date.year or 0, date.month or 0, date.day or 0) for date in (one, other)]
    if one.day and other.day and days[0] != days[1]:
        return 0 if one.numeric else 1 if days[1] > days[0] else -1
    if one.clock and other.clock and one.clock[:2] != other.clock[:2]:
        minutes = (other.clock.hour - one.clock.hour) * 60 + other.clock.minute - one.clock.minute
        return 1 if minutes % 1440 < 1200 else -1
    return 0


def _runs_backwards(text: PlainText, dated: list[tuple[Mention, PartialDate]]) -> bool:
    entries = [date for mention, date in dated if text.starts_line(mention.start)]
    return sum(_step(one, other) for one, other in pairwise(entries)) < -1


def habits_of(
    text: PlainText, mentions: list[Mention], reference: Moment | None, day_first: bool
) -> Habits:
    """Weigh the evidence. `day_first` stands unless the unambiguous dates say otherwise."""
    dated = [(mention, date) for mention in mentions if (date := mention.date)]
    dates = [date for _, date in dated]
    clocks = [date.clock for date in dates if date.clock]
    # A mail program's way of writing times says nothing of the writer's.
    own_clocks = [
        date.clock
        for mention, date in dated
        if date.clock and text.line_at(mention.start).kind not in ("header", "attribution")
    ]
    years = [date.year for date in dates if date.year is not None and not date.short_year]
    topical, storied = _weigh_voice(text, dated, reference.year if reference else None)
    recent = sum(
        bool(reference and date.month and date.year and date.year >= reference.year - 1)
        for date in dates
    )
    is_past = topical <= len(dates) // 4 and _tells_of_the_past(text, years, reference)
    has_now = reference is not None or text.layout.messages[0].date is not None
    is_reported = text.lower.count(" said") > 1 and 4 * topical > storied
    return Habits(
        day_first=puts_day_first(text, dated, reference, day_first),
        uses_24_hours=any(not (clock.meridiem or 1 <= clock.hour <= 12) for clock in own_clocks),
        newest_first=_runs_backwards(text, dated),
        is_news=has_now and not is_past and 4 * topical > storied,
        is_wire=is_reported and not _often_says(text, " (?:I|my) ", every=250),
        is_mixed=storied >= 2 * topical,
        is_chronicle=is_past or storied - 2 * recent >= 6 * max(1, topical),
        is_past=is_past,
        offset=next((clock.offset for clock in clocks if clock.offset is not None), None),
        latest_year=max(years, default=None),
    )
