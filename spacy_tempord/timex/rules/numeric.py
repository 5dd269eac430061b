"""Dates written in digits: ISO 8601, slashes and dots."""

from .. import guards
from ..gregorian import computer_year
from ..lexicon import MONTHS, words
from ..partial import Clock, PartialDate
from ..parts import (
    CLOSES,
    DATE_MARKS,
    DIGITS,
    DOT,
    FULL_YEAR,
    JOINER,
    MERIDIEM,
    MONTH_NAME,
    MONTH_WORDS,
    SLASH,
    WHOLE,
    read_month,
)
from .base import Match, Rules, Scan, with_year
from .clock import OFFSET, ZONE, read_zone, valid
from .years import range_end

RULES = Rules()

_TIME = (
    r"(?P<hour>[0-2]\d)(?::?(?P<minute>[0-5]\d)(?::?(?P<second>[0-6]\d)"
    rf"(?:[.,](?P<fraction>\d{{1,9}}))?)?)?(?P<zone>z|{OFFSET}(?!:\d)|[+-][01]\d(?!:)|{ZONE})?"
)
_DATE_CUES = words(
    "on dated since until till from by born died dob date date: dob: due seen admitted discharged"
    " signed filed received served issued"
)
_DAY_CUES = words("on dated since until till due")
#: These come before fractions too.
_WEAK_DAY_CUES = _DATE_CUES | words(
    "through thru before after for this next last starting effective onset eta update"
)
_HAPPENINGS = words("occurred happened started shipped completed closed opened arrived submitted")
_TIME_CUE = r"\b(?:at|about|around|approx\.?|approximately) "
_CLOCK_NEXT = rf",? (?:at |@ ?|approx\.? |around |about )?\d\d?(?:[:h]\d\d| ?{MERIDIEM})"


def _with_time(date: PartialDate, match: Match) -> PartialDate | None:
    if match["hour"]:
        second = int(match["second"]) if match["second"] else None
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
        date.clock = Clock(hour, minute, second, match["fraction"] or "", *read_zone(match["zone"]))
        if not valid(date.clock):
            return None
    return date


def _is_code(match: Match, scan: Scan) -> bool:
    if scan.trusting or scan.joined_date(match.start(), r"[-/]|--"):
        return False
    start, end = match.span()
    if scan.text.after(end, r"[-/]\d{1,4}[-/.]\d\d?[-/.]\d|[:,]\d\d?:\d\d|,"):
        end = len(scan.text.lower)  # A range, a clock time or the next column follows.
    in_column = scan.text.before(start, ",", 1)
    return guards.is_glued(scan.text, 0 if in_column else start, end)


@RULES.add(
    DIGITS,
    rf"(?P<year>[012]\d{{3}})(?P<sep>[-/.])(?P<month>[01]?\d)(?P=sep)(?P<day>[0-3]?\d)(?:[t_]{_TIME})?",
    DATE_MARKS,
)
def iso_date(match: Match, scan: Scan) -> PartialDate | None:
    """2023-05-02, 2023/5/2, 2023-05-02T03:45:00Z"""
    date = PartialDate(year=int(match["year"]), month=int(match["month"]), day=int(match["day"]))
    if not match["hour"] and _is_code(match, scan):
        return None
    if match["sep"] == "." and guards.is_labelled(scan.text, match.start()):
        return None
    return _with_time(date, match)


@RULES.add(
    DIGITS,
    rf"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)(?:t{_TIME})?",
)
def compact_date(match: Match, scan: Scan) -> PartialDate | None:
    """20230502T034500Z, on 20230502"""
    cued = scan.trusting or scan.text.word_before(match.start()) in _DATE_CUES
    if not (match["minute"] or cued or scan.text.after(match.end(), r" \d\d:\d\d")):
        text, (start, end) = scan.text, match.span()
        coded = guards.is_glued(text, start, end) or text.before(start, r"\w-|[:=] ?", 2)
        coded = coded or text.after(end, r"-\w")
        if coded or guards.is_labelled(text, start) or guards.counts_things(text, end):
            return None
        if not ("1990" <= match["year"] < "2040" and "01" <= match["day"] <= "31"):
            return None
    date = PartialDate(year=int(match["year"]), month=int(match["month"]), day=int(match["day"]))
    return _with_time(date, match)


@RULES.add(
    DIGITS,
    r"(?P<a>[0-3]?\d)(?P<sep>[-/.])(?P<b>[0-3]?\d)(?P=sep)(?P<year>[12]\d{3}|\d\d)",
    DATE_MARKS,
)
def numeric_date(match: Match, scan: Scan) -> PartialDate | None:
    """6/15/52, 25.01.2022"""
    first, second = int(match["a"]), int(match["b"])
    if not 1 <= min(first, second) <= 12 or max(first, second) > 31 or _is_code(match, scan):
        return None
    if match["sep"] == "." and scan.text.before(match.start(), r"\b(?:version|ver\.?|v\.?|build) "):
        return None
    if len(match["year"]) == 2 and not scan.trusts(match):
        text, padded = scan.text, len(match["a"] + match["b"]) == 4
        if guards.is_labelled(text, match.start()) or guards.is_amount(text, *match.span()):
            return None
        # With dots or hyphens it is as likely a version, a sort code or a team's record.
        if match["sep"] != "/" and not (
            text.word_before(match.start()) in (_DATE_CUES if padded else ("on", "dated", "born"))
            or text.after(match.end(), r",? \d\d?:\d\d")
            or (text.starts_line(match.start()) and (padded or text.after(match.end(), r"\n")))
            or (text.word_before(match.start()) in ("served", "issued", "signed", "admitted"))
            or (padded and scan.joined_date(match.start(), JOINER))
        ):
            return None
    return with_year(_day_and_month(match, scan), match["year"])


def _day_and_month(match: Match, scan: Scan) -> PartialDate:
    """Read two numbers whose order the document decides, unless dots put the day first."""
    first, second = int(match["a"]), int(match["b"])
    if match["sep"] == "." and max(first, second) <= 12 and not scan.dots_month_first:
        return PartialDate(month=second, day=first)
    return PartialDate(month=first, day=second, numeric=True)


def _is_day(match: Match, scan: Scan) -> bool:
    """Tell a day with no year from a fraction or a score."""
    text, (start, end), first, second = scan.text, match.span(), int(match["a"]), int(match["b"])
    last, cue = scan.joined_date(start, rf"{JOINER}|,? | of | \("), text.word_before(start)
    if guards.counts_things(text, end) or match[0] == "24/7":
        return False
    if last and (last.numeric or (not last.day and (last.weekday or last.day_part))):
        return last.weekday is not None or not text.before(start, r"\d ", 2)
    if text.after(end, r" (?:of|scale|dose|strength|ns|normal|pain)\b"):
        return False
    closed, fraction = text.after(end, CLOSES), first <= second <= 10 and match[0][0] != "0"
    if text.after(end, _CLOCK_NEXT):
        return True
    if cue in _DAY_CUES:
        return bool(closed) or not (first < second <= 4 or first == second)
    if guards.opens_entry(text, start) and text.after(end, r":| - |, \d" if fraction else CLOSES):
        return first != second or not fraction
    if guards.is_labelled(text, start) or guards.is_level(text, start):
        return False
    usual = any(date.numeric for date in scan.recent_dates(start, 400))
    if cue in _WEAK_DAY_CUES:
        closed = closed or text.cased_after(end, r" [A-Z]")
        return bool(closed) and (not fraction or (usual and cue not in ("by", "for", "from")))
    return bool(closed) and not fraction and cue.endswith("ed") and (usual or cue in _HAPPENINGS)


@RULES.add(DIGITS, r"(?P<a>[0-3]?\d)(?P<sep>/)(?P<b>[0-3]?\d)(?![/.]\d)", SLASH)
def numeric_day(match: Match, scan: Scan) -> PartialDate | None:
    """on 3/14, Friday 28/03"""
    low, high = sorted((int(match["a"]), int(match["b"])))
    if not 1 <= low <= 12 or high > 31 or scan.text.before(match.start(), r"\d[/.]|[$£€]", 2):
        return None
    return _day_and_month(match, scan) if scan.trusts(match) or _is_day(match, scan) else None


def _is_like_dotted_dates(match: Match, scan: Scan) -> bool:
    """Say whether 09.11 is in the month of another dotted date, and is no amount or time."""
    text, start = scan.text, match.start()
    if not (match["a"][0] == "0" or text.word_before(start) in _DAY_CUES):
        return False
    if guards.is_glued(text, start, match.end("b")) or guards.is_labelled(text, start):
        return False
    may_be_time = int(match["a"]) < 24 and (
        match["b"] in ("05", "10")
        or guards.opens_entry(text, start)
        or text.before(start, _TIME_CUE)
        or scan.joined_date(start, ",? ")
        or scan.follows_dotted_time()
    )
    return not may_be_time and match["b"] in scan.dotted_months


@RULES.add(
    DIGITS, rf"(?P<a>[0-3]\d)(?P<sep>\.)(?P<b>0[1-9]|1[0-2])(?:\.(?= [a-z])|(?={CLOSES}))", DOT
)
@RULES.add(DIGITS, rf"(?<=day )(?P<a>[0-3]?\d)(?P<sep>\.)(?P<b>[1-9])(?={CLOSES})", DOT)
def dotted_day(match: Match, scan: Scan) -> PartialDate | None:
    """on 16.05, Friday 7.6"""
    text, start = scan.text, match.start()
    last = scan.joined_date(start, " ")
    cued = text.word_before(start) in ("on", "dated") or (
        last and last.weekday and len(match["b"]) == 1
    )
    if not (cued or _is_like_dotted_dates(match, scan)) or guards.is_level(text, start):
        return None
    return _day_and_month(match, scan) if 1 <= int(match["a"]) <= 31 else None


@RULES.add(
    DIGITS, rf"(?<=\bon )(?P<year>{FULL_YEAR}) (?P<month>0\d|1[0-2]) (?P<day>[0-3]\d){WHOLE}"
)
@RULES.add(DIGITS, r"(?P<year>\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)(?= \d\d:\d\d:\d\d)")
def unmarked_date(match: Match, scan: Scan) -> PartialDate:
    """on 2016 10 16; the 180220 of a log's 180220 15:32:35"""
    year = int(match["year"]) if len(match["year"]) == 4 else computer_year(int(match["year"]))
    return PartialDate(year=year, month=int(match["month"]), day=int(match["day"]))


@RULES.add(
    DIGITS,
    rf"(?P<day>[0-3]?\d)(?P<sep>[-/.]?)(?P<month>{MONTH_NAME})(?P=sep)(?P<year>\d{{4}}|\d\d)",
    MONTH_WORDS,
)
@RULES.add(
    DIGITS,
    rf"(?P<year>{FULL_YEAR})[-/ ](?P<month>{MONTH_NAME})[-/ ]"
    rf"(?<! may )(?P<day>[0-3]?\d){WHOLE}(?!,? \d{{4}}| [a-z])",
    MONTH_WORDS,
)
@RULES.add(
    MONTHS, rf"(?P<month>{MONTH_NAME})[-/](?P<year>{FULL_YEAR})[-/](?P<day>[0-3]?\d)", MONTH_WORDS
)
@RULES.add(
    DIGITS, rf"(?P<year>{FULL_YEAR})[-/](?P<day>[0-3]?\d)[-/](?P<month>{MONTH_NAME})", MONTH_WORDS
)
@RULES.add(
    DIGITS, rf"(?P<day>[0-3]?\d)[-/](?P<year>{FULL_YEAR})[-/](?P<month>{MONTH_NAME})", MONTH_WORDS
)
def packed_date(match: Match, scan: Scan) -> PartialDate | None:
    """10/Oct/2000, 04-MAY-20, 4May2020, 2020-May-04"""
    date = PartialDate(month=read_month(match["month"]), day=int(match["day"]))
    return None if scan.text.before(match.start(), r"\w", 1) else with_year(date, match["year"])


@RULES.add(DIGITS, r"(?P<month>0[1-9]|1[0-2])-(?P<day>[0-3]\d)(?= \d\d:\d\d)", DATE_MARKS)
def logged_day(match: Match, scan: Scan) -> PartialDate | None:
    """The 03-14 of a log line that starts with 03-14 23:58:01"""
    if not scan.text.starts_line(match.start()):
        return None
    return PartialDate(month=int(match["month"]), day=int(match["day"]))


@RULES.add(DIGITS, rf"(?P<year>{FULL_YEAR})-?w(?P<week>[0-5]\d)(?:-?(?P<weekday>[1-7]))?")
@RULES.add("week", rf"week (?P<week>[0-5]?\d)(?:,| of)? (?P<year>{FULL_YEAR})(?P<weekday>)")
def iso_week(match: Match, scan: Scan) -> PartialDate:
    """2020-W53, week 12 of 2021"""
    weekday = int(match["weekday"]) if match["weekday"] else None
    return PartialDate(year=int(match["year"]), week=int(match["week"]), weekday=weekday)


@RULES.add(DIGITS, r"(?P<year>(?:19|20)\d\d)-(?P<month>0[1-9]|1[0-2])", DATE_MARKS)
@RULES.add(DIGITS, r"(?P<month>0?[1-9]|1[0-2])/(?P<year>(?:19|20)\d\d)", DATE_MARKS)
@RULES.add(DIGITS, r"(?P<month>0[1-9]|1[0-2])[.-](?P<year>(?:19|20)\d\d)", DATE_MARKS)
def numeric_month(match: Match, scan: Scan) -> PartialDate | None:
    """2021-03, 03/2021"""
    year, month, text = int(match["year"]), int(match["month"]), scan.text
    if match[0][4] == "-" and range_end(year, match["month"]) is not None:
        return None  # 2004-05 and 1998-02 are ranges of years.
    if match[0][2] in ".-" and not scan.trusting:
        start = match.start()
        cued = text.word_before(start) in ("in", "since", "until", "from") or text.starts_line(
            start
        )
        if (guards.is_level(text, start) and text.word_before(start) != "in") or not (
            cued or scan.joined_date(start, JOINER)
        ):
            return None
    if _is_code(match, scan) or guards.is_labelled(text, match.start()):
        return None
    if guards.counts_things(text, match.end()) or (match[0][1] == "/" and year == 2000):
        return None
    return PartialDate(year=year, month=month)


@RULES.add(
    "the week calendar iso epi epidemiological cw",
    r"(?:(?P<named>the week|(?:calendar|iso|epi|epidemiological) week|cw) ?|week )"
    rf"(?P<week>[1-4]?\d|5[0-3]){WHOLE}(?(named)|(?= of (?:this|last|next|that|the) year))",
    words("week cw"),
)
def week_of_year(match: Match, scan: Scan) -> PartialDate | None:
    """calendar week 21, week 27 of last year"""
    text, end = scan.text, match.end()
    if not text.after(end, rf"{CLOSES}| of \w+ year") or text.after(end, rf"{JOINER}\d"):
        return None
    return PartialDate(week=int(match["week"])) if int(match["week"]) else None
