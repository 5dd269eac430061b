"""The grammar: each rule reads one kind of expression, or one piece of a longer one."""

import re
from functools import cache

from ..lexicon import UNITS, words
from ..parts import pattern
from . import (
    clock,
    day_parts,
    from_events,
    hours,
    lengths,
    named,
    numeric,
    periods,
    relative,
    sets,
    weekdays,
    years,
)
from .base import Reader, Rule, Scan

__all__ = ["AFTER_THE", "FIRST_WORDS", "REACH", "Compiled", "Scan", "rules_starting"]

# A time goes before a year or a length, so that "at 1430 hours" is a time.
_MODULES = (
    clock,
    hours,
    day_parts,
    numeric,
    years,
    named,
    weekdays,
    periods,
    relative,
    from_events,
    lengths,
    sets,
)
_RULES = [rule for module in _MODULES for rule in module.RULES]
FIRST_WORDS = frozenset(word for rule in _RULES for word in rule.starts)
#: The commonest word starts a dozen rules, so they are tried only before one of these.
AFTER_THE = (FIRST_WORDS | UNITS.keys()) - {"the"} | words(
    "early late small same very following previous preceding prior subsequent current present full"
    " latest latter distant near foreseeable immediate future ensuing eve"
)


#: How many words, from a rule's first, are searched for the one that it needs.
REACH = 12

Compiled = list[tuple[re.Pattern[str], Reader]]


@cache
def _rules_of(word: str) -> list[Rule]:
    return [rule for rule in _RULES if word in rule.starts]


@cache
def _needs_of(word: str) -> tuple[frozenset[str], ...]:
    return tuple({rule.needs for rule in _rules_of(word) if rule.needs})


@cache
def _compiled(word: str, unmet: tuple[frozenset[str], ...]) -> Compiled:
    return [(pattern(x.source), x.read) for x in _rules_of(word) if x.needs not in unmet]


def rules_starting(word: str, ahead: set[str]) -> Compiled:
    """Return the compiled rules that can start with a word, given what lies ahead."""
    return _compiled(word, tuple([needs for needs in _needs_of(word) if needs.isdisjoint(ahead)]))
