"""Clock times, zones and parts of the day."""

from .. import guards
from ..lexicon import DAY_PARTS, ONES, ZONES, words
from ..partial import Clock, PartialDate, Shift
from ..parts import (
    BELOW_100,
    DAY_PART,
    DIGITS,
    JOINER,
    MERIDIEM,
    MONTH,
    NUMBER_STARTS,
    WEEKDAY,
    one_of,
    pattern,
    read_number,
)
from .base import Match, Rules, Scan

RULES = Rules()

OFFSET = r"[+-](?:0\d|1[0-4]):?(?:00|30|45)"
ZONE = (
    rf" ?(?:(?:utc|gmt) ?[+-][01]?\d(?::?[03-4][05])?|{one_of(ZONES)}\b|\((?:utc|gmt)\))"
    r"| (?!(?:the|a|any|each|every|this|that|next|last|first|one|some|in|on|at|by|and|is|was|its) )"
    r"(?:new )?[a-z]{2,14}(?: standard| daylight| mean| summer)? time\b"
)
_ZONE_REGIONS = words("eastern central mountain pacific greenwich british japan hawaii")
_HOUR_WORD = one_of(word for word, number in ONES.items() if number <= 12)
_HOUR = rf"(?:1[0-2]|0?[1-9]|{_HOUR_WORD})"
_OF_DAY = r"(?: in the (?:morning|afternoon|evening)| at night)"
_DAY_NEXT = (
    rf"(?:tonight|tomorrow|last night|(?:this|that|yesterday|the next|on \w+day) {DAY_PART})\b"
)
_CLOCK_CUES = words("at by until till from around about since before after between to and")
_DAY_PART_CUES = _CLOCK_CUES | words("in on during through throughout mid early late")
_NOT_CLOCK_BEFORE = (
    r"\b(?:ratio|odds|scale|score|margin|split|dilut\w+|mix\w*|won|lost|beat|time of|ran|clocked"
    r"|took|lasted|elapsed|duration|uptime|pace|record|finished in|genesis|exodus|psalms?|isaiah"
    r"|proverbs|matthew|mark|luke|john|acts|romans|corinthians|revelation|verses?|chapter|surah?"
    r"|tr\.|dep\.)(?: of| was| is|:)? "
)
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
            early = half == "MO" or "morning" in half or half.startswith(("am", "a."))
            hour = hour % 12 + (0 if early else 12)
    return clock._replace(hour=hour, ambiguous=False, meridiem=True)


def _is_ratio_or_length(match: Match, scan: Scan) -> bool:
    text, (start, end) = scan.text, match.span()
    cue = text.word_before(start)
    if cue in _CLOCK_CUES:
        return text.after(end, _NOT_CLOCK_AFTER) is not None
    return bool(
        (cue == "in" and not text.before(start, r"\b(?:logged|clocked|checked|came) in "))
        or (cue == "with" and text.after(end, " (?:left|remaining|to)"))
        or text.before(start, _NOT_CLOCK_BEFORE, 20)
        or text.after(end, _NOT_CLOCK_AFTER)
        or (not match["second"] and guards.is_labelled(text, start))
    )


@RULES.add(
    DIGITS,
    r"(?P<hour>[0-2]?\d):(?P<minute>[0-5]\d)(?::(?P<second>[0-6]\d)(?:[.,](?P<fraction>\d{1,9}))?)?"
    rf"(?: ?(?P<half>{MERIDIEM}|{_OF_DAY})| ?(?:hrs|hours|h)\b)?"
    rf"(?P<zone>z\b|{ZONE}|(?(second)(?: ?{OFFSET}|[+-]0\d|\+1[0-4])(?!:\d)"
    r"|(?: ?\+\d\d:?\d\d| -[01]\d[03]0)))?",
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
        if guards.opens_entry(text, start):
            return PartialDate(clock=clock)
        if text.before(start, r"\w|\w[:.]|[#$]", 2) or _is_ratio_or_length(match, scan):
            return None
    return PartialDate(clock=clock)


@RULES.add(
    NUMBER_STARTS,
    rf"(?P<hour>{_HOUR})(?:(?:\.|(?<=\d))(?P<minute>[0-5]\d)|[ -](?P<spoken>{BELOW_100}))?"
    rf"(?P<oclock> o' ?clock)?(?: ?(?P<half>{MERIDIEM}|{_OF_DAY})|(?(oclock)|(?!)))"
    rf"(?P<zone>{ZONE})?",
)
def twelve_hour_time(match: Match, scan: Scan) -> PartialDate | None:
    """3pm, 10.30 a.m., five o'clock, 4 in the morning"""
    text, half = scan.text, match["half"]
    if text.before(match.start(), r"\w|\d[.,:]|[$£€#]", 2):
        return None
    cued = scan.trusting or text.word_before(match.start()) in _CLOCK_CUES
    if half and half[0] == " " and not (cued or match["oclock"]):
        return None
    minute = int(read_number(match["minute"] or match["spoken"] or "0"))
    if minute > 59 or text.after(match.end(), " position"):
        return None
    hour = int(read_number(match["hour"]))
    clock = Clock(hour, minute, None, "", *read_zone(match["zone"]), ambiguous=True)
    return PartialDate(clock=in_half_of_day(clock, half) if half else clock)


@RULES.add(NUMBER_STARTS, rf"{_HOUR}(?=[,.;?!](?!\d)|$| (?:and|sharp)\b|(?P<day> {_DAY_NEXT}))")
def bare_hour(match: Match, scan: Scan) -> PartialDate | None:
    """tomorrow at 9, at nine last night"""
    if scan.text.word_before(match.start()) != "at":
        return None
    last = scan.joined_date(match.start(), " at ")
    if not (match["day"] or (last and last.has_day)):
        return None
    if scan.text.before(match.start(), r"\b(?:closed|ended|stood|priced|rated|valued)\b.*"):
        return None
    return PartialDate(clock=Clock(int(read_number(match[0])), ambiguous=True))


@RULES.add(NUMBER_STARTS, rf"{_HOUR}(?={JOINER}{_HOUR}(?:[:.][0-5]\d)? ?(?:{MERIDIEM}|o'clock))")
def hour_starting_range(match: Match, scan: Scan) -> PartialDate | None:
    """The 3 of 3-5 pm"""
    if scan.text.before(match.start(), r"\w|\d[-.,:/]", 2):
        return None
    return PartialDate(clock=Clock(int(read_number(match[0])), ambiguous=True))


@RULES.add(
    "half quarter a five ten twenty",
    r"(?P<minutes>half|(?:a )?quarter|five|ten|twenty(?:[ -]five)?)(?: minutes)?[ -]"
    rf"(?P<side>past|(?<=quarter )to|(?<=minutes )to)[ -](?P<hour>{_HOUR}|noon|midnight)"
    rf"(?: ?(?P<half>{MERIDIEM}|{_OF_DAY}))?",
)
def spoken_time(match: Match, scan: Scan) -> PartialDate | None:
    """half past three, a quarter to six in the evening"""
    if guards.counts_things(scan.text, match.end()) or scan.text.after(match.end(), r"[.,]\d"):
        return None
    named = {"half": 30, "quarter": 15, "a quarter": 15}
    minutes = named.get(match["minutes"]) or int(read_number(match["minutes"]))
    if match["hour"] in ("noon", "midnight"):
        clock = Clock(12 if match["hour"] == "noon" else 0)
    else:
        clock = Clock(int(read_number(match["hour"])), ambiguous=True)
        clock = in_half_of_day(clock, match["half"]) if match["half"] else clock
    hour, minute = divmod(clock.hour * 60 + (minutes if match["side"] == "past" else -minutes), 60)
    return PartialDate(clock=clock._replace(hour=hour % 24, minute=minute))


@RULES.add(
    DIGITS,
    r"(?P<hour>[01]\d|2[0-4])(?P<style>[h.]?)(?P<minute>[0-5]\d)"
    rf"(?P<hours> ?(?:hours|hrs|h)\b)?(?P<zone>z\b|{ZONE})?",
)
def military_time(match: Match, scan: Scan) -> PartialDate | None:
    """0530 hours, 1430 GMT, 14h30, at 0600"""
    text, (start, end) = scan.text, match.span()
    clock = Clock(int(match["hour"]), int(match["minute"]), None, "", *read_zone(match["zone"]))
    if not valid(clock) or guards.is_glued(text, start, end) or guards.counts_things(text, end):
        return None
    zoned = match["zone"] and (clock.offset is not None or "local" in match["zone"])
    return PartialDate(clock=clock) if zoned or _is_military_time(match, scan) else None


def _is_military_time(match: Match, scan: Scan) -> bool:
    """Tell a time with no colon from a year, a price or a number of hours."""
    text, (start, end) = scan.text, match.span()
    cue, zero = text.word_before(start), match[0][0] == "0"
    last = scan.joined_date(start, rf" |, | at |{JOINER}")
    after_day = last is not None and last.has_day and last.year is not None
    if match["hours"] or match["style"] == "h":
        return zero or after_day or cue in _CLOCK_CUES - {"after", "about", "to", "and"}
    in_log = any(mention.date and mention.date.clock for mention in scan.found[-2:])
    if cue == "at":
        opens_sentence = text.before(start - 3, r"(?:^|[.!?] |\n)", 2) is not None
        if opens_sentence and text.after(end, r",| (?:the|a|an|he|she|they|we|it|i)\b"):
            return True
        return zero or after_day or in_log or text.after(end, r" on \d") is not None
    if guards.opens_entry(text, start) and not text.before(start, r"\| ?", 2):
        return (zero or in_log) and not text.after(end, r" \d")
    return zero and not match["style"] and (cue in _CLOCK_CUES or after_day)


@RULES.add(
    [DIGITS, "noon", "midday", "midnight", "mid", "twelve"],
    rf"(?:12(?::00)? |twelve )?(?P<name>noon|mid-?day|midnight)(?P<zone>{ZONE})?",
)
def noon_or_midnight(match: Match, scan: Scan) -> PartialDate | None:
    """noon, 12 midnight"""
    if scan.text.after(match.end(), r" (?:oil|blue|sun|snack)\b"):
        return None
    hour = 24 if match["name"] == "midnight" else 12
    return PartialDate(clock=Clock(hour, 0, None, "", *read_zone(match["zone"]), meridiem=True))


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
    if text.after(end, rf"-| shift| of (?!\d|the \d|{MONTH}|{WEEKDAY})"):
        return None
    cued = text.word_before(start) in _DAY_PART_CUES or text.before(start, r"\bmid-", 4)
    return date if cued else None


@RULES.add("tonight this last", rf"tonight|this (?P<part>{DAY_PART})|last night")
def part_of_today(match: Match, scan: Scan) -> PartialDate | None:
    """tonight, this morning, last night"""
    if match[0] == "last night" and scan.text.word_before(match.start()) in (
        "the",
        "his",
        "her",
        "their",
    ):
        return None
    shift = Shift(-1 if match[0] == "last night" else 0, "day", "reference")
    return PartialDate(day_part=DAY_PARTS.get(match["part"], "NI"), shift=shift)
