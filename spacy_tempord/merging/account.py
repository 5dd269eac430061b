"""The events of several documents, in one order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from spacy.tokens import Doc, Span, Token

from ..annotations import store
from ..annotations.doc_account import DocAccount
from ..annotations.entry_ids import short_key
from ..annotations.timeline_views import Conflict, Evidence, Reason, TimelineEntry
from ..bounds import CALENDAR, Bounds
from ..order.chronology import Chronology
from ..order.evidence import order_by_dates
from ..order.links import Link, checked_link
from ..relations import VAGUE
from .joining import Clock, Joined, join
from .listing import listing_hints
from .tellings import Document, Telling, own_account


def _one_clock(documents: Sequence[Document]) -> Clock:
    """Take the clock that most texts are on. It need not be shown if none has another."""
    counts = Counter(
        {one.content: one.clock for one in documents if one.clock is not None}.values()
    )
    offset = min(counts, key=lambda one: (-counts[one], abs(one), one), default=None)
    return Clock(offset, len(counts) > 1 or any(one.shows_clock for one in documents))


def _seniority(telling: Telling) -> tuple[object, ...]:
    return telling.is_quoted, telling.written, telling.entry.id


def _are_copies(a: Telling, b: Telling) -> bool:
    is_quoted = a.is_quoted and b.is_quoted
    return bool(
        is_quoted and a.original and b.original and a.original.document == b.original.document
    )


def _row_ids(groups: list[list[Telling]]) -> list[str]:
    """An event has the id of its first telling, since documents that are added are mostly later."""
    seen, ids = Counter[str](), []
    for group in groups:
        key = min(group, key=_seniority).entry.id
        ids.append(short_key(key, "again", seen[key]) if seen[key] else key)
        seen[key] += 1
    return ids


class MergedAccount:
    """Events are numbered as their first documents list them, which settles ties in the order."""

    is_merged = True

    def __init__(
        self,
        documents: list[Document],
        groups: list[list[Telling]],
        similar: dict[int, list[Telling]],
        likely: dict[int, list[Telling]],
    ) -> None:
        for group in groups:
            group.sort(key=lambda x: (x.original is not None, x.document, x.position))
        self.groups = groups = sorted(groups, key=lambda x: (x[0].document, x[0].position))
        self.docs = tuple(one.doc for one in documents)
        self._documents, self._clock = documents, _one_clock(documents)
        self._event = {one: i for i, group in enumerate(groups) for one in group}
        self._own_account = lru_cache(maxsize=64)(own_account)
        joined = [join(group, self._clock) for group in groups]
        self._leads, self._starts = [x.lead for x in joined], [x.start for x in joined]
        bounds = list(map(self._bounds, joined, groups))
        whens = [one.fields.get("when", one.lead.entry.when) for one in joined]
        hints = listing_hints(documents, groups, bounds, whens, self._clock.offset)
        self.chronology = Chronology(len(groups), self._links(bounds), bounds, hints=hints)
        ids = _row_ids(groups)
        self.entries = [
            replace(
                one.lead.entry,
                **one.fields,
                rank=self.chronology.rank(i),
                similar=tuple(ids[self._event[other]] for other in similar.get(id(groups[i]), ())),
                likely=tuple(ids[self._event[other]] for other in likely.get(id(groups[i]), ())),
                id=ids[i],
            )
            for i, one in enumerate(joined)
        ]

    def _bounds(self, joined: Joined, group: list[Telling]) -> Bounds | None:
        """A time with an unknown origin is compared only within its own document."""
        if joined.is_dated and joined.start:
            own = joined.start
            # An entry shows no offset where all are on one clock, but its times have one.
            return own.on_clock(self._clock.offset)
        counted = next((x for x in group if x.own and x.own.frame != CALENDAR), None)
        if counted is None or counted.own is None:
            return None
        return counted.own.within(str(counted.document)).on_clock(self._clock.offset)

    def _links(self, bounds: list[Bounds | None]) -> list[Link]:
        """What a copy says of the order of its own events is left to their original."""
        links: dict[tuple[int, int, str], Link] = {}
        for document in self._documents:
            own = document.tellings
            events = [self._event.get(one) for one in own]
            for a, b, relation, score, basis in (
                *document.links,
                *self._counted_links(document, bounds),
            ):
                first, second = events[a], events[b]
                if first is None or second is None or first == second:
                    continue
                link = checked_link(Link(first, second, relation, score, basis), len(bounds))
                if basis == "given" or not (link[:3] in links or _are_copies(own[a], own[b])):
                    links[link[:3]] = link
        return list(links.values())

    def _counted_links(self, document: Document, bounds: list[Bounds | None]) -> Iterator[Link]:
        """Keep the order that counted times give to an event which now has another's date."""
        counted = [x for x in self._rowed(document) if x.own and x.own.frame != CALENDAR]
        for one in counted:
            now = bounds[self._event[one]]
            if one.own and now and now.frame != one.own.within(str(one.document)).frame:
                for other in counted:
                    if (relation := order_by_dates(one.own, other.own)) != VAGUE:
                        yield Link(one.position, other.position, relation, 1.0, "dates")

    def _rowed(self, document: Document) -> list[Telling]:
        return [one for one in document.tellings if one in self._event]

    @cached_property
    def _numbers(self) -> dict[int, dict[store.Extent, int]]:
        return {
            id(document.doc): {
                **{store.extent(x): self._event[one] for one in own for x in one.entry.mentions},
                **{store.extent(one.entry.event): self._event[one] for one in own},
            }
            for document in self._documents
            for own in [self._rowed(document)]
        }

    def of(self, doc: Doc) -> DocAccount:
        return self._own_account(doc)

    def number(self, span: Span | Token) -> int | None:
        doc: Doc | None = span.doc
        if id(doc) not in self._numbers:
            same = (x for x in self.docs if len(x) == len(span.doc) and x.text == span.doc.text)
            doc = next(same, None)
        return self._numbers.get(id(doc), {}).get(store.extent(span))

    def start(self, event: int) -> Bounds | None:
        return self._starts[event]

    def kept(self, event: int) -> Sequence[Sequence[str]]:
        return self._leads[event].kept

    def parts(self, event: int) -> list[TimelineEntry]:
        return [one.entry for one in self.groups[event]]

    def _own(self, telling: Telling) -> tuple[DocAccount, int]:
        account = self.of(self.docs[telling.document])
        return account, account.chronology.order[telling.position]

    def reasons(self, event: int) -> list[Reason]:
        """Where several documents tell it, each reason names its source."""
        lead = self._leads[event]
        tellings = [lead, *(x for x in self.groups[event] if x is not lead and not x.original)]
        reasons = []
        for one in tellings:
            account, number = self._own(one)
            source = one.entry.citations[0].source if len(tellings) > 1 else None
            reasons += [
                replace(reason, how=f"{reason.how} ({source})") if source else reason
                for reason in account.reasons(number)
            ]
        return reasons

    def evidence(self, a: int, b: int) -> list[Evidence]:
        steps = []
        for source, relation, target, basis, score in self.chronology.explain(a, b):
            timexes: tuple[Span, ...] = ()
            for event in (source, target) if basis == "dates" else ():
                account, number = self._own(self._leads[event])
                timexes += account.timexes(number)
                score = round(score * account.chance_of_dates(number), 4)
            first, second = self.entries[source].event, self.entries[target].event
            steps.append(Evidence(first, relation, second, basis, score, timexes))
        return steps

    @cached_property
    def conflicts(self) -> list[Conflict]:
        """Each document's own, then the given links that other documents contradict."""
        found = []
        for one in self._documents:
            source = one.tellings and one.tellings[0].entry.citations[0].source
            prefix = f"{source}: " if source else ""
            found += [replace(x, message=prefix + x.message) for x in one.conflicts]
        for kind, events, link in self.chronology.conflicts:
            if link and link.basis == "given":
                claim = f"{self._name(link.source)} {link.relation} {self._name(link.target)}"
                message = f"The link {claim} contradicts another document, and was set aside."
                if kind == "dates":
                    message = (
                        f"The date of {self._name(events[0])} contradicts the given link {claim}, "
                        "and does not order it."
                    )
                found.append(Conflict(kind, tuple(self.entries[i].event for i in events), message))
        return found

    def _name(self, event: int) -> str:
        return f"{self.entries[event].event.text!r} ({self.entries[event].citations[0]})"
