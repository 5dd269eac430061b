"""Amounts of time in words: their patterns, what they come to, and their ISO 8601 spelling."""

import re
from itertools import pairwise

from .gregorian import MONTHS_IN, SECONDS_IN
from .lexicon import UNIT_LETTERS, UNITS, words
from .partial import CLOCK_UNITS
from .parts import (
    BELOW_100,
    GAP,
    NUMBER,
    NUMBER_STARTS,
    NUMERAL,
    UNIT,
    one_of,
    pattern,
    read_number,
)

#: Amounts of units, the largest first. `None` is an amount that is not known.
Length = list[tuple[float | None, str]]

_VAGUE = (
    r"(?:(?:a )?few|several|many|(?:a )?couple(?: of)?|a number of"
    r"|(?:dozens|hundreds|thousands|millions) of|some)"
)
_FRACTIONS = {"½": 1 / 2, "1/2": 1 / 2, "¼": 1 / 4, "1/4": 1 / 4, "¾": 3 / 4, "3/4": 3 / 4}
_FRACTIONS |= {"half": 1 / 2, "quarter": 1 / 4, "three quarters": 3 / 4}
_FRACTION = r"(?:[½¼¾]|1/2|[13]/4)"
_AND_PART = rf"(?:{GAP}and{GAP}(?:a{GAP})?(?:half|quarter)|[ -]?{_FRACTION})"
_PART = (
    rf"(?:half(?:{GAP}an?)?|a half|(?:a )?quarter(?: of an?)?|three[ -]quarters of an?"
    rf"|(?:a )?{_FRACTION}(?: (?:of )?an?)?)"
)
_FILLER = (
    r"(?: (?:more|full|whole|long|short|straight|consecutive|additional|further"
    r"|business|working|trading|calendar|clear))?"
)
#: A letter is a unit only beside digits: "26 h", "3d".
_LETTER = rf"(?:(?<=\d)|(?<=\d[ -])){one_of(UNIT_LETTERS)}(?![/&.-]\w)"
_AMOUNT_OF_UNIT = (
    r"(?P<between>(?<=between ))?"
    rf"(?:(?P<part>{_PART})|(?P<count>{NUMBER}|an?\b)\+?(?: \(\d{{1,4}}\))?(?P<more>{_AND_PART})?"
    rf"(?:(?(between) and |(?: ?- ?| to | or ))(?P<upper>{NUMERAL}|{BELOW_100}))?"
    rf"|(?P<vague>{_VAGUE}))"
    rf"{_FILLER}(?:{GAP}|(?<=[\d½¼¾]))(?P<unit>{UNIT}|{_LETTER})\b"
)
_OR_SO = rf"(?:(?P<and_half> and (?:a )?half)| or (?:so|(?P<or_two>two))(?! {UNIT}))?"
_REST = rf"(?P<rest>(?:(?:,? and|,)? (?:\d{{1,3}}|{BELOW_100}|an?) {UNIT}\b){{1,3}})"
#: "three days", "half an hour", "a week or two"
LENGTH = _AMOUNT_OF_UNIT + _OR_SO
#: "two hours and ten minutes"
COMPOUND = _AMOUNT_OF_UNIT + _REST
ANY_LENGTH = rf"{_AMOUNT_OF_UNIT}(?:{_REST}|{_OR_SO})"
COMPOUND_STARTS = NUMBER_STARTS | {"a", "an"}
LENGTH_STARTS = COMPOUND_STARTS | words(
    "few several many couple some half quarter dozens hundreds thousands millions ½ ¼ ¾"
)

#: The units that can follow each unit in one length.
_NEXT_UNITS = {
    "year": ("month", "day"),
    "month": ("week", "day"),
    "week": ("day",),
    "day": ("hour",),
    "hour": ("minute",),
    "minute": ("second",),
}
_SMALLER = {
    "year": (12, "month"),
    "day": (24, "hour"),
    "hour": (60, "minute"),
    "minute": (60, "second"),
}


def read_unit(text: str) -> tuple[int, str]:
    """Read a unit's name or letter, as a multiple of the unit that values use."""
    return UNITS[UNIT_LETTERS.get(text, text)]


def _fraction(text: str | None) -> float:
    found = pattern(one_of(_FRACTIONS)).search((text or "").replace("-", " "))
    return _FRACTIONS[found[0]] if found else 0


def read_length(match: re.Match[str]) -> Length:
    """Read a match of `LENGTH` or `COMPOUND`."""
    said, (size, unit) = match.groupdict(), read_unit(match["unit"])
    amount: float | None
    if match["upper"] or said.get("or_two"):
        amount = None
    elif match["part"]:
        amount = _fraction(match["part"]) * size
    elif match["vague"]:
        amount = 2 * size if "couple" in match["vague"] else None
    else:
        amount = 1 if match["count"] in ("a", "an") else read_number(match["count"])
        amount = (amount + _fraction(match["more"] or said.get("and_half"))) * size
    length: Length = [(amount, unit)]
    if not said.get("rest"):
        return length
    for piece in pattern(rf"\b({NUMBER}|an?) ({UNIT})\b").finditer(said["rest"]):
        size, unit = UNITS[piece[2]]
        length.append(((read_number(piece[1]) or 1) * size, unit))
    return length


def on_calendar(match: re.Match[str]) -> Length:
    """Like `read_length`, but five working days are seven days, and fewer are an unknown number."""
    length = read_length(match)
    if not pattern(r"(?:business|working|trading) day").search(match[0]):
        return length
    amount = length[0][0]
    return [(amount * 7 / 5 if amount and amount % 5 == 0 else None, "day")]


def descends(length: Length) -> bool:
    """Say whether each unit can follow the one before, as minutes follow hours."""
    return all(
        smaller in _NEXT_UNITS.get(larger, ()) for (_, larger), (_, smaller) in pairwise(length)
    )


def in_one_unit(length: Length) -> tuple[float | None, str]:
    """Count a length in its smallest unit, leaving out the days of one that starts with months."""
    sizes = SECONDS_IN if length[0][1] in SECONDS_IN else MONTHS_IN
    length = [piece for piece in length if piece[1] in sizes]
    unit = "year" if length[-1][1] in ("decade", "century") else length[-1][1]
    if length[0][0] is None:
        return length[0]
    amount = sum((count or 0) * sizes[larger] for count, larger in length) / sizes[unit]
    if amount % 1 and unit in _SMALLER:
        return amount * _SMALLER[unit][0], _SMALLER[unit][1]
    return amount, unit


def duration_value(length: Length) -> str:
    """Spell a length as an ISO 8601 duration, with an X for an unknown amount."""
    value = "P"
    for amount, unit in length:
        if amount is not None and unit in ("decade", "century"):
            amount, unit = amount * (10 if unit == "decade" else 100), "year"
        if amount is not None and amount % 1 and unit in _SMALLER and len(length) == 1:
            size, smaller = _SMALLER[unit]
            if amount * size % 1 == 0:
                pieces: Length = [(amount // 1, unit), (amount % 1 * size, smaller)]
                return duration_value(pieces[amount < 1 :])
        if unit in CLOCK_UNITS and "T" not in value:
            value += "T"
        number = "X" if amount is None else f"{amount:f}".rstrip("0").rstrip(".")
        value += number + {"decade": "DE", "century": "CE"}.get(unit, unit[0].upper())
    return value
