"""A date that a user gave: a TIMEX3 value, which a word such as "before" or "about" may precede."""

from ..timex import Timex, bounds_of_value, find_timexes
from .time_words import value_words

#: In place of a date: the event has none, whatever the text suggests.
NO_DATE = "none"
#: The words that are kinds of anchor, and those that stand for TIMEX3 modifiers.
_KINDS = ("before", "after", "by", "onward")
_MODS = {"about": "APPROX", "early": "START", "mid": "MID", "late": "END"}


def given_time(given: str) -> tuple[str, Timex] | None:
    """Return the kind of anchor and the time of "2024-03" or "before 2024-03", if it is one."""
    word, _, value = given.rpartition(" ")
    bounds = bounds_of_value(value)
    if bounds is None or word not in ("", *_KINDS, *_MODS):
        return None
    if mod := _MODS.get(word):
        words = f"circa {value_words(value)}" if word == "about" else value_words(value, mod)
        found = [one.timex for one in find_timexes(words) if one.timex.value == value]
        bounds = (found and found[0].bounds) or bounds
    return word if word in _KINDS else "in", Timex("DATE", value, mod, bounds=bounds)


def ends_too_early(start: str | None, end: str | None) -> bool:
    (kind, first), (_, last) = (given_time(one or "") or ("", None) for one in (start, end))
    if not (first and last and first.bounds and last.bounds) or kind in ("before", "by"):
        return False
    return (last.bounds.on_clock(first.bounds.offset).latest or 0) < (first.bounds.earliest or 0)
