"""Score a chronology against the one that a text's marks give. docs/marking.md has the terms."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..relations import BEFORE, VAGUE
from .pairs import prf
from .reliability import Answer

#: Half-open, in characters.
Extent = tuple[int, int]
#: Half-open, in seconds. An open end is infinite.
Stretch = tuple[float, float]

HOUR, DAY = 3600, 86400
RIGHT, WRONG, WIDE, MISSED = "right", "wrong", "wide", "missed"
#: A date of up to the first length may be answered by bounds of the second; a longer, by twice it.
_TOLERANCES = (
    (HOUR, 2 * HOUR),
    (DAY - 1, 2 * DAY),
    *((days * DAY, allowed * DAY) for days, allowed in ((1, 8), (7, 31), (31, 93), (366, 732))),
)
#: Which word of a clause names an event is no matter, so an entry may lie so many characters off.
_NEAR = 30


class TrueEvent(NamedTuple):
    mentions: Sequence[Extent]
    #: Whether it belongs in a chronology. An entry on any other is one too many.
    listed: bool = True
    planned: bool = False
    start: Stretch | None = None
    end: Stretch | None = None


class Entry(NamedTuple):
    where: Extent
    planned: bool
    start: Stretch
    end: Stretch
    score: float | None = None


@dataclass
class Tally:
    """What was counted in some texts."""

    counts: Counter[str] = field(default_factory=Counter)
    #: For each true date that got a scored answer: the score, and whether it was not wrong.
    answers: list[Answer] = field(default_factory=list)

    def add(
        self,
        truth: Sequence[TrueEvent],
        before: Iterable[tuple[int, int]],
        entries: Sequence[Entry],
        relation: Callable[[int, int], str],
    ) -> None:
        """Count one text. `before` has pairs of true events, and `relation` orders two entries."""
        found = match_events(truth, entries)
        counts = self.counts
        counts.update(events=sum(one.listed for one in truth), entries=len(entries))
        for i, event in enumerate(truth):
            entry = entries[found[i]] if i in found else None
            for part in ("start", "end"):
                if event.listed and (date := getattr(event, part)):
                    verdict = judge(date, getattr(entry, part)) if entry else MISSED
                    counts.update([part, f"{part} {verdict}"])
                    if part == "start" and entry and entry.score is not None:
                        self.answers.append((entry.score, verdict != WRONG))
            if entry:
                counts.update(found=1, plans=event.planned, plans_said=entry.planned)
                counts.update(plans_right=event.planned and entry.planned)
        for a, b in before:
            if a in found and b in found:
                said = relation(found[a], found[b])
                counts.update(pairs=1, pairs_said=said != VAGUE, pairs_right=said == BEFORE)

    def figures(self) -> dict[str, float]:
        n = self.counts
        return {
            "events": prf(n["found"], n["entries"], n["events"])[2],
            "dated": n[f"start {RIGHT}"] / max(n["start"], 1),
            "wrong": n[f"start {WRONG}"] / max(n["start"] - n[f"start {MISSED}"], 1),
            "ends": n[f"end {RIGHT}"] / max(n["end"], 1),
            "order": prf(n["pairs_right"], n["pairs_said"], n["pairs"])[2],
            "planned": prf(n["plans_right"], n["plans_said"], n["plans"])[2],
        }

    def merit(self) -> float:
        """One number to choose models by. Dates weigh half, and a wrong one costs double."""
        scores = self.figures()
        dates = scores["dated"] - 2 * scores["wrong"]
        return max((scores["events"] + scores["order"] + 2 * dates) / 4, 0.0)


def judge(true: Stretch, said: Stretch) -> str:
    if said[1] <= true[0] or true[1] <= said[0]:
        return WRONG
    length = true[1] - true[0]
    allowed = next((most for up_to, most in _TOLERANCES if length <= up_to), 2 * length)
    return RIGHT if said[1] - said[0] <= allowed else WIDE


def match_events(truth: Sequence[TrueEvent], entries: Sequence[Entry]) -> dict[int, int]:
    """Return the entry that finds each listed event: one to one, the nearest first.

    A second entry on an event's own mention finds nothing else.
    """
    near = [
        (max(gap, 0), n, i)
        for i, event in enumerate(truth)
        for start, end in event.mentions
        for n, entry in enumerate(entries)
        if (gap := max(start - entry.where[1], entry.where[0] - end) + 1) <= _NEAR
    ]
    found: dict[int, int] = {}
    used = set()
    for gap, n, i in sorted(near):
        if n not in used and (gap == 0 or i not in found):
            used.add(n)
            found.setdefault(i, n)
    return {i: n for i, n in found.items() if truth[i].listed}
