"""The grammar: each rule reads one kind of expression, or one piece of a longer one."""

import re
from functools import cache

from ..parts import pattern
from . import clock, lengths, named, numeric, relative
from .base import Reader, Scan

__all__ = ["FIRST_WORDS", "Scan", "rules_starting"]

# A time goes before a year or a length, so that "at 1430 hours" is a time.
_RULES = [*clock.RULES, *numeric.RULES, *named.RULES, *relative.RULES, *lengths.RULES]
FIRST_WORDS = frozenset(word for rule in _RULES for word in rule.starts)


@cache
def rules_starting(word: str) -> list[tuple[re.Pattern[str], Reader]]:
    """Return the compiled rules that can start with a word."""
    return [(pattern(rule.source), rule.read) for rule in _RULES if word in rule.starts]
