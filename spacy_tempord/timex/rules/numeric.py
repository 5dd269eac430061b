"""Dates written in digits: ISO 8601, slashes and dots, years and their ranges."""

from .. import guards
from ..lexicon import words
from ..partial import Clock, PartialDate
from ..parts import (
    DASH,
    DIGITS,
    ERA,
    FULL_YEAR,
    JOINER,
    MONTH_NAME,
    SPOKEN_YEAR,
    THROUGH,
    WHOLE,
    read_month,
    read_number,
)
from .base import Match, Rules, Scan, with_year
from .clock import OFFSET, ZONE, read_zone, valid

RULES = Rules()

_TIME = (
    r"(?P<hour>[0-2]\d)(?::?(?P<minute>[0-5]\d)(?::?(?P<second>[0-6]\d)"
    rf"(?:[.,](?P<fraction>\d{{1,9}}))?)?)?(?P<zone>z|{OFFSET}(?!:\d)|[+-][01]\d(?!:)|{ZONE})?"
)
_DATE_CUES = words(
    "on dated since until till from by born died dob date date: dob: due seen admitted discharged"
    " signed filed received"
)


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
        return None
    date = PartialDate(year=int(match["year"]), month=int(match["month"]), day=int(match["day"]))
    return _with_time(date, match)


@RULES.add(DIGITS, r"(?P<a>[0-3]?\d)(?P<sep>[-/.])(?P<b>[0-3]?\d)(?P=sep)(?P<year>[12]\d{3}|\d\d)")
def numeric_date(match: Match, scan: Scan) -> PartialDate | None:
    """6/15/52, 25.01.2022"""
    first, second = int(match["a"]), int(match["b"])
    if not 1 <= min(first, second) <= 12 or max(first, second) > 31 or _is_code(match, scan):
        return None
    if match["sep"] == "." and scan.text.before(match.start(), r"\b(?:version|ver\.?|v\.?|build) "):
        return None
    if len(match["year"]) == 2 and not scan.trusting:
        text, padded = scan.text, len(match["a"] + match["b"]) == 4
        if guards.is_labelled(text, match.start()) or guards.is_amount(text, *match.span()):
            return None
        # With dots or hyphens it is as likely a version, a sort code or a team's record.
        if match["sep"] != "/" and not (
            text.word_before(match.start()) in (_DATE_CUES if padded else ("on", "dated", "born"))
            or text.after(match.end(), r",? \d\d?:\d\d")
            or (padded and text.starts_line(match.start()))
            or (padded and scan.joined_date(match.start(), JOINER))
        ):
            return None
    return with_year(PartialDate(month=first, day=second, numeric=True), match["year"])


@RULES.add(DIGITS, r"(?P<a>[0-3]?\d)/(?P<b>[0-3]?\d)(?![/.]\d)")
def numeric_day(match: Match, scan: Scan) -> PartialDate | None:
    """on 3/14"""
    first, second, text = int(match["a"]), int(match["b"]), scan.text
    if not 1 <= min(first, second) <= 12 or max(first, second) > 31:
        return None
    last = scan.joined_date(match.start(), JOINER)
    if not (scan.trusting or (last and last.numeric)):
        cue = text.word_before(match.start())
        stamped = text.starts_line(match.start()) and text.after(match.end(), r" \d\d?:\d\d")
        if not stamped and cue not in ("on", "dated", "since", "until", "till", "due"):
            return None
        if guards.counts_things(text, match.end()) or match[0] == "24/7":
            return None
        fraction = first < second <= 4 or first == second
        if text.after(match.end(), r" (?:of|scale|dose|strength|ns|normal|pain)\b") or (
            fraction and text.after(match.end(), r" (?!(?:at|and|with|for|the|after)\b)[a-z]")
        ):
            return None
    return PartialDate(month=first, day=second, numeric=True)


@RULES.add(
    DIGITS,
    rf"(?P<day>[0-3]?\d)(?P<sep>[-/.]?)(?P<month>{MONTH_NAME})(?P=sep)(?P<year>\d{{4}}|\d\d)",
)
@RULES.add(
    DIGITS,
    rf"(?P<year>{FULL_YEAR})[-/ ](?P<month>{MONTH_NAME})[-/ ]"
    rf"(?<! may )(?P<day>[0-3]?\d){WHOLE}(?!,? \d{{4}}| [a-z])",
)
def packed_date(match: Match, scan: Scan) -> PartialDate | None:
    """10/Oct/2000, 04-MAY-20, 4May2020, 2020-May-04"""
    date = PartialDate(month=read_month(match["month"]), day=int(match["day"]))
    return None if scan.text.before(match.start(), r"\w", 1) else with_year(date, match["year"])


@RULES.add(DIGITS, r"(?P<month>0[1-9]|1[0-2])-(?P<day>[0-3]\d)(?= \d\d:\d\d:\d\d)")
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


@RULES.add(DIGITS, r"(?P<year>(?:19|20)\d\d)-(?P<month>0[1-9]|1[0-2])")
@RULES.add(DIGITS, r"(?P<month>0?[1-9]|1[0-2])/(?P<year>(?:19|20)\d\d)")
def numeric_month(match: Match, scan: Scan) -> PartialDate | None:
    """2021-03, 03/2021"""
    year, month, text = int(match["year"]), int(match["month"]), scan.text
    if "-" in match[0] and _range_end(year, match["month"]) is not None:
        return None  # 2004-05 and 1998-02 are ranges of years.
    if _is_code(match, scan) or guards.is_labelled(text, match.start()):
        return None
    if guards.counts_things(text, match.end()) or (match[0][1] == "/" and year == 2000):
        return None
    return PartialDate(year=year, month=month)


def _range_end(first: int, digits: str) -> int | None:
    """Return the year that the 95 of 1990-95 stands for."""
    size = 10 ** len(digits)
    last = first - first % size + int(digits)
    if last > first:
        return last
    return last + size if size == 100 and last + size - first <= 20 else None


def _in_log_entry(scan: Scan, start: int) -> bool:
    """Say whether a timestamp comes just before, so that numbers are likely ids and counts."""
    if not scan.found or start - scan.found[-1].end > 160:
        return False
    last = scan.found[-1]
    clock = last.date.clock if last.date else None
    if clock is None or "\n" in scan.text.lower[last.end : start]:
        return False
    return clock.second is not None or scan.text.starts_line(last.start)


@RULES.add(DIGITS, FULL_YEAR)
def year(match: Match, scan: Scan) -> PartialDate | None:
    """1994, and either end of 1990-1995"""
    text, (start, end), number = scan.text, match.span(), int(match[0])
    if scan.trusting:
        return PartialDate(year=number)
    last = scan.joined_date(start, rf"{JOINER}|/|, ")
    if last and last.year is not None and abs(number - last.year) < 150:
        if text.after(end, r"[.,]\d") or guards.counts_things(text, end):
            return None
        return PartialDate(year=number)
    last = scan.joined_date(start, " ")
    if last and last.clock and last.clock.second is not None:
        # The year of "Mon May 4 10:00:00 2020", unless the entry has one already.
        undated = len(scan.found) > 1 and (day := scan.found[-2].date) and not day.has_year
        stamp = undated and 1970 <= number < 2070 and not guards.counts_things(text, end)
        return PartialDate(year=number) if stamp else None
    if _in_log_entry(scan, start) and text.word_before(start) not in guards.TIME_CUES:
        return None
    outer = end
    if rest := text.after(end, rf"(?:{DASH}|/)(\d{{4}}|\d\d?){WHOLE}|{JOINER}(\d{{4}}){WHOLE}"):
        until = int(rest[2]) if rest[2] else _range_end(number, rest[1])
        if guards.counts_things(text, rest.end()) and text.word_before(start) not in (
            "in",
            "during",
        ):
            return None
        if not rest[2] and until is not None and until - number < 150:
            outer = rest.end()
    if guards.is_glued(text, start, outer) or not guards.is_year(text, start, end):
        return None
    return PartialDate(year=number)


@RULES.add(DIGITS, rf"\d\d?{WHOLE}(?![-/]\d)")
def year_ending_range(match: Match, scan: Scan) -> PartialDate | None:
    """The 95 of 1990-95"""
    last = scan.joined_date(match.start(), r" ?- ?|/")
    if not last or last.year is None or last.has_day or last.span or last.era:
        return None
    spaced = scan.text.lower[match.start() - 1] == " "
    if spaced and (len(match[0]) == 1 or guards.counts_things(scan.text, match.end())):
        return None
    until = _range_end(last.year, match[0])
    return None if until is None else PartialDate(year=until)


@RULES.add(DIGITS, rf"(?:\d\d?,\d{{3}}|\d{{1,4}}) ?{ERA}")
@RULES.add("a ad", rf"(?:a\. ?d\.|ad) ?\d{{1,4}}{WHOLE}")
def year_with_era(match: Match, scan: Scan) -> PartialDate | None:
    """44 BC, AD 12"""
    cased = scan.text.cased[match.start() : match.end()]
    if scan.text.has_case and cased.islower() and "." not in cased and "bc" not in cased:
        return None
    in_range = scan.joined_date(match.start(), "-|/") or not match[0][0].isdigit()
    if not in_range and guards.is_glued(scan.text, *match.span()):
        return None
    return with_year(PartialDate(), match[0])


@RULES.add(DIGITS, rf"\d{{1,4}}(?=(?:{JOINER}|/)\d{{1,4}} ?(?P<era>{ERA}))")
def year_before_era(match: Match, scan: Scan) -> PartialDate | None:
    """The 264 of 264-241 BC"""
    if scan.text.before(match.start(), r"\w|\d[,.]", 2):
        return None
    return with_year(PartialDate(), match[0] + match["era"])


@RULES.add(
    DIGITS, rf"[1-9]\d\d{WHOLE}(?=[,.;)]| (?:the|he|she|they|it|a|an|and|when)\b|{THROUGH}\d)"
)
def early_year(match: Match, scan: Scan) -> PartialDate | None:
    """in 476, where the story is already in such years"""
    number, text, start = int(match[0]), scan.text, match.start()
    dates = [mention.date for mention in scan.found[-8:]]
    years = [date.year for date in dates if date and date.year is not None and not date.short_year]
    cued = text.word_before(start) in ("in", "until", "since", "by")
    opening = scan.joined_date(start, THROUGH)
    if opening and opening.era and 0 < (opening.year or 0) < number:
        return PartialDate(year=number)
    if cued or scan.joined_date(start, JOINER):
        for last in reversed(years):
            if last < 1100 and abs(abs(last) - number) < 120:
                return PartialDate(year=number if last > 0 else 1 - number)
    historic = text.before(start, r"\b(?:born|died|fell|founded|built|crowned|sacked) in ")
    return PartialDate(year=number) if historic or scan.trusting else None


@RULES.add("'", r"'\d\d(?!['\"]|[.,]\d)")
def clipped_year(match: Match, scan: Scan) -> PartialDate | None:
    """'98"""
    if scan.text.before(match.start(), r"[\w']", 1) or guards.counts_things(scan.text, match.end()):
        return None
    return with_year(PartialDate(), match[0])


@RULES.add("seventeen eighteen nineteen two", SPOKEN_YEAR)
@RULES.add("the", rf"the year (?P<year>{SPOKEN_YEAR}|\d{{3,4}}(?: ?{ERA})?){WHOLE}")
def spoken_year(match: Match, scan: Scan) -> PartialDate | None:
    """nineteen ninety-six, the year 2000"""
    if guards.counts_things(scan.text, match.end()):
        return None
    if match[0].startswith("two") and not scan.trusting:
        cued = scan.text.word_before(match.start()) in ("in", "since", "until")
        if not cued or read_number(match[0]) == 2000:
            return None
    return with_year(PartialDate(), match.groupdict().get("year") or match[0])
