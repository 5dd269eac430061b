"""Span groups that outlast a merge or split of tokens.

spaCy leaves a group's token indices as they were. Its spans then cover the wrong words, and if one
lies past the new end, reading the group or saving the Doc fails. Its character offsets stay right.
"""

import struct
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import srsly
from spacy.tokens import Doc, Span, SpanGroup

from . import store
from .store import Extent

_OUR_LABELS = frozenset(["EVENT", "DATE", "TIME", "DURATION", "SET"])
#: A span in `SpanGroup.to_bytes`: id, kb_id, label, start, end, start_char, end_char.
_SAVED_SPAN = struct.Struct(">QQQllll")


def _saved_spans(group: SpanGroup) -> list[tuple[int, ...]]:
    """Read a group through its saved form, the only way that a stale one can be read."""
    message: Any = srsly.msgpack_loads(SpanGroup.to_bytes(group))
    return [_SAVED_SPAN.unpack(span) for span in message["spans"]]


def _fresh_spans(group: SpanGroup) -> list[Span]:
    spans = []
    for span_id, kb_id, label, _, _, start, end in _saved_spans(group):
        span = store.span_at(group.doc, (start, end))
        span.id, span.kb_id, span.label = span_id, kb_id, label  # type: ignore[attr-defined, misc]
        spans.append(span)
    return spans


def _in_place(span: Span) -> bool:
    """Say whether a span's tokens still lie on its characters."""
    if not len(span):
        return True
    return (span[0].idx, store.extent(span[-1])[1]) == store.extent(span)


class _LastingGroup(SpanGroup):
    """A group that moves its spans back onto their characters when the tokens have changed."""

    def __getitem__(self, i: int) -> Span:
        i = self._normalize_index(i)  # type: ignore[attr-defined]
        with suppress(IndexError):  # The span lies past the Doc's new end.
            if _in_place(span := super().__getitem__(i)):
                return span
        for number, span in enumerate(_fresh_spans(self)):
            self[number] = span  # type: ignore[index]
        return super().__getitem__(i)

    def __delitem__(self, i: int) -> None:
        """spaCy's own removes the span before the one asked for, and at 0 corrupts memory."""
        spans = list(self)
        del spans[i]
        kept = SpanGroup(self.doc, name=self.name, attrs=self.attrs, spans=spans)
        self.from_bytes(kept.to_bytes())

    def copy(self, doc: Doc | None = None) -> SpanGroup:
        plain = super().copy(doc)
        return _LastingGroup(plain.doc, name=plain.name, attrs=plain.attrs, spans=list(plain))

    def to_bytes(self) -> bytes:
        list(self)  # Reading the spans puts them right.
        return super().to_bytes()


def trust_groups(doc: Doc) -> None:
    """Spare a Doc's groups the slow check, where its tokens are known not to have changed."""
    for name, group in list(doc.spans.items()):
        doc.spans[name] = _LastingGroup(doc, name=name, spans=list(group), attrs=group.attrs)


def read_group(doc: Doc, name: str) -> list[Span]:
    """Return a group's spans on the present tokens; none if the Doc has no such group."""
    if name not in doc.spans:
        return []
    group = doc.spans[name]
    return list(group) if isinstance(group, _LastingGroup) else _fresh_spans(group)


def group_extents(doc: Doc, name: str) -> list[Extent]:
    """Return where a group's different spans lie, in text order."""
    group = doc.spans.get(name)
    if isinstance(group, _LastingGroup):  # Much faster.
        return sorted(set(map(store.extent, group)))
    return sorted({(span[-2], span[-1]) for span in _saved_spans(group)}) if group else []


def labelled_spans(doc: Doc, name: str, extents: Iterable[Extent]) -> list[Span]:
    """Return spans with the labels that we gave them in a group: spaCy's `==` compares labels."""
    members = {store.extent(x): x for x in read_group(doc, name) if x.label_ in _OUR_LABELS}
    spans = (store.span_at(doc, where) for where in extents)
    return [members.get(store.extent(span), span) for span in spans]


def write_group(doc: Doc, name: str, labels: Mapping[Extent, str], **attrs: Any) -> None:
    """Replace a group. Spans that it had keep their labels and ids, and it keeps its attrs."""
    own: dict[Extent, list[Span]] = {}
    for span in read_group(doc, name):
        own.setdefault(store.extent(span), []).append(span)
    members: dict[Extent, list[Span]] = {}
    for where, label in labels.items():
        span = store.span_at(doc, where)
        span.label_ = label
        members.setdefault(store.extent(span), own.get(store.extent(span), [span]))
    if name in doc.spans:
        attrs = doc.spans[name].attrs | attrs
    spans = [span for same in members.values() for span in same]
    doc.spans[name] = _LastingGroup(doc, name=name, spans=spans, attrs=attrs)
