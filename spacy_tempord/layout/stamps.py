"""Recognise the lines that open with a date or time, or that are there to state one."""

from re import Match
from typing import NamedTuple

from .headings import DATED, TITLE
from .page import HEAD, Page, extent_in
from .records import Extent
from .shapes import (
    CLOCK,
    DANGLING,
    DASH,
    DATE_START,
    DAY_AND_CLOCK,
    LOOSE_DAY,
    NUMERIC_DATE,
    PERIOD,
    STAMP,
    TOPIC_LABEL,
    YEAR,
    has_year,
    shape,
    stamp_at,
)

_MILITARY = r"(?:[01]\d|2[0-3])[0-5]\d\b"
_OPENS_DATE = rf"[\[(*_`~]{{0,3}}(?={DATE_START})"
_FORMS = {"exact": STAMP, "loose": LOOSE_DAY, "period": rf"{PERIOD}|{_MILITARY}"}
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
    rf"[ \t\"']+(?:this |the )?"
)
#: A line of an address is short, and ends in a name or a postcode.
_ADDRESS_LINE, _ENDS_ADDRESS = 50, r"(?:^|, |[A-Z\d]\S* )[A-Z\d][\w-]*$"
_NAME_WORD = r"(?:[A-ZÀ-Þ][\w.'’@/-]{0,30}|\([^()]{1,20}\)|<[^<>]{1,60}>|van|von|de)"
_HANDLE = rf"[a-z@][\w.@-]{{1,40}}(?=[*,:]|  | {DASH}| \[)"
_AUTHOR = rf"(?:(?![(<]){_NAME_WORD}(?: {_NAME_WORD}){{0,3}}|{_HANDLE})"
_SPEAKER = rf"[\])]?(?: {DASH})? +(?:<[ @+]?([^<>]{{1,30}})>|({_AUTHOR}): )"
_SIGNED = rf"\**({_AUTHOR})\**(?:,| {DASH})?[ \t]+[\[(]?(?={DATE_START})"


class _Opening(NamedTuple):
    """The date that opens a line, after any bullet."""

    #: "exact" for a stamp, "loose" for a bare weekday or ordinal, or "period".
    form: str
    extent: Extent
    words: str
    rest: str
    is_bulleted: bool


def _opening(body: str, start: int) -> _Opening | None:
    if marks := shape(_OPENS_DATE).match(body, start):
        has_digits = shape(r"\d").search(body, start, start + 40)
        for form, source in _FORMS.items() if has_digits else [("loose", LOOSE_DAY)]:
            if date := shape(source).match(body, marks.end()):
                return _Opening(form, date.span(), date[0], body[date.end() :], start > 0)
    return None


def dated_kind(page: Page, index: int, body: str, start: int) -> str | None:
    """Return the kind of a dated line, and note its stamp. Its bullet ends at `start`."""
    line, opening = page.lines[index], _opening(body, start)
    if not (opening or shape(r"\d").search(body, 0, 80)):
        return None
    in_log = page.lines[index - 1].kind == "stamp" and shape(rf"\[?{DAY_AND_CLOCK}").match(body)
    is_wrapped = not (start or in_log or _heads_letter(page, index, opening))
    is_wrapped = is_wrapped and page.is_mid_sentence(index)
    if is_wrapped and page.must_carry_on(index):
        return None
    if opening and (kind := _opened_kind(page, index, opening, is_wrapped)):
        line.stamp = extent_in(line, opening.extent)
        return kind
    label = shape(_LABELLED).match(body, start)
    if label and (stamp := stamp_at(body, label.end())):
        is_alone = not is_wrapped and stamp.end() > len(body) - 2
        if ":" in label[0] + stamp[0] or is_alone:
            line.stamp = extent_in(line, stamp.span())
            return "date_line"
    return None if is_wrapped or start else _signed_kind(page, index, body)


def _heads_letter(page: Page, index: int, opening: _Opening | None) -> bool:
    """Say whether a full date stands alone under the short lines of an address."""
    line = page.lines[index]
    if not opening or opening.rest or line.start > HEAD or not shape(YEAR).search(opening.words):
        return False
    above = page.bodies[index - 1]
    return len(above) < _ADDRESS_LINE and bool(shape(_ENDS_ADDRESS).search(above))


def _opened_kind(page: Page, index: int, opening: _Opening, is_wrapped: bool) -> str | None:
    line, rest = page.lines[index], opening.rest
    has_clock = opening.form == "exact" and shape(CLOCK).search(opening.words)
    if not opening.is_bulleted and shape(r"[\])*_`:.]*").fullmatch(rest):
        goes_on = shape(rf"[a-z]|{YEAR}(?![-/.]\d| [A-Z])").match(page.bodies[index + 1])
        if is_wrapped and (goes_on or not shape(CLOCK).fullmatch(page.bodies[index])):
            return None
        if goes_on and not has_clock:
            return None
        line.level = TITLE if opening.form == "period" else DATED
        return "heading"
    if not _is_set_off(page, index, opening, is_wrapped):
        return None
    if has_clock and (speaker := shape(_SPEAKER).match(rest)):
        line.author = speaker[1] or speaker[2]
    return "stamp"


def _is_set_off(page: Page, index: int, opening: _Opening, is_wrapped: bool) -> bool:
    """Say whether the date that opens a line is a stamp, not the start or middle of a sentence."""
    exact, loose, rest = opening.form == "exact", opening.form == "loose", opening.rest
    in_digits = bool(exact and shape(rf"{NUMERIC_DATE}|\d:\d\d").search(opening.words))
    if is_wrapped:
        goes_on = page.bodies[index - 1][-1].isdigit() or page.bodies[index].startswith("(")
        is_set_off = shape(rf"{_SET_OFF}| [A-Z<\[]").match(rest) and not goes_on
        return in_digits and bool(is_set_off or _next_is_like(page, index))
    if shape(_SET_OFF).match(rest):
        return True
    if shape(_PROSE).match(rest):
        return False
    if in_digits or loose:
        return in_digits or (rest.startswith(". ") and not page.follows_prose(index))
    starts_anew = not rest or shape(r"[.,]? [A-Z<]" if exact else r"\.? [A-Z]").match(rest)
    if opening.is_bulleted or not (starts_anew and page.follows_prose(index)):
        return bool(starts_anew)
    in_series = page.lines[index - 1].kind == "stamp" or page.is_cut_short(index - 1)
    return in_series or _next_is_like(page, index)


def _next_is_like(page: Page, index: int) -> bool:
    following = page.bodies[index + 1]
    date = stamp_at(following) or shape(PERIOD).match(following)
    is_titled = date and shape(" +[A-Z]").match(following, date.end())
    return bool(is_titled or shape(rf"{CLOCK} |{NUMERIC_DATE} ").match(following))


def _signature(body: str) -> tuple[str, Match[str]] | None:
    """Return the longest name that opens a line and has a stamp after it, and that stamp."""
    end = len(body)
    while signed := shape(_SIGNED).match(body, 0, end):
        if signed[1].partition(" ")[0].lower() in DANGLING:
            break
        if stamp := stamp_at(body, signed.end()):
            return signed[1], stamp
        end = signed.end()
    return None


def _signed_kind(page: Page, index: int, body: str) -> str | None:
    """Recognise "Ana Ruiz  9:03 AM" above a chat message, and "Leeds, 4 May 1907"."""
    line, signed = page.lines[index], _signature(body)
    if not signed:
        return None
    name, stamp = signed
    is_alone = shape(r"[\])]?:?").fullmatch(body, stamp.end())
    if shape(CLOCK).search(stamp[0]):
        if not (is_alone or shape(rf"{NUMERIC_DATE} {CLOCK}").fullmatch(stamp[0])):
            return None
        kind, line.author = "stamp", name
    elif is_alone and "," in body[: stamp.start()] and shape(YEAR).search(stamp[0]):
        kind = "date_line"
    else:
        return None
    line.stamp = extent_in(line, stamp.span())
    return kind


def mark_letter_date(page: Page) -> None:
    """A text's only date heading is its date line, if it comes before the first sentence."""
    days = [line for line in page.lines if line.level == DATED]
    if len(days) != 1 or days[0].start > HEAD or not has_year(page.text, days[0].stamp):
        return
    if not shape(r"[a-z]{4}[.!?]\s").search(page.text, 0, days[0].start):
        days[0].kind, days[0].level = "date_line", 0
