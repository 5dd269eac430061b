"""Parts of the day."""

from .. import guards
from ..lexicon import DAY_PARTS, OWNERS, words
from ..partial import PartialDate, Shift
from ..parts import CLOSES, DAY_PART, MERIDIEM, MONTH, WEEKDAY, one_of
from .base import Match, Rules, Scan

RULES = Rules()

_CUES = guards.CLOCK_CUES | words("in on during through throughout mid early late")
_OF_DATE = rf" of (?:\d|the \d|{MONTH}|{WEEKDAY})"
_SHORT = {"am": "MO", "morn": "MO", "pm": "AF", "eve": "EV", "nite": "NI"}


@RULES.add(
    [*DAY_PARTS, "the", "overnight"],
    rf"(?:the (?:early |late )?)?(?P<part>{one_of(DAY_PARTS)})(?: hours)?"
    r"|overnight|the (?:early|small) hours",
)
def part_of_day(match: Match, scan: Scan) -> PartialDate | None:
    """The morning of 3 May, Tuesday night, at dawn"""
    text, (start, end) = scan.text, match.span()
    date = PartialDate(day_part=DAY_PARTS.get(match["part"], "MO" if "hours" in match[0] else "NI"))
    last = scan.joined_date(start, " | in | at |, in ")
    if scan.trusting or (last and last.has_day):
        return date
    if match[0] == "overnight":
        return None if text.after(end, r" (?:\w+ )?(?:loans?|rates?|bag)\b") else date
    if match[0] == "night" or guards.is_in_name(text, end - len(match["part"] or match[0]), end):
        return None
    if text.after(end, _OF_DATE):
        return date
    if text.after(end, r"-| shift| of "):
        return None
    if text.word_before(start) in ("and", "to") and not text.after(end, CLOSES):
        return None  # "morning and evening classes"
    return date if text.word_before(start) in _CUES or text.before(start, r"\bmid-", 4) else None


@RULES.add([*_SHORT, "a", "p"], rf"(?<= )(?:{MERIDIEM}|{one_of(_SHORT)})(?! (?:i|of|\w+ing)\b)")
def short_part_of_day(match: Match, scan: Scan) -> PartialDate | None:
    """Thurs am, tomorrow eve"""
    last = scan.joined_date(match.start(), " ")
    if not (last and last.has_day) or last.holiday or guards.is_in_name(scan.text, *match.span()):
        return None
    return PartialDate(day_part=_SHORT.get(match[0].replace(".", "").replace(" ", "")))


@RULES.add(
    "tonight tonite this last",
    rf"toni(?:ght|te)|this (?P<part>{DAY_PART}|lunchtime|{one_of(_SHORT)})|last ni(?:ght|te)",
)
def part_of_today(match: Match, scan: Scan) -> PartialDate | None:
    """tonight, this morning, last night"""
    last = match[0].startswith("last")
    if last and scan.text.word_before(match.start()) in OWNERS:
        return None
    if match["part"] in _SHORT and scan.text.after(match.end(), r" (?:i|is|has|of|will)\b"):
        return None
    part = (DAY_PARTS | _SHORT).get(match["part"], "NI")
    return PartialDate(day_part=part, shift=Shift(-last, "day", "reference"))
