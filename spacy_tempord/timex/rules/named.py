"""Dates with the name of a month in them, and days of the month."""

from .. import guards
from ..lexicon import MONTHS, ONES, SHORT_WEEKDAYS, TENS, words
from ..partial import PartialDate, Shift
from ..parts import (
    BELOW_100,
    CLOSES,
    COUNTED,
    DATE_MARKS,
    DAY,
    DIGITS,
    EARLY_YEAR,
    ERA,
    FULL_YEAR,
    JOINER,
    MERIDIEM,
    MONTH,
    MONTH_NAME,
    MONTH_WORDS,
    NUMBER_STARTS,
    ORDINAL,
    ORDINAL_STARTS,
    YEAR,
    marks,
    one_of,
    read_month,
    read_number,
)
from .base import Match, Rules, Scan, with_year

RULES = Rules()

#: In "on 4 May, 1500 troops left" the number is no year.
_NO_COUNT = rf"(?!(?:,? 1[0-8]\d0|, \d\d00(?<!\d, 2000)) {COUNTED}\b)"
_AND_YEAR = rf"(?:{_NO_COUNT}(?:,? |,| of )(?P<year>{YEAR}|{EARLY_YEAR}))?"
_OF_MONTH = r" of (?:this|last|next|that|the|each|every) (?:\w+ )?(?:month|year)\b"
_END_OF_DAY = rf"(?![\w%]|[.:]\d|,\d{{3}}\b| ?{MERIDIEM}| ?{ERA})"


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
@RULES.add(
    MONTHS, rf"(?P<month>{MONTH_NAME})[-/](?P<day>[0-3]?\d)[-/](?P<year>\d{{4}})", DATE_MARKS
)
@RULES.add(
    MONTHS, rf"(?P<month>{MONTH}) (?P<day>{BELOW_100}),? (?P<year>{YEAR})", frozenset(ONES | TENS)
)
@RULES.add(
    MONTHS,
    rf"(?P<month>{MONTH}), (?P<day>\d\d?(?:st|nd|rd|th))(?={CLOSES}| \d){_AND_YEAR}",
    words("st nd rd th"),
)
@RULES.add(
    MONTHS,
    rf"(?P<month>{MONTH_NAME})[-/]?(?P<day>{DAY}){_END_OF_DAY}(?![-/]\w*\d){_AND_YEAR}",
    marks("-/0123456789"),
)
def month_first(match: Match, scan: Scan) -> PartialDate | None:
    """May 4, 2020; Jan. 5; Nov30, 1996; June twenty six, 1974"""
    text = scan.text
    if not match["year"]:
        packed = text.lower[match.start("day") - 1] not in " ."
        # "Mar-24" is as likely a month of 2024, and "mar1" a name.
        sure = len(match["day"]) != 2 and (text.cased[match.start()].isupper() or "/" in match[0])
        sure = sure or bool(text.after(match.end(), rf" ?\({one_of(SHORT_WEEKDAYS)}"))
        if packed and not (sure or scan.joined_date(match.start(), r"[- ,(]{1,2}")):
            return None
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
    rf"(?:the (?={ORDINAL} ))?(?P<day>{DAY})"
    rf"(?: day of | of |[ -]|\. (?={MONTH}(?: \d{{4}}|, \d\d?:\d\d)))"
    rf"(?P<month>{MONTH}){_AND_YEAR}",
    MONTH_WORDS,
)
@RULES.add(
    NUMBER_STARTS, rf"(?P<day>{BELOW_100}) (?P<month>{MONTH}),? (?P<year>{YEAR})", MONTH_WORDS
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
    DIGITS,
    rf"{DAY}(?=(?:, {DAY}){{0,4}}(?:{JOINER}|/)(?:the )?{DAY}(?: of)? (?P<month>{MONTH}))",
    MONTH_WORDS,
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
    closed = text.after(match.end(), rf"(?! (?:were|are|had|have) \w+ed){CLOSES}|{_OF_MONTH}")
    if listed and not (match["year"] or closed):
        return None
    return with_year(PartialDate(month=last.month, day=day), match["year"])


@RULES.add(
    ORDINAL_STARTS | {"the"},
    rf"(?P<the>the )?(?P<day>{ORDINAL})"
    r"(?: (?P<month>inst|ult|prox)(?:ant|imo|\b\.?)| day(?= of (?:each|every) month))?",
)
def day_of_month(match: Match, scan: Scan) -> PartialDate | None:
    """on the 14th, Tue 13th, the 29th ult."""
    text, (start, end), day = scan.text, match.span(), int(read_number(match["day"]))
    if not 1 <= day <= 31:
        return None
    if match["month"]:
        steps = {"ult": -1, "inst": 0, "prox": 1}[match["month"]]
        return PartialDate(day=day, shift=Shift(steps, "month", "reference"))
    last, cue = scan.joined_date(start, f"{JOINER}|,? | of "), text.word_before(start)
    of_month, in_digits = text.after(end, _OF_MONTH), match["day"][0].isdigit()
    closed = of_month or text.after(end, rf"{CLOSES}| (?:around|about|\d)|{JOINER}\d")
    if cue == "on" and in_digits:
        closed = closed or text.after(end, r" [a-z]+ed\b")
    if last and last.weekday and not last.day and (match["the"] or in_digits):
        sure = bool(closed or text.after(end, rf" \w+ ?{MERIDIEM}| (?:until|till)\b"))
    elif not (closed and (in_digits or day > 12 or of_month)):
        sure = False
    elif match["the"]:
        cued = cue in ("on", "by", "until", "till", "since", "from", "before", "after", "for")
        sure = bool(cued or last or of_month)
    else:
        follows = last and (last.day or (last.day_part and cue == "of"))
        sure = in_digits and bool(of_month or cue == "on" or follows)
    return PartialDate(day=day) if sure or (in_digits and scan.trusts(match)) else None


@RULES.add(DIGITS, r"(?<=day )[0-3]?\d(?=[.!?;:)](?!\d)|$|\n| at \d)")
def day_after_weekday(match: Match, scan: Scan) -> PartialDate | None:
    """The 21 of Monday 21"""
    last = scan.joined_date(match.start(), " ")
    bare = last and last.weekday and last == PartialDate(weekday=last.weekday)
    return PartialDate(day=int(match[0])) if bare and 12 < int(match[0]) <= 31 else None


@RULES.add(
    MONTHS,
    rf"(?P<month>{MONTH}) of (?P<year>[3-9]\d(?<!3[01])(?={CLOSES})|{EARLY_YEAR})",
    words("of"),
)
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
    listed = listed or text.before(start, r"\bby end ")
    verb = match[0] in ("may", "march") and text.after(end, r" (?!(?:of|and|to|or)\b)[a-z]")
    if listed and (text.cased[start].isupper() or not (text.has_case or verb)):
        return PartialDate(month=read_month(match[0]))
    if scan.trusts(match) or guards.is_month(text, start, end):
        return PartialDate(month=read_month(match[0]))
    return None
