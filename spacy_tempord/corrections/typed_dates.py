"""Read a date, or a stretch from one date to another, as a person types it."""

import re
from typing import NamedTuple

from ..dating.given_dates import NO_DATE, ends_too_early, given_time
from ..dating.time_words import value_words
from ..errors import TempordError
from ..inputs.written_dates import may_be_year_first
from ..timex import Timex, bounds_of_value, find_timexes
from ..timex.gregorian import DAY

_NONE = frozenset("|-|?|none|no date|no end|undated|unknown|not known|tbc|n/a|n.d".split("|"))
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]*"
#: Other ways to write what the rules read.
_RESPELT = {
    r"(?i)^(?=week of )": "the ",
    r"(?i)^(winter (?:of )?\d{4})[-/–](?:\d\d){1,2}$": r"\1",
    r"(?i)^(.+) \(?(?:approx(?:imately|\.)?|or so)\)?$": r"about \1",
    r"(?i)^(?:from )?(.+) onwards?$": r"\1 or later",
    r"(?i)^(?!on or )(.+) or (?!later|earlier|after|before)(.+)$": r"between \1 and \2",
    r"(?<=\d) 00:00:00$": "",
}
_QUALIFIERS = {
    "by": r"(?:by|on or before|no later than|not after) (.+)|(.+) or (?:earlier|before)",
    "onward": r"(?:on or after|not before|no earlier than) (.+)|(.+) or (?:later|after)",
    "before": r"(?:before|prior to) (.+)",
    "after": r"after (.+)",
    "about": r"(?:(?:on or )?about |around |circa |approx(?:imately|\.)? |ca?\.? ?|~ ?)(.+)|(.+)\?",
}
_MODS = {None: "", "APPROX": "about ", "START": "early ", "MID": "mid ", "END": "late "}
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
#: From this two-digit year on, the century is the last one. Those below 40 are in this one.
_LAST_CENTURY, _THIS_CENTURY = 70, 40
_SHORT_YEAR = (
    rf"(?<![\d:/.-])(\d\d?([/.-])\d\d?\2|\d\d?[ -]{MONTH}[ -]'?)(\d\d)"
    r"(?![\d:/.-]| ?(?i:bce?|ad|ce)\b)"
)
#: A TIMEX3 value, but not a decade or century, which would look like any small number.
_VALUE = r"(?:[a-z]+ )?(?:BC)?\d{4}[^/]*(?:/(?:BC)?\d{4}[^/]*)?"
_ADVICE = "Write a date such as 12 March 2024, March 2024 or 2024-03-12 09:30, or 'no date'."


class Typed(NamedTuple):
    """Values for `given_date` and `given_end`. None is for the one that was not typed."""

    start: str | None
    end: str | None = None


def read_typed(typed: str, day_first: bool | None = None) -> Typed:
    """Without `day_first`, a date such as 03/04/2024 is an error."""
    text = " ".join(typed.split()).strip("'").rstrip(".")
    if text.lower() in _NONE:
        return Typed(NO_DATE)
    try:
        if len(text) > 120:
            raise _Unreadable(f"is not a date. {_ADVICE}")
        if day_first is None and "-" in text[:3] and (other := may_be_year_first(text)):
            raise _Unreadable(f"could have its year first, as {other}. Write the month's name.")
        text = re.sub(_SHORT_YEAR, _with_century, text)
        for shape, plain in _RESPELT.items():
            text = re.sub(shape, plain, text)
        orders = (False, True) if day_first is None else (day_first,)
        one, *others = dict.fromkeys(_read(text, order) for order in orders)
        if others:
            raise _Unreadable(
                f"could be {typed_words(one)} or {typed_words(others[0])}. Write the month's name."
            )
    except _Unreadable as error:
        raise TempordError(f"{typed!r:.60} {error}") from None
    return one


def read_end(typed: str, day_first: bool | None = None) -> str:
    start, end = read_typed(typed, day_first)
    if (start and end) or (start or "").startswith(("before", "after", "by", "onward")):
        raise TempordError(f"{typed!r:.60} cannot be an end. Give one date, such as March 2024.")
    return start or end or NO_DATE


def given_words(given: str) -> str:
    """Say a value in words that `read_typed` reads as that very value."""
    if (found := given_time(given)) is None:
        return "no date"
    kind, time = found
    words = value_words(time.value, time.mod)
    words = {"in": words, "onward": f"{words} or later"}.get(kind, f"{kind} {words}")
    try:
        return words if read_typed(words) == Typed(given) else given
    except TempordError:
        return given


def typed_words(typed: Typed) -> str:
    return " to ".join(given_words(one) for one in typed if one)


class _Unreadable(Exception):
    """The rest of a sentence that starts with what was typed."""


def _with_century(found: re.Match[str]) -> str:
    year = int(found[3])
    if _THIS_CENTURY <= year < _LAST_CENTURY:
        raise _Unreadable(f"could be in 19{year} or 20{year}. Write all four digits.")
    return f"{found[1].rstrip(chr(39))}{19 if year >= _LAST_CENTURY else 20}{found[3]}"


def _read(text: str, day_first: bool) -> Typed:
    if re.fullmatch(_VALUE, text) and given_time(text):
        return Typed(text)
    if found := re.fullmatch(r"(?i)(?:until|till|to) (.+)", text):
        return Typed(None, _one(found[1], day_first))
    if found := re.fullmatch(r"(?i)(.+), until (.+)", text):
        return _checked(_read(found[1], day_first).start or NO_DATE, _one(found[2], day_first))
    if found := re.fullmatch(r"(?i)between (.+) and (.+)", text):
        first, last = _checked(*_two(f"{found[1]} to {found[2]}", day_first))
        return Typed("/".join((one or "").rpartition(" ")[2] for one in (first, last)))
    for word, shape in _QUALIFIERS.items():
        if found := re.fullmatch(shape, text, re.IGNORECASE):
            return Typed(f"{word} {_one(found[found.lastindex or 1], day_first).split()[-1]}")
    text = re.sub(r"(?i)^(?:from|since) ", "", text)
    if len(find_timexes(text, day_first=day_first)) == 2:
        return _checked(*_two(text, day_first))
    return Typed(_one(text, day_first))


def _one(text: str, day_first: bool) -> str:
    text = re.sub(r"(?i)^(?:on|in|at|during) ", "", text)
    found = find_timexes(text, day_first=day_first)
    if (
        len(found) != 1
        or text[: found[0].start].lower() not in ("", "the ")
        or (found[0].end != len(text))
    ):
        if re.fullmatch(r"\d{4}", text):
            return text
        raise _Unreadable(f"is not a date. {_ADVICE}")
    return _value(found[0].timex, text)


def _two(text: str, day_first: bool) -> tuple[str, str]:
    found = find_timexes(text, day_first=day_first)
    if len(found) == 2 and (found[0].start, found[1].end) == (0, len(text)):
        link = text[found[0].end : found[1].start].strip().lower()
        if link in ("to", "until", "till", "through", "-", "–", "—"):
            first, last = (_value(one.timex, text[one.start : one.end]) for one in found)
            return first, last
    raise _Unreadable(f"is not one date, nor one date 'to' another. {_ADVICE}")


def _checked(start: str, end: str) -> Typed:
    if ends_too_early(start, end):
        raise _Unreadable("ends before it starts. Correct one of its dates.")
    return Typed(start, end)


def _value(timex: Timex, words: str) -> str:
    value = timex.value or ""
    if not value:
        raise _Unreadable("is no day of the calendar. Check its day and month.")
    if value.startswith("XX"):
        raise _Unreadable("does not say which year. Write the date in full, as in 12 March 2024.")
    # A zone that is named, such as EST, shows only in the bounds.
    offset = re.search(r"[+-]\d\d:\d\d$", timex.earliest or "")
    value += offset[0] if offset and re.search(r"T[\d:.]+$", value) else ""
    bounds = bounds_of_value(value)
    if bounds is None or timex.mod not in _MODS:
        raise _Unreadable(f"is not a date. {_ADVICE}")
    weekday = re.search(r"(?i)\b(mon|tue|wed|thu|fri|sat|sun)", words)
    if weekday and re.match(r"\d{4}-\d\d-\d\d", value):
        day = bounds_of_value(value[:10]) or bounds
        actual = _WEEKDAYS[(day.earliest or 0) // DAY % 7]
        if actual[:3].lower() != weekday[1].lower():
            raise _Unreadable(f"is unclear: {value_words(value[:10])} is a {actual}. Correct one.")
    return _MODS[timex.mod] + value
