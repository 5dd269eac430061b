"""Put pieces together: "early" + "next" + "May", "10 p.m." + "Tuesday", and the ends of ranges."""

from dataclasses import fields
from itertools import pairwise

from .moment import clock_value
from .partial import Anchor, Fixed, Meaning, Mention, PartialDate
from .parts import FULL_YEAR, JOINER, THROUGH, pattern
from .rules.clock import in_half_of_day
from .text import PlainText

_DIRECTIONS: dict[str, tuple[int, Anchor]] = {
    "last": (-1, "reference"),
    "this past": (-1, "reference"),
    "this": (0, "reference"),
    "next": (1, "reference"),
    "this coming": (1, "reference"),
    "the coming": (1, "reference"),
    "the previous": (-1, "story"),
    "the preceding": (-1, "story"),
    "that": (0, "story"),
    "that same": (0, "story"),
    "the same": (0, "story"),
    "the following": (1, "story"),
    "the next": (1, "story"),
}
_DIRECTION = rf"\b({'|'.join(_DIRECTIONS)}) "
_PART = (
    r"\b(?:(?P<START>(?:the )?(?:very )?(?:early(?: in| on)?|(?:beginning|start|early part|first (?:day|week)) of)[ -])"
    r"|(?P<MID>(?:the )?(?:mid(?: ?- ?| )|middle of ))"
    r"|(?P<END>(?:the )?(?:very )?(?:late(?: in| on)?|(?:end|close|latter part|(?:last|final) (?:day|week)) of)[ -])"
    r"|(?P<APPROX>circa |ca?\. ?)|(?P<plain>(?:earlier|later)(?: in| on)? ))"
)
_AMOUNT = (
    r"\b(?:(?P<APPROX>about|around|roughly|approximately|some)|(?P<EQUAL_OR_LESS>no more than|up to|at most)"
    r"|(?P<EQUAL_OR_MORE>at least|no less than)|(?P<LESS_THAN>nearly|almost|less than|just under)"
    r"|(?P<MORE_THAN>more than|just over|over(?= an? ))|(?P<plain>the|another)) "
)
_PREFIX_ENDS = frozenset(
    [
        "early",
        "late",
        "mid",
        "of",
        "in",
        "on",
        "earlier",
        "later",
        "circa",
        "c.",
        "ca.",
        "about",
        "around",
        "roughly",
        "approximately",
        "some",
        "than",
        "to",
        "most",
        "least",
        "nearly",
        "almost",
        "under",
        "over",
        "the",
        "another",
    ]
)
_INNER = {"early": "START", "mid": "MID", "late": "END"}
_FIELDS = [field.name for field in fields(PartialDate)]


def _takes_direction(date: PartialDate) -> bool:
    named = date.month or date.weekday or date.holiday or date.period
    return bool(named) and not date.has_year and not date.numeric


def _add_prefix(text: PlainText, mention: Mention, limit: int) -> None:
    date, words = mention.date, text.lower[mention.start : mention.end]
    reach = min(24, mention.start - limit)
    if date and _takes_direction(date) and (found := text.before(mention.start, _DIRECTION, reach)):
        # In "said that Monday was" and "the last Friday", the word belongs elsewhere.
        conjunction = (
            found[1] == "that"
            and not date.period
            and text.word_before(found.start())
            not in ("on", "in", "by", "later", "earlier", "until", "of", "")
        )
        if not conjunction:
            date.direction, date.anchor = _DIRECTIONS[found[1]]
            mention.start = found.start()
    if (
        date
        and date.day
        and not date.has_time
        and (found := text.before(mention.start, r"\bthe week of ", reach))
    ):
        date.span, mention.start = "week", found.start()
    if date and (inner := pattern(r"the (early|mid|late)\b(?!.to )").match(words)):
        mention.mod = _INNER[inner[1]]
    elif date and words.endswith("end") and date.shift:
        mention.mod = "END"
    if text.word_before(mention.start) not in _PREFIX_ENDS and text.lower[
        mention.start - 2 : mention.start
    ].strip()[-1:] not in ("-", "."):
        return
    if date is None:
        source = _AMOUNT if mention.meaning.type == "DURATION" else None  # type: ignore[union-attr]
    elif date.clock:
        source = r"\b(?P<APPROX>about|around|approximately|roughly) "
    else:
        source = _AMOUNT if date.shift and date.shift.counted else _PART
    if source and (found := text.before(mention.start, source, min(28, mention.start - limit))):
        if found[0] == "the " and (date or "-" in words):
            return
        if found.lastgroup in ("START", "END") and text.word_before(found.start()) == "as":
            return
        mention.start = found.start()
        mention.mod = mention.mod if found.lastgroup == "plain" else found.lastgroup


def add_prefixes(text: PlainText, mentions: list[Mention]) -> None:
    """Extend each mention over the "last", "early" or "about" before it."""
    limit = 0
    for mention in mentions:
        _add_prefix(text, mention, limit)
        limit = mention.end


def _only_time(date: PartialDate) -> bool:
    return date.has_time and not date.has_day


def _fit(first: PartialDate, gap: str, second: PartialDate) -> bool:
    """Say whether two neighbours are pieces of one expression."""
    if (first.clock and second.clock) or (first.day_part and second.day_part):
        return False
    if _only_time(first) and second.has_day:
        return gap in (" ", ", ", " on ", " of ", ", on ", " on the ")
    if first.has_day and _only_time(second):
        if second.day_part:
            return gap in (" ", " in ", " at ", ", in ")
        return gap in (" ", ", ", " at ", ", at ", ":", ",", " - ", " @ ", "-")
    if first.clock and _only_time(second):
        return gap in (" ", " in ")
    if first.weekday and not (first.day or first.shift) and second.day:
        return gap in (" ", ", ", " of ")
    if second.shift and not (second.shift.counted or first.has_year or second.has_time):
        unit = second.shift.unit
        if unit == "year" and (first.month or first.period or first.holiday):
            return gap in (" ", " of ") and first.direction is None
        if (unit == "week" and first.weekday) or (
            unit == "month" and first.day and not first.month
        ):
            return gap in (" ", " of ")
    if first.shift and first.shift.unit == "week" and second.weekday and not second.day:
        return gap in (" ", " on ") and not (first.weekday or second.anchor or first.shift.vague)
    if first.shift and first.shift.unit == "year" and second.period and not second.has_year:
        return gap == "'s "
    return False


def _absorb(mention: Mention, other: Mention, date: PartialDate, piece: PartialDate) -> None:
    for name in _FIELDS:
        if getattr(date, name) is None or getattr(date, name) is False:
            setattr(date, name, getattr(piece, name))
    if date.clock and date.clock.ambiguous and date.day_part:
        date.clock = in_half_of_day(date.clock, date.day_part)
    mention.end, mention.mod = other.end, mention.mod or other.mod


def _recurring_time(first: Meaning, gap: str, second: Meaning) -> Fixed | None:
    """Read "every Monday at 9 am" or "9 am daily"."""
    days, time = (first, second) if gap == " at " else (second, first)
    if gap not in (" at ", " ") or not isinstance(days, Fixed) or not isinstance(time, PartialDate):
        return None
    value = "XXXX-XX-XX" if days.value == "P1D" else days.value or ""
    value, _, day_part = value.partition("T")
    if days.type != "SET" or len(value) != len("XXXX-XX-XX") or not time.clock or time.has_day:
        return None
    clock = (
        in_half_of_day(time.clock, day_part) if day_part and time.clock.ambiguous else time.clock
    )
    return Fixed("SET", value + clock_value(clock))


def merge_neighbours(text: PlainText, mentions: list[Mention]) -> list[Mention]:
    """Join a time to its day, a weekday to its date and a month to "last year"."""
    merged: list[Mention] = []
    for mention in mentions:
        merged.append(mention)
        while len(merged) > 1 and merged[-1].start - merged[-2].end < 9:
            left, right = merged[-2:]
            first, second, gap = left.date, right.date, text.lower[left.end : right.start]
            if not (first and second):
                if recurring := _recurring_time(left.meaning, gap, right.meaning):
                    left.meaning, left.end = recurring, merged.pop().end
                break
            # The year of "Mon May 4 10:00:00 UTC 2020" comes last.
            trailing_year = (
                first.month
                and first.clock
                and first.clock.second is not None
                and not first.has_year
                and gap == " "
                and pattern(FULL_YEAR).fullmatch(text.lower, right.start, right.end)
            )
            if not (trailing_year or _fit(first, gap, second)):
                break
            _absorb(left, merged.pop(), first, second)
    return merged


def _share(first: PartialDate, last: PartialDate, is_range: bool) -> None:
    """Give the start of "3-5 May 2020" or "3-5 pm" what only the end states."""
    if first.clock and last.clock:
        if first.clock.ambiguous and not last.clock.ambiguous:
            later = first.clock.hour % 12 + 12
            hour = later if later <= last.clock.hour else first.clock.hour
            first.clock = first.clock._replace(hour=hour, ambiguous=False, meridiem=True)
        if first.clock.offset is None:
            first.clock = first.clock._replace(offset=last.clock.offset)
        if not first.has_day and last.has_day:
            for name in _FIELDS:
                if name != "clock":
                    setattr(first, name, getattr(last, name))
        return
    if first.has_year or first.direction is not None or last.span:
        return
    if first.day and not first.month and last.day and last.month:
        first.month = last.month if first.day <= last.day else (last.month - 2) % 12 + 1
    if first.month and last.month:
        wraps = first.month > last.month and not first.numeric
    elif first.period and last.period:
        wraps = (
            first.period > last.period
            if first.period[0] in "QH"
            else (first.period, last.period)
            in (("FA", "SP"), ("WI", "SP"), ("FA", "SU"), ("SU", "SP"))
        )
    else:
        return
    if last.year is not None:
        first.year, first.short_year, first.era = last.year - wraps, last.short_year, last.era
    elif last.shift and last.shift.unit == "year":
        first.shift = last.shift._replace(amount=last.shift.amount - wraps)


def link_ranges(text: PlainText, mentions: list[Mention]) -> None:
    """Mark the ends of ranges, and share what only one end of a range or list states."""
    for left, right in reversed(list(pairwise(mentions))):
        first, last = left.date, right.date
        if not (first and last) or right.start - left.end > 14:
            continue
        gap = text.lower[left.end : right.start].removesuffix("the ")
        is_range = bool(pattern(rf"{THROUGH}|/").fullmatch(gap)) or (
            gap == " and " and text.word_before(left.start) == "between"
        )
        listed = gap == ", " and (first.day is None) == (last.day is None) and not first.has_time
        if is_range or listed or pattern(JOINER).fullmatch(gap):
            _share(first, last, is_range)
            right.ends_range, left.range_end = is_range, last if is_range else None
