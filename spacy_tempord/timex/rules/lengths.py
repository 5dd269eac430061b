"""Lengths of time, and the dates that are counted out with them."""

from .. import guards
from ..amounts import (
    ANY_LENGTH,
    COMPOUND,
    COMPOUND_STARTS,
    LENGTH,
    LENGTH_STARTS,
    Length,
    duration_value,
    in_one_unit,
    on_calendar,
    read_length,
    read_unit,
)
from ..lexicon import UNITS, words
from ..partial import Anchor, Fixed, Meaning, PartialDate, Shift
from ..parts import (
    AFTER_EVENT,
    BEFORE_EVENT,
    BELOW_100,
    CLOSES,
    DAY_PART,
    DIGITS,
    MILITARY_HOURS,
    SLASH,
    UNIT,
    UNIT_WORDS,
    WEEKDAY,
    one_of,
    pattern,
)
from .base import Match, Rules, Scan
from .length_guards import BEFORE_LENGTH, LASTING, SPANS, is_ahead, is_length, is_rate

RULES = Rules()

_PLURALS = [
    unit
    for unit in UNITS
    if unit.endswith("s") and len(unit) > 3 and unit not in ("secs", "mins", "nights", "quarters")
]
_ENDS_CLAUSE = r"(?=[,.;:)!?\n]|$| (?:and|but|in|at|on|when)\b)"
#: The "later" of "two hours later today" belongs to the day.
_OWN_DAY = rf" (?:today|tonight|tomorrow|(?:this|next) (?:{UNIT}|{DAY_PART}))\b"
#: The story's last date, and not the start of "that meeting".
_THAT = r"th(?:at|is)(?: date| day|(?=[,.;]| (?:s?he|i|we|they|my|his|her|our|their|the)\b))"
_WAY = (
    rf"(?P<way>ago today|ago|(?:later|earlier)(?!{_OWN_DAY})|previously|hence|from (?:now|today)"
    rf"|afterwards?|thereafter|beforehand|(?:before|after|prior to) {_THAT}"
    rf"|back(?= for )|(?:before|after|prior|back|on){_ENDS_CLAUSE})"
)
_FROM_EVENT = (
    rf" (?P<link>{AFTER_EVENT}|{BEFORE_EVENT}|from(?! (?:\d+|{BELOW_100})(?:[,.]| {UNIT})))(?!-)"
)
_BEFORE_VERB = words("will would can could may might should must to not they usually often which")


@RULES.add(
    LENGTH_STARTS, rf"{ANY_LENGTH}(?:(?:'s?)?(?: {_WAY}|(?<=') time)|{_FROM_EVENT})", UNIT_WORDS
)
def counted_length(match: Match, scan: Scan) -> Meaning | None:
    """two years later, in two days' time, three days before (admission), six months post-op"""
    if not is_length(match, scan) or scan.text.before(match.end("unit"), MILITARY_HOURS):
        return None
    if match["link"]:
        return _from_event(match, scan)
    return _counted_date(match, match["way"] or "hence")


def _counted_date(match: Match, way: str) -> PartialDate:
    length = on_calendar(match)
    amount, unit = in_one_unit(length)
    rounded = length[0][1] in ("decade", "century") or (unit == "year" and (amount or 1) % 100 == 0)
    return _counted(amount, unit, way, (amount or 0) // 5 if rounded and unit == "year" else 0)


def _counted(amount: float | None, unit: str, way: str, slack: float = 0) -> PartialDate:
    sign = -1 if way.startswith(("ago", "back", "earlier", "pr", "before")) else 1
    from_now = way.startswith(("ago", "back", "hence", "from"))
    anchor: Anchor = "reference" if from_now else "story"
    shift = Shift(
        sign * (1 if amount is None else amount), unit, anchor, amount is None, True, slack
    )
    return PartialDate(shift=shift._replace(to_the_day=way.endswith("today")))


@RULES.add(
    [*_PLURALS, "moments", "a"],
    rf"(?P<unit>{one_of(_PLURALS)}|(?:a few )?moments|a moment) {_WAY}",
    frozenset([*_PLURALS, "moment", "moments"]),
)
def vaguely_counted_date(match: Match, scan: Scan) -> Meaning | None:
    """years ago, hours later"""
    return _counted(None, UNITS.get(match["unit"], (1, "second"))[1], match["way"])


def _from_event(match: Match, scan: Scan) -> Fixed | None:
    text, start = scan.text, match.start()
    if text.word_before(start) in LASTING:
        return None
    if is_rate(match, scan):
        return None
    if match["link"] == "from" and text.word_before(start) in ("of", "to"):
        return None  # "a term of two years from 3 May"
    amount, unit = in_one_unit(on_calendar(match))
    sign = -1 if pattern(BEFORE_EVENT).fullmatch(match["link"]) else 1
    shift = None if amount is None else Shift(sign * amount, unit, "event", counted=True)
    return Fixed("DURATION", duration_value(read_length(match)), shift)


@RULES.add(COMPOUND_STARTS, COMPOUND, UNIT_WORDS)
@RULES.add(LENGTH_STARTS, rf"{LENGTH}(?:-long)?", UNIT_WORDS)
def length(match: Match, scan: Scan) -> Meaning | None:
    """three days, a two-year term, an hour and a half"""
    if not is_length(match, scan):
        return None
    text, start = scan.text, match.start()
    is_article = match["count"] in ("a", "an") and not scan.trusting
    if is_article and (is_rate(match, scan) or match["unit"].endswith("s")):
        return None
    if text.word_before(start) == "in" and not scan.trusting and is_ahead(match, scan):
        return _counted_date(match, "hence")
    return Fixed("DURATION", duration_value(read_length(match)))


@RULES.add(
    "the these those recent coming past last next",
    r"(?:(?:the|these|those) )?"
    r"(?P<which>past|last|next|first|final|previous|following|coming|preceding|latest|recent|ensuing)"
    rf" (?:{LENGTH}|(?P<bare>{UNIT}))",
    UNIT_WORDS,
)
def placed_length(match: Match, scan: Scan) -> Meaning | None:
    """the past two years, the next few days, recent months"""
    if match[0].startswith("last") and scan.text.word_before(match.start()) in _BEFORE_VERB:
        return None
    if not match["bare"]:
        if match["unit"] in ("m", "s"):
            return None
        if scan.text.before(match.start("unit"), "-", 1):
            return None  # "the next five-year term"
        return Fixed("DURATION", duration_value(read_length(match)))
    size, unit = UNITS[match["bare"]]
    if match["bare"].endswith("s"):
        return Fixed("DURATION", duration_value([(None, unit)]))
    if unit in ("second", "minute", "quarter") or not match[0].startswith(("the ", "past")):
        return None
    is_recent = match["which"] in ("past", "last") and match["bare"] not in ("day", "night")
    if is_recent or (match["which"], unit) == ("next", "hour"):
        return Fixed("DURATION", duration_value([(size, unit)]))
    return None


@RULES.add(
    [*_PLURALS, *SPANS, *(unit + "long" for unit in SPANS)], rf"(?P<unit>{UNIT})(?P<long>-?long)?"
)
def bare_length(match: Match, scan: Scan) -> Meaning | None:
    """for years, a week-long strike"""
    plural, cue = match["unit"].endswith("s"), scan.text.word_before(match.start())
    cued = cue in BEFORE_LENGTH - {"of", "by"} or scan.text.after(
        match.end(), r" (?:after|before)\b"
    )
    if not (match["long"] or scan.trusting or (plural and cued)):
        return None
    if cue.isdigit() or guards.is_in_name(scan.text, *match.span()):
        return None
    return Fixed("DURATION", duration_value([(None if plural else 1, UNITS[match["unit"]][1])]))


@RULES.add(
    DIGITS,
    r"(?:(?P<hour>\d{1,3})h ?)?(?:(?P<minute>\d\d?)m ?)?(?:(?P<second>\d\d?)s)?(?<! )",
    UNIT_WORDS,
)
def packed_length(match: Match, scan: Scan) -> Meaning | None:
    """2h30m, for 48h"""
    pieces: Length = [(int(amount), unit) for unit, amount in match.groupdict().items() if amount]
    cued = scan.text.word_before(match.start()) in ("for", "after", "within", "took", "every")
    if not pieces or (len(pieces) == 1 and (not cued or match["minute"])):
        return None
    glued = guards.is_glued(scan.text, *match.span())
    return None if glued else Fixed("DURATION", duration_value(pieces))


@RULES.add("x", rf"x(?P<count>\d{{1,3}}) ?(?P<unit>{UNIT}|[dw])")
def clinical_length(match: Match, scan: Scan) -> Meaning | None:
    """cough x3 days, x7d"""
    size, unit = read_unit(match["unit"])
    return Fixed("DURATION", duration_value([(int(match["count"]) * size, unit)]))


@RULES.add(DIGITS, r"(?:(?<=for )|(?<=in )|(?<=x ))(?P<count>\d\d?)/52(?!/)", SLASH)
def clinical_weeks(match: Match, scan: Scan) -> Meaning | None:
    """review in 2/52"""
    counts = not scan.text.after(match.end(), CLOSES)
    return None if counts else Fixed("DURATION", duration_value([(int(match["count"]), "week")]))


@RULES.add(
    "all the",
    r"(?:all|the (?:whole|entire)) (?P<unit>day|week|month|year)(?: long)?(?!-)"
    r"|(?:(?<=for )|(?<=within ))the hour",
)
def whole_length(match: Match, scan: Scan) -> Meaning | None:
    """all day, the whole week, within the hour"""
    if not scan.text.after(
        match.end(), rf"{CLOSES}| (?:yesterday|today|tomorrow|{WEEKDAY}|\w+ing)\b"
    ):
        return None
    return Fixed("DURATION", duration_value([(1, match["unit"] or "hour")]))
