"""Stretches longer than a month: seasons, quarters, fiscal years, decades and centuries."""

from .. import guards
from ..lexicon import DECADES, SEASONS, words
from ..partial import PartialDate
from ..parts import (
    DIGITS,
    EARLY_YEAR,
    ERA,
    FULL_YEAR,
    GAP,
    JOINER,
    ORDINAL,
    ORDINAL_STARTS,
    SEASON,
    WHOLE,
    YEAR,
    one_of,
    read_number,
)
from .base import Match, Rules, Scan, with_year

RULES = Rules()

#: Only after these are "spring" and "fall" seasons.
_SEASON_CUES = words(
    "in last next this early late during following past previous by until since throughout spent"
)
_CENTURIES, _PARTS = words("century centuries"), words("quarter qtr half")
_OF_SEASONS = rf"{JOINER}(?:early |late )?{SEASON}\b| (?:campaign|offensive|semester|term)\b"


@RULES.add(
    [*SEASONS, "the"],
    rf"(?:the (?:early |late )?)?(?P<name>{SEASON})"
    rf"(?:(?: of |,? )(?P<year>{YEAR}|(?<=of ){EARLY_YEAR}))?",
    frozenset(SEASONS),
)
def season(match: Match, scan: Scan) -> PartialDate | None:
    """the summer of 1920, in winter"""
    text, (start, end), name = scan.text, match.span(), match["name"]
    of_year = text.after(end, r" of (?:this|last|next|that|the \w+) year")
    if not (match["year"] or of_year or scan.trusting):
        cue = text.word_before(start)
        if guards.is_in_name(text, match.start("name"), end) and cue not in ("in", "last", "this"):
            return None
        if name in ("fall", "spring") and not (cue in _SEASON_CUES or text.after(end, _OF_SEASONS)):
            return None
        if name == "fall" and text.after(end, r" (?:of|from|in (?!the)|apart)"):
            return None
    return with_year(PartialDate(period=SEASONS[name]), match["year"])


_REPORTED = r" (?:results|earnings|revenues?|profits?|sales|report)\b"
_FISCAL = r"(?:fiscal(?: year)? |fy ?|financial year )"


@RULES.add(
    "the first second third fourth final last fiscal 0",
    rf"(?:the )?(?:(?P<before>{FULL_YEAR}) )?(?:fiscal{GAP})?"
    rf"(?P<nth>first|second|third|fourth|final|last|latter|1st|2nd|3rd|4th){GAP}(?:fiscal )?"
    rf"(?P<unit>quarter|qtr\b\.?|half)(?:(?: of |,? ){_FISCAL}?(?P<year>{YEAR}))?",
    _PARTS,
)
def quarter_or_half(match: Match, scan: Scan) -> PartialDate | None:
    """the third quarter, the second half of 2008"""
    text, year, half = scan.text, match["year"] or match["before"], match["unit"] == "half"
    of_year = text.after(match.end(), r" of (?:this|last|next|that|the(?: \w+)?) year")
    if not (year or of_year or scan.trusting):
        if half or match["nth"] == "last" or text.after(match.end(), r" of (?:the|a) |-? ?final"):
            return None
        around = text.lower[max(0, match.start() - 120) : match.end() + 120]
        if any(word in around for word in ("touchdown", "scored", "halftime", "rebounds", "-yard")):
            return None
    number = int(read_number(match["nth"])) or (2 if half else 4)
    if half and number > 2:
        return None
    date = PartialDate(period=f"{'H' if half else 'Q'}{number}")
    date.fiscal = "fiscal" in match[0] or "fy" in match[0]
    return with_year(date, year)


@RULES.add(
    "q h",
    rf"(?P<period>q[1-4]|h[12](?=[ -/'f]))"
    rf"(?:(?: of |[ /-]|(?='|fy)){_FISCAL}?(?P<year>{YEAR}|(?<=fy)\d\d))?",
)
@RULES.add(DIGITS, rf"(?P<year>{FULL_YEAR})[ -]?(?P<period>q[1-4]|h[12])")
@RULES.add(
    DIGITS,
    rf"(?P<period>[1-4]q|[12]h(?=\d\d\b|\d{{4}}| ?'|fy)) ?(?:fy)?(?P<year>{FULL_YEAR}|'?\d\d)",
)
def short_quarter(match: Match, scan: Scan) -> PartialDate | None:
    """Q2 2023, 2023-Q4, 3Q19"""
    text, (start, end) = scan.text, match.span()
    cued = (
        scan.trusting
        or text.word_before(start) in guards.TIME_CUES - {"to", "on", "of"}
        or text.before(start, r"\b(?:end|start|beginning)(?: of)? ")
        or text.after(end, rf"{_REPORTED}|{JOINER}q[1-4] \d")
    )
    if not match["year"] and (match["period"][0] == "h" or not cued):
        return None
    if match["period"][1] == "h" and text.cased[start + 1] == "h":
        return None  # "1h20" is a length of time.
    period = "".join(sorted(match["period"].upper(), reverse=True))
    return with_year(
        PartialDate(period=period, fiscal="f" in match[0].replace("of", "")), match["year"]
    )


@RULES.add("fiscal fy financial", rf"{_FISCAL}(?P<year>{YEAR}|\d\d{WHOLE})")
@RULES.add("cy calendar", rf"(?:cy ?|calendar (?:year )?(?=\d{{4}}))(?P<year>{YEAR}|\d\d{WHOLE})")
def fiscal_year(match: Match, scan: Scan) -> PartialDate:
    """fiscal 1990, FY24, CY18"""
    return with_year(PartialDate(fiscal=match[0][0] == "f"), match["year"])


@RULES.add(
    [DIGITS, "'", "the", *DECADES],
    rf"(?:the (?:(?:early|late|mid){GAP}(?:to{GAP}(?:mid|late){GAP})?)?)?"
    rf"(?:(?P<digits>(?:1\d|20)\d0|'?\d0|\d\d0(?='?s {ERA}))'?s"
    rf"|(?P<name>{one_of(DECADES)}))(?: (?P<era>{ERA}))?",
)
def decade(match: Match, scan: Scan) -> PartialDate | None:
    """the 1960s, the '80s, the nineties, the 1800s"""
    text, digits = scan.text, match["digits"] or str(DECADES[match["name"]])
    if len(digits) == 2 and not (match["era"] or scan.trusting):
        last = scan.joined_date(match.start(), f"{JOINER}|, ")
        weather = text.before(
            match.start(), r"\b(?:temperatures?|highs?|lows?|rates?|aged?)\b[^.]*", 48
        )
        if weather or not (match[0].startswith("the") or (last and last.span)):
            return None
        if text.after(match.end(), r" (?:timeout|delay|limit|mark|interval|window|wait|range)"):
            return None
    if text.before(match.start(), r"\w|\d[.,]|[$£€=]", 2) or text.after(
        match.end(), r" of (?!the)"
    ):
        return None
    hundreds = digits.endswith("00") and digits != "2000" and not match["era"]
    date = PartialDate(span="century" if hundreds else "decade")
    return with_year(date, digits + (match["era"] or ""))


@RULES.add(
    ORDINAL_STARTS | {"the"},
    rf"(?:the (?:(?:early|late|mid){GAP})?)?(?P<nth>{ORDINAL})"
    rf"(?:{GAP}century(?: (?P<era>{ERA}))?"
    rf"|(?={JOINER}(?:the )?(?:early |late )?{ORDINAL}{GAP}centur(?:y|ies)"
    rf"(?: (?P<later>{ERA}))?)| centuries(?: (?P<last>{ERA}))?)",
    _CENTURIES,
)
def century(match: Match, scan: Scan) -> PartialDate | None:
    """the 18th century, the fifth century BC"""
    number, era = int(read_number(match["nth"])), match["era"] or match["later"] or match["last"]
    if not 1 <= number <= 40 or scan.text.after(match.end(), r"[ -]fox\b"):
        return None
    middle = number * 100 - 50
    return PartialDate(
        year=-middle if "b" in (era or "") else middle, span="century", era=bool(era)
    )
