"""Clock times with no colon and no "am", which only their surroundings tell from numbers."""

from .. import guards
from ..lexicon import NEAR_DAYS, words
from ..partial import Clock, PartialDate
from ..parts import (
    BELOW_100,
    CLOSES,
    DAY_PART,
    DIGITS,
    DOT,
    HOUR,
    JOINER,
    NUMBER_STARTS,
    WEEKDAY,
    one_of,
    read_number,
)
from .base import Match, Rules, Scan
from .clock import ZONE, read_zone, valid

RULES = Rules()

_DAY_NEXT = (
    rf",? (?:tonight|{one_of(NEAR_DAYS)}|last night|(?:on )?{WEEKDAY}"
    rf"|(?:this|that|the next) {DAY_PART})\b"
)
_ENDS_TIME = rf"{CLOSES}|{_DAY_NEXT}| (?:sharp|[a-z]+ing)\b"
_ROUGHLY = r"(?:(?:around|about|approx\.?|approximately) |~ ?)"
_AT = (
    rf"(?:\bat {_ROUGHLY}?|\b(?:by|until|till?|from|since|before|after) {_ROUGHLY}?|{_ROUGHLY}|@ ?)"
)
_AFTER_DAY = rf",? {_AT}"
#: What is done at an hour, and not at an age or a price.
_APPOINTMENT = (
    r"\b(?:w[ao]ke(?: up)?|g[eo]t up|meet(?:ing)?|met|arrive[sd]?|leaves?|starts|begins|opens"
    r"|closes|back|home|dinner|lunch|breakfast|clocked (?:on|off|in|out)|pick \w+ up|see you) at "
)
_MADE = r"\b(?:built|made|founded|born|died|written|painted|dat(?:es|ed|ing)|century)\b[^.;]*"
_LOGGED = r"\b(?:dispatched|arrived|departed|cleared|on scene|time (?:in|out)|at approx\.?) "
_LOOSE_CUES = words("after about to and")


def _beside_day(match: Match, scan: Scan) -> bool:
    """Say whether a day, or a part of one, stands next to "at" and a number."""
    last = scan.joined_date(match.start(), _AFTER_DAY)
    if last and (last.has_day or last.day_part) and not last.clock:
        return True
    return bool(scan.text.after(match.end(), _DAY_NEXT) and scan.text.before(match.start(), _AT))


@RULES.add(
    NUMBER_STARTS,
    rf"(?:(?<=[ ~@])|^)(?P<hour>{HOUR})(?:[ -](?P<minute>{BELOW_100}))?"
    rf"(?:(?P<told>-?ish|p\b)|(?={_ENDS_TIME}))",
)
def bare_hour(match: Match, scan: Scan) -> PartialDate | None:
    """tomorrow at 9, at nine last night, 11ish"""
    text, (start, end) = scan.text, match.span()
    hour, minute = int(read_number(match["hour"])), int(read_number(match["minute"] or "0"))
    if match["told"] and "ish" in match["told"]:
        sure = text.after(end, CLOSES) is not None
    elif text.after(end, r",? tonight") and text.before(start, r"\b(?:back|home|say|for) "):
        sure = True
    elif not text.before(start, _AT, 20) or text.after(
        end, r" (?:a|an|per|to \w+s|in \d+\b(?!:))\b"
    ):
        return None
    elif text.before(start, r"\bat |\b(?:around|about) ", 8) or text.after(
        end, rf"[,.;?!]|$|\n|{_DAY_NEXT}"
    ):
        sure = _beside_day(match, scan) or text.before(start, _APPOINTMENT) is not None
    else:
        return None
    if not sure or 0 < minute < 10 or minute > 59 or guards.is_level(text, start):
        return None
    if match["told"] == "p":
        return PartialDate(clock=Clock(hour % 12 + 12, meridiem=True))
    return PartialDate(clock=Clock(hour, minute, ambiguous=True))


@RULES.add(DIGITS, rf"(?P<hour>[01]?\d|2[0-3])\.(?P<minute>[0-5]\d)(?={_ENDS_TIME})", DOT)
def dotted_time(match: Match, scan: Scan) -> PartialDate | None:
    """tomorrow at 10.45, since 8.15"""
    text, (start, end), hour = scan.text, match.span(), int(match["hour"])
    if guards.is_glued(text, start, end) or text.after(end, r" (?:an? \w+|to \d+\.\d[^05])"):
        return None
    last, rounded = scan.joined_date(start, " "), match["minute"][1] in "05"
    cued = text.word_before(start) in ("at", "since", "until", "till") and hour > 0
    is_usual = rounded and (cued or (last and last.weekday))
    if cued and text.word_before(start) == "at":
        is_usual = is_usual or match["hour"][0] == "0" or scan.follows_dotted_time()
    if not (is_usual or _beside_day(match, scan)):
        return None
    ambiguous = 1 <= hour <= 12 and match["hour"][0] != "0"
    clock = Clock(hour, int(match["minute"]), ambiguous=ambiguous)
    return None if guards.is_level(text, start) else PartialDate(clock=clock)


@RULES.add(
    DIGITS,
    r"(?P<hour>[01]\d|2[0-4])(?P<style>[h.]?)(?P<minute>[0-5]\d)"
    rf"(?P<hours> ?(?:hours|hrs|h)\b)?(?P<zone>z\b|{ZONE})?",
)
def military_time(match: Match, scan: Scan) -> PartialDate | None:
    """0530 hours, 1430 GMT, 14h30, at 0600"""
    text, (start, end) = scan.text, match.span()
    clock = Clock(int(match["hour"]), int(match["minute"]), None, "", *read_zone(match["zone"]))
    zoned = match["zone"] and (clock.offset is not None or "local" in match["zone"])
    if not (valid(clock) and (zoned or _is_military_time(match, scan))):
        return None
    in_range = scan.joined_date(start, "-") or text.after(end, r"-[0-2]\d[0-5]\d(?![\w-])")
    is_sure = match["hours"] or (text.starts_line(start) and scan.has_military_stamps)
    is_unit = not is_sure and guards.counts_things(text, end)
    if is_unit or (guards.is_glued(text, start, end) and not in_range):
        return None
    return PartialDate(clock=clock)


def _is_military_time(match: Match, scan: Scan) -> bool:
    """Tell a time with no colon from a year, a price or a number of hours."""
    text, (start, end) = scan.text, match.span()
    cue, zero = text.word_before(start), match[0][0] == "0"
    last = scan.joined_date(start, rf" |, | at |{JOINER}")
    after_day = last is not None and last.has_day and last.year is not None
    if match["hours"] or match["style"] == "h":
        opening = scan.joined_date(start, rf"{JOINER}| and ")
        ends_range = opening is not None and opening.clock is not None
        return zero or after_day or ends_range or cue in guards.CLOCK_CUES - _LOOSE_CUES
    in_log = any(mention.date and mention.date.clock for mention in scan.found[-2:])
    if text.before(start, r"\btime (?:in|out):? ") and scan.recent_dates(start, 40):
        return True
    if cue == "at":
        opens_sentence = text.before(start - 3, r"(?:^|[.!?] |\n)", 2) is not None
        if opens_sentence and text.after(end, r",| (?:the|a|an|he|she|they|we|it|i)\b"):
            return True
        if zero or after_day or in_log or text.after(end, r" on \d"):
            return True
    if text.starts_line(start):
        logged = in_log or (scan.has_military_times and not 1900 <= int(match[0][:2]) * 100 <= 2000)
        return (zero or logged or scan.has_military_stamps) and not text.after(end, r" \d")
    if match["style"]:
        return False
    if _in_military_log(match, scan):
        return True
    if text.after(end, r"-0\d[0-5]\d\b") or (last and last.clock and scan.joined_date(start, "-")):
        return cue in ("shift", "from", "between", "hours") or last is not None
    if zero:
        return cue in guards.CLOCK_CUES or after_day or text.before(start, _AT, 20) is not None
    if after_day and text.before(start, r"\d ", 2) and text.starts_line(scan.found[-1].start):
        return True  # The stamp "02/08/22 1915".
    return _tells_the_day(match, scan)


def _in_military_log(match: Match, scan: Scan) -> bool:
    """Read "repaged 0245" or "on scene 1749" in a text that has other such times."""
    text, start = scan.text, match.start()
    cue = text.word_before(start)
    if not (match[0][0] == "0" or cue == "at" or text.before(start, _LOGGED)):
        return False
    if text.before(start, r"[^ ]|\d ", 2) or text.after(match.end(), r" \d{3}"):
        return False
    if guards.is_labelled(text, start):
        return False
    return scan.has_military_times and not guards.is_level(text, start)


def _tells_the_day(match: Match, scan: Scan) -> bool:
    """Say whether "around 1130" comes in the account of a day that is not in the 12th century."""
    text, (start, end), number = scan.text, match.span(), int(match[0][:4])
    if not text.before(start, _AT, 20) or not text.after(end, rf"{CLOSES}|{_DAY_NEXT}"):
        return False
    if guards.is_level(text, start) or text.before(start, _MADE, 40):
        return False
    days = [date for date in scan.recent_dates(start, 120) if date.has_day or date.has_time]
    if text.before(start, rf"\bat {_ROUGHLY}?", 20):
        return bool(days) or _beside_day(match, scan)
    if 1700 <= number < 2100:
        return _beside_day(match, scan) and not any(date.year for date in days)
    years = [date.year for date in scan.recent_dates(start, 2000) if date.year is not None]
    modern = [date for date in days if date.year or date.clock or date.counts_from_reference]
    return _beside_day(match, scan) or (bool(modern) and not any(100 < y < 1900 for y in years))
