"""Join tellings into one group for each event: as the user says, then repeats, then matches."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from .agreement import own_dates_differ
from .repeats import are_namesakes
from .tellings import Telling

Pair = tuple[Telling, Telling]
#: How many other entries an entry may name as `similar`.
_SIMILAR = 3
_VETTED = frozenset(["checked", "wording"])


class Ruling(NamedTuple):
    """The user's word that two tellings are one event, or are not."""

    a: Telling
    b: Telling
    joins: bool


class Groups:
    def __init__(self, tellings: Iterable[Telling]) -> None:
        self.of: dict[Telling, list[Telling]] = {one: [one] for one in tellings}
        #: By the identity of a group, the tellings that it must be kept from.
        self._apart: dict[int, list[Telling]] = defaultdict(list)

    def all(self) -> list[list[Telling]]:
        return list({id(group): group for group in self.of.values()}.values())

    def part(self, a: Telling, b: Telling) -> None:
        self._apart[id(self.of[a])].append(b)
        self._apart[id(self.of[b])].append(a)

    def are_parted(self, a: Telling, b: Telling) -> bool:
        return any(self.of[one] is self.of[b] for one in self._apart.get(id(self.of[a]), ()))

    def join(self, a: Telling, b: Telling) -> None:
        small, large = sorted((self.of[a], self.of[b]), key=len)
        if small is large or self.are_parted(a, b):
            return
        large += small
        self.of.update(dict.fromkeys(small, large))
        if id(small) in self._apart:
            self._apart[id(large)] += self._apart.pop(id(small))


def group_tellings(
    tellings: Sequence[Telling],
    sure: Iterable[Pair],
    rulings: Sequence[Ruling],
    settled: Container[Telling] = (),
) -> Groups:
    """`sure` are the matcher's pairs to join, the likeliest first. A later ruling outranks."""
    groups = Groups(tellings)
    for a, b, joins in reversed(rulings):
        if joins:
            groups.join(a, b)
        elif groups.of[a] is not groups.of[b]:
            groups.part(a, b)
    for telling in tellings:
        if telling.original:
            groups.join(telling, telling.original)
    for a, b in sure:
        first, second = groups.of[a], groups.of[b]
        hides = _would_hide(first, second, settled) or _would_hide(second, first, settled)
        if first is not second and not hides and _may_join(first, second):
            groups.join(a, b)
    return groups


def _would_hide(old: list[Telling], new: list[Telling], settled: Container[Telling]) -> bool:
    """A date that the user has settled must not cover that of a source which they have not seen."""
    return any(own_dates_differ(a, b) for a in old if a in settled for b in new if not b.original)


def _may_join(first: list[Telling], second: list[Telling]) -> bool:
    """What one document tells as two events stays two, and so do rows that the user has vetted."""
    if all(any(one.given & _VETTED for one in group) for group in (first, second)):
        return False
    ours, theirs = ([one for one in group if not one.original] for group in (first, second))
    return not any(a.document == b.document or are_namesakes(a, b) for a in ours for b in theirs)


def similar_groups(groups: Groups, pairs: Iterable[Pair]) -> dict[int, list[Telling]]:
    """Return, by the identity of each group, a telling of each of the likeliest others."""
    near: dict[int, list[Telling]] = defaultdict(list)
    for a, b in pairs:
        if groups.of[a] is groups.of[b] or groups.are_parted(a, b):
            continue
        for one, other in ((a, b), (b, a)):
            own = near[id(groups.of[one])]
            if len(own) < _SIMILAR and all(groups.of[x] is not groups.of[other] for x in own):
                own.append(other)
    return near
