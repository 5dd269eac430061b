"""What dates, stamps and labels look like. Their meaning is for `timex` to read."""

import re
from functools import cache
from sys import maxsize

from .records import Extent


@cache
def shape(source: str) -> re.Pattern[str]:
    """Compile on first use, so that importing the package costs nothing."""
    return re.compile(source)


INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2068\u2069\ufeff"
DASH = "[-‐‑–—]"

MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_WEEKDAY = (
    r"(?:(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
    r"|(?:Mon|Tues?|Weds?|Thu(?:rs?)?|Fri|Sat|Sun)\b\.?)"
)
_ORDINAL = r"[0-3]?\d(?:st|nd|rd|th)"
_DAY = rf"(?:{_ORDINAL}|[0-3]?\d)(?!:\d)\b"
YEAR = r"(?:1\d|20)\d\d\b"
NUMERIC_DATE = r"(?:\d{4}[-‑/.]\d\d?[-‑/.]\d\d?|[0-3]?\d[-‑/.][0-3]?\d[-‑/.](?:\d{4}|\d\d))(?!\d)"
_NAMED_DATE = rf"(?:{_DAY}(?:\.| of)?[ -]{MONTH}|{MONTH} {{1,2}}{_DAY})(?:(?:,? |-){YEAR}|-\d\d\b)?"
_DATE = rf"(?:{NUMERIC_DATE}|{_NAMED_DATE}|[0-3]?\d/[0-3]?\d\b(?![/\d]))"
DAY = rf"(?:(?:{_WEEKDAY},? (?:the )?)?{_DATE}|{_WEEKDAY},? (?:the )?{_ORDINAL})"
_MERIDIEM = r"\s?(?i:[ap]\.m\.|[ap]m\b)"
_ZONE = r"(?:Z\b| (?:UTC|GMT|[A-Z]{1,2}[SD]T|[CEW]ET)\b)?(?: ?[+-]\d\d:?00\b| [+-]\d{4}\b)?"
CLOCK = (
    rf"(?:[0-2]?\d:[0-5]\d(?::\d\d(?:[.,]\d{{1,9}})?)?(?!\d)(?:{_MERIDIEM})?"
    rf"|[01]?\d(?:\.[0-5]\d)?{_MERIDIEM}){_ZONE}"
)
_AT = rf"(?:T|,? {{1,2}}(?:at |{DASH} |@ )?)"
DAY_AND_CLOCK = rf"(?:{DAY}|{_WEEKDAY}|Today|Yesterday){_AT}{CLOCK}(?: {YEAR})?"
#: A day, a time of day or both.
STAMP = rf"(?:{DAY_AND_CLOCK}|{CLOCK}(?:,? {DAY})?|{DAY})"
#: How any stamp, period or loose day starts. It is much quicker to compile than they are.
DATE_START = (
    r"(?:\d|Q\d|Today|Yesterday"
    r"|(?i:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun))"
)
#: What dates a line only if it is alone, or set off from the rest.
LOOSE_DAY = rf"(?:{_WEEKDAY}|{_ORDINAL})"
_PERIOD = rf"(?:(?:{MONTH} |Q[1-4] |\d\d/)?{YEAR}(?: Q[1-4])?|\d{{1,4}} BCE?)"
#: A month, quarter or year, or a range of them.
PERIOD = rf"{_PERIOD}(?: ?{DASH} ?(?:{_PERIOD}|\d\d\b|present\b))?"

MAIL_DIVIDER = r"(?i:-{2,} ?(?:original|forwarded) (?:message|by)\b|begin forwarded message:)"
#: Labels of the day that a text is about, rather than the one on which it was written.
TOPIC_LABEL = (
    r"(?i:(?:incident|meeting|visit|event|outage) date"
    r"|date of (?:the )?(?:incident|meeting|visit|service|event))"
)
#: A line that ends in one of these was wrapped, whatever the next one starts with.
DANGLING = frozenset(
    "at on in by of to from since until till before after between and or the about around was "
    "dated for a".split()
)


def stamp_at(text: str, start: int = 0, end: int = maxsize) -> re.Match[str] | None:
    """Match a day, a time of day or both at `start`."""
    return shape(DATE_START).match(text, start, end) and shape(STAMP).match(text, start, end)


def first_stamp(text: str, lead: str) -> re.Match[str] | None:
    """Find the first stamp that directly follows a match of the pattern `lead`."""
    starts = (found.end() for found in shape(f"{lead}(?={DATE_START})").finditer(text))
    return next((stamp for start in starts if (stamp := stamp_at(text, start))), None)


def has_year(text: str, stamp: Extent | None) -> bool:
    """Say whether a stamp states its year."""
    return bool(stamp and shape(rf"{YEAR}|{NUMERIC_DATE}").search(text, *stamp))
