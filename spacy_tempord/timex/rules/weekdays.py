"""Weekdays and holidays, and the days and weeks that are picked out of a longer period."""

from .. import lexicon
from ..lexicon import SHORT_WEEKDAYS, WEEKDAYS, words
from ..partial import Fixed, Meaning, PartialDate, Shift
from ..parts import (
    CLOSES,
    DAY,
    DAY_PART,
    JOINER,
    MERIDIEM,
    MONTH,
    NUMBER,
    NUMBER_STARTS,
    ORDINAL,
    ORDINAL_STARTS,
    WEEKDAY,
    YEAR,
    one_of,
    pattern,
    read_number,
)
from .base import Match, Rules, Scan, with_year

RULES = Rules()

_CUES = words("on last next this by until till since before")
#: These short names are English words too.
_WORDS = words("sat sun wed weds mon")
_NO_DAY = words("the he she they we i you who had has have")
_DATED = (
    rf",? (?:{DAY}[ -]{MONTH}|{MONTH} \d|\d+[-/.]\d+[-/.]\d|\d\d?[:/]\d|at \d"
    rf"|(?:the )?\d\d?(?:st|nd|rd|th)(?={CLOSES}| \d)|\d\d? ?{MERIDIEM})"
)
_PERIOD_NEXT = (
    rf"{MONTH}|\d{{4}}\b|q[1-4]\b|(?:this|last|next|that|the(?: \w+)?) (?:month|quarter|year)\b"
)


def _letters(name: str) -> str:
    return pattern(r"^saint|[^a-z]").sub(lambda found: "st" * (found[0] == "saint"), name)


_HOLIDAYS = [*lexicon.FIXED_HOLIDAYS, *lexicon.WEEKDAY_HOLIDAYS, *lexicon.EASTER_HOLIDAYS]
_HOLIDAY_WORDS = frozenset(name.split()[-1] for name in _HOLIDAYS)
_HOLIDAY = one_of(_HOLIDAYS).replace("|st ", r"|(?:st\.?|saint) ").replace("'", "'?")


@RULES.add(WEEKDAYS, WEEKDAY)
def weekday(match: Match, scan: Scan) -> Meaning | None:
    """Thursday, a Sunday in May"""
    paper = r" (?:Times|Telegraph|Mirror|Express|Herald|Independent|[Ss]chool|Night Live)\b"
    if scan.text.cased_after(match.end(), paper):
        return None
    if scan.text.word_before(match.start()) in ("black", "bloody", "cyber"):
        return None
    if scan.text.word_before(match.start()) == "a" and scan.text.after(match.end(), " (?:in|or) "):
        return Fixed("DATE", f"XXXX-WXX-{WEEKDAYS[match[0]]}")
    return PartialDate(weekday=WEEKDAYS[match[0]])


@RULES.add(SHORT_WEEKDAYS, rf"(?P<name>{one_of(SHORT_WEEKDAYS)})\b\.?")
def short_weekday(match: Match, scan: Scan) -> PartialDate | None:
    """Wed., 4 May; on Tue; lunch thurs"""
    text, (start, end), name = scan.text, match.span(), match["name"]
    capital, cue = text.cased[start].isupper(), text.word_before(start)
    in_name = text.cased_after(match.end("name"), " [A-Z][a-z]")
    dated = text.after(end, _DATED) is not None
    cued = cue in _CUES or scan.joined_date(start, rf" ?\(|{JOINER}") is not None
    if name in _WORDS:
        cued = cued and (capital or name in ("wed", "weds", "mon")) and not in_name
        dated = dated and (capital or not (text.has_case or text.after(end, " at")))
        dated = dated or bool(cue not in _NO_DAY and text.after(end, rf" {DAY_PART}\b"))
        if name == "weds" and (capital or not text.after(end, " ")):
            cued = cued or text.after(match.end("name"), rf"{CLOSES}| \d") is not None
    elif name in ("tues", "thur", "thurs", "fri"):
        cued = cued or not (in_name or text.cased[start:end].isupper())
    return (
        PartialDate(weekday=SHORT_WEEKDAYS[name]) if dated or cued or scan.trusts(match) else None
    )


@RULES.add(
    NUMBER_STARTS | {"a"},
    rf"(?P<count>{NUMBER}|a couple of) (?P<name>{WEEKDAY})s ago",
    frozenset(name + "s" for name in WEEKDAYS),
)
def weekdays_ago(match: Match, scan: Scan) -> PartialDate:
    """two Tuesdays ago"""
    last = PartialDate(weekday=WEEKDAYS[match["name"]], direction=-1, anchor="reference")
    weeks = 1 - (read_number(match["count"]) or 2)
    return PartialDate(shift=Shift(weeks, "week", "event", counted=True), origin=last)


@RULES.add(
    ORDINAL_STARTS | {"the", "last", "final"},
    rf"(?:the )?(?P<nth>{ORDINAL}|last|final) (?P<unit>day|week|weekend|month|{WEEKDAY})"
    rf"(?= (?:of|in) (?:{_PERIOD_NEXT})(?!'s))",
    words("day week weekend month").union(WEEKDAYS),
)
def part_of_period(match: Match, scan: Scan) -> PartialDate | None:
    """The first Monday (in May), the last day (of next month)"""
    if match[0].startswith("last") and scan.text.after(match.end(), " in "):
        return None  # "last week in May" may be two times.
    nth, weekday = int(read_number(match["nth"])) or -1, WEEKDAYS.get(match["unit"])
    return PartialDate(nth=nth, nth_unit="day" if weekday else match["unit"], weekday=weekday)


@RULES.add(
    {name.split()[0].split("'")[0] for name in _HOLIDAYS} | words("saint valentines"),
    rf"(?P<name>{_HOLIDAY})(?:(?:,? | of )(?P<year>{YEAR}))?",
    _HOLIDAY_WORDS,
)
def holiday(match: Match, scan: Scan) -> PartialDate | None:
    """Christmas Eve 1914, Easter"""
    text, (start, end) = scan.text, match.span()
    name = next(name for name in _HOLIDAYS if _letters(name) == _letters(match["name"]))
    thing = r" (?:islands?|trees?|eggs?|cards?|lights|gifts?|presents?|carols?|bunny|costumes?)\b"
    if text.after(end, thing):
        return None
    date, cue = with_year(PartialDate(holiday=name), match["year"]), text.word_before(start)
    if name == "new year":
        if text.before(start, r"\b(?:in|into|until|till) the ", 12) and not match["year"]:
            return PartialDate(month=1, direction=1, anchor="reference")
        cued = cue in _CUES | {"at", "after", "over"} or text.before(
            start, r"(?:after|before) the "
        )
        return date if cued and text.after(end, CLOSES) else None
    if name == "black friday" and (date.year or 2000) < 1990 and not date.short_year:
        return None  # The name of many disasters.
    lower_case = text.has_case and text.cased[start].islower()
    if (
        lower_case
        and name in ("good friday", "may day", "thanksgiving")
        and cue not in _CUES | {"after"}
    ):
        return None
    return date
