"""Add corrections to those of a file. None is taken out, and none goes in twice."""

import json
from collections import Counter, defaultdict
from itertools import takewhile
from operator import eq
from typing import Any

from .changes import DEEDS, Change, Words
from .file import Corrections


def _name(words: Words) -> str:
    return json.dumps([words.get(key) for key in ("source", "check", "word", "nth", "before")])


def _subjects(change: Change) -> dict[object, Any]:
    """Return what a change settles, and how."""
    own = _name(change["event"])
    said: dict[object, Any] = {(own, x): change[x] for x in change.keys() & DEEDS}
    for deed in change.keys() & {"merge", "split"}:
        said[frozenset([own, _name(said.pop((own, deed)))])] = deed
    if "checked" in change:  # A check holds for the date that the row had.
        said[own, "was"] = change.get("was")
    if change.get("add"):
        said[own, "drop"] = False
    return said


def _untold(change: Change) -> tuple[object, ...]:
    return tuple(change.get(key, "") for key in ("wording", "source", "date"))


def added_to(
    old: Corrections, new: Corrections, *, may_extend: bool = False
) -> tuple[Corrections, list[Change]]:
    """Return the whole, and the changes that are new in it.

    A change is new unless it is the last word already. With `may_extend`, those that both start
    with are not made anew: the page saves the changes that it was made with, too.
    """
    changes, added = list(old.changes), []
    shared = sum(takewhile(bool, map(eq, changes, new.changes))) if may_extend else 0
    settled: dict[object, Any] = {}
    untold: dict[object, list[int]] = defaultdict(list)
    for number, change in enumerate(changes):
        if "event" in change:
            settled |= _subjects(change)
        elif number >= shared:
            untold[_untold(change)].append(number)
    for change in new.changes[shared:]:
        if "event" in change:
            if not _subjects(change).items() <= settled.items():
                settled |= _subjects(change)
                changes.append(change)
                added.append(change)
        elif same := untold[_untold(change)]:
            number = same.pop(0)
            added += [change] * (not change.items() <= changes[number].items())
            changes[number] = changes[number] | change
        else:
            changes.append(change)
            added.append(change)
    seen = Counter(old.seen) | Counter(new.seen)
    return Corrections(changes, list(seen.elements())), added
