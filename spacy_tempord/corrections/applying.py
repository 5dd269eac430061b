"""Apply a user's corrections to annotated Docs. The model is not run again."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..annotations import store
from ..annotations.given_events import give
from ..annotations.store import Extent
from ..annotations.timeline_views import Applied
from ..dating.event_dates import EventDate
from .changes import said_by
from .file import Corrections, read_corrections
from .fitting import Fitted, Fitter, Mention, Unfit, messages
from .placing import Lost
from .quoting import mention_owners
from .rewriting import drop, own_dates, prune_links, regroup
from .saying import Row, lost_date, stale_check
from .texts import words_of
from .untold import untold_docs

#: From Docs and some of their events to the other events that go with those. The first list is
#: from rows that name all their mentions, and the second from changes that were written by hand.
Retellings = Callable[[list[Doc], list[Span], list[Span]], Iterable[Span]]


class Corrected(NamedTuple):
    #: In the order given, a copy in place of each that has changed; then those of added events.
    docs: list[Doc]
    #: Events of different documents that are one, and events that are not one.
    joins: list[tuple[Span, Span]]
    splits: list[tuple[Span, Span]]
    unfit: list[Unfit]
    corrections: Corrections
    #: The changes that have found their events.
    fitted: list[Fitted]
    #: The events whose dates the user has settled, with all their sources of the time in view.
    settled: list[Span]

    def applied(self) -> Applied:
        return Applied(*self.corrections, messages(self.unfit))


def apply_corrections(
    docs: Iterable[Doc], corrections: object, retellings: Retellings | None = None
) -> Corrected:
    """`corrections` is what `read_corrections` takes.

    With `retellings`, the Docs are to be merged. Without, each gets all that is said of its rows.
    """
    read, docs = read_corrections(corrections), list(docs)
    if not read.changes:
        return Corrected(docs, [], [], [], read, [], [])
    untold = untold_docs(read.changes, docs)
    known = set(map(id, docs))
    docs += [doc for doc in untold.values() if id(doc) not in known]
    numbers = {id(doc): number for number, doc in enumerate(docs)}
    fitter, fitted, unfit = Fitter(docs), [], []
    for number, change in enumerate(read.changes):
        if number in untold:
            whole = Mention(numbers[id(untold[number])], store.extent(untold[number][:]))
            fitted.append(Fitted(number, change, said_by(change), [whole], None, None))
            continue
        try:
            fitted.append(fitter.fit(number, change))
        except Lost as error:
            unfit.append(Unfit(number, change, str(error)))
    rows = [Row(mentions) for mentions in fitter.rows(fitted)]
    row_of = {mention: row for row in rows for mention in row.mentions}
    for one in fitted:
        unfit += row_of[one.mentions[0]].take(one, is_missed=not fitter.is_event(one.mentions[0]))
    work = _Work(docs)
    unfit += work.lost_dates(fitted, row_of, fitter)
    work.regroup(rows, fitter)
    work.drop(rows, retellings)
    rows = [row for row in rows if not row.said.get("drop")]
    unfit += work.say(rows, everywhere=retellings is None)
    kept = {mention for row in rows for mention in row.mentions}
    joins = [pair for row in rows for pair in pairwise(work.events(row))]
    apart = [(one.mentions[0], one.split) for one in fitted if one.split]
    apart += _namesakes(one for one in fitted if one.number in untold)
    splits = [
        (work.event(a), work.event(b))
        for a, b in apart
        if kept >= {a, b} and row_of[a] is not row_of[b]
    ]
    unfit.sort(key=lambda one: one.number)
    settled = [
        work.event(row.lead)
        for row in rows
        if row.lead
        and any(row.said.get(x) and row.causes[x].is_listed for x in ("date", "checked"))
    ]
    return Corrected(work.docs, joins, splits, unfit, read, fitted, settled)


def _namesakes(added: Iterable[Fitted]) -> list[tuple[Mention, Mention]]:
    """Events that the user adds in the same words are no copies of each other."""
    alike: dict[str, list[Mention]] = defaultdict(list)
    for one in added:
        alike[" ".join(words_of(one.change["wording"]))].append(one.mentions[0])
    return [pair for own in alike.values() for pair in combinations(own, 2)]


class _Work:
    def __init__(self, docs: list[Doc]) -> None:
        self.originals, self.docs = docs, list(docs)
        self._owners: dict[int, dict[Extent, Extent]] = {}

    def _own(self, number: int) -> Doc:
        """Return a Doc that may be changed."""
        if self.docs[number] is self.originals[number]:
            self.docs[number] = self.originals[number].copy()
        return self.docs[number]

    def event(self, mention: Mention) -> Span:
        """Only once the events are settled."""
        doc = self._own(mention.doc)
        if mention.doc not in self._owners:
            self._owners[mention.doc] = mention_owners(doc)
        return store.span_at(doc, self._owners[mention.doc][mention.where])

    def events(self, row: Row) -> list[Span]:
        return list({mention.doc: self.event(mention) for mention in row.mentions}.values())

    def lost_dates(
        self, fitted: list[Fitted], row_of: dict[Mention, Row], fitter: Fitter
    ) -> list[Unfit]:
        """Within a document an event has one date, so a merge of two that differ is reported."""
        dates, unfit = cache(lambda number: own_dates(self.originals[number])), []
        for one in fitted:
            (number, where), row = one.mentions[0], row_of[one.mentions[0]]
            if one.merge and one.merge.doc == number and row is row_of[one.merge]:
                events = map(fitter.events(number).owners.get, (where, one.merge.where))
                unfit += lost_date(row, one, [dates(number)[at] for at in events if at])
        return unfit

    def drop(self, rows: list[Row], retellings: Retellings | None) -> None:
        dropped = [row for row in rows if row.said.get("drop")]
        gone = [mention for row in dropped for mention in row.mentions]
        if retellings and gone:
            spans: dict[bool, list[Span]] = {True: [], False: []}
            for row in dropped:
                own = (store.span_at(self.docs[number], at) for number, at in row.mentions)
                spans[row.causes["drop"].is_listed] += own
            numbers = {id(doc): number for number, doc in enumerate(self.docs)}
            named = {mention for row in rows for mention in row.mentions}
            others = retellings(self.docs, spans[True], spans[False])
            found = (Mention(numbers[id(x.doc)], store.extent(x)) for x in others)
            gone += [mention for mention in found if mention not in named]
        for number, places in _by_doc(gone).items():
            drop(self._own(number), places)

    def regroup(self, rows: list[Row], fitter: Fitter) -> None:
        groups: dict[int, list[list[Extent]]] = defaultdict(list)
        for row in rows:
            for number, places in _by_doc(row.mentions).items():
                events = fitter.events(number)
                if places[0] not in events.owners or set(places) != {*events.mentions(places[0])}:
                    groups[number].append(places)
        for number, own in groups.items():
            regroup(self._own(number), own)

    def say(self, rows: list[Row], *, everywhere: bool) -> list[Unfit]:
        """Write each row's fields to its events, and undo checks that are out of date."""
        numbers = {x.doc for row in rows if row.said.get("checked") for x in row.mentions}
        before = {number: own_dates(self.docs[number]) for number in numbers}
        targets = {row: row.mentions if everywhere else [row.lead] for row in rows if row.lead}
        redated = set()
        for row, mentions in targets.items():
            for mention in mentions:
                give(self.event(mention), row.given())
            if row.given().keys() & {"date", "end"}:
                redated |= {mention.doc for mention in mentions}
        for number in redated:
            prune_links(self.docs[number])
        after = {number: own_dates(self.docs[number]) for number in numbers & redated}
        unfit = []
        for row in (row for row in targets if row.said.get("checked")):
            dates = [*self._dates(row.mentions, before), *self._dates(row.mentions, after)]
            if fault := stale_check(row, dates):
                for mention in targets[row]:
                    give(self.event(mention), {"checked": None})
                unfit.append(fault)
        return unfit

    def _dates(
        self, mentions: Sequence[Mention], dates: dict[int, dict[Extent, EventDate]]
    ) -> list[EventDate]:
        return [dates[x.doc][store.extent(self.event(x))] for x in mentions if x.doc in dates]


def _by_doc(mentions: Iterable[Mention]) -> dict[int, list[Extent]]:
    places: dict[int, list[Extent]] = defaultdict(list)
    for number, where in mentions:
        places[number].append(where)
    return places
