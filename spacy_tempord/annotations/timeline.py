"""`Doc._.timeline`."""

from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from math import prod
from typing import TYPE_CHECKING, Any, overload

from spacy.tokens import Doc, Span, Token

from ..bounds import CALENDAR, Bounds, first_clock
from ..dating.event_dates import BOUNDED, EventDate, Tie
from ..dating.time_words import value_words
from ..errors import TempordError
from ..order import links as plain
from ..order.chronology import Chronology
from ..order.evidence import order_by_dates
from ..timex.resolve.clocks import format_time
from . import store
from .anchor_rows import read_anchors
from .citations import Citer
from .date_reasons import DateReasons
from .date_words import DateWords
from .dates import read_dates
from .event_rows import EventRow, read_event_rows
from .events import EVENTS, event_extents
from .given_events import read_given
from .groups import labelled_spans
from .links import read_links
from .timeline_views import Conflict, Evidence, Reason, TimelineEntry, record_of
from .timexes import TIMEXES, shown_clock

if TYPE_CHECKING:
    import networkx


@lru_cache(maxsize=2)
def _chronology(
    links: tuple[plain.Link, ...],
    bounds: tuple[Bounds | None, ...],
    lost: tuple[plain.Link, ...],
    scores: tuple[float, ...],
) -> Chronology:
    """Reuse the graph when `doc._.timeline` is read again. The cache holds on to no Doc."""
    return Chronology(len(bounds), links, bounds, lost, scores)


def _outdated(link: plain.Link, bounds: tuple[Bounds | None, ...]) -> bool:
    """Say whether a link rests on dates that have been corrected since."""
    a, b = bounds[link.source], bounds[link.target]
    return bool(link.basis == "dates" and a and b and order_by_dates(a, b) != link.relation)


class Timeline:
    """A Doc's events in time order, as its links and dates stood when this was made."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        #: In text order, which is how `chronology` numbers the events.
        self.extents = extents = event_extents(doc)
        number = {where: i for i, where in enumerate(extents)}
        self._events = labelled_spans(doc, EVENTS, extents)
        # After a merge, an event's span can be wider than the characters that it is stored under.
        self._numbers = {store.extent(span): i for i, span in enumerate(self._events)} | number
        rows = read_event_rows(doc)
        self._rows = [rows.get(where, EventRow()) for where in extents]
        others = {where: i for i, row in enumerate(self._rows) for where in row.mentions}
        self._numbers = others | self._numbers
        self._anchors = read_anchors(doc, extents)
        links, far, lost = (
            tuple(
                plain.Link(number[row.source], number[row.target], *row[2:])
                for row in read_links(doc, kind)
            )
            for kind in ("links", "far", "overruled")
        )
        #: What each event's own times say.
        self.dates = read_dates(doc, extents, self._anchors)
        bounds = tuple(date.start for date in self.dates)
        scores = tuple(1.0 if date.score is None else date.score for date in self.dates)
        links = tuple(link for link in links if not _outdated(link, bounds))
        self.chronology = _chronology(links + far, bounds, lost, scores)

    def __len__(self) -> int:
        return len(self._events)

    def __iter__(self) -> Iterator[TimelineEntry]:
        return iter(self._entries)

    @overload
    def __getitem__(self, index: int) -> TimelineEntry: ...
    @overload
    def __getitem__(self, index: slice) -> list[TimelineEntry]: ...
    def __getitem__(self, index: int | slice) -> TimelineEntry | list[TimelineEntry]:
        return self._entries[index]

    def __repr__(self) -> str:
        return f"<Timeline of {len(self)} events>"

    def relation(self, a: Span | Token | TimelineEntry, b: Span | Token | TimelineEntry) -> str:
        """Return how the start of `a` relates to the start of `b`; VAGUE if nothing tells."""
        return self.chronology.relation(self._number(a), self._number(b))

    @overload
    def explain(self, a: Span | Token | TimelineEntry) -> list[Reason]: ...
    @overload
    def explain(
        self, a: Span | Token | TimelineEntry, b: Span | Token | TimelineEntry
    ) -> list[Evidence]: ...
    def explain(
        self, a: Span | Token | TimelineEntry, b: Span | Token | TimelineEntry | None = None
    ) -> list[Reason] | list[Evidence]:
        """Return why `a` has its date or, with `b`, the chain of evidence from `a` to `b`.

        The list is empty if nothing dates the one, or orders the two.
        """
        if b is None:
            return self._reasons.of(self._number(a))
        return [
            Evidence(
                self._events[source],
                relation,
                self._events[target],
                basis,
                self._chance_of_dates(source, target) if basis == "dates" else score,
                self._timexes(source) + self._timexes(target) if basis == "dates" else (),
            )
            for source, relation, target, basis, score in self.chronology.explain(
                self._number(a), self._number(b)
            )
        ]

    @property
    def conflicts(self) -> list[Conflict]:
        """The links and dates that contradict stronger evidence, and were set aside."""
        return [
            Conflict(one.kind, tuple(self._events[i] for i in one.events), self._describe(one))
            for one in self.chronology.conflicts
        ]

    def to_records(self) -> list[dict[str, Any]]:
        """Return one dict of plain values for each entry, ready for `pandas.DataFrame`."""
        return [record_of(entry, self._citer.source_of(entry.event)[2].kept) for entry in self]

    def to_networkx(self) -> "networkx.DiGraph":
        """Return the reduced acyclic graph, with an edge from each event to those just after it.

        A node is an entry's position in the timeline, and has its record as attributes. Events
        that start together share a rank and have the same edges.
        """
        import networkx

        graph: networkx.DiGraph = networkx.DiGraph()
        graph.add_nodes_from(enumerate(self.to_records()))
        position = {event: i for i, event in enumerate(self.chronology.order)}
        groups, rank = self.chronology.groups(), self.chronology.rank
        graph.add_edges_from(
            (position[a], position[b])
            for earlier, later in self.chronology.reduced_edges()
            for a in groups[rank(earlier)]
            for b in groups[rank(later)]
        )
        return graph

    @cached_property
    def _words(self) -> DateWords:
        set_aside = {one.events[0] for one in self.chronology.conflicts if one.kind == "dates"}
        dates = [EventDate() if i in set_aside else date for i, date in enumerate(self.dates)]
        mentions = [
            tuple(
                sorted(
                    [event, *map(partial(store.span_at, self.doc), row.mentions)], key=store.extent
                )
            )
            for event, row in zip(self._events, self._rows, strict=True)
        ]
        clock = shown_clock(self.doc)
        if clock is None:
            clock = first_clock(x.start for x in dates if x.named and x.named.where is None)
        return DateWords(self.doc.text, dates, mentions, self.chronology, clock)

    @cached_property
    def _citer(self) -> Citer:
        return Citer(self.doc, self._words.text)

    @cached_property
    def _entries(self) -> list[TimelineEntry]:
        from .contexts import read_contexts

        words = self._words
        contexts, offset = read_contexts(self.doc, words.text, self._events), words.clock
        given, entries = read_given(self.doc), []
        for i in self.chronology.order:
            date = words.dates[i]
            start = (self.chronology.bounds(i) or Bounds(None, None)).on_clock(offset)
            end = date.end if date.end and date.end.frame == CALENDAR else Bounds(None, None)
            basis, score = self._basis_and_score(i, date)
            when = words.when(i)
            entry = TimelineEntry(
                self._events[i],
                self.chronology.rank(i),
                date.value,
                format_time(start.earliest, offset),
                format_time(start.latest, offset),
                contexts[i],
                when,
                status=given.get(self.extents[i], {}).get("status", self._rows[i].status),
                date_basis=basis,
                date_score=score,
                end_earliest=format_time(end.on_clock(offset).earliest, offset),
                end_latest=format_time(end.on_clock(offset).latest, offset),
                duration=date.duration,
                origin=None if date.origin is None else self._events[date.origin],
                offset=date.offset,
                mentions=words.mentions[i],
                citations=self._citer.cite(words.mentions[i], when),
            )
            entries.append(entry)
        return entries

    @cached_property
    def _reasons(self) -> DateReasons:
        return DateReasons(self._words, self._events, self._timex_spans)

    def _basis_and_score(self, event: int, date: EventDate) -> tuple[str | None, float | None]:
        """Dates that rules found have no score, and neither have the bounds that rest on them."""
        limits = {limit.event: limit.chance for limit in self.chronology.limits(event) if limit}
        basis = date.basis and self._reasons.basis(event)
        if limits.keys() <= {event}:
            return basis, date.score and round(date.score, 4)
        scored = all(self.dates[source].score is not None for source in limits)
        return basis or BOUNDED, round(prod(limits.values()), 4) if scored else None

    def _chance_of_dates(self, *events: int) -> float:
        scores = (self.dates[event].score for event in events)
        return round(prod(score for score in scores if score is not None), 4) + 0.0

    def _timexes(self, event: int) -> tuple[Span, ...]:
        return tuple(self._timex_spans[row.where] for row in self._anchors[event])

    @cached_property
    def _timex_spans(self) -> dict[store.Extent, Span]:
        places = {row.where for rows in self._anchors for row in rows}
        return dict(zip(places, labelled_spans(self.doc, TIMEXES, places), strict=True))

    def _describe(self, conflict: plain.Conflict) -> str:
        def name(event: int) -> str:
            return f"{self._events[event].text!r} (character {self._events[event].start_char})"

        link = conflict.link
        claim = link and f"{name(link.source)} {link.relation} {name(link.target)}"
        if conflict.kind == "given":
            return f"The link {claim} contradicts stronger evidence, and was set aside."
        event = conflict.events[0]
        date = self.dates[event]
        ties = dict.fromkeys(tie for tie in (date.named, *date.edges) if tie)
        dates = " and ".join(map(self._describe_time, ties))
        cause = f"the given link {claim}" if link else "itself"
        return f"The dating of {name(event)} by {dates} contradicts {cause}, and was set aside."

    def _describe_time(self, tie: Tie) -> str:
        if tie.where is None:
            source = "the date written," if tie.kind == "then" else "the given date"
            return f"{source} {value_words(tie.timex.value)}" + "," * (tie.kind == "then")
        words = repr(self._timex_spans[tie.where].text)
        if tie.counting is None or tie.counting.event is None:
            return words
        return f"{words}, counted from {self._events[tie.counting.event].text!r},"

    def _number(self, event: Span | Token | TimelineEntry) -> int:
        span = event.event if isinstance(event, TimelineEntry) else event
        if isinstance(span, Span | Token):
            number = self._numbers.get(store.extent(span))
            if number is not None and (span.doc is self.doc or span.doc.text == self.doc.text):
                return number
        raise TempordError(
            f"{span!r} is not an event of this Doc. Pass a timeline entry, or a Span or Token of "
            'doc.spans["events"]; to order other spans, put them there before running the pipeline.'
        )
