"""Span groups that outlast a merge or split of tokens.

spaCy leaves a group's token indices as they were. Its spans then cover the wrong words, and if one
lies past the new end, reading the group or saving the Doc fails. Its character offsets stay right.
"""

import struct
from collections.abc import Iterable
from typing import Any

import srsly
from spacy.tokens import Doc, Span, SpanGroup

from . import store
from .store import Extent

#: A span in `SpanGroup.to_bytes`: id, kb_id, label, start, end, start_char, end_char.
_SAVED_SPAN = struct.Struct(">QQQllll")


def _saved_spans(group: SpanGroup) -> list[tuple[int, ...]]:
    """Read a group through its saved form, the only way that a stale one can be read."""
    if isinstance(group, _LastingGroup) and group.n_tokens == len(group.doc):  # Much faster.
        return [
            (span.id, span.kb_id, span.label, span.start, span.end, *store.extent(span))
            for span in map(group.__getitem__, range(len(group)))
        ]
    message: Any = srsly.msgpack_loads(SpanGroup.to_bytes(group))
    return [_SAVED_SPAN.unpack(span) for span in message["spans"]]


def _fresh_spans(group: SpanGroup) -> list[Span]:
    spans = []
    for span_id, kb_id, label, _, _, start, end in _saved_spans(group):
        span = store.span_at(group.doc, (start, end))
        span.id, span.kb_id, span.label = span_id, kb_id, label  # type: ignore[attr-defined, misc]
        spans.append(span)
    return spans


class _LastingGroup(SpanGroup):
    """A group that moves its spans back onto their characters when the tokens have changed."""

    n_tokens = -1

    def _refresh(self) -> None:
        if self.n_tokens != len(self.doc):
            for i, span in enumerate(_fresh_spans(self)):
                self[i] = span  # type: ignore[index]
            self.n_tokens = len(self.doc)

    def __getitem__(self, i: int) -> Span:
        self._refresh()
        return super().__getitem__(i)

    def to_bytes(self) -> bytes:
        self._refresh()
        return super().to_bytes()


def read_group(doc: Doc, name: str) -> list[Span]:
    """Return a group's spans on the present tokens; none if the Doc has no such group."""
    return _fresh_spans(doc.spans[name]) if name in doc.spans else []


def group_extents(doc: Doc, name: str) -> list[Extent]:
    """Return where a group's different spans lie, in text order."""
    saved = _saved_spans(doc.spans[name]) if name in doc.spans else []
    return sorted({(span[-2], span[-1]) for span in saved})


def write_group(doc: Doc, name: str, extents: Iterable[Extent], **attrs: Any) -> None:
    """Replace a group. Spans that it had keep their labels and ids, and it keeps its attrs."""
    own: dict[Extent, list[Span]] = {}
    for span in read_group(doc, name):
        own.setdefault(store.extent(span), []).append(span)
    spans = [span for at in extents for span in own.get(at) or [store.span_at(doc, at)]]
    if name in doc.spans:
        attrs = doc.spans[name].attrs | attrs
    doc.spans[name] = group = _LastingGroup(doc, name=name, spans=spans, attrs=attrs)
    group.n_tokens = len(doc)
