"""Dates with the name of a month, weekday or holiday in them."""

from .. import guards, lexicon
from ..lexicon import MONTHS, SHORT_WEEKDAYS, WEEKDAYS
from ..partial import PartialDate
from ..parts import (
    COUNTED,
    DAY,
    DIGITS,
    ERA,
    FULL_YEAR,
    JOINER,
    MERIDIEM,
    MONTH,
    MONTH_NAME,
    ORDINAL,
    ORDINAL_STARTS,
    WEEKDAY,
    YEAR,
    one_of,
    read_month,
    read_number,
)
from .base import Match, Rules, Scan, with_year

RULES = Rules()

#: In "on 4 May, 1500 troops left" the number is no year.
_NO_COUNT = rf"(?!(?:,? 1[0-8]\d0|, \d\d00(?<!\d, 2000)) {COUNTED}\b)"
_AND_YEAR = rf"(?:{_NO_COUNT}(?:,? |,| of )(?P<year>{YEAR}))?"
_END_OF_DAY = rf"(?![\w%]|[.:]\d|,\d{{3}}\b| ?{MERIDIEM}| ?{ERA})"
_HOLIDAYS = [*lexicon.FIXED_HOLIDAYS, *lexicon.WEEKDAY_HOLIDAYS, *lexicon.EASTER_HOLIDAYS]
_NTH = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": -1}


def _is_verb(match: Match, scan: Scan) -> bool:
    """Say whether the month of "3 may fail" or "they march 20 miles" is no month."""
    text, start = scan.text, match.start("month")
    if (
        match["month"] not in ("may", "march", "mar", "dec", "sep")
        or match["year"]
        or scan.trusting
    ):
        return False
    if text.has_case and text.cased[start].isupper():
        return False
    if text.after(match.end("month"), r" (?:be|have|not|also|well|still)\b"):
        return True
    cued = text.word_before(match.start()) in guards.TIME_CUES - {"to", "this", "of", "for", "in"}
    stamped = text.after(match.end(), r",? (?:at )?\d\d?:\d\d")
    closed = not text.has_case and match[0][-1].isdigit() and text.after(match.end(), r"[,.)]|$")
    return not (cued or stamped or closed or scan.joined_date(match.start(), f"{JOINER}|,? "))


def _month_day(match: Match, scan: Scan) -> PartialDate | None:
    day = int(read_number(match["day"]))
    if _is_verb(match, scan) or day == 0 or (day > 31 and not match["year"]):
        return None
    date = PartialDate(month=read_month(match["month"]), day=day)
    return with_year(date, match["year"])


@RULES.add(MONTHS, rf"(?P<month>{MONTH})(?: the | |(?<=\.))(?P<day>{DAY}){_END_OF_DAY}{_AND_YEAR}")
@RULES.add(MONTHS, rf"(?P<month>{MONTH_NAME})[-/](?P<day>[0-3]?\d)[-/](?P<year>\d{{4}})")
def month_first(match: Match, scan: Scan) -> PartialDate | None:
    """May 4, 2020; Jan. 5"""
    text = scan.text
    if not match["year"]:
        if match["day"].isdigit() and text.after(match.end(), rf" {MONTH} \d{{4}}"):
            return None
        cued = (
            text.word_before(match.start()) not in ("in", "last") and not match["month"].isalpha()
        )
        if (
            guards.counts_things(text, match.end())
            and text.word_before(match.start()) != "on"
            and not cued
        ):
            return None
        if match["day"].isalpha() and text.after(match.end(), r"[ -](?:quarter|half|time|place)"):
            return None
    return _month_day(match, scan)


@RULES.add(
    ORDINAL_STARTS | {"the"},
    rf"(?:the (?={ORDINAL} ))?(?P<day>{DAY})(?: day of | of |[ -]|\. (?={MONTH} \d{{4}}))"
    rf"(?P<month>{MONTH}){_AND_YEAR}",
)
def day_first(match: Match, scan: Scan) -> PartialDate | None:
    """4 May 2020, the 4th of May"""
    text, start = scan.text, match.start()
    if text.before(start, r"\w|\d[.,:]|[$£€#]", 2):
        return None
    if not match["year"]:
        if text.after(match.end(), rf" {DAY}(?:, {FULL_YEAR}| \d\d:\d\d:)"):
            return None  # The month belongs to the day after it.
        if not match["day"][0].isdigit() and " of " not in match[0]:
            return None
    return _month_day(match, scan)


@RULES.add(
    DIGITS, rf"{DAY}(?=(?:, {DAY}){{0,4}}(?:{JOINER}|/)(?:the )?{DAY}(?: of)? (?P<month>{MONTH}))"
)
def day_starting_range(match: Match, scan: Scan) -> PartialDate | None:
    """The 3 of 3-5 May"""
    text, start, day = scan.text, match.start(), int(read_number(match[0]))
    if text.before(start, r"\w|\d[-.,:/]|[$£€#]", 2) or guards.is_labelled(text, start):
        return None
    if match["month"] == "may" and text.has_case and text.cased[match.start("month")] == "m":
        return None
    return PartialDate(day=day) if 1 <= day <= 31 else None


@RULES.add(DIGITS, rf"(?P<day>{DAY}){_END_OF_DAY}(?![-/]\d){_AND_YEAR}")
def day_ending_range(match: Match, scan: Scan) -> PartialDate | None:
    """The 5, 2020 of May 3-5, 2020"""
    text, last = scan.text, scan.joined_date(match.start(), rf"{JOINER}|, |/")
    if not last or not last.day or not last.month or last.has_year or last.numeric:
        return None
    day = int(read_number(match["day"]))
    if not last.day < day <= 31 or guards.counts_things(text, match.end()):
        return None
    if not text.before(scan.found[-1].end, r"\d(?:st|nd|rd|th)?", 3):
        return None
    listed = text.before(match.start(), r"(?:,|and|or) | - ", 4)
    closed = r"[,.;:)]|$| (?:and|or|in|at|the|when|of (?:this|last|that|next))\b"
    if listed and not (match["year"] or text.after(match.end(), closed)):
        return None
    return with_year(PartialDate(month=last.month, day=day), match["year"])


@RULES.add(
    "the",
    r"the (?P<day>[0-3]?\d)(?:st|nd|rd|th)(?=[,.;)]|$| "
    r"(?:and|at|the|he|she|they|we|it|i|a|when|to|after|with|of (?:this|last|next|that|the) )\b)",
)
def day_of_month(match: Match, scan: Scan) -> PartialDate | None:
    """on the 14th"""
    cued = scan.text.word_before(match.start()) in ("on", "by", "until", "since", "from")
    if not (cued or scan.trusting or scan.joined_date(match.start(), f"{JOINER}|,? | of ")):
        return None
    return PartialDate(day=int(match["day"])) if 1 <= int(match["day"]) <= 31 else None


@RULES.add(MONTHS, rf"(?P<month>{MONTH}){_NO_COUNT}(?:,? | of |-)(?P<year>{YEAR})")
def month_of_year(match: Match, scan: Scan) -> PartialDate | None:
    """June 2016, March 44 BC"""
    if match["month"] == "march" and guards.is_amount(scan.text, *match.span()):
        return None
    return with_year(PartialDate(month=read_month(match["month"])), match["year"])


@RULES.add(MONTHS, MONTH)
def month(match: Match, scan: Scan) -> PartialDate | None:
    """October"""
    text, (start, end) = scan.text, match.span()
    last = scan.joined_date(start, rf"{JOINER}|, |/")
    listed = (last and last.month) or text.after(end, rf"(?:{JOINER}|/)(?:{DAY} )?{MONTH},? \d")
    verb = match[0] in ("may", "march") and text.after(end, r" (?!(?:of|and|to|or)\b)[a-z]")
    if listed and (text.cased[start].isupper() or not (text.has_case or verb)):
        return PartialDate(month=read_month(match[0]))
    if scan.trusting or guards.is_month(text, start, end):
        return PartialDate(month=read_month(match[0]))
    return None


@RULES.add(WEEKDAYS, WEEKDAY)
def weekday(match: Match, scan: Scan) -> PartialDate | None:
    """Thursday"""
    paper = r" (?:Times|Telegraph|Mirror|Express|Herald|Independent|[Ss]chool|Night Live)\b"
    if scan.text.cased_after(match.end(), paper):
        return None
    if scan.text.word_before(match.start()) in ("black", "bloody", "cyber"):
        return None
    return PartialDate(weekday=WEEKDAYS[match[0]])


@RULES.add(SHORT_WEEKDAYS, rf"(?P<name>{one_of(SHORT_WEEKDAYS)})\b\.?")
def short_weekday(match: Match, scan: Scan) -> PartialDate | None:
    """Wed., 4 May; on Tue"""
    text, name = scan.text, match["name"]
    dated = text.after(
        match.end(), rf",? (?:{DAY}[ -]{MONTH}|{MONTH} \d|\d+[-/.]\d+[-/.]\d|\d\d?:\d\d|at \d)"
    )
    cued = text.word_before(match.start()) in ("on", "last", "next", "this", "by", "until", "since")
    if name in ("sat", "sun", "wed", "weds", "mon"):
        capital = text.cased[match.start()].isupper()
        cued = cued and capital and not text.cased_after(match.end("name"), " [A-Z][a-z]")
        dated = dated if capital or not text.has_case else None
    return PartialDate(weekday=SHORT_WEEKDAYS[name]) if dated or cued or scan.trusting else None


@RULES.add(
    "the",
    rf"the (?P<nth>{one_of(_NTH)}) (?P<name>{WEEKDAY}) (?:of|in) (?P<month>{MONTH}){_AND_YEAR}",
)
def weekday_of_month(match: Match, scan: Scan) -> PartialDate:
    """the first Monday in May"""
    date = PartialDate(month=read_month(match["month"]), weekday=WEEKDAYS[match["name"]])
    date.nth = _NTH[match["nth"]]
    return with_year(date, match["year"])


@RULES.add(
    {name.split()[0].split("'")[0] for name in _HOLIDAYS},
    "(?P<name>" + one_of(_HOLIDAYS).replace("st ", r"st\.? ") + rf"){_AND_YEAR}",
)
def holiday(match: Match, scan: Scan) -> PartialDate | None:
    """Christmas Eve 1914, Easter"""
    thing = r" (?:islands?|trees?|eggs?|cards?|lights|gifts?|presents?|carols?|bunny|costumes?)\b"
    if scan.text.after(match.end(), thing):
        return None
    if (
        scan.text.has_case
        and match["name"] in ("good friday", "may day", "thanksgiving")
        and scan.text.cased[match.start()].islower()
    ):
        return None
    return with_year(PartialDate(holiday=match["name"].replace(".", "")), match["year"])
