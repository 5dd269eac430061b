"""What a `Timeline` hands out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from spacy.tokens import Span

from ..dating.statuses import HAPPENED


@dataclass(frozen=True)
class Citation:
    """One place that tells an event. `source` is its document's id, and `when` what that says."""

    source: str | None
    place: str
    author: str | None
    sentence: str
    when: str = ""

    def __str__(self) -> str:
        where = ", ".join(filter(None, [self.source, self.place]))
        return f"{where} ({self.author})" if self.author else where


@dataclass(frozen=True)
class TimelineEntry:
    """An event in its place.

    `date` is the TIMEX3 value of the expression that dates it. `earliest` and `latest` bound its
    start, from its own dates and those of the events before and after it.
    """

    event: Span
    rank: int
    date: str | None
    earliest: str | None
    latest: str | None
    context: str
    when: str = ""
    status: str = HAPPENED
    date_basis: str | None = None
    date_score: float | None = None
    end_earliest: str | None = None
    end_latest: str | None = None
    duration: str | None = None
    origin: Span | None = None
    offset: str | None = None
    mentions: tuple[Span, ...] = ()
    citations: tuple[Citation, ...] = ()
    disputed: bool = False
    similar: tuple[str, ...] = ()
    id: str = ""
    note: str = ""
    checked: bool = False
    #: Those of `similar` that are worth showing to a reader who has not asked.
    likely: tuple[str, ...] = ()


#: The fields of a record that its first citation fills.
CITED_FIELDS = ("source", "place", "author", "sentence")
#: The fields that only a chronology of several documents, or a user's corrections, give a use.
CASE_FIELDS = ("disputed", "similar", "id", "note", "checked")
RECORD_FIELDS = (
    *"rank date earliest latest event context start_char end_char when status date_basis "
    "date_score end_earliest end_latest duration origin offset mentions citations".split(),
    *CITED_FIELDS,
    *CASE_FIELDS,
)


def kept_columns(names: Iterable[str]) -> list[str]:
    """Return the columns of a user's fields. One named like a column of ours gets a prefix."""
    ours = ("doc", *RECORD_FIELDS, "key")
    return [f"kept_{name}" if name.lower() in ours else name for name in names]


def record_of(entry: TimelineEntry, kept: Sequence[Sequence[str]] = ()) -> dict[str, Any]:
    """Return an entry as plain values. Its mentions read "admitted@22; admission@90"."""
    plain = vars(entry) | {
        "event": entry.event.text,
        "start_char": entry.event.start_char,
        "end_char": entry.event.end_char,
        "origin": None if entry.origin is None else entry.origin.text,
        "mentions": "; ".join(f"{span.text}@{span.start_char}" for span in entry.mentions),
        "citations": "; ".join(dict.fromkeys(map(str, entry.citations))),
        "similar": " ".join(entry.similar),
    }
    first = vars(entry.citations[0]) if entry.citations else {}
    plain |= {field: first.get(field) for field in CITED_FIELDS}
    others = zip(kept_columns(name for name, _ in kept), (value for _, value in kept), strict=True)
    return {field: plain[field] for field in RECORD_FIELDS} | dict(others)


class Applied(NamedTuple):
    """The contents of the corrections file that a timeline was made with, and what did not fit."""

    changes: Sequence[dict[str, Any]] = ()
    seen: Sequence[str] = ()
    unfit: Sequence[str] = ()


@dataclass(frozen=True)
class Evidence:
    """One step of an explanation. A step by dates names the expressions that decide it."""

    source: Span
    relation: str
    target: Span
    basis: str
    score: float
    timexes: tuple[Span, ...] = ()

    def __str__(self) -> str:
        detail = ", ".join(" ".join(timex.text.split()) for timex in self.timexes)
        if self.basis in ("model", "transitivity"):
            detail = f"{self.score:.2f}"
        reason = f"{self.basis}: {detail}" if detail else self.basis
        return f"{self.source.text} {self.relation} {self.target.text} ({reason})"


@dataclass(frozen=True)
class Reason:
    """One step of why `event` has its date, with the times and other events that it rests on."""

    event: Span
    basis: str
    when: str
    how: str
    timexes: tuple[Span, ...] = ()
    events: tuple[Span, ...] = ()

    def __str__(self) -> str:
        return f"{self.when}: {self.how}" if self.when else self.how


@dataclass(frozen=True)
class Conflict:
    """A link (`kind` "given") or an event's date (`kind` "dates") that had to be set aside."""

    kind: str
    events: tuple[Span, ...]
    message: str

    def __str__(self) -> str:
        return self.message
