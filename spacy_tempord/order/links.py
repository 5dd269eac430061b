"""The plain records of the ordering code. Events are numbered from 0 in text order."""

from typing import NamedTuple

from ..errors import TempordError
from ..relations import BASES, INVERSE, RELATIONS, parse_relation


class Link(NamedTuple):
    """The relation of two events' start points; `source` is the first in the text."""

    source: int
    target: int
    relation: str
    score: float
    basis: str


class Conflict(NamedTuple):
    """Evidence that could not be kept.

    - `"given"`: `link`, between the two `events`, lost to stronger or earlier evidence.
    - `"dates"`: the date of the one event in `events` was set aside. `link` is the given link that
      leads to the contradiction, or `None` if the event's own dates contradict each other.
    """

    kind: str
    events: tuple[int, ...]
    link: Link | None


class Step(NamedTuple):
    """One piece of evidence in a chain, to be read as `source relation target`."""

    source: int
    relation: str
    target: int
    basis: str
    score: float


def checked_link(link: Link, n_events: int) -> Link:
    """Return the link with its events in text order, or raise if it cannot be used."""
    source, target, relation, score, basis = link
    if source == target or not (0 <= source < n_events and 0 <= target < n_events):
        raise TempordError(f"{link} must join two different events from 0 to {n_events - 1}.")
    if basis not in BASES:
        raise TempordError(f"{link} has an unknown basis. Use one of {', '.join(BASES)}.")
    if not 0 <= score <= 1:
        raise TempordError(f"{link} needs a score from 0 to 1.")
    if source < target and relation in RELATIONS and type(link) is Link:
        return link
    relation = parse_relation(relation)
    if source < target:
        return Link(source, target, relation, score, basis)
    return Link(target, source, INVERSE[relation], score, basis)
