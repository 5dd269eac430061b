"""What merging needs of each document. Its own graph is let go, as thousands are held at once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from spacy.tokens import Doc

from ..annotations.doc_account import DocAccount
from ..annotations.entry_ids import short_key
from ..annotations.given_events import read_given
from ..annotations.reference_date import get_reference_date
from ..annotations.timeline_views import Conflict, TimelineEntry
from ..bounds import CALENDAR, Bounds
from ..layout import read_layout
from ..layout.places import own_mail
from ..order.links import Link
from ..relations import VAGUE
from ..timex import bounds_of_value
from .passages import Passage, PassageReader, Voice, voice_of


@dataclass(slots=True, eq=False)
class Telling:
    """One document's entry for an event."""

    entry: TimelineEntry
    #: What its own times say, in any frame, and its entry's start and end on the calendar.
    own: Bounds | None
    start: Bounds | None
    end: Bounds | None
    #: Near which second its document lists it, if its message dates any event.
    hint: float | None
    #: The fields that the user gave.
    given: frozenset[str]
    kept: tuple[tuple[str, ...], ...]
    #: Where it is told, the best place first.
    passages: tuple[Passage, ...]
    #: When its document was written, as a second in UTC; infinite if unknown.
    written: float
    #: Its document's place among all, and its own in that document's order.
    document: int = 0
    position: int = 0
    #: The telling whose words it repeats.
    original: "Telling | None" = None
    #: Whether it lies in repeated words in which the original has no event, and so gets no row.
    is_surplus: bool = False

    @property
    def is_quoted(self) -> bool:
        return self.passages[0].is_quoted


class Document(NamedTuple):
    doc: Doc
    name: str
    #: In its own time order, which is how `links` number them.
    tellings: list[Telling]
    links: list[Link]
    conflicts: list[Conflict]
    #: The offset that its times are on, and whether its entries show it.
    clock: int | None
    shows_clock: bool
    #: When it was written, and the words of its author and of each message that it quotes.
    date: str | None
    said: dict[Voice, str]
    #: The same for the same text and date, whatever the file's name.
    content: str
    #: Orders the documents by date and name.
    key: tuple[object, ...]


def read_documents(docs: Iterable[Doc]) -> list[Document]:
    """Return them in an order that does not depend on the one given."""
    documents = sorted(map(_document, docs), key=lambda one: one.key)
    for number, one in enumerate(documents):
        for position, telling in enumerate(one.tellings):
            telling.document, telling.position = number, position
    return documents


def own_account(doc: Doc) -> DocAccount:
    """Each quoted message is ordered alone: to the model, it comes after the reply above it."""
    layout = read_layout(doc.text)
    own = own_mail(layout)
    return DocAccount(doc, lambda at: voice_of(layout.lines[layout.line_at(at)], layout, own))


def _document(doc: Doc) -> Document:
    account = own_account(doc)
    graph, text, given = account.chronology, account.words.text, read_given(doc)
    links, bounds, vague = graph.evidence()
    passages = PassageReader(account.citer, get_reference_date(doc))
    day = bounds_of_value((date := passages.date) or "")
    written = inf if day is None else day.on_clock(0).earliest or 0
    found = list(map(passages.of, account.entries))
    dated = {
        x[0].voice for x, own in zip(found, bounds, strict=True) if own and own.frame == CALENDAR
    }
    clock = next((one.offset for one in bounds if one and one.offset is not None), None)
    tellings = []
    for event in graph.order:
        entry, end = account.entries[event], account.words.dates[event].end
        tellings.append(
            Telling(
                passages.cited(entry),
                bounds[event],
                account.start(event),
                end.on_clock(account.words.clock) if end and end.frame == CALENDAR else None,
                graph.listed_at(event) if found[event][0].voice in dated else None,
                frozenset(given.get(account.extents[event], ())) or _NOTHING,
                tuple(map(tuple, account.kept(event))),
                found[event],
                written,
            )
        )
    place = {event: position for position, event in enumerate(graph.order)}
    links = [*links, *(Link(a, b, VAGUE, 1.0, "given") for a, b in sorted(vague))]
    name = (account.citer.parts[0][2].id if account.citer.parts else None) or ""
    content = short_key(date, " ".join(text.split()))
    told = [(x.entry.id, x.entry.when, x.entry.status, x.entry.note, x.kept) for x in tellings]
    return Document(
        doc,
        name,
        tellings,
        [Link(place[a], place[b], *rest) for a, b, *rest in links],  # type: ignore[arg-type]
        account.conflicts,
        clock,
        account.words.clock is not None,
        date,
        passages.said(),
        content,
        (written, re.sub(r"\d+", lambda n: n[0].zfill(12), name), name, content, short_key(told)),
    )


_NOTHING = frozenset[str]()
