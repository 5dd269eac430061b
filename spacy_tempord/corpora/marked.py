"""Read texts that are marked with their chronology, in the notation of docs/marking.md."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from ..dating.statuses import HAPPENED, NEGATED, PLANNED, POSSIBLE
from ..errors import CorpusError
from ..order.graph import PrecedenceGraph
from ..relations import BEFORE, EQUAL

_MARK = re.compile(r"\{\{([^{}|\n]+)\|([^{}\n]+)\}\}|\[\[([^\[\]|]+)\|([^\[\]\n]+)\]\]")
_STATUSES = {"plan": PLANNED, "no": NEGATED, "maybe": POSSIBLE}
ORDER_LINE = "\n--- order"


class MarkedEvent(NamedTuple):
    """One mention. A link is a role, and the key of a time or, for "same", of an event."""

    extent: tuple[int, int]
    status: str
    links: list[tuple[str, str]]


class MarkedTime(NamedTuple):
    extent: tuple[int, int]
    value: str
    #: The key of the event or time that it is counted from.
    origin: str | None


@dataclass
class MarkedText:
    name: str
    genre: str
    date: str | None
    text: str = ""
    events: dict[str, MarkedEvent] = field(default_factory=dict)
    times: dict[str, MarkedTime] = field(default_factory=dict)
    chains: list[str] = field(default_factory=list)

    def first_mention(self, key: str) -> str:
        earlier = dict(self.events[key].links).get("same")
        return key if earlier is None else self.first_mention(earlier)

    def order(self, events: list[str]) -> PrecedenceGraph:
        """Return what the chains say about some first mentions, numbered as in the list."""
        number = {key: i for i, key in enumerate(events)}
        graph = PrecedenceGraph(len(events))
        for chain in self.chains:
            parts = re.split(r"([<=])", chain.replace(" ", ""))
            groups = [[number[self.first_mention(x)] for x in one.split(",")] for one in parts[::2]]
            for sign, neighbours in zip(parts[1::2], pairwise(groups), strict=True):
                for a, b in product(*neighbours):
                    if a != b:
                        graph.add(a, b, BEFORE if sign == "<" else EQUAL)
        return graph


def read_marked(path: Path) -> Iterator[MarkedText]:
    for block in re.split(r"(?m)^=== ", path.read_text("utf8"))[1:]:
        try:
            yield parse_marked(block)
        except (ValueError, IndexError) as error:
            name = block.partition("\n")[0]
            raise CorpusError(f"{path}: {name}: {error}. Correct its marks.") from None


def parse_marked(block: str) -> MarkedText:
    """Read one text, from its header line on."""
    header, _, body = block.partition("\n")
    name, genre, date = map(str.strip, header.split("|"))
    body, _, chains = body.partition(ORDER_LINE)
    marked = MarkedText(name, genre, None if date == "-" else date)
    marked.chains = [line for line in chains.splitlines() if line.strip()]
    done = 0
    for mark in _MARK.finditer(body):
        words, (key, *fields) = mark[1] or mark[3], (mark[2] or mark[4]).split()
        marked.text += body[done : mark.start()] + words
        extent, done = (len(marked.text) - len(words), len(marked.text)), mark.end()
        if mark[1]:
            status = next((_STATUSES[x] for x in fields if x in _STATUSES), HAPPENED)
            links = [x.partition("=")[::2] for x in fields if x not in _STATUSES]
            marked.events[key] = MarkedEvent(extent, status, links)
        else:
            origin = next((x[1:] for x in fields if x[0] == "@"), None)
            marked.times[key] = MarkedTime(extent, [x for x in fields if x[0] != "@"].pop(), origin)
    marked.text = (marked.text + body[done:]).rstrip()
    _check(marked)
    return marked


def _check(marked: MarkedText) -> None:
    earlier: set[str] = set()
    for key, event in marked.events.items():
        for role, target in event.links:
            if target not in (earlier if role == "same" else [*marked.times, "now"]):
                raise ValueError(f"event {key} has the link {role}={target}")
        earlier.add(key)
    if unknown := set(re.findall(r"[^<=,\s]+", " ".join(marked.chains))) - earlier:
        raise ValueError(f"the order names {min(unknown)}, which is no event")
