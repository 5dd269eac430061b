"""Read texts that are marked with their chronology, in the notation of docs/marking.md."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from ..annotations.reference_date import parse_reference_date
from ..dating.statuses import HAPPENED, NEGATED, PLANNED, POSSIBLE
from ..errors import CorpusError, TempordError
from ..inputs.text_files import decode
from ..order.graph import PrecedenceGraph
from ..relations import BEFORE, EQUAL

_MARK = re.compile(r"\{\{([^{}|\n]+)\|([^{}\n]+)\}\}|\[\[([^\[\]|]+)\|([^\[\]\n]+)\]\]")
_STATUSES = {"plan": PLANNED, "no": NEGATED, "maybe": POSSIBLE}
_ROLES = ("in", "from", "to", "for", "every", "by", "before", "after", "then", "same")
_STRAY = re.compile(r"\{\{|\}\}|\[\[[^\]]*\|")
_ORDER_LINE = "\n--- order"


class Mark(NamedTuple):
    extent: tuple[int, int]
    is_event: bool
    #: What stands after the bar.
    fields: str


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
    marks: list[Mark] = field(default_factory=list)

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
                    relation = BEFORE if sign == "<" else EQUAL
                    if a != b and graph.add(a, b, relation) != relation:
                        raise ValueError(f"the order contradicts itself at {events[b]}")
        return graph


def read_marked(path: Path) -> Iterator[MarkedText]:
    try:
        content = decode(path.read_bytes(), str(path))
    except OSError as error:
        raise CorpusError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    before, *blocks = re.split(r"(?m)^=== ", content)
    if before.strip() or not blocks:
        raise CorpusError(
            f"{path} is no marked text. Start each text with a line like: === name | genre | -"
        )
    for block in blocks:
        try:
            yield parse_marked(block)
        except (ValueError, TempordError) as error:
            name = block.partition("\n")[0]
            cause = str(error).rstrip(".")
            raise CorpusError(f"{path}: {name}: {cause}. Correct its marks.") from None


def parse_marked(block: str) -> MarkedText:
    """Read one text, from its header line on."""
    header, _, body = block.partition("\n")
    if header.count("|") != 2:
        raise ValueError("the header needs a name, a genre and a date or -, with | between them")
    name, genre, date = map(str.strip, header.split("|"))
    body, _, order = body.partition(_ORDER_LINE)
    text, marks, done = "", [], 0
    for mark in _MARK.finditer(body):
        words = mark[1] or mark[3]
        text, done = text + body[done : mark.start()] + words, mark.end()
        marks.append(Mark((len(text) - len(words), len(text)), bool(mark[1]), mark[2] or mark[4]))
    text = (text + body[done:]).rstrip()
    if stray := _STRAY.search(text):
        raise ValueError(f"a mark is broken near {text[stray.start() : stray.end() + 30]!r}")
    chains = [line.strip() for line in order.splitlines() if line.strip()]
    return from_marks(name, genre, None if date == "-" else date, text, marks, chains)


def from_marks(
    name: str, genre: str, date: str | None, text: str, marks: list[Mark], chains: list[str]
) -> MarkedText:
    parse_reference_date(date)
    marked = MarkedText(name, genre, date, text, chains=chains, marks=marks)
    for extent, is_event, written in marks:
        key, *fields = written.split() or [""]
        if not key or key in marked.events or key in marked.times:
            raise ValueError(f"{text[slice(*extent)]!r} needs a number of its own")
        if is_event:
            status = next((_STATUSES[x] for x in fields if x in _STATUSES), HAPPENED)
            links = [x.partition("=")[::2] for x in fields if x not in _STATUSES]
            marked.events[key] = MarkedEvent(extent, status, links)
        elif len(values := [x for x in fields if x[0] != "@"]) == 1:
            origin = next((x[1:] for x in fields if x[0] == "@"), None)
            marked.times[key] = MarkedTime(extent, values[0], origin)
        else:
            raise ValueError(f"time {key} needs one value")
    _check(marked)
    return marked


def _check(marked: MarkedText) -> None:
    earlier: set[str] = set()
    times = {*marked.times, "now"}
    for key, event in marked.events.items():
        for role, target in event.links:
            if role not in _ROLES or target not in (earlier if role == "same" else times):
                raise ValueError(f"event {key} has {role}={target}".rstrip("="))
        earlier.add(key)
    for key, time in marked.times.items():
        if time.origin and time.origin not in earlier and time.origin not in marked.times:
            raise ValueError(f"time {key} counts from {time.origin}, which is not marked")
    for chain in marked.chains:
        if unknown := set(re.split(r"[<=,]", chain.replace(" ", ""))) - earlier:
            raise ValueError(f"the order names {min(unknown)!r}, which is no event")
    marked.order(list(marked.events))
