"""Years by themselves, in digits or words, and their ranges."""

from .. import guards
from ..lexicon import TENS, words
from ..partial import PartialDate
from ..parts import (
    BELOW_100,
    CLOSES,
    DASH,
    DIGITS,
    ERA,
    ERA_WORDS,
    FULL_YEAR,
    JOINER,
    NUMBER,
    SPOKEN_YEAR,
    THROUGH,
    WHOLE,
    marks,
    read_number,
)
from .base import Match, Rules, Scan, with_year

RULES = Rules()

_HISTORIC = (
    r"\b(?:born|died|fell|founded|built|crowned|sacked) in "
    r"|(?:[(;]|\b(?:born|died)) ?(?:ca?\.|circa) ?"
)


def range_end(first: int, digits: str) -> int | None:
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
        until = int(rest[2]) if rest[2] else range_end(number, rest[1])
        if guards.counts_things(text, rest.end()) and text.word_before(start) not in (
            "in",
            "during",
        ):
            return None
        if not rest[2] and until is not None and until - number < 150:
            outer = rest.end()
    if guards.is_glued(text, start, outer):
        return None
    if guards.is_year(text, start, end):
        return PartialDate(year=number)
    # "The aisle was added about 1340", in a story that is at that time.
    roughly = text.word_before(start) in ("about", "around") and text.after(end, CLOSES)
    years = [date.year for date in scan.recent_dates(start, 1000) if date.year]
    near = roughly and number % 100 and any(abs(number - year) < 200 for year in years)
    return PartialDate(year=number) if near else None


@RULES.add(DIGITS, rf"\d\d?{WHOLE}(?![-/]\d)")
def year_ending_range(match: Match, scan: Scan) -> PartialDate | None:
    """The 95 of 1990-95"""
    last = scan.joined_date(match.start(), r" ?- ?|/")
    if not last or last.year is None or last.has_day or last.span or last.era:
        return None
    spaced = scan.text.lower[match.start() - 1] == " "
    if spaced and (len(match[0]) == 1 or guards.counts_things(scan.text, match.end())):
        return None
    until = range_end(last.year, match[0])
    return None if until is None else PartialDate(year=until)


@RULES.add(DIGITS, rf"(?:\d\d?,\d{{3}}|\d{{1,4}}) ?{ERA}", ERA_WORDS)
@RULES.add("a ad", rf"(?:a\. ?d\.|ad) ?\d{{1,4}}{WHOLE}", ERA_WORDS)
def year_with_era(match: Match, scan: Scan) -> PartialDate | None:
    """44 BC, AD 12"""
    cased = scan.text.cased[match.start() : match.end()]
    if scan.text.has_case and cased.islower() and "." not in cased and "bc" not in cased:
        return None
    last = scan.joined_date(match.start(), "-|/")
    if not last and match[0][0].isdigit() and guards.is_glued(scan.text, *match.span()):
        return None
    date = with_year(PartialDate(), match[0])
    if last and last.year and date.year is not None and last.year < -99 < date.year < 1:
        # The 46 of "447/46 BC" is 446, but the 44 of "100-44 BC" is itself.
        first, digits = 1 - last.year, 1 - date.year
        full = first - first % (10 if digits < 10 else 100) + digits
        date.year = 1 - full if 0 < first - full < 50 else date.year
    return date


@RULES.add(DIGITS, rf"\d{{1,4}}(?=(?:{JOINER}|/)\d{{1,4}} ?(?P<era>{ERA}))", ERA_WORDS)
def year_before_era(match: Match, scan: Scan) -> PartialDate | None:
    """The 264 of 264-241 BC"""
    if scan.text.before(match.start(), r"\w|\d[,.]", 2):
        return None
    return with_year(PartialDate(), match[0] + match["era"])


@RULES.add(DIGITS, rf"[1-9]\d\d{WHOLE}")
def early_year(match: Match, scan: Scan) -> PartialDate | None:
    """in 476, where the story is already in such years"""
    number, text, start = int(match[0]), scan.text, match.start()
    if not (
        text.after(match.end(), rf"{CLOSES}|{THROUGH}\d")
        or text.cased_after(match.end(), " [A-Z][a-z]{2}")
        or scan.trusting
    ):
        return None
    dates = [mention.date for mention in scan.found[-24:]]
    years = [date.year for date in dates if date and date.year is not None and not date.short_year]
    cued = text.word_before(start) in ("in", "until", "since", "by", "about", "around")
    opening = scan.joined_date(start, THROUGH)
    if opening and opening.era and 0 < (opening.year or 0) < number:
        return PartialDate(year=number)
    if cued or scan.joined_date(start, JOINER):
        for last in reversed(years):
            if last < 1100 and abs(abs(last) - number) < 120:
                return PartialDate(year=number if last > 0 else 1 - number)
    historic = text.before(start, _HISTORIC)
    return PartialDate(year=number) if historic or scan.trusting else None


@RULES.add("'", r"'\d\d(?!['\"]|[.,]\d)")
def clipped_year(match: Match, scan: Scan) -> PartialDate | None:
    """'98"""
    if scan.text.before(match.start(), r"[\w']", 1) or guards.counts_things(scan.text, match.end()):
        return None
    return with_year(PartialDate(), match[0])


@RULES.add("fifteen sixteen seventeen eighteen nineteen twenty two", SPOKEN_YEAR)
@RULES.add("the", rf"the year (?P<year>{SPOKEN_YEAR}|\d{{3,4}}(?: ?{ERA})?){WHOLE}", words("year"))
def spoken_year(match: Match, scan: Scan) -> PartialDate | None:
    """nineteen ninety-six, the year 2000"""
    if guards.counts_things(scan.text, match.end()):
        return None
    numberlike = (
        match[0].startswith(("two", "twenty", "fifteen", "sixteen")) or "hundred" in match[0]
    )
    if numberlike and not (scan.trusting or match[0].startswith("the")):
        cued = scan.text.word_before(match.start()) in ("in", "since", "until")
        if not cued or read_number(match[0]) == 2000:
            return None
    return with_year(PartialDate(), match.groupdict().get("year") or match[0])


@RULES.add(TENS, rf"(?<=\bin )(?=\w+-){BELOW_100}(?={CLOSES})", marks("-"))
def spoken_short_year(match: Match, scan: Scan) -> PartialDate | None:
    """we came over in fifty-eight"""
    number = int(read_number(match[0]))
    if number < 32 or scan.text.before(match.start(), rf"\b(?:{NUMBER}|result\w*)(?: \w+)? in "):
        return None
    return PartialDate(year=number, short_year=True)
