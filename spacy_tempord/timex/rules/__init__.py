"""The grammar: each rule reads one kind of expression, or one piece of a longer one."""

import re
from functools import cache

from ..lexicon import UNITS, words
from ..parts import pattern
from . import (
    clock,
    day_parts,
    hours,
    lengths,
    named,
    numeric,
    origins,
    periods,
    relative,
    sets,
    weekdays,
    years,
)
from .base import Reader, Scan

__all__ = ["AFTER_THE", "FIRST_WORDS", "Scan", "rules_starting"]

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
    origins,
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


@cache
def rules_starting(word: str) -> list[tuple[re.Pattern[str], Reader]]:
    """Return the compiled rules that can start with a word."""
    return [(pattern(rule.source), rule.read) for rule in _RULES if word in rule.starts]
