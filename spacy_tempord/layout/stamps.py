"""Recognise the lines that open with a date or time, or that are there to state one."""

from re import Match

from .headings import DATED, TITLE
from .page import HEAD, Page, extent_in
from .shapes import (
    CLOCK,
    DANGLING,
    DASH,
    DAY_AND_CLOCK,
    LOOSE_DAY,
    NUMERIC_DATE,
    PERIOD,
    STAMP,
    TOPIC_LABEL,
    YEAR,
    has_year,
    shape,
)

_MILITARY = r"(?:[01]\d|2[0-3])[0-5]\d\b"
_OPENING = rf"[\[(*_`~]{{0,3}}(?:({STAMP})|({LOOSE_DAY})|({PERIOD}|{_MILITARY}))"
#: What sets a stamp off from the rest of its line.
_SET_OFF = rf"[*_`]{{0,3}}(?:[\])]|:(?!\d)| ?{DASH}{{1,2}} | ?[–—|]|\t|  )|[*`]"
#: After a date, these show that it is part of a sentence.
_PROSE = r"'s|,? (?:was|is|will|saw|marked|marks|and|or|when|which|that|but|to [a-z]|had|has)\b"
_WRITTEN_LABEL = (
    r"(?i:dated?|(?:report|letter|issue|publication|filing|note) date"
    r"|date (?:of (?:this )?(?:report|letter|issue|publication|writing)|issued|filed|written)"
    r"|published|posted|issued|filed|written|sent|created|dictated|(?:last )?updated)"
)
_LABELLED = (
    rf"[*_]*(?:{_WRITTEN_LABEL}|{TOPIC_LABEL})[*_]*(?::[*_]*| on|(?<=[Dd]ated))"
    rf"[ \t\"']+(?:this |the )?({STAMP})"
)
_NAME_WORD = r"(?:[A-ZÀ-Þ][\w.'’@/-]{0,30}|\([^()]{1,20}\)|<[^<>]{1,60}>|van|von|de)"
_HANDLE = rf"[a-z@][\w.@-]{{1,40}}(?=[*,:]|  | {DASH}| \[)"
_AUTHOR = rf"(?:(?![(<]){_NAME_WORD}(?: {_NAME_WORD}){{0,3}}|{_HANDLE})"
_SPEAKER = rf"[\])]?(?: {DASH})? +(?:<[ @+]?([^<>]{{1,30}})>|({_AUTHOR}): )"
_SIGNED = rf"\**({_AUTHOR})\**(?:,| {DASH})?[ \t]+[\[(]?({STAMP})[\])]?:?"


def dated_kind(page: Page, index: int, body: str, start: int) -> str | None:
    """Return the kind of a dated line, and note its stamp. Its bullet ends at `start`."""
    line, opening = page.lines[index], shape(_OPENING).match(body, start)
    if not (opening or shape(r"\d").search(body, 0, 80)):
        return None
    in_log = page.lines[index - 1].kind == "stamp" and shape(rf"\[?{DAY_AND_CLOCK}").match(body)
    is_wrapped = not (start or in_log) and page.is_mid_sentence(index)
    if is_wrapped and page.must_carry_on(index):
        return None
    if opening and (kind := _opened_kind(page, index, opening, is_wrapped)):
        line.stamp = extent_in(line, opening.span(opening.lastindex or 0))
        return kind
    if labelled := shape(_LABELLED).match(body, start):
        is_alone = not is_wrapped and labelled.end() > len(body) - 2
        if ":" in labelled[0] or is_alone:
            line.stamp = extent_in(line, labelled.span(1))
            return "date_line"
    return None if is_wrapped or start else _signed_kind(page, index, body)


def _opened_kind(page: Page, index: int, opening: Match[str], is_wrapped: bool) -> str | None:
    line, rest = page.lines[index], opening.string[opening.end() :]
    exact, _, period = opening.groups()
    has_clock = bool(exact and shape(CLOCK).search(exact))
    if not opening.pos and shape(r"[\])*_`:.]*").fullmatch(rest):
        goes_on = shape(rf"[a-z]|{YEAR}(?![-/.]\d| [A-Z])").match(page.bodies[index + 1])
        if is_wrapped and (goes_on or not shape(CLOCK).fullmatch(opening.string)):
            return None
        if goes_on and not has_clock:
            return None
        line.level = TITLE if period else DATED
        return "heading"
    if not _is_set_off(page, index, opening, is_wrapped):
        return None
    if has_clock and (speaker := shape(_SPEAKER).match(rest)):
        line.author = speaker[1] or speaker[2]
    return "stamp"


def _is_set_off(page: Page, index: int, opening: Match[str], is_wrapped: bool) -> bool:
    """Say whether the date that opens a line is a stamp, not the start or middle of a sentence."""
    exact, loose, _ = opening.groups()
    rest = opening.string[opening.end() :]
    in_digits = bool(exact and shape(rf"{NUMERIC_DATE}|\d:\d\d").search(exact))
    if is_wrapped:
        goes_on = page.bodies[index - 1][-1].isdigit() or opening.string.startswith("(")
        is_set_off = shape(rf"{_SET_OFF}| [A-Z<\[]").match(rest) and not goes_on
        return in_digits and bool(is_set_off or _next_is_like(page, index))
    if shape(_SET_OFF).match(rest):
        return True
    if shape(_PROSE).match(rest):
        return False
    if in_digits or loose:
        return in_digits or (rest.startswith(". ") and not page.follows_prose(index))
    starts_anew = not rest or shape(r"[.,]? [A-Z<]" if exact else r"\.? [A-Z]").match(rest)
    if opening.pos or not (starts_anew and page.follows_prose(index)):
        return bool(starts_anew)
    in_series = page.lines[index - 1].kind == "stamp" or page.is_cut_short(index - 1)
    return in_series or _next_is_like(page, index)


def _next_is_like(page: Page, index: int) -> bool:
    like = rf"{CLOCK} |{NUMERIC_DATE} |(?:{STAMP}|{PERIOD}) +[A-Z]"
    return shape(like).match(page.bodies[index + 1]) is not None


def _signed_kind(page: Page, index: int, body: str) -> str | None:
    """Recognise "Ana Ruiz  9:03 AM" above a chat message, and "Leeds, 4 May 1907"."""
    line, signed = page.lines[index], shape(_SIGNED).match(body)
    if not signed or signed[1].partition(" ")[0].lower() in DANGLING:
        return None
    is_alone, stamp = signed.end() == len(body), signed[2]
    if shape(CLOCK).search(stamp):
        if not (is_alone or shape(rf"{NUMERIC_DATE} {CLOCK}").fullmatch(stamp)):
            return None
        kind, line.author = "stamp", signed[1]
    elif is_alone and "," in body[: signed.start(2)] and shape(YEAR).search(stamp):
        kind = "date_line"
    else:
        return None
    line.stamp = extent_in(line, signed.span(2))
    return kind


def mark_letter_date(page: Page) -> None:
    """A text's only date heading is its date line, if it comes before the first sentence."""
    days = [line for line in page.lines if line.level == DATED]
    if len(days) != 1 or days[0].start > HEAD or not has_year(page.text, days[0].stamp):
        return
    if not shape(r"[a-z]{4}[.!?]\s").search(page.text, 0, days[0].start):
        days[0].kind, days[0].level = "date_line", 0
