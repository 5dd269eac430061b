"""Times that recur."""

from .. import guards
from ..amounts import duration_value, read_unit
from ..lexicon import DAY_PARTS, MONTHS, SEASONS, UNITS, WEEKDAYS
from ..partial import CLOCK_UNITS, Fixed, Meaning
from ..parts import (
    DAY_PART,
    MONTH_NAME,
    NUMBER,
    NUMBER_STARTS,
    ORDINAL,
    SEASON,
    UNIT,
    UNIT_WORDS,
    WEEKDAY,
    one_of,
    read_number,
)
from .base import Match, Rules, Scan

RULES = Rules()

_DOSE = r"(?:\d ?(?:mg|mcg|g|ml|units?)|\b(?:po|iv|im|sc|tabs?|tablets?|puffs?|drops?)) "
_FREQUENCIES = {
    "hourly": "PT1H",
    "daily": "P1D",
    "nightly": "XXXX-XX-XXTNI",
    "weekly": "P1W",
    "fortnightly": "P2W",
    "monthly": "P1M",
    "quarterly": "P3M",
    "yearly": "P1Y",
    "annually": "P1Y",
}


@RULES.add(
    [*_FREQUENCIES, "once", "twice"], rf"(?:(?:once|twice) )?(?P<name>{one_of(_FREQUENCIES)})"
)
def frequency(match: Match, scan: Scan) -> Meaning | None:
    """daily, twice weekly"""
    text, end = scan.text, match.end()
    if guards.is_in_name(text, *match.span()) or text.cased_after(end, " [A-Z][a-z]"):
        return None  # A newspaper.
    if match[0] == "quarterly" and text.after(
        end, r" (?:cash|dividend|loss|profit|results|earnings)"
    ):
        return None
    return Fixed("SET", _FREQUENCIES[match["name"]])


@RULES.add(
    NUMBER_STARTS | {"every", "each", "per", "once", "twice"},
    rf"(?:every|each|per|(?:once|twice|{NUMBER} times) (?:an?|per|every|each))"
    rf" (?:(?P<count>{NUMBER}|{ORDINAL}|other|few) )?(?P<unit>{UNIT})(?! {WEEKDAY})",
    UNIT_WORDS,
)
def every_length(match: Match, scan: Scan) -> Meaning | None:
    """every two weeks, twice a day"""
    size, unit = UNITS[match["unit"]]
    if match[0].startswith("per") and unit in CLOCK_UNITS:
        return None  # A speed or a rate.
    if match[0].endswith(" night"):
        return Fixed("SET", "XXXX-XX-XXTNI")
    count = match["count"] or "1"
    amount = None if count == "few" else size * (2 if count == "other" else read_number(count))
    return Fixed("SET", duration_value([(amount, unit)]))


@RULES.add(
    ["every", "each", *WEEKDAYS, *(name + "s" for name in WEEKDAYS)],
    rf"(?:every|each) (?:other |{ORDINAL} )?(?:{WEEKDAY}(?: {DAY_PART})?|{MONTH_NAME}"
    rf"|{SEASON}|{DAY_PART}|weekend)"
    rf"|{WEEKDAY}(?: {DAY_PART})?s",
)
def every_name(match: Match, scan: Scan) -> Meaning | None:
    """every Monday, each July, Tuesday nights"""
    if (
        match[0] in ("each may", "each march", "each fall")
        and scan.text.after(match.end(), " [a-z]")
        and scan.text.cased[match.start() + 5].islower()
    ):
        return None
    value = "XXXX-XX-XX"
    for word in match[0].split():
        name = word.removesuffix("s")
        if name in WEEKDAYS or name == "weekend":
            value = f"XXXX-WXX-{WEEKDAYS.get(name, 'WE')}"
        elif name in DAY_PARTS:
            value += "T" + DAY_PARTS[name]
        elif name in MONTHS or name in SEASONS:
            value = f"XXXX-{SEASONS.get(name) or format(MONTHS[name], '02')}"
    return Fixed("SET", value)


@RULES.add(
    "q", r"q ?(?P<count>\d\d?)(?P<upper>-\d\d?)? ?(?P<unit>[hdw]|hrs?|hours|min|days|wks?|weeks)"
)
def dosing_interval(match: Match, scan: Scan) -> Meaning | None:
    """q8h, q4-6h"""
    amount = None if match["upper"] else int(match["count"])
    return Fixed("SET", duration_value([(amount, read_unit(match["unit"])[1])]))


@RULES.add("q b t qd bid tid qid tds qds qhs", r"[btq]\.i\.d\b\.?|q\.d\b\.?|qd|[btq]id|[tq]ds|qhs")
def daily_dose(match: Match, scan: Scan) -> Meaning | None:
    """500 mg bid, t.i.d."""
    if "." not in match[0] and not scan.text.before(match.start(), _DOSE, 16):
        return None
    return Fixed("SET", _FREQUENCIES["nightly" if match[0] == "qhs" else "daily"])
