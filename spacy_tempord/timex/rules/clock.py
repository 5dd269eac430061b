"""Clock times and their zones."""

from .. import guards
from ..lexicon import ZONES, words
from ..partial import Clock, PartialDate
from ..parts import (
    BELOW_100,
    CLOSES,
    COLON,
    DIGITS,
    HOUR,
    JOINER,
    MERIDIEM,
    MONTH,
    NUMBER_STARTS,
    one_of,
    pattern,
    read_number,
)
from .base import Match, Rules, Scan

RULES = Rules()

OFFSET = r"[+-](?:0\d|1[0-4]):?(?:00|30|45)"
_FROM_UTC = r"(?:utc|gmt) ?[+-][01]?\d(?::?[03-4][05])?"
ZONE = (
    rf" ?(?:{_FROM_UTC}|{one_of(ZONES)}\b|\((?:{_FROM_UTC}|utc|gmt)\))"
    r"| (?!(?:the|a|any|each|every|this|that|next|last|first|one|some|in|on|at|by|and|is|was|its) )"
    r"(?:new )?[a-z]{2,14}(?: standard| daylight| mean| summer)? time\b"
)
_ZONE_REGIONS = words("eastern central mountain pacific greenwich british japan hawaii")
_HALF_WORDS = words("am pm m o morning afternoon evening night")
_MIDDLES, _SIDES = words("noon midday midnight mid"), words("past after to till before")
_OF_DAY = r"(?: in the (?:morning|afternoon|evening)| at night)"
_NOT_CLOCK_BEFORE = (
    r"\b(?:ratio|odds|scale|score|margin|split|dilut\w+|mix\w*|won|lost|beat|time of|ran|clocked"
    r"|took|lasted|elapsed|duration|uptime|pace|record|finished in|genesis|exodus|psalms?|isaiah"
    r"|proverbs|matthew|mark|luke|john|acts|romans|corinthians|revelation|verses?|chapter|surah?"
    r"|tr\.|dep\.)(?: of| was| is|:)? "
)
_CAME_IN = r"\b(?:logged|clocked|checked|came|time) in "
_NOT_CLOCK_AFTER = r" (?:ratio|scale|odds|split|dilution|mix|aspect|majority|long|pace)\b"


def read_zone(text: str | None) -> tuple[int | None, str]:
    """Return minutes east of UTC, and the suffix that the value takes."""
    text = (text or "").strip(" ()")
    if text == "z":
        return 0, "Z"
    if numeric := pattern(r"([+-])(\d\d?):?(\d\d)?$").search(text):
        sign, hours, minutes = numeric[1], int(numeric[2]), int(numeric[3] or 0)
        return int(f"{sign}{hours * 60 + minutes}"), f"{sign}{hours:02}:{minutes:02}"
    if text.count(" ") == 2 and text.split()[0] in _ZONE_REGIONS:
        text = "".join(word[0] for word in text.split())
    return ZONES.get(text), ""


def valid(clock: Clock) -> bool:
    """Say whether a clock can show this time."""
    return (clock.hour < 24 or clock[:2] == (24, 0)) and (clock.second or 0) <= 60


def in_half_of_day(clock: Clock, half: str) -> Clock:
    """Settle a 12-hour time by "am", "pm" or the name of a part of the day."""
    hour = clock.hour
    if hour <= 12:
        if "night" in half or half == "NI":
            hour = 24 if clock[:2] == (12, 0) else hour % 12 + (12 if 5 < hour < 12 else 0)
        else:
            early = half == "MO" or "morning" in half or half.startswith("a")
            hour = hour % 12 + (0 if early else 12)
    return clock._replace(hour=hour, ambiguous=False, meridiem=True)


def _is_ratio_or_length(match: Match, scan: Scan) -> bool:
    text, (start, end) = scan.text, match.span()
    cue = text.word_before(start)
    if cue in guards.CLOCK_CUES or text.before(start, r"\bon (?:site|scene) "):
        return text.after(end, _NOT_CLOCK_AFTER) is not None
    return bool(
        (cue == "in" and not (text.before(start, _CAME_IN) or text.after(end, rf" {MONTH}")))
        or (cue == "with" and text.after(end, " (?:left|remaining|to)"))
        or text.before(start, _NOT_CLOCK_BEFORE, 20)
        or text.after(end, _NOT_CLOCK_AFTER)
        or (not match["second"] and guards.is_labelled(text, start))
    )


@RULES.add(
    DIGITS,
    r"(?P<hour>[0-2]?\d):(?P<minute>[0-5]\d)(?::(?P<second>[0-6]\d)(?:[.,](?P<fraction>\d{1,9}))?)?"
    rf"(?: ?(?P<half>{MERIDIEM}|(?<=\d)[ap]\b|{_OF_DAY})| ?(?:hrs|hours|h)\b)?"
    rf"(?P<zone>z\b|{ZONE}|(?(second)(?: ?{OFFSET}|[+-]0\d|\+1[0-4])(?!:\d)"
    r"|(?: ?\+\d\d:?\d\d| -[01]\d[03]0)))?",
    COLON,
)
def digital_time(match: Match, scan: Scan) -> PartialDate | None:
    """15:27, 3:05 PM, 13:55:36.120 -0700"""
    text, (start, end), hour = scan.text, match.span(), int(match["hour"])
    second = int(match["second"]) if match["second"] else None
    ambiguous = 1 <= hour <= 12 and match["hour"][0] != "0" and second is None
    zone = read_zone(match["zone"])
    clock = Clock(hour, int(match["minute"]), second, match["fraction"] or "", *zone, ambiguous)
    if not valid(clock):
        return None
    if match["half"]:
        return PartialDate(clock=in_half_of_day(clock, match["half"]))
    if not (scan.trusting or scan.joined_date(start, rf"[-:, ]|, |{JOINER}")):
        if text.after(end, r":\d|:[\da-f]{2}\b|\.\d|-[a-z]+-\d"):
            return None
        wrapped = match["hour"][0] == "0" and text.plain_offset(text.line_at(start).body) == start
        if wrapped or guards.opens_entry(text, start):
            return PartialDate(clock=clock)
        if text.before(start, r"\w|\w[:.]|[#$]", 2) or _is_ratio_or_length(match, scan):
            return None
    return PartialDate(clock=clock)


@RULES.add(
    NUMBER_STARTS,
    rf"(?P<hour>{HOUR})(?:(?:\.|(?<=\d))(?P<minute>[0-5]\d)|[ -](?P<spoken>{BELOW_100}))?"
    rf"(?P<oclock> o' ?clock)?(?: ?(?P<half>{MERIDIEM}|{_OF_DAY})|(?(oclock)|(?!)))"
    rf"(?P<zone>{ZONE})?",
    _HALF_WORDS,
)
def twelve_hour_time(match: Match, scan: Scan) -> PartialDate | None:
    """3pm, 10.30 a.m., five o'clock, 4 in the morning"""
    text, half = scan.text, match["half"]
    if text.before(match.start(), r"\w|\d[.,:]|[$£€#]", 2):
        return None
    cued = scan.trusting or text.word_before(match.start()) in guards.CLOCK_CUES
    cued = cued or scan.joined_date(match.start(), ",? ") is not None
    cued = cued or text.word_before(match.start()) in ("meet", "back", "it's", "was", "say")
    if half and half[0] == " " and not (cued or match["oclock"]):
        return None
    minute = int(read_number(match["minute"] or match["spoken"] or "0"))
    if minute > 59 or text.after(match.end(), " position"):
        return None
    hour = int(read_number(match["hour"]))
    clock = Clock(hour, minute, None, "", *read_zone(match["zone"]), ambiguous=True)
    return PartialDate(clock=in_half_of_day(clock, half) if half else clock)


@RULES.add(
    NUMBER_STARTS, rf"{HOUR}(?={JOINER}{HOUR}(?:[:.][0-5]\d)? ?(?:{MERIDIEM}|o'clock))", _HALF_WORDS
)
def hour_starting_range(match: Match, scan: Scan) -> PartialDate | None:
    """The 3 of 3-5 pm"""
    if scan.text.before(match.start(), r"\w|\d[-.,:/]", 2):
        return None
    return PartialDate(clock=Clock(int(read_number(match[0])), ambiguous=True))


@RULES.add(
    NUMBER_STARTS | {"half", "quarter", "a"},
    rf"(?P<minutes>half|(?:a )?quarter|[0-5]?\d|{BELOW_100})(?P<unit> min(?:ute)?s?)?[ -]"
    rf"(?P<side>past|after|to|till|before)[ -](?P<hour>{HOUR}|noon|midnight)(?![:.]\d)"
    rf"(?P<oclock> o' ?clock)?(?: ?(?P<half>{MERIDIEM}|{_OF_DAY}))?",
    _SIDES,
)
def spoken_time(match: Match, scan: Scan) -> PartialDate | None:
    """half past three, a quarter to six in the evening, 20 past 3pm"""
    text, (start, end), side = scan.text, match.span(), match["side"]
    named = {"half": 30, "quarter": 15, "a quarter": 15}.get(match["minutes"])
    minutes, cue = named or int(read_number(match["minutes"])), text.word_before(start)
    if minutes > 59 or guards.counts_things(text, end) or text.after(end, r",\d"):
        return None
    if text.before(start, r"\w|\d[.,:]", 2):
        return None
    if side != "past" and named != 15:
        # "From ten to six" is a range, and "cut from 10 minutes to 6" is no time at all.
        told = match["half"] or match["oclock"] or match["hour"] in ("noon", "midnight")
        if match["unit"] and (cue == "from" or not (told or cue == "at")):
            return None
        spoken = cue == "at" and minutes in (5, 10, 20, 25) and not match["minutes"].isdigit()
        if not (match["unit"] or (spoken and text.after(end, CLOSES))):
            return None
    if match["hour"] in ("noon", "midnight"):
        clock = Clock(12 if match["hour"] == "noon" else 0)
    else:
        clock = Clock(int(read_number(match["hour"])), ambiguous=True)
        clock = in_half_of_day(clock, match["half"]) if match["half"] else clock
    hour, minute = divmod(clock.hour * 60 + minutes * (1 if side in ("past", "after") else -1), 60)
    hour = hour or 12 if clock.ambiguous else hour % 24
    return PartialDate(clock=clock._replace(hour=hour, minute=minute))


@RULES.add(
    [DIGITS, "noon", "midday", "midnight", "mid", "twelve"],
    rf"(?:12(?::00)? |twelve )?(?P<name>noon|mid[- ]?day|mid[- ]?night)(?P<zone>{ZONE})?",
    _MIDDLES,
)
def noon_or_midnight(match: Match, scan: Scan) -> PartialDate | None:
    """noon, 12 midnight"""
    if scan.text.after(match.end(), r" (?:oil|blue|sun|snack)\b"):
        return None
    hour = 24 if match["name"].endswith("night") else 12
    return PartialDate(clock=Clock(hour, 0, None, "", *read_zone(match["zone"]), meridiem=True))
