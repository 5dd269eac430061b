"""Lengths of time, and the dates that are counted out with them."""

from itertools import pairwise

from .. import guards
from ..lexicon import UNITS, words
from ..partial import CLOCK_UNITS, Fixed, Meaning, PartialDate, Shift
from ..parts import DIGITS, GAP, NUMBER, NUMBER_STARTS, UNIT, one_of, pattern, read_number
from ..tense import FUTURE, tense_at
from .base import Match, Rules, Scan

RULES = Rules()

_VAGUE = (
    r"(?:(?:a )?few|several|many|(?:a )?couple(?: of)?|a number of"
    r"|(?:dozens|hundreds|thousands|millions) of|some)"
)
_HALF = rf"(?:{GAP}and{GAP}(?:a{GAP})?half| 1/2|½)"
_FILLER = (
    r"(?: (?:more|full|whole|long|short|straight|consecutive|additional|further"
    r"|business|working|trading|calendar))?"
)
_PLURALS = [
    unit
    for unit in UNITS
    if unit.endswith("s") and len(unit) > 3 and unit not in ("secs", "mins", "nights", "quarters")
]
_SPANS = words("hour day week month year decade")
_PIECE = rf"(?:{NUMBER}|an?) {UNIT}\b"
_AMOUNT_OF_UNIT = (
    r"(?P<between>(?<=between ))?"
    rf"(?:(?P<count>{NUMBER}|an?\b)(?: \(\d{{1,4}}\))?(?P<half>{_HALF})?"
    rf"(?:(?(between) and |(?: ?- ?| to | or ))(?P<upper>{NUMBER}))?"
    rf"|(?P<vague>{_VAGUE})|(?P<halved>half(?:{GAP}an?)?|a half|(?:a )?quarter(?: of an?)?))"
    rf"{_FILLER}(?:{GAP}|(?<=\d))(?P<unit>{UNIT})\b"
)
_LENGTH = rf"{_AMOUNT_OF_UNIT}(?:(?P<and_half> and a half)| or (?:so|two)(?! {UNIT}))?"
_COMPOUND = rf"{_AMOUNT_OF_UNIT}(?P<rest>(?:(?:,? and|,)? {_PIECE}){{1,3}})"
#: The units that can follow each unit in one length.
_NEXT_UNITS = {
    "year": ("month", "day"),
    "month": ("week", "day"),
    "week": ("day",),
    "day": ("hour",),
    "hour": ("minute",),
    "minute": ("second",),
}
_LENGTH_STARTS = NUMBER_STARTS | words(
    "a an few several many couple some half quarter dozens hundreds thousands millions"
)
_ENDS_CLAUSE = r"(?=[,.;:)]|$| (?:and|but|in|at|on|when)\b)"
_WAY = (
    rf"(?P<way>ago today|ago|later|earlier|previously|hence|from (?:now|today)|afterwards?"
    rf"|thereafter|beforehand|(?:before|after|prior|back|on){_ENDS_CLAUSE})"
)
_SIZES = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_MONTH_SIZES = {"month": 1, "quarter": 3, "year": 12, "decade": 120, "century": 1200}
_SMALLER = {
    "year": (12, "month"),
    "day": (24, "hour"),
    "hour": (60, "minute"),
    "minute": (60, "second"),
}

_BEFORE_LENGTH = words("for within after in took take takes spent lasted just only than by of")

#: What comes before the "a day" of "$5 a day" or "700 seats a week".
_RATE = (
    r"(?:\d[\d.,]*%?(?: [a-z]+){0,2}\)?|\b(?:[mb]illion|cents|dollars|hours|days|miles)) "
    r"(?<!\bfor )(?<!\bin )(?<!after )(?<!within )(?<!than )(?<!about )(?<!nearly )(?<!over )"
    r"(?<!\band )(?<!took )(?<!ed )"
)

Length = list[tuple[float | None, str]]


def duration_value(length: Length) -> str:
    """Spell amounts of units, largest first, as an ISO 8601 duration; `None` is an X."""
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


def _read_length(match: Match) -> Length:
    size, unit = UNITS[match["unit"]]
    amount: float | None
    if match["halved"]:
        amount = 0.5 if "half" in match["halved"] else 0.25
    elif match["vague"]:
        amount = 2 if "couple" in match["vague"] else None
    else:
        amount = 1 if match["count"] in ("a", "an") else read_number(match["count"])
        amount += 0.5 if match["half"] or match.groupdict().get("and_half") else 0
    length: Length = [(None if amount is None or match["upper"] else amount * size, unit)]
    for piece in pattern(rf"\b({NUMBER}|an?) ({UNIT})\b").finditer(
        match.groupdict().get("rest", "")
    ):
        size, unit = UNITS[piece[2]]
        length.append(((read_number(piece[1]) or 1) * size, unit))
    return length


def _is_length(match: Match, scan: Scan) -> bool:
    """Rule out "a second attempt", "three quarters of the vote" and "$5 a day"."""
    text, (start, end), unit = scan.text, match.span(), match["unit"]
    if text.before(start, r"\w|\d[.,:]|[$£€#]", 2):
        return False
    if "rest" in match.groupdict():
        pieces = _read_length(match)
        if not match["count"] or any(
            smaller not in _NEXT_UNITS.get(larger, ())
            for (_, larger), (_, smaller) in pairwise(pieces)
        ):
            return False
    if scan.trusting:
        return True
    if guards.is_title(text, start, end):
        return False
    if match.groupdict().get("way"):
        return True
    if match["count"] in ("a", "an") and text.after(end, "-"):
        return False  # "a night-time raid"
    if match["vague"] and not unit.endswith(("s", "ia")) and "-" not in match[0]:
        return False  # "thousands of day labourers"
    if (
        match[0] in ("one day", "a night", "one night")
        and text.word_before(start) not in _BEFORE_LENGTH
    ):
        return text.after(end, r" (?:after|before|of|in|per|a)\b") is not None
    if unit == "second" and "-" not in match[0]:
        return text.word_before(start) in ("for", "within", "than", "in") and bool(
            text.after(end, r"[,.;]|$| or\b")
        )
    if unit.startswith("quarter"):
        return bool(
            text.before(start, r"\b(?:past|last|next|first) ")
            or "consecutive" in match[0]
            or "straight" in match[0]
        )
    return not (
        text.after(end, rf"{GAP}olds?\b| of age\b") or text.before(start, r"\baged? (?:of )?", 8)
    )


@RULES.add(NUMBER_STARTS | {"a", "an"}, rf"{_COMPOUND} {_WAY}")
@RULES.add(_LENGTH_STARTS, rf"{_LENGTH}(?:'s?)?(?: {_WAY}|(?<=')(?P<time> time))")
def counted_date(match: Match, scan: Scan) -> Meaning | None:
    """two years later, three weeks ago, in two days' time"""
    if not _is_length(match, scan):
        return None
    return _counted_date(match, match["way"] or "hence")


def _is_ahead(match: Match, scan: Scan) -> bool:
    """Tell "will reopen in two weeks" from "built it in two weeks" and "the first in two weeks"."""
    if "-" in match[0] or scan.text.before(
        match.start(), r"\b(?:first|\w{2,}est|worst|most)\b.*", 48
    ):
        return False
    return tense_at(scan.text, *match.span()) == (FUTURE, True)


def _counted_date(match: Match, way: str) -> PartialDate:
    length = _read_length(match)
    amount, unit = length[-1]
    sizes = _SIZES if unit in _SIZES else _MONTH_SIZES
    if any(larger not in sizes for _, larger in length):
        amount, unit = length[0]
    elif amount is not None:
        amount = sum((count or 0) * sizes[larger] for count, larger in length) / sizes[unit]
    rounded = unit in ("decade", "century") or (unit == "year" and (amount or 1) % 100 == 0)
    if amount is not None and unit in ("decade", "century"):
        amount, unit = amount * sizes[unit] / 12, "year"
    if amount is not None and amount % 1 and unit in _SMALLER:
        amount, unit = amount * _SMALLER[unit][0], _SMALLER[unit][1]
    return _counted(amount, unit, way, (amount or 0) // 5 if rounded else 0)


def _counted(amount: float | None, unit: str, way: str, slack: float = 0) -> PartialDate:
    sign = -1 if way.startswith(("ago", "back", "earlier", "pr", "before")) else 1
    from_now = way.startswith(("ago", "back", "hence", "from"))
    steps = sign * (1 if amount is None else amount)
    shift = Shift(steps, unit, "reference" if from_now else "story", amount is None, True, slack)
    return PartialDate(shift=shift._replace(to_the_day=way.endswith("today")))


@RULES.add(DIGITS, r"(?P<count>\d{1,3})(?P<unit>[smhdwy]) (?P<way>ago|later|earlier)")
def packed_counted_date(match: Match, scan: Scan) -> Meaning | None:
    """2d ago, 30m later"""
    unit = next(name for name in (*_SIZES, "year") if name[0] == match["unit"])
    glued = guards.is_glued(scan.text, *match.span())
    return None if glued else _counted(int(match["count"]), unit, match["way"])


@RULES.add(
    [*_PLURALS, "moments", "a"], rf"(?P<unit>{one_of(_PLURALS)}|(?:a few )?moments|a moment) {_WAY}"
)
def vaguely_counted_date(match: Match, scan: Scan) -> Meaning | None:
    """years ago, hours later"""
    return _counted(None, UNITS.get(match["unit"], (1, "second"))[1], match["way"])


@RULES.add(NUMBER_STARTS | {"a", "an"}, _COMPOUND)
@RULES.add(_LENGTH_STARTS, rf"{_LENGTH}(?:-long)?")
def length(match: Match, scan: Scan) -> Meaning | None:
    """three days, a two-year term, an hour and a half"""
    if not _is_length(match, scan):
        return None
    text, start = scan.text, match.start()
    if match["count"] in ("a", "an") and not scan.trusting:
        if text.before(start, _RATE, 24):
            return None
        if match["unit"].endswith("s"):
            return None
    if text.word_before(start) == "in" and not scan.trusting and _is_ahead(match, scan):
        return _counted_date(match, "hence")
    return Fixed("DURATION", duration_value(_read_length(match)))


@RULES.add(
    "the these those recent coming past last next",
    r"(?:(?:the|these|those) )?"
    r"(?P<which>past|last|next|first|final|previous|following|coming|preceding|latest|recent|ensuing)"
    rf" (?:{_LENGTH}|(?P<bare>{UNIT}))",
)
def placed_length(match: Match, scan: Scan) -> Meaning | None:
    """the past two years, the next few days, recent months"""
    if not match["bare"]:
        if scan.text.before(match.start("unit"), "-", 1):
            return None  # "the next five-year term"
        return Fixed("DURATION", duration_value(_read_length(match)))
    size, unit = UNITS[match["bare"]]
    if match["bare"].endswith("s"):
        return Fixed("DURATION", duration_value([(None, unit)]))
    if unit in ("second", "minute", "quarter") or not match[0].startswith(("the ", "past")):
        return None
    if (match["which"] in ("past", "last") and match["bare"] not in ("day", "night")) or (
        match["which"],
        unit,
    ) == ("next", "hour"):
        return Fixed("DURATION", duration_value([(size, unit)]))
    return None


@RULES.add(
    [*_PLURALS, *_SPANS, *(unit + "long" for unit in _SPANS)], rf"(?P<unit>{UNIT})(?P<long>-?long)?"
)
def bare_length(match: Match, scan: Scan) -> Meaning | None:
    """for years, a week-long strike"""
    plural, cue = match["unit"].endswith("s"), scan.text.word_before(match.start())
    cued = cue in _BEFORE_LENGTH - {"of", "by"} or scan.text.after(
        match.end(), r" (?:after|before)\b"
    )
    if not (match["long"] or scan.trusting or (plural and cued)):
        return None
    if cue.isdigit() or guards.is_in_name(scan.text, *match.span()):
        return None
    return Fixed("DURATION", duration_value([(None if plural else 1, UNITS[match["unit"]][1])]))


@RULES.add(
    DIGITS, r"(?:(?P<hour>\d{1,3})h ?)?(?:(?P<minute>\d\d?)m ?)?(?:(?P<second>\d\d?)s)?(?<! )"
)
def packed_length(match: Match, scan: Scan) -> Meaning | None:
    """2h30m, for 48h"""
    pieces: Length = [(int(amount), unit) for unit, amount in match.groupdict().items() if amount]
    cued = scan.text.word_before(match.start()) in ("for", "after", "within", "took", "every")
    if not pieces or (len(pieces) == 1 and (not cued or match["minute"])):
        return None
    return (
        None
        if guards.is_glued(scan.text, *match.span())
        else Fixed("DURATION", duration_value(pieces))
    )


@RULES.add("x", rf"x(?P<count>\d{{1,3}}) ?(?P<unit>{UNIT})")
def clinical_length(match: Match, scan: Scan) -> Meaning | None:
    """cough x3 days"""
    size, unit = UNITS[match["unit"]]
    return Fixed("DURATION", duration_value([(int(match["count"]) * size, unit)]))
