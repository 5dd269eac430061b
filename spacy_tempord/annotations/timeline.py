"""The view of an account's events in time order: one Doc's or several merged, all or some."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, Protocol, Self, overload

from spacy.tokens import Doc, Span, Token

from ..bounds import Bounds
from ..errors import TempordError
from ..order.chronology import Chronology
from ..order.reduction import edges_among
from .doc_account import DocAccount
from .source import kept_names
from .timeline_filters import Filter, read_period
from .timeline_views import (
    RECORD_FIELDS,
    Applied,
    Conflict,
    Evidence,
    Reason,
    TimelineEntry,
    kept_columns,
    record_of,
)

if TYPE_CHECKING:
    import networkx
    import pandas

Event = Span | Token | TimelineEntry


class Account(Protocol):
    """What is known of some events, which `chronology` numbers."""

    is_merged: bool
    chronology: Chronology

    @property
    def docs(self) -> tuple[Doc, ...]: ...
    @property
    def entries(self) -> list[TimelineEntry]: ...
    @property
    def conflicts(self) -> list[Conflict]: ...
    def of(self, doc: Doc) -> DocAccount: ...
    def number(self, span: Span | Token) -> int | None: ...
    def start(self, event: int) -> Bounds | None: ...
    def kept(self, event: int) -> Sequence[Sequence[str]]: ...
    def parts(self, event: int) -> list[TimelineEntry]: ...
    def reasons(self, event: int) -> list[Reason]: ...
    def evidence(self, a: int, b: int) -> list[Evidence]: ...


class Timeline:
    """Events in time order, as their links and dates stood when this was made."""

    #: Whether a filter has been applied. Its entries are still those of the whole.
    is_filtered = False
    corrections = Applied()

    def __init__(self, doc: Doc | Account) -> None:
        self.account: Account = DocAccount(doc) if isinstance(doc, Doc) else doc
        self.is_merged, self.chronology = self.account.is_merged, self.account.chronology
        #: Each entry's number in `chronology`.
        self.order = self.chronology.order

    @property
    def own(self) -> DocAccount:
        if not isinstance(self.account, DocAccount):
            raise AttributeError("A merged timeline has no one Doc. Use its docs.")
        return self.account

    @property
    def doc(self) -> Doc:
        return self.own.doc

    @property
    def docs(self) -> tuple[Doc, ...]:
        """The Docs that it tells of."""
        if not (self.is_merged and self.is_filtered):
            return self.account.docs
        told = {id(span.doc) for entry in self for span in entry.mentions}
        return tuple(doc for doc in self.account.docs if id(doc) in told)

    @property
    def kept_names(self) -> list[str]:
        return list(dict.fromkeys(name for doc in self.account.docs for name in kept_names(doc)))

    def __len__(self) -> int:
        return len(self.order)

    def __iter__(self) -> Iterator[TimelineEntry]:
        return map(self.account.entries.__getitem__, self.order)

    @overload
    def __getitem__(self, index: int) -> TimelineEntry: ...
    @overload
    def __getitem__(self, index: slice) -> list[TimelineEntry]: ...
    def __getitem__(self, index: int | slice) -> TimelineEntry | list[TimelineEntry]:
        entries = self.account.entries
        if isinstance(index, slice):
            return [entries[event] for event in self.order[index]]
        return entries[self.order[index]]

    def __repr__(self) -> str:
        return f"<Timeline of {len(self)} events>"

    def relation(self, a: Event, b: Event) -> str:
        """Return how the start of `a` relates to the start of `b`; VAGUE if nothing tells."""
        return self.chronology.relation(self._number(a), self._number(b))

    @overload
    def explain(self, a: Event) -> list[Reason]: ...
    @overload
    def explain(self, a: Event, b: Event) -> list[Evidence]: ...
    def explain(self, a: Event, b: Event | None = None) -> list[Reason] | list[Evidence]:
        """Return why `a` has its date or, with `b`, the chain of evidence from `a` to `b`.

        The list is empty if nothing dates the one, or orders the two.
        """
        if b is None:
            return self.account.reasons(self._number(a))
        return self.account.evidence(self._number(a), self._number(b))

    def parts(self, event: Event) -> list[TimelineEntry]:
        """Return the entry that each document has for an event, in that document's own timeline."""
        return self.account.parts(self._number(event))

    @property
    def conflicts(self) -> list[Conflict]:
        """The links and dates that contradict stronger evidence, and were set aside."""
        shown = set(self.order)
        return [
            one
            for one in self.account.conflicts
            if not (self.is_filtered and shown.isdisjoint(map(self.account.number, one.events)))
        ]

    def between(self, start: object = None, end: object = None) -> Self:
        """Return the timeline of the events that may have gone on within a period.

        Each limit is included whole, and may be a date in words or figures, a `date`, a
        `datetime`, or None for an open end.
        """
        return self.filtered(Filter(read_period(start, end)))

    def filtered(self, wanted: Filter) -> Self:
        entries, start = self.account.entries, self.account.start
        return self.only([x for x in self.order if wanted.keeps(entries[x], start(x))])

    def only(self, order: list[int]) -> Self:
        view = copy(self)
        view.order = order
        view.is_filtered = True
        return view

    def to_records(self) -> list[dict[str, Any]]:
        """Return one dict of plain values for each entry."""
        return [record_of(self.account.entries[i], self.account.kept(i)) for i in self.order]

    def to_dataframe(self) -> "pandas.DataFrame":
        """Return the records as a table, which has its columns even if it has no rows."""
        try:
            import pandas
        except ImportError:
            raise TempordError("to_dataframe needs pandas. Run: pip install pandas") from None
        columns = [*RECORD_FIELDS, *kept_columns(self.kept_names)]
        return pandas.DataFrame(self.to_records(), columns=columns)

    def to_networkx(self) -> "networkx.DiGraph":
        """Return the reduced acyclic graph, with an edge from each event to those just after it.

        A node is an entry's position in the timeline, and has its record as attributes. Events
        that start together share a rank and have the same edges.
        """
        import networkx

        graph: networkx.DiGraph = networkx.DiGraph()
        graph.add_nodes_from(enumerate(self.to_records()))
        rank, positions = self.chronology.rank, dict[int, list[int]]()
        for position, event in enumerate(self.order):
            positions.setdefault(rank(event), []).append(position)
        edges = [(rank(a), rank(b)) for a, b in self.chronology.reduced_edges()]
        graph.add_edges_from(
            (a, b)
            for earlier, later in (
                edges_among(list(positions), edges) if self.is_filtered else edges
            )
            for a in positions[earlier]
            for b in positions[later]
        )
        return graph

    def _number(self, event: Event) -> int:
        span = event.event if isinstance(event, TimelineEntry) else event
        if isinstance(span, Span | Token) and (number := self.account.number(span)) is not None:
            return number
        raise TempordError(
            f"{span!r} is not an event of {'these Docs' if self.is_merged else 'this Doc'}. Pass a "
            'timeline entry, or a Span or Token of doc.spans["events"]; to order other spans, put '
            "them there before running the pipeline."
        )
