"""Days and ages that are counted from an event, and so get no calendar value."""

from .. import guards
from ..lexicon import DAY_PARTS, STAYS, words
from ..partial import Fixed, Meaning, PartialDate, Shift
from ..parts import (
    BELOW_100,
    DAY_LABEL,
    DAY_PART,
    MONTH,
    NUMBER_STARTS,
    ORDINAL,
    ORDINAL_STARTS,
    POST,
    UNIT,
    WEEKDAY,
    WHOLE,
    read_number,
)
from .base import Match, Rules, Scan

RULES = Rules()

_SMALL = rf"(?:\d{{1,3}}{WHOLE}|{BELOW_100})"
_STEP = rf"(?:day|week|month|year|{DAY_PART})"
_STEP_WORDS = words("day week month year").union(DAY_PARTS)
_POST_STARTS = words("post postop postoperative postpartum postnatal")
_ON = words("on by at until till from since between through to")
#: Not the "of" of "the night of 3 May" or "the first day of the month".
_OF_EVENT = (
    rf" of (?!(?:the |this |last |next |that |each |every )?"
    rf"(?:\d|{MONTH}|{WEEKDAY}|{UNIT}\b))"
)
_LIFE_EVENT = (
    r"\b(?:when \w+ was|(?:died|joined|married|retired|left|went|came|moved|emigrated|sailed"
    r"|began|started|entered|diagnosed|orphaned|widowed)\b[^.;]*) "
)
_AGE = Fixed("DATE", "XXXX")


def _uncounted(unit: str) -> PartialDate:
    """Return some day, week, month or year that has moved on from an event."""
    part = DAY_PARTS.get(unit)
    return PartialDate(shift=Shift(1, "day" if part else unit, "event", vague=True), day_part=part)


@RULES.add(
    [*STAYS, *_POST_STARTS, "day", "days"],
    rf"(?:{DAY_LABEL} (?P<unit>day|week|month)s?|days?(?P<life> of life)?)"
    rf"(?: [#+]?| ?\+|-){_SMALL}"
    rf"(?: of life| after| {POST})?(?!-[a-z])",
)
def numbered_day(match: Match, scan: Scan) -> Meaning | None:
    """hospital day 3, post-operative day two, on day 12"""
    text, (start, end) = scan.text, match.span()
    if match["unit"] or match["life"] or scan.trusting:
        return _uncounted(match["unit"] or "day")
    if guards.counts_things(text, end) or text.after(end, rf" {MONTH}| ?[ap]\.?m\b"):
        return None
    cued = text.word_before(start) in _ON or text.before(start, r"\(", 1)
    return _uncounted("day") if cued or guards.opens_entry(text, start) else None


@RULES.add("week", rf"(?:(?<=at )|(?<=by )|(?<=in )|(?<=from )|(?<=to ))week {_SMALL}")
def numbered_week(match: Match, scan: Scan) -> Meaning | None:
    """at week 12"""
    return _uncounted("week")


@RULES.add("pod hd dol d t", r"(?P<name>pod|hd|dol|d)[ -]?#?\d\d?|t ?[+-] ?\d{1,3} ?[hdw]")
def short_numbered_day(match: Match, scan: Scan) -> Meaning | None:
    """POD 3, HD2, T+2d"""
    text, start = scan.text, match.start()
    if not text.cased[start : match.end("name") if match["name"] else start + 1].isupper():
        return None
    if guards.is_glued(text, *match.span()):
        return None
    cued = match["name"] in (None, "pod") or text.word_before(start) in _ON or scan.trusting
    return _uncounted("day") if cued else None


@RULES.add(
    ORDINAL_STARTS | _POST_STARTS | {"the"},
    rf"(?:the )?(?P<post>{POST} )?{ORDINAL} "
    rf"(?:(?P<label>{DAY_LABEL}) (?P<labelled>{_STEP})|(?P<short>pod)"
    rf"|(?P<unit>{_STEP}|anniversary|birthday)(?P<link> after| following| {POST})?)",
    _STEP_WORDS | words("pod anniversary birthday"),
)
def nth_from_event(match: Match, scan: Scan) -> Meaning | None:
    """the 7th post-operative day, on the third night, in the twelfth year (of his reign)"""
    text, (start, end), unit = scan.text, match.span(), match["labelled"] or match["unit"] or "day"
    if owner := text.before(start, r"\b(?:his|her|their|its|my|our) ", 6):
        start = owner.start()
    cue = text.word_before(start)
    if unit in ("anniversary", "birthday"):
        return _AGE if cue in ("on", "by", "until") else None
    if match["label"] or match["post"] or match["short"] or match["link"] or scan.trusting:
        return _uncounted(unit)
    of_event = text.after(end, _OF_EVENT)
    if text.after(end, r"-| (?:of|in a row|running)\b") and not of_event:
        return None
    if cue in _ON and unit != "year":
        return _uncounted(unit)
    return _uncounted(unit) if of_event and cue in ("in", "by", "during") else None


@RULES.add(
    "the day",
    rf"(?<!later in )(?<!earlier in )(?:the (?P<unit>{_STEP})|day) "
    r"(?P<link>before|after|prior|preceding|following)(?= [a-z\d])",
    _STEP_WORDS,
)
def period_beside_event(match: Match, scan: Scan) -> Meaning | None:
    """the day before (the termination), the morning after (the accident)"""
    if not match["unit"] and scan.text.word_before(match.start()) != "on":
        return None
    date = _uncounted(match["unit"] or "day")
    steps = 1 if match["link"] in ("after", "following") else -1
    date.shift = Shift(steps, "day" if date.day_part else match["unit"] or "day", "event")
    return date


@RULES.add("the", rf"the (?P<unit>day|eve|{DAY_PART})(?={_OF_EVENT})", _STEP_WORDS | {"eve"})
def day_of_event(match: Match, scan: Scan) -> Meaning | None:
    """on the day (of admission), the eve (of the trial)"""
    if scan.text.word_before(match.start()) not in _ON:
        return None
    if guards.is_in_name(scan.text, *match.span("unit")):
        return None
    shift = Shift(-1 if match["unit"] == "eve" else 0, "day", "event")
    return PartialDate(shift=shift, day_part=DAY_PARTS.get(match["unit"]))


@RULES.add(
    "the age aged",
    rf"(?P<lead>(?:the )?age(?: of)?|aged) (?:about |just |only )?{_SMALL}(?: {UNIT}\b)?(?![-+])",
    words("age aged"),
)
def age(match: Match, scan: Scan) -> Meaning | None:
    """at the age of 23, joined aged 14"""
    text, start = scan.text, match.start()
    if match["lead"] != "aged":
        cued = text.word_before(start) in _ON | {"around", "before", "after"}
        return _AGE if cued or scan.trusting else None
    # "A man aged 54" and "Smith, aged 54, said" describe; they date nothing.
    group = text.after(match.end(), r" (?:to|and|or) (?:\d|over|under)")
    return _AGE if text.before(start, _LIFE_EVENT, 48) and not group else None


@RULES.add(
    NUMBER_STARTS,
    rf"(?:(?<=at )|(?<=by )|(?<=was )|(?<=were )|(?<=turned )|(?<=\d and ))"
    rf"{_SMALL}(?P<unit>[ -]{UNIT} (?:old|of age|of life))?(?! and an? )",
)
def bare_age(match: Match, scan: Scan) -> Meaning | None:
    """at 14 months of age, when she was six, at seventeen"""
    text, (start, end) = scan.text, match.span()
    cue = text.word_before(start)
    if cue == "and":
        return _AGE if match["unit"] and text.before(start, r"\bat \d+ and ") else None
    when = text.before(start, r"\b(?:when|until|till|since|before|after) (?:s?he|i|they|we) \w+ ")
    if match["unit"]:
        when = when or text.before(start, r"\bwhen [\w.]+ was ")
        return _AGE if when or cue in ("at", "by") else None
    if not text.after(end, r"[,.;!)]|$| (?:s?he|i|they|we|and|so|my|his|her|was)\b"):
        return None
    if cue != "at":
        return _AGE if when else None
    if text.before(start, r"\b(?:died|married|retired|orphaned|widowed|school) at "):
        return _AGE if read_number(match[0]) > 12 else None
    # No hour is spelled "seventeen".
    counted = guards.is_level(text, start) or text.before(start, r"\b(?:it|them) at ")
    return _AGE if not match[0].isdigit() and read_number(match[0]) > 12 and not counted else None
