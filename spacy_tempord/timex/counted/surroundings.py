"""The words around a counted time, and the event that they name."""

import re
from typing import NamedTuple

from ..lexicon import STAYS, words
from ..parts import (
    AFTER_EVENT,
    BEFORE_EVENT,
    POST,
    pattern,
)

_REACH = 64
_PLAIN = str.maketrans("‐‑–—−’", "-----'", "*_")
_HEDGES = (
    r"(?:(?:about|around|approximately|roughly|nearly|almost|just|only|some|over|another|the|an?"
    r"|(?:more|less) than|at least|up to) |[~∼] ?){0,3}"
)
_ENDS_ORIGIN = words(
    "and or but when while which who that with without for in on at by as because to from of he she"
    " they we it i there was were is are had has have will would the a an his her their"
)
_SUBJECTS = words("he she they we it i the a an his her their its my our this")
_POST_EVENTS = {"op": "surgery", "partum": "delivery", "natal": "birth"}


class Words(NamedTuple):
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


def _plain(text: str) -> str:
    return pattern(r"\s+", re.UNICODE).sub(" ", text.translate(_PLAIN).lower())


def words_around(text: str, start: int, end: int) -> Words:
    """Return the expression at `text[start:end]` with the words on either side."""
    before, own = _plain(text[max(0, start - _REACH) : start]), _plain(text[start:end])
    return Words(before + own + _plain(text[end : end + _REACH]), len(before), len(before + own))


def _origin(said: Words, position: int) -> str:
    """Return the few words that name an event after "before" or "after"."""
    rest = said.after(position, r"(?: to| of)?((?: [a-z][a-z'-]*){1,4})")
    names = rest[1].split() if rest else []
    if not names or names[0] in _ENDS_ORIGIN - _SUBJECTS:
        return ""
    stop = next((i for i, name in enumerate(names) if i and name in _ENDS_ORIGIN), len(names))
    return " ".join(names[:stop])


def implied_event(label: str) -> str:
    """Return the event that a word such as "hospital" or "post-operative" implies."""
    if label in STAYS:
        return STAYS[label]
    name = pattern(r"^(?:post|pre)[- ]?").sub("", label)
    name = pattern(r"(?<=^op)erative(?:ly)?$|(?<=^natal)ly$").sub("", name)
    return _POST_EVENTS.get(name, name)


def linked_event(said: Words, link: re.Match[str]) -> str:
    """Return the event that a word such as "after" or "post-op" leads to."""
    word = link[0].strip()
    if pattern(rf"{POST}|pre-?op\w*").fullmatch(word):
        return implied_event(word)
    takes_event = pattern(rf"{AFTER_EVENT}|{BEFORE_EVENT}|ahead|from|since|of").fullmatch(word)
    return _origin(said, link.end()) if takes_event else ""


def event_after_of(said: Words, position: int) -> str:
    """Return the event that follows an "of", if one stands at `position`."""
    return _origin(said, position) if said.after(position, " of") else ""
