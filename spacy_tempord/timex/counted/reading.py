"""Read the amount and direction of a time that is counted from an event."""

from ..amounts import (
    COMPOUND,
    LENGTH,
    Length,
    descends,
    duration_value,
    on_calendar,
    read_length,
    read_unit,
)
from ..lexicon import DAY_PARTS, UNITS
from ..parts import (
    AFTER_EVENT,
    BEFORE_EVENT,
    DAY_LABEL,
    DAY_PART,
    MILITARY_HOURS,
    MONTH,
    NUMBER,
    ORDINAL,
    POST,
    UNIT,
    WEEKDAY,
    pattern,
    read_number,
)
from .count import Count
from .surroundings import Words, event_after_of, implied_event, linked_event, words_around

_STEP = rf"(?:day|week|month|year|decade|{DAY_PART})"
_LATER = rf"(?:later|afterwards?|thereafter|subsequently|{AFTER_EVENT}|from|since)"
_EARLIER = rf"(?:earlier|previously|beforehand|ahead|{BEFORE_EVENT})"
_DATE = rf"\b(?:{MONTH} ?\d|\d\w* {MONTH}|{WEEKDAY}|today|tomorrow|yesterday|\d{{4}}$)"
_OF_CALENDAR = rf",? (?:of |in )?(?:(?:this|last|next|the) {UNIT}|{MONTH}|\d{{4}})"
_DURING = r"(?:for|over|in|within) the"
#: Words before "for" that show a length to run up to the time of telling.
_UP_TO_NOW = (
    r"(?:(?:ha[sdv]e?|[a-z]+'(?:s|ve|d)|present(?:ed|s|ing)|admitted|referred|complain\w+|c/o)\b"
    r"[^.;]* for|since|x)"
)


def _count(sign: int, length: Length, origin: str = "", kind: str = "point") -> Count:
    length = [(15, "day")] if length == [(0.5, "month")] else length
    vague = any(amount is None for amount, _ in length)
    return Count(("-" if sign < 0 else "+") + duration_value(length), origin, kind, vague)


def _age(said: Words) -> Count | None:
    """the age of 23, 14 months old, her 70th birthday, the first anniversary"""
    if found := said.find(rf"({ORDINAL}) (birthday|anniversary)"):
        origin = "birth" if found[2] == "birthday" else event_after_of(said, found.end())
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


def _is_age(said: Words, number: float) -> bool:
    if said.before(said.start, r"(?:s?he|i|they|we) (?:was|were|turned)"):
        return True
    return number > 12 and said.before(said.start, "at") is not None


def _numbered(said: Words) -> Count | None:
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
    origin = (
        implied_event(label)
        if label
        else linked_event(said, link)
        if link
        else event_after_of(said, found.end())
    )
    if found["life"] or origin.split()[:1] == ["life"]:
        origin = "birth"
    # Day 1 is the event's own day, unless the words say "after".
    elapsed = link or found["plus"] or label[:4] == "post"
    # Trials name a visit for the weeks that have passed.
    elapsed = elapsed or (found["unit"] == "week" and said.before(found.start(), "at|by|to"))
    steps = read_number(found["number"]) - (not elapsed)
    unit = found["unit"] if found["unit"] in UNITS and found["unit"] != "night" else "day"
    return _count(1 if steps >= 0 else -1, [(abs(steps), unit)], origin)


def _measured(said: Words) -> Count | None:
    """three days before, within 30 days of, a 2-week history, after an hour"""
    found = said.find(COMPOUND)
    if not (found and descends(read_length(found))):
        found = said.find(rf"x?{LENGTH}")
    if found and found.end("unit") <= said.end:
        return _directed(said, on_calendar(found), *found.span())
    found = said.find(rf"{UNIT}(?<=s)|moments?")
    unit = "second" if not found or "moment" in found[0] else read_unit(found[0])[1]
    return _directed(said, [(None, unit)], *found.span()) if found else None


def _directed(said: Words, length: Length, start: int, end: int) -> Count | None:
    """Read the direction of a length from the words around it."""
    if said.after(end, r" (?:ago|back|hence|from (?:now|today))"):
        return None
    back = said.after(end, f" {_EARLIER}")
    ahead = said.after(end, rf" {_LATER}| (?:on|in)(?=[,.]| from)")
    ahead = ahead or (said.after(end, " on") if said.end == end + len(" on") else None)
    if ahead and said.end <= end and ahead[0] == " later":
        ahead = None  # "45 minutes" in "45 minutes later this week"
    link = back or ahead or said.after(end, " of")
    origin = linked_event(said, link) if link else ""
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


def _adjacent(said: Words) -> Count | None:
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
    origin = linked_event(said, link) if link else ""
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


def count_of(text: str, start: int, end: int) -> Count | None:
    """Read the count of the expression at `text[start:end]`, if an event can be its origin.

    The words around it are read too. "Yesterday", "3 days ago" and plain lengths have no count.
    """
    said = words_around(text, start, end)
    if pattern(_DATE).search(said.text[said.start : said.end]):
        return None  # Its origin is a date, or it has none.
    if pattern(rf"{MILITARY_HOURS}\.?$").search(said.text, 0, said.end):
        return None
    return _age(said) or _numbered(said) or _measured(said) or _adjacent(said)
