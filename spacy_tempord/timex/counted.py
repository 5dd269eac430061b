"""Times that are counted from an event: read the count, and resolve it from the event's date."""

import re
from typing import NamedTuple

from ..bounds import CALENDAR, Bounds
from .amounts import (
    COMPOUND,
    LENGTH,
    Length,
    descends,
    duration_value,
    on_calendar,
    read_length,
    read_unit,
)
from .gregorian import DAY, MONTHS_IN, SECONDS_IN, add, enclosing
from .lexicon import DAY_PARTS, STAYS, UNITS, words
from .parts import (
    AFTER_EVENT,
    BEFORE_EVENT,
    DAY_LABEL,
    DAY_PART,
    MONTH,
    NUMBER,
    ORDINAL,
    POST,
    UNIT,
    WEEKDAY,
    pattern,
    read_number,
)


class Count(NamedTuple):
    """How far a time lies from the event that it is counted from."""

    #: A signed ISO 8601 length, such as "-P3D". A vague amount is an X.
    offset: str
    #: The lower-case words that name the event, written or implied; empty if there are none.
    origin: str = ""
    #: "point", "since" for a length whose beginning is meant, or "within" for a deadline.
    kind: str = "point"
    #: Whether only the direction is known.
    vague: bool = False


class _Words(NamedTuple):
    """An expression and its surroundings, in lower case and with single spaces."""

    text: str
    start: int
    end: int

    def find(self, source: str) -> re.Match[str] | None:
        """Search for a match that starts inside the expression. It may run on past it."""
        found = pattern(rf"(?<!\w)(?:{source})(?!\w)").search(self.text, self.start)
        return found if found and found.start() < self.end else None

    def before(self, position: int, source: str) -> re.Match[str] | None:
        return pattern(rf"\b(?:{source}) {_HEDGES}\Z").search(self.text, 0, position)

    def after(self, position: int, source: str) -> re.Match[str] | None:
        return pattern(rf"(?:{source})(?!\w)").match(self.text, position)


_REACH = 64
_PLAIN = str.maketrans("‐‑–—−’", "-----'", "*_")
_HEDGES = (
    r"(?:(?:about|around|approximately|roughly|nearly|almost|just|only|some|over|another|the|an?"
    r"|(?:more|less) than|at least|up to) |[~∼] ?){0,3}"
)
_STEP = rf"(?:day|week|month|year|decade|{DAY_PART})"
_LATER = rf"(?:later|afterwards?|thereafter|subsequently|{AFTER_EVENT}|from|since)"
_EARLIER = rf"(?:earlier|previously|beforehand|ahead|{BEFORE_EVENT})"
_DATE = rf"\b(?:{MONTH} ?\d|\d\w* {MONTH}|{WEEKDAY}|today|tomorrow|yesterday|\d{{4}}$)"
_OF_CALENDAR = rf",? (?:of |in )?(?:(?:this|last|next|the) {UNIT}|{MONTH}|\d{{4}})"
_DURING = r"(?:for|over|in|within) the"
_ENDS_ORIGIN = words(
    "and or but when while which who that with without for in on at by as because to from of he she"
    " they we it i there was were is are had has have will would the a an his her their"
)
_SUBJECTS = words("he she they we it i the a an his her their its my our this")
_POST_EVENTS = {"op": "surgery", "partum": "delivery", "natal": "birth"}
#: Words before "for" that show a length to run up to the time of telling.
_UP_TO_NOW = (
    r"(?:(?:ha[sdv]e?|[a-z]+'(?:s|ve|d)|present(?:ed|s|ing)|admitted|referred|complain\w+|c/o)\b"
    r"[^.;]* for|since|x)"
)
_DESIGNATORS = {"Y": "year", "Q": "quarter", "M": "month", "W": "week", "D": "day"}
_CLOCK_DESIGNATORS = {"H": "hour", "M": "minute", "S": "second"}


def _count(sign: int, length: Length, origin: str = "", kind: str = "point") -> Count:
    length = [(15, "day")] if length == [(0.5, "month")] else length
    vague = any(amount is None for amount, _ in length)
    return Count(("-" if sign < 0 else "+") + duration_value(length), origin, kind, vague)


def _origin(said: _Words, position: int) -> str:
    """Return the few words that name an event after "before" or "after"."""
    rest = said.after(position, r"(?: to| of)?((?: [a-z][a-z'-]*){1,4})")
    names = rest[1].split() if rest else []
    if not names or names[0] in _ENDS_ORIGIN - _SUBJECTS:
        return ""
    stop = next((i for i, name in enumerate(names) if i and name in _ENDS_ORIGIN), len(names))
    return " ".join(names[:stop])


def _implied(label: str) -> str:
    """Return the event that a word such as "hospital" or "post-operative" implies."""
    if label in STAYS:
        return STAYS[label]
    name = pattern(r"^(?:post|pre)[- ]?").sub("", label)
    name = pattern(r"(?<=^op)erative(?:ly)?$|(?<=^natal)ly$").sub("", name)
    return _POST_EVENTS.get(name, name)


def _linked(said: _Words, link: re.Match[str]) -> str:
    word = link[0].strip()
    if pattern(rf"{POST}|pre-?op\w*").fullmatch(word):
        return _implied(word)
    takes_event = pattern(rf"{AFTER_EVENT}|{BEFORE_EVENT}|ahead|from|since|of").fullmatch(word)
    return _origin(said, link.end()) if takes_event else ""


def _age(said: _Words) -> Count | None:
    """the age of 23, 14 months old, her 70th birthday, the first anniversary"""
    if found := said.find(rf"({ORDINAL}) (birthday|anniversary)"):
        origin = "birth" if found[2] == "birthday" else _of(said, found.end())
        return _count(1, [(read_number(found[1]), "year")], origin)
    found = said.find(rf"({NUMBER})(?:[ -]({UNIT}))?")
    if found is None:
        return None
    if not said.before(found.start(), r"aged|age(?: of)?"):
        if found[2] and not said.after(found.end(), r" (?:old|of age|of life)"):
            return None
        alone = found.span() == (said.start, said.end) and read_number(found[1]) < 120
        if not found[2] and not (alone and _is_age(said, read_number(found[1]))):
            return None
    size, unit = read_unit(found[2] or "year")
    return _count(1, [(read_number(found[1]) * size, unit)], "birth")


def _is_age(said: _Words, number: float) -> bool:
    if said.before(said.start, r"(?:s?he|i|they|we) (?:was|were|turned)"):
        return True
    return number > 12 and said.before(said.start, "at") is not None


def _of(said: _Words, position: int) -> str:
    return _origin(said, position) if said.after(position, " of") else ""


def _numbered(said: _Words) -> Count | None:
    """hospital day 3, the 7th post-operative day, POD 2, T-3d"""
    if found := said.find(r"t ?([+-]) ?(\d{1,3}) ?([hdw])?"):
        return _count(int(found[1] + "1"), [(int(found[2]), read_unit(found[3] or "d")[1])])
    found = said.find(
        rf"(?:(?P<label>{DAY_LABEL}) )?(?P<unit>hour|day|week|month|pod|hd|dol|d)s?"
        rf"(?P<life> of life)?[ -]?#?(?P<plus>\+)?(?P<number>{NUMBER})"
    ) or said.find(
        rf"(?:(?P<plus>{POST}) )?(?P<number>{ORDINAL}) (?:(?P<label>{DAY_LABEL}) )?"
        rf"(?P<unit>{_STEP}|pod)(?P<life> of life)?"
    )
    if found is None or found.end("number") > said.end:
        return None
    if said.after(found.end(), _OF_CALENDAR):
        return None
    short = {"pod": "post-op", "hd": "hospital", "dol": "birth"}.get(found["unit"])
    label = found["label"] or short or (found["plus"] or "").strip("+")
    link = said.after(found.end(), f" {AFTER_EVENT}")
    origin = _implied(label) if label else _linked(said, link) if link else _of(said, found.end())
    if found["life"] or origin.split()[:1] == ["life"]:
        origin = "birth"
    # Day 1 is the event's own day, unless the words say "after".
    elapsed = link or found["plus"] or label[:4] == "post"
    # Trials name a visit for the weeks that have passed.
    elapsed = elapsed or (found["unit"] == "week" and said.before(found.start(), "at|by|to"))
    steps = read_number(found["number"]) - (not elapsed)
    unit = found["unit"] if found["unit"] in UNITS and found["unit"] != "night" else "day"
    return _count(1 if steps >= 0 else -1, [(abs(steps), unit)], origin)


def _measured(said: _Words) -> Count | None:
    """three days before, within 30 days of, a 2-week history, after an hour"""
    found = said.find(COMPOUND)
    if not (found and descends(read_length(found))):
        found = said.find(rf"x?{LENGTH}")
    if found and found.end("unit") <= said.end:
        return _directed(said, on_calendar(found), *found.span())
    found = said.find(rf"{UNIT}(?<=s)|moments?")
    unit = "second" if not found or "moment" in found[0] else read_unit(found[0])[1]
    return _directed(said, [(None, unit)], *found.span()) if found else None


def _directed(said: _Words, length: Length, start: int, end: int) -> Count | None:
    """Read the direction of a length from the words around it."""
    if said.after(end, r" (?:ago|back|hence|from (?:now|today))"):
        return None
    back = said.after(end, f" {_EARLIER}")
    ahead = said.after(end, rf" {_LATER}| (?:on|in)(?=[,.]| from)")
    ahead = ahead or (said.after(end, " on") if said.end == end + len(" on") else None)
    if ahead and said.end <= end and ahead[0] == " later":
        ahead = None  # "45 minutes" in "45 minutes later this week"
    link = back or ahead or said.after(end, " of")
    origin = _linked(said, link) if link else ""
    recent = said.before(start, r"(?:past|last|previous|prior|preceding|trailing)")
    if recent and (recent.start() >= said.start or said.before(recent.start(), "the")):
        return _count(-1, length, origin, "since")
    if said.after(
        end, r"(?:'s?)?[ -](?:long )?(?:of )?(?:history|hx|duration|complaint|evolution)"
    ):
        return _count(-1, length, "", "since")
    if said.before(start, r"within|(?:next|following|first|ensuing)"):
        return _count(-1 if back else 1, length, origin, "within")
    if (back or ahead) and said.before(start, r"(?:arranged|booked|scheduled|planned|set) for"):
        return _count(-1 if back else 1, length, origin)
    if said.before(start, r"for|lasted|lasting|spent|took|every"):
        if back or (not ahead and said.before(start, _UP_TO_NOW)):
            return _count(-1, length, origin if back else "", "since")
        return None
    if back or ahead:
        return _count(-1 if back else 1, length, origin)
    if said.after(end, r"'?(?: of)? follow[ -]?up| (?:visit|review|check-?up)"):
        return _count(1, length)
    if said.after(end, r"'?(?: of)? (?:gestation|pregnancy)"):
        return _count(1, length, "pregnancy")
    if said.before(start, r"after|at|by|in"):
        return _count(1, length, origin)
    up_to_now = said.before(start, _UP_TO_NOW) or said.text[start] == "x"
    return _count(-1, length, "", "since") if up_to_now else None


def _adjacent(said: _Words) -> Count | None:
    """the next morning, the same day, the day before, the eve of"""
    if said.find("overnight"):
        return Count("+P0D")
    found = said.find(rf"(?:(?P<which>[a-z]+) )?(?P<unit>{_STEP}|eve|date|fortnight)")
    if found is None or said.after(found.end(), r" (?:\w+ )?(?:yesterday|tomorrow|last|next)"):
        return None
    which = found["which"]
    size, unit = (
        (1, "day") if found["unit"] in (*DAY_PARTS, "eve", "date") else read_unit(found["unit"])
    )
    link = said.after(found.end(), rf" (?:{_EARLIER}|{AFTER_EVENT}|of|that)")
    origin = _linked(said, link) if link else ""
    if which in ("past", "last", "next") and said.before(found.start(), _DURING):
        sign, kind = (1, "within") if which == "next" else (-1, "since")
        return _count(sign, [(size, unit)], "", kind)
    if which == "next" and unit != "day" and not said.before(found.start(), "the|very"):
        return None
    steps = {"next": 1, "following": 1, "subsequent": 1, "same": 0, "that": 0, "very": 0}
    steps |= dict.fromkeys(["previous", "preceding", "prior"], -1)
    if which in steps:
        step = steps[which]
    elif which not in (None, "the", "on") or not link:
        return None
    elif link[0] in (" of", " that"):
        if unit != "day" or said.after(link.end(), rf" (?:the )?(?:\d+\w*|{MONTH}|{WEEKDAY})"):
            return None
        step = -(found["unit"] == "eve")
    else:
        step = -1 if pattern(_EARLIER).match(link[0], 1) else 1
    return _count(step, [(abs(step) * size, unit)], origin)


def _plain(text: str) -> str:
    return pattern(r"\s+", re.UNICODE).sub(" ", text.translate(_PLAIN).lower())


def count_of(text: str, start: int, end: int) -> Count | None:
    """Read the count of the expression at `text[start:end]`, if an event can be its origin.

    The words around it are read too. "Yesterday", "3 days ago" and plain lengths have no count.
    """
    before, own = _plain(text[max(0, start - _REACH) : start]), _plain(text[start:end])
    said = _Words(before + own + _plain(text[end : end + _REACH]), len(before), len(before + own))
    if pattern(_DATE).search(own):
        return None  # Its origin is a date, or it has none.
    return _age(said) or _numbered(said) or _measured(said) or _adjacent(said)


def _read_offset(offset: str) -> list[tuple[float, str]]:
    sign, (days, _, clock) = -1 if offset[0] == "-" else 1, offset.partition("T")
    return [
        (sign * float(amount), units[letter])
        for part, units in ((days, _DESIGNATORS), (clock, _CLOCK_DESIGNATORS))
        for amount, letter in pattern(r"([\d.]+)([A-Z])").findall(part)
    ]


def _moved(seconds: int, steps: list[tuple[float, str]]) -> int:
    for amount, unit in steps:
        whole = amount if unit in SECONDS_IN else int(amount)
        part_of_month = (amount - whole) * MONTHS_IN.get(unit, 0)
        seconds = add(seconds, whole, unit) + round(part_of_month * 30) * DAY
    return seconds


def resolve_count(count: Count, origin: Bounds) -> Bounds | None:
    """Return the time that lies `count` from `origin`, or `None` if nothing is known of it.

    Counted in days or weeks it is a day, in months a month and in years a year. It is never finer
    than its origin. A deadline gives its last day, and a vague count has one open end.
    """
    first, last, frame = origin.earliest, origin.latest, origin.frame
    if count.vague:
        first, last = (None, last) if count.offset[0] == "-" else (first, None)
    elif steps := _read_offset(count.offset):
        unit = {"week": "day", "quarter": "month", "hour": "minute"}.get(steps[-1][1], steps[-1][1])
        # In a frame that has no months, nobody knows where one begins.
        loose = unit in MONTHS_IN and frame != CALENDAR and frame.split()[0] in ("day", "week")
        margin = MONTHS_IN[unit] * 31 * DAY if loose else 0
        if first is not None:
            first = enclosing(_moved(first, steps) - margin, unit)[0]
        if last is not None:
            last = enclosing(_moved(last, steps) + margin, unit)[1]
    return None if first is None and last is None else origin._replace(earliest=first, latest=last)
