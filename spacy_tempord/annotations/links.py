"""`Doc._.temporal_links`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from ..errors import TempordError
from ..relations import BASES, INVERSE, parse_relation
from . import store
from .events import EVENTS
from .groups import labelled_spans
from .store import Extent


@dataclass(frozen=True)
class TemporalLink:
    """How the start of `source` relates to the start of `target`."""

    source: Span
    target: Span
    relation: str
    score: float = 1.0
    basis: str = "given"

    def __post_init__(self) -> None:
        object.__setattr__(self, "relation", parse_relation(self.relation))
        for name in ("source", "target"):
            end = getattr(self, name)
            if isinstance(end, Token):
                object.__setattr__(self, name, end.doc[end.i : end.i + 1])
            elif not isinstance(end, Span) or not len(end):
                raise TempordError(
                    f"The {name} of a link is {end!r}. Give a Span of at least one token."
                )
        if self.basis not in BASES:
            raise TempordError(f"{self.basis!r} is not a basis. Use one of {', '.join(BASES)}.")
        if not isinstance(self.score, Real) or not 0 <= self.score <= 1:
            raise TempordError(f"The score {self.score!r} is not valid. Give a number in 0 to 1.")


class LinkRow(NamedTuple):
    """A link by character offsets, the source first in the text."""

    source: Extent
    target: Extent
    relation: str
    score: float = 1.0
    basis: str = "given"


def write_links(doc: Doc, links: Iterable[LinkRow], kind: str = "links") -> None:
    """Replace the links of one kind.

    The other kinds are "overruled", the given links that could not be kept, and "far", the
    model's answers for distant pairs, which only the timeline reads.
    """
    rows: dict[Extent, list[list[object]]] = {}
    for source, target, relation, score, basis in links:
        offsets = [target[0] - source[0], target[1] - source[0]]
        rows.setdefault(source, []).append([*offsets, relation, float(score), basis])
        rows.setdefault(target, [])  # So that a reader can tell whether the target is still there.
    store.clear(doc, kind)
    for source, targets in rows.items():
        store.write(doc, kind, source, targets=targets)


def read_links(doc: Doc, kind: str = "links") -> list[LinkRow]:
    rows = store.read_all(doc, kind)
    return [
        LinkRow(source, target, relation, score, basis)
        for source, row in rows.items()
        for start, end, relation, score, basis in row["targets"]
        if (target := (source[0] + start, source[0] + end)) in rows
    ]


def given_links(doc: Doc) -> list[LinkRow]:
    """Return the links that a user gave, those that an earlier run overruled last."""
    return [row for row in read_links(doc) if row.basis == "given"] + read_links(doc, "overruled")


def endpoints(links: Iterable[LinkRow]) -> set[Extent]:
    return {end for link in links for end in (link.source, link.target)}


def get_temporal_links(doc: Doc) -> list[TemporalLink]:
    rows = read_links(doc)
    ends = endpoints(rows)
    spans = dict(zip(ends, labelled_spans(doc, EVENTS, ends), strict=True))
    return [TemporalLink(spans[a], spans[b], *rest) for a, b, *rest in rows]  # type: ignore[arg-type, index]


def set_temporal_links(doc: Doc, links: Iterable[object] | None) -> None:
    """Store `TemporalLink`s or `(source, target, relation)` tuples in place of the Doc's links."""
    if links is not None and not isinstance(links, Iterable):
        raise TempordError("doc._.temporal_links takes a list of links. Put the link in a list.")
    rows = dict.fromkeys(_own_edits([to_row(doc, link) for link in links or ()], read_links(doc)))
    write_links(doc, sorted(rows, key=lambda row: row[:2]))
    store.clear(doc, "overruled")
    store.clear(doc, "far")


def _own_edits(rows: list[LinkRow], stored: list[LinkRow]) -> Iterator[LinkRow]:
    """Make a link that `dataclasses.replace` changed a given one, which a rerun keeps.

    It shows by having the score, the basis and an end of a stored link that is no longer listed,
    or the ends of one that is.
    """
    known, listed = set(stored), set(rows)
    given = {row[:3] for row in stored if row.basis == "given"}
    pairs = {(row[:2], *row[3:]) for row in stored}
    gone = {(end, *row[3:]) for row in known - listed for end in row[:2]}
    for row in rows:
        edited = (
            row[:3] in given
            or (row[:2], *row[3:]) in pairs
            or any((end, *row[3:]) in gone for end in row[:2])
        )
        yield LinkRow(*row[:3]) if edited and row.basis != "given" and row not in known else row


def to_row(doc: Doc, link: object) -> LinkRow:
    if isinstance(link, tuple | list) and 3 <= len(link) <= 5:
        link = TemporalLink(*link)
    if not isinstance(link, TemporalLink):
        raise TempordError(
            f"{link!r} is not a link. Give a TemporalLink or a (source, target, relation) tuple."
        )
    for end in (link.source, link.target):
        if end.doc is not doc and end.doc.text != doc.text:
            raise TempordError(
                f"The span {end.text!r} belongs to another text. Link spans of this Doc."
            )
    source, target = store.extent(link.source), store.extent(link.target)
    if source == target:
        raise TempordError(
            f"A link joins {link.source.text!r} to itself. Give two different spans."
        )
    if source > target:
        return LinkRow(target, source, INVERSE[link.relation], link.score, link.basis)
    return LinkRow(source, target, link.relation, link.score, link.basis)
