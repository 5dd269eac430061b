"""Dates given by their distance from the reference date or from the story's last date."""

from .. import guards
from ..amounts import duration_value
from ..lexicon import DAY_PARTS, NEAR_DAYS, OWNERS, UNITS, words
from ..partial import Anchor, Fixed, Meaning, PartialDate, Shift
from ..parts import CLOSES, DAY_PART, GAP, NUMBER, one_of
from .base import Match, Rules, Scan

RULES = Rules()

_WHICH_WEEKEND = words("last this next that past following previous preceding coming all")
_PERIOD = r"(?:day|week|month|quarter|year|decade|century)"


@RULES.add(
    [*NEAR_DAYS, "the", "day"],
    rf"(?:the )?day (?:before yesterday|after (?:tomorrow|tmrw))|{one_of(NEAR_DAYS)}",
)
def near_day(match: Match, scan: Scan) -> PartialDate | None:
    """today, the day before yesterday"""
    if guards.is_title(scan.text, *match.span()):
        return None
    *rest, name = match[0].split()
    if len(name) == 3 and scan.text.cased[match.start() : match.end()].isupper():
        return None
    return PartialDate(shift=Shift(NEAR_DAYS[name] * (2 if rest else 1), "day", "reference"))


@RULES.add(
    "this last next the current",
    r"(?P<which>this past|this coming|this|last|next|(?:the )?current|the coming|the present)"
    rf" (?P<fiscal>fiscal |financial )?(?:calendar )?(?P<unit>{_PERIOD}|wk|mo|mth|qtr|yr)"
    r"(?:(?<=this year)s|(?<=this week)s|(?<=this month)s)?",
)
@RULES.add("the", r"the (?P<fiscal>)(?P<unit>week|month|year) (?P<which>before last|after next)")
def near_period(match: Match, scan: Scan) -> PartialDate | None:
    """last week, this year, the year before last"""
    which, unit = match["which"], UNITS[match["unit"]][1]
    if guards.is_title(scan.text, *match.span()):
        return None
    if which in ("last", "next") and scan.text.word_before(match.start()) in OWNERS:
        return None
    if unit == "day" and which != "this":
        return None if which != "next" else PartialDate(shift=Shift(1, "day", "story"))
    steps = {"last": -1, "past": -1, "next": 1, "coming": 1}.get(which.split()[-1], 0)
    steps *= 2 if which in ("before last", "after next") else 1
    anchor: Anchor = "reference"
    if unit == "day" and scan.text.word_before(match.start()) != "to":
        anchor = "story"
    return PartialDate(shift=Shift(steps, unit, anchor), fiscal=bool(match["fiscal"]))


@RULES.add(
    "the that next following same previous prior",
    r"(?P<which>(?:the |that )(?:very )?same|that(?: very)?|the (?:very )?next"
    r"|next(?= (?:morning|afternoon|evening))|(?:the )?following"
    r"|same(?= (?:day|evening|night)\b(?! (?:delivery|service|surgery)))"
    rf"|(?:the )?(?:previous|prior)|the (?:preceding|subsequent))"
    rf" (?:fiscal )?(?P<unit>{_PERIOD}|{DAY_PART}|(?<=same )date)",
)
@RULES.add(
    "the",
    rf"the (?P<unit>day|week|month|year|{DAY_PART}) (?P<which>before|after|following|prior)"
    r"(?: that\b(?=[,.]))?(?=[,.;:)]|$| (?:and|but|when|in|at|on|(?<!prior )to)\b)",
)
def story_period(match: Match, scan: Scan) -> Meaning | None:
    """the next day, that year, the night before"""
    which = match["which"].split()[-1]
    if scan.text.after(match.end(), r" (?:or (?:two|so)|and a half)\b|-(?:old|end)"):
        return None
    if (
        which in ("next", "following")
        and scan.text.word_before(match.start()) in ("for", "over", "within")
        and match["unit"] not in DAY_PARTS
        and match["unit"] != "day"
    ):
        return Fixed("DURATION", duration_value([(1, match["unit"])]))
    steps = 1 if which in ("next", "following", "subsequent", "after") else -1
    steps = 0 if which in ("same", "that", "very") else steps
    part = DAY_PARTS.get(match["unit"])
    unit = "day" if part or match["unit"] == "date" else match["unit"]
    return PartialDate(shift=Shift(steps, unit, "story"), day_part=part)


@RULES.add(
    "the year month midyear midmonth",
    r"the (?:(?:full|fiscal|latest) )?(?P<unit>week|month|quarter|year)(?!-| of\b)"
    rf"|(?P<ending>year|month)(?:'s)?{GAP}end|(?:(?<=end of )|(?<=mid-)|mid)(?P<bare>year|month)",
)
def the_period(match: Match, scan: Scan) -> Meaning | None:
    """The end of the month, later in the year, the quarter, year-end"""
    unit = match["unit"] or match["ending"] or match["bare"]
    if unit != "quarter" and scan.text.after(match.end(), r" end(?:ed|ing)\b"):
        return Fixed("DURATION", duration_value([(1, unit)]))
    edge = (
        r"\b(?:(?:end|start|beginning|middle|rest|half|quarter|part|close|day|week|month) of"
        r"|(?:earl(?:y|ier)|later?) in|for|during|throughout|within) "
    )
    if (
        match["unit"]
        and unit != "quarter"
        and not (scan.trusting or scan.text.before(match.start(), edge))
    ):
        return None
    if unit == "quarter" and scan.text.after(match.end(), r" ?(?:final|mile|back)"):
        return None
    if unit == "quarter" and match["unit"]:
        return PartialDate(period="QX")
    return PartialDate(shift=Shift(0, unit, "either"))


@RULES.add(
    "the eod cob end close",
    r"(?:(?<=throughout )|(?<=rest of )|(?<=later in )|(?<=earlier in ))"
    r"the day(?! (?:of|before|after)\b)"
    rf"|(?<=by )(?:eod|cob|(?:the )?end of (?:the )?day|close of business)(?={CLOSES})(?! on)",
    words("day eod cob business"),
)
def the_day(match: Match, scan: Scan) -> PartialDate:
    """the rest of the day, by EOD"""
    return PartialDate(shift=Shift(0, "day", "either"))


@RULES.add(
    "the year prior", r"(?:the )?(?:year-(?:ago|earlier)|prior-year)(?: (?:period|quarter))?"
)
def year_ago_period(match: Match, scan: Scan) -> PartialDate:
    """the year-earlier quarter"""
    return PartialDate(shift=Shift(-1, "year", "story", counted=True))


@RULES.add("the weekend", r"(?:the )?week-?end")
def weekend(match: Match, scan: Scan) -> PartialDate | None:
    """over the weekend, last weekend"""
    cue = scan.text.word_before(match.start())
    return PartialDate(period="WE") if match[0].startswith("the") or cue in _WHICH_WEEKEND else None


@RULES.add(
    "now currently presently nowadays right at these",
    r"(?:right )?now|currently|presently|nowadays|these days|at present",
)
def present(match: Match, scan: Scan) -> Fixed | None:
    """now, currently"""
    if scan.text.after(match.end(), r" (?:that|and then|and again)\b|-"):
        return None
    if scan.text.has_case and scan.text.cased[match.start() : match.end()] == "NOW":
        return None
    return Fixed("DATE", "PRESENT_REF")


@RULES.add(
    "recently the",
    rf"recently|the (?:recent |distant )?past"
    rf"(?! (?:{NUMBER}|few|several|tense|\w+(?:er|or|ent))\b)",
    words("recently past"),
)
def past(match: Match, scan: Scan) -> Fixed:
    """recently, the past"""
    return Fixed("DATE", "PAST_REF")


@RULES.add("the", r"the (?:near |foreseeable |distant |immediate )?future")
def future(match: Match, scan: Scan) -> Fixed | None:
    """the near future"""
    if guards.is_in_name(scan.text, match.end() - len("future"), match.end()):
        return None
    return Fixed("DATE", "FUTURE_REF")
