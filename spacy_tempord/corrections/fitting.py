"""Work out what a list of changes asks of some Docs, before any is changed."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

from networkx.utils import UnionFind
from spacy.tokens import Doc

from ..annotations.store import Extent
from .changes import Change, Words, quoted, said_by
from .events import Events
from .finding import ABSENT, Finder
from .placing import Lost


class Mention(NamedTuple):
    doc: int
    where: Extent


class Fitted(NamedTuple):
    """A change whose event has been found."""

    number: int
    change: Change
    said: dict[str, Any]
    #: The mentions of its row that are still in the documents, the one that it names first.
    mentions: list[Mention]
    #: The mention that it is merged with, or split from.
    merge: Mention | None
    split: Mention | None

    @property
    def is_listed(self) -> bool:
        """Whether it names all the mentions of its row, as one from a table or the page does."""
        return "event" not in self.change or "check" in self.change["event"]


class Unfit(NamedTuple):
    """A change that was not applied, or not in full. `number` is its place in the list, from 0."""

    number: int
    change: Change
    reason: str

    @property
    def message(self) -> str:
        event = self.change.get("event")
        name = quoted(event) if event else repr(self.change["wording"])
        return f"Correction {self.number + 1} does not fit, at {name}: {self.reason}"


def messages(unfit: Sequence[Unfit]) -> list[str]:
    """A document that is not there gets one message for all its changes."""
    groups: dict[object, list[Unfit]] = defaultdict(list)
    for n, one in enumerate(unfit):
        groups[one.change["event"].get("source") if one.reason == ABSENT else n].append(one)
    return [
        f"Corrections {', '.join(str(x.number + 1) for x in own)} do not fit, in {name}: {ABSENT}"
        if len(own) > 1
        else own[0].message
        for name, own in groups.items()
    ]


class Fitter:
    def __init__(self, docs: Sequence[Doc]) -> None:
        self._finder = Finder(docs)
        self._events: dict[int, Events] = {}

    def events(self, doc: int) -> Events:
        if doc not in self._events:
            self._events[doc] = Events(self._finder.texts[doc])
        return self._events[doc]

    def is_event(self, mention: Mention) -> bool:
        return mention.where in self.events(mention.doc).owners

    def _mention(self, words: Words, *, adds: bool = False) -> Mention:
        """Return the mention that tells the words' event or, if none does, the words."""
        doc, first, last = self._finder.find(words)
        events = self.events(doc)
        where = events.extent(first, last)
        if adds:
            return Mention(doc, events.at(first, last) or where)
        if events.holds_several(first, last):
            raise Lost("its 'word' holds several events. Give only the word for one.")
        others = [str(word) for word in words.get("beside", ())]
        return Mention(doc, events.at(first, last) or events.beside(first, last, others) or where)

    def fit(self, number: int, change: Change) -> Fitted:
        """Raise `Lost` if no mention of its row is left, or not the one that it is merged with."""
        mentions, faults = [], []
        for words in (change["event"], *change.get("also", ())):
            try:
                mentions.append(self._mention(words, adds=bool(change.get("add"))))
            except Lost as error:
                faults.append(error)
                # Who is split from whom would be a guess.
                if words is change["event"] and "split" in change:
                    raise
        if not mentions:
            raise faults[0]
        others: dict[str, Mention] = {}
        for field, verb in (("merge", "merged with"), ("split", "split from")):
            try:
                others |= {field: self._mention(change[field])} if field in change else {}
            except Lost as error:
                raise Lost(f"it is {verb} {quoted(change[field])}, but {error}") from None
        if others.get("split") == mentions[0]:
            raise Lost("it is split from itself. Name another mention in 'split'.")
        # Words that the model now misses count only where it finds none of the row's.
        if not (change.get("add") or change.get("drop") or "split" in change):
            mentions = list(filter(self.is_event, mentions)) or mentions[:1]
        mentions = mentions[:1] + [x for x in mentions[1:] if self.is_event(x) or "drop" in change]
        said = said_by(change) | ({"drop": False} if change.get("add") else {})
        return Fitted(number, change, said, mentions, others.get("merge"), others.get("split"))

    def rows(self, fitted: Sequence[Fitted]) -> list[list[Mention]]:
        """Group the mentions that changes name, and the others of their events, by event.

        The latest merge or split comes first, then the rows as the user saw them, then the model.
        """
        groups: UnionFind = UnionFind()
        apart: list[tuple[Mention, Mention]] = []
        named: dict[Mention, None] = {}

        def join(a: Mention, b: Mention) -> None:
            roots = {groups[a], groups[b]}
            if len(roots) > 1 and not any({groups[x], groups[y]} == roots for x, y in apart):
                groups.union(a, b)

        for one in reversed(fitted):
            named |= dict.fromkeys(filter(None, [*one.mentions, one.merge, one.split]))
            if one.merge:
                join(one.mentions[0], one.merge)
            if one.split and groups[one.mentions[0]] != groups[one.split]:
                apart.append((one.mentions[0], one.split))
        for one in reversed(fitted):
            for mention in one.mentions[1:]:
                join(one.mentions[0], mention)
        parted = {b for _, b in apart}
        # Two rows that the user corrected apart stay two, though another model takes them for one.
        shown = {one.mentions[0] for one in fitted if "was" in one.change}
        for event in dict.fromkeys(self._event_of(mention) for mention in list(named)):
            named |= dict.fromkeys(event)
            own = [mention for mention in event if mention in shown]
            apart += [(a, b) for a, b in combinations(own, 2) if groups[a] != groups[b]]
            for a, b in sorted(combinations(event, 2), key=lambda x: len(parted.intersection(x))):
                join(a, b)
        rows: dict[Mention, list[Mention]] = defaultdict(list)
        for mention in named:
            rows[groups[mention]].append(mention)
        return list(rows.values())

    def _event_of(self, mention: Mention) -> tuple[Mention, ...]:
        places = self.events(mention.doc).mentions(mention.where)
        return tuple(Mention(mention.doc, where) for where in places)
