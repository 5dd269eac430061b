"""Tell lengths of time from the rates, sizes and ages that look like them."""

from .. import guards
from ..amounts import (
    descends,
    read_length,
)
from ..lexicon import words
from ..parts import (
    FULL_YEAR,
    GAP,
    pattern,
)
from ..tense import FUTURE, PAST, tense_at
from .base import Match, Scan

SPANS = words("hour day week month year decade")
#: After these, "three days after surgery" is how long something lasted.
LASTING = words("for lasted lasting spent spend took takes every")
BEFORE_LENGTH = words("for within after in took take takes spent lasted just only than by of")

#: With no verb to show it, these make "in two weeks" a time to come.
_AWAITED = (
    r"(?:\b(?:due|back|again|recheck|review|repeat|return|follow[ -]?up|f/u|rtc|appointment|is"
    r"|see you|remind me|call me) |^)in "
)
_RATE = (
    r"(?:\d[\d.,]*%?(?: [a-z]+){0,2}\)?|\b(?:[mb]illion|cents|dollars|hours|days|miles)) "
    r"(?<!\bfor )(?<!\bin )(?<!after )(?<!within )(?<!than )(?<!about )(?<!nearly )(?<!over )"
    r"(?<!\band )(?<!took )(?<!ed )"
)


def _is_lettered_length(match: Match, scan: Scan) -> bool:
    """Tell "for 3d" and "26 h after" from "in 3D", "a 60 W bulb" and "after 5 m"."""
    text, unit, said = scan.text, match["unit"], match.groupdict()
    if unit in "ms":
        is_seconds = unit == "s" and said.get("link") == "after"
        return is_seconds or said.get("way") in ("ago", "later", "earlier")
    if said.get("way") or said.get("link"):
        return text.cased[match.start("unit")].islower()
    cue = text.word_before(match.start())
    if text.cased[match.start("unit")].isupper():
        return cue == "for" and text.after(match.end(), r"[,.;]|$") is not None
    if unit == "h":
        return not guards.is_labelled(text, match.start()) and (cue != "at" or " " in match[0])
    return cue in LASTING | {"after", "within", "x"} and not text.after(
        match.end(), r" (?:print|model|render|graphic|imag|view|bulb)"
    )


def is_length(match: Match, scan: Scan) -> bool:
    """Rule out "a second attempt", "three quarters of the vote" and "$5 a day"."""
    text, (start, end), unit = scan.text, match.span(), match["unit"]
    if text.before(start, r"\w|\d[.,:]|[$£€#]", 2):
        return False
    if match.groupdict().get("rest") and not (match["count"] and descends(read_length(match))):
        return False
    if scan.trusting:
        return True
    if len(unit) == 1:
        return _is_lettered_length(match, scan)
    if match["count"] and pattern(FULL_YEAR).fullmatch(match["count"]) and unit in SPANS:
        return "-" in match[0] and not match["upper"]  # "the 1973-1974 year", "2018 day five"
    if guards.is_title(text, start, end):
        return False
    if match.groupdict().get("way") or (match.groupdict().get("link") and unit != "quarter"):
        return True
    if match["count"] in ("a", "an") and text.after(end, "-"):
        return False  # "a night-time raid"
    if match["vague"] and not unit.endswith(("s", "ia")) and "-" not in match[0]:
        return False  # "thousands of day labourers"
    if (
        match[0] in ("one day", "a night", "one night")
        and text.word_before(start) not in BEFORE_LENGTH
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


def is_ahead(match: Match, scan: Scan) -> bool:
    """Tell "will reopen in two weeks" from "built it in two weeks" and "the first in two weeks"."""
    if "-" in match[0] or scan.text.before(
        match.start(), r"\b(?:first|\w{2,}est|worst|most)\b.*", 48
    ):
        return False
    if scan.text.before(match.start(), r"(?:'m|'re|\b(?:am|is|are)) (?:getting|being) \w+ in "):
        return True
    tense = tense_at(scan.text, *match.span())
    if tense.direction != PAST and scan.text.before(match.start(), _AWAITED):
        return True
    return tense == (FUTURE, True)


def is_rate(match: Match, scan: Scan) -> bool:
    """Say whether a length is the "a day" of "$5 a day"."""
    return match["count"] in ("a", "an") and bool(scan.text.before(match.start(), _RATE, 24))
