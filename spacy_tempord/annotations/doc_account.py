"""What one Doc's rows say of its events."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from math import prod

from spacy.tokens import Doc, Span, Token

from ..bounds import CALENDAR, Bounds, first_clock
from ..dating.event_dates import BOUNDED, GIVEN, EventDate, Tie
from ..dating.time_words import value_words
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
from .entry_ids import entry_ids
from .event_rows import EventRow, read_event_rows
from .events import EVENTS, event_extents
from .given_events import read_given
from .groups import labelled_spans
from .links import read_links
from .timeline_views import Conflict, Evidence, Reason, TimelineEntry
from .timexes import TIMEXES, shown_clock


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


class DocAccount:
    """A Doc's events, as its links and dates stood when this was made.

    With `part_at`, which names a character's part of the text, only given links join two parts.
    """

    is_merged = False

    def __init__(self, doc: Doc, part_at: Callable[[int], object] = lambda _: None) -> None:
        self.doc, self.docs = doc, (doc,)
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
        # Where the user leaves a date open, or says that there is none, the model must not fill it.
        loose = {
            i
            for i, date in enumerate(self.dates)
            if date.basis == GIVEN and not (date.named and date.start and date.start.closed)
        }
        parts = [part_at(start) for start, _ in extents]
        links = tuple(
            x
            for x in links + far
            if x.basis == "given" or (loose.isdisjoint(x[:2]) and parts[x[0]] == parts[x[1]])
        )
        self.chronology = _chronology(links, bounds, lost, scores)

    def of(self, doc: Doc) -> "DocAccount":
        return self

    def number(self, span: Span | Token) -> int | None:
        number = self._numbers.get(store.extent(span))
        is_ours = number is not None and (span.doc is self.doc or span.doc.text == self.doc.text)
        return number if is_ours else None

    def start(self, event: int) -> Bounds | None:
        bounds = self.chronology.bounds(event)
        return bounds and bounds.on_clock(self.words.clock)

    def kept(self, event: int) -> Sequence[Sequence[str]]:
        return self.citer.source_of(self._events[event])[2].kept

    def parts(self, event: int) -> list[TimelineEntry]:
        return [self.entries[event]]

    def reasons(self, event: int) -> list[Reason]:
        return self._reasons.of(event)

    def evidence(self, a: int, b: int) -> list[Evidence]:
        return [
            Evidence(
                self._events[source],
                relation,
                self._events[target],
                basis,
                self.chance_of_dates(source, target) if basis == "dates" else score,
                self.timexes(source) + self.timexes(target) if basis == "dates" else (),
            )
            for source, relation, target, basis, score in self.chronology.explain(a, b)
        ]

    @property
    def conflicts(self) -> list[Conflict]:
        return [
            Conflict(one.kind, tuple(self._events[i] for i in one.events), self._describe(one))
            for one in self.chronology.conflicts
        ]

    @cached_property
    def words(self) -> DateWords:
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
    def citer(self) -> Citer:
        return Citer(self.doc, self.words.text)

    @cached_property
    def entries(self) -> list[TimelineEntry]:
        from .contexts import read_contexts

        if not self.extents:
            return []
        words = self.words
        contexts, offset = read_contexts(self.doc, words.text, self._events), words.clock
        given, entries = read_given(self.doc), []
        ids = entry_ids(self.doc, words.text, words.mentions)
        for i, date in enumerate(words.dates):
            start, said = self.start(i) or Bounds(None, None), given.get(self.extents[i], {})
            end = date.end if date.end and date.end.frame == CALENDAR else Bounds(None, None)
            basis, score = self._basis_and_score(i, date)
            when = words.when(i)
            entry = TimelineEntry(
                self._events[i],
                self.chronology.rank(i),
                date.value,
                format_time(start.earliest, offset),
                format_time(start.latest, offset),
                said.get("wording") or contexts[i],
                when,
                status=said.get("status", self._rows[i].status),
                date_basis=basis,
                date_score=score,
                end_earliest=format_time(end.on_clock(offset).earliest, offset),
                end_latest=format_time(end.on_clock(offset).latest, offset),
                duration=date.duration,
                origin=None if date.origin is None else self._events[date.origin],
                offset=date.offset,
                mentions=words.mentions[i],
                citations=self.citer.cite(words.mentions[i], when),
                id=ids[i],
                note=said.get("note", ""),
                checked=bool(said.get("checked")),
            )
            entries.append(entry)
        return entries

    @cached_property
    def _reasons(self) -> DateReasons:
        return DateReasons(self.words, self._events, self._timex_spans)

    def _basis_and_score(self, event: int, date: EventDate) -> tuple[str | None, float | None]:
        """Dates that rules found have no score, and neither have the bounds that rest on them."""
        limits = {limit.event: limit.chance for limit in self.chronology.limits(event) if limit}
        basis = date.basis and self._reasons.basis(event)
        if limits.keys() <= {event}:
            return basis, date.score and round(date.score, 4)
        scored = all(self.dates[source].score is not None for source in limits)
        return basis or BOUNDED, round(prod(limits.values()), 4) if scored else None

    def chance_of_dates(self, *events: int) -> float:
        scores = (self.dates[event].score for event in events)
        return round(prod(score for score in scores if score is not None), 4) + 0.0

    def timexes(self, event: int) -> tuple[Span, ...]:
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
