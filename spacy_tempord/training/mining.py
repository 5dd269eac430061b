"""Distant supervision (Goyal and Durrett 2019): pairs of events that their dates put in order.

A pipeline finds the events and ties them to times. The calendar orders them, not a model.
"""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import combinations, product
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations import store
from ..annotations.anchor_rows import AnchorRow, read_anchors
from ..annotations.event_rows import read_event_rows
from ..annotations.events import EVENTS, event_extents, token_range
from ..annotations.links import LinkRow, write_links
from ..annotations.reference_date import get_reference_date, set_reference_date
from ..annotations.sentences import part_numbers, sentence_parts
from ..annotations.store import Extent
from ..annotations.timexes import TIMEXES, read_timexes, write_timex
from ..bounds import CALENDAR
from ..errors import TempordError
from ..order.evidence import order_by_dates
from ..relations import VAGUE
from ..timex import Timex, resolve_extents
from .corpus import make_excerpt

#: A pair repeats another if the dates, and this many words on each side of the events, are alike.
_CONTEXT_WORDS = 4
#: A sentence is joined with at most this many later dated sentences, so that cost stays linear.
_FOLLOWING_SENTENCES = 8
#: A date with a lower score is not used.
_SURE_FROM = 0.9


class _Dated(NamedTuple):
    """An event, and the time expression of its sentence that contains its start."""

    event: Extent
    anchor: AnchorRow
    wording: str


_Pair = tuple[_Dated, _Dated]


def mine_pairs(nlp: Language, docs: Iterable[Doc], *, far_pairs: int = 0) -> Iterator[Doc]:
    """Run the pipeline over raw Docs, and yield what `mine_doc` finds in them, no pair twice."""
    seen: set[bytes] = set()
    for doc in nlp.pipe(docs, batch_size=16):
        yield from mine_doc(doc, far_pairs=far_pairs, seen=seen)


def mine_doc(
    annotated: Doc, *, far_pairs: int = 0, seen: set[bytes] | None = None
) -> Iterator[Doc]:
    """Yield training Docs of one or two sentences from a Doc that the orderer has annotated.

    `far_pairs` adds at most that many pairs from sentences that are not adjacent, nearest first.
    Pass one `seen` set to all calls to leave out the pairs that earlier Docs gave.

    The Docs have no `doc.spans["events"]`, which would teach that undated verbs are no events.
    """
    if far_pairs < 0:
        raise TempordError(f"far_pairs is {far_pairs}. Use 0 or more.")
    if len(annotated) and not (EVENTS in annotated.spans and TIMEXES in annotated.spans):
        raise TempordError(
            "This Doc has no events or no timexes. Run a pipeline with event_pair_orderer on it."
        )
    seen = set() if seen is None else seen
    parts = sentence_parts(annotated)
    dated, timexes = _dated_events(annotated, parts), read_timexes(annotated)
    timexes_in: dict[int, dict[Extent, Timex]] = {}
    for where, number in zip(timexes, _sentences_of(annotated, parts, timexes), strict=True):
        if token_range(annotated, where)[1] <= parts[number][1]:
            timexes_in.setdefault(number, {})[where] = timexes[where]

    for first, last in _sentence_pairs(list(dated)):
        far = last - first > 1
        if far and not far_pairs:
            return
        pairs = (
            combinations(dated[first], 2) if first == last else product(dated[first], dated[last])
        )
        ordered = [pair for pair in pairs if _order(pair) != VAGUE and _key(pair) not in seen]
        if not ordered:
            continue
        ranges = [parts[first], parts[last]] if far else [(parts[first][0], parts[last][1])]
        passage = _Passage(annotated, ranges, timexes_in[first] | timexes_in[last])
        links: list[LinkRow] = []
        for pair in ordered:
            if passage.shows(pair) and _key(pair) not in seen and (far_pairs or not far):
                seen.add(_key(pair))
                links.append(passage.link(pair))
                far_pairs -= far
        if links:
            write_links(passage.doc, links)
            yield passage.doc


def _sentences_of(doc: Doc, parts: list[tuple[int, int]], extents: Iterable[Extent]) -> list[int]:
    return part_numbers(parts, [token_range(doc, where)[0] for where in extents])


def _dated_events(doc: Doc, parts: list[tuple[int, int]]) -> dict[int, list[_Dated]]:
    """Return the surely dated events of each sentence that has some."""
    events = event_extents(doc)
    numbers = _sentences_of(doc, parts, events)
    dated: dict[int, list[_Dated]] = {}
    unsure = {at for at, row in read_event_rows(doc).items() if (row.score or 1) < _SURE_FROM}
    for event, anchors, number in zip(events, read_anchors(doc, events), numbers, strict=True):
        anchor = _sure_anchor(anchors)
        if anchor is None or event in unsure:
            continue
        start, end = parts[number]
        span, timex = store.span_at(doc, event), store.span_at(doc, anchor.where)
        if start <= timex.start and max(span.end, timex.end) <= end:
            before, after = (
                [token.lower_ for token in side if not (token.is_space or token.is_punct)]
                for side in (doc[start : span.start], doc[span.end : end])
            )
            words = [*before[-_CONTEXT_WORDS:], f"[{span.text}]", *after[:_CONTEXT_WORDS]]
            wording = " ".join([*words, "@", *timex.text.split()]).lower()
            dated.setdefault(number, []).append(_Dated(event, anchor, wording))
    return dated


def _sure_anchor(anchors: list[AnchorRow]) -> AnchorRow | None:
    """Return the calendar date, of an event's own phrase, that contains its start."""
    own = next((row for row in anchors if row.kind == "in"), None)
    bounds = own and own.timex.bounds
    return own if bounds and bounds.frame == CALENDAR and bounds.closed else None


def _sentence_pairs(numbers: list[int]) -> list[tuple[int, int]]:
    """Pair sentences with themselves and their neighbours, in text order; then those far apart."""
    pairs = [
        (a, b) for i, a in enumerate(numbers) for b in numbers[i : i + 1 + _FOLLOWING_SENTENCES]
    ]
    return sorted(pairs, key=lambda pair: max(pair[1] - pair[0], 1))


def _order(pair: _Pair) -> str:
    return order_by_dates(pair[0].anchor.timex.bounds, pair[1].anchor.timex.bounds)


def _key(pair: _Pair) -> bytes:
    wording = "\n".join(sorted(one.wording for one in pair))
    return blake2b(wording.encode(errors="replace"), digest_size=12).digest()


class _Passage:
    """Some sentences of a Doc as a Doc of their own, with their timexes."""

    def __init__(
        self, source: Doc, ranges: list[tuple[int, int]], timexes: dict[Extent, Timex]
    ) -> None:
        pieces: list[Doc] = []
        #: Where each piece starts in the source, and how far it has moved.
        self._shifts: list[tuple[int, int]] = []
        length = 0
        for start, end in ranges:
            words = [token.i for token in source[start:end] if not token.is_space]
            pieces.append(make_excerpt(source, words[0], words[-1] + 1, [], []))
            self._shifts.append((source[words[0]].idx, length - source[words[0]].idx))
            length += len(pieces[-1].text) + (not source[words[-1]].whitespace_)
        self.doc = Doc.from_docs(pieces, exclude=["spans", "user_data"])  # type: ignore[call-arg]
        reference = get_reference_date(source)
        set_reference_date(self.doc, reference)

        extents = [self._moved(where) for where in timexes]
        self.doc.spans[TIMEXES] = [store.span_at(self.doc, where) for where in extents]
        for where, timex in zip(extents, timexes.values(), strict=True):
            # "Given" values stay: the passage lacks the story that they were resolved in.
            write_timex(self.doc, where, timex, "given")
        day_first = source.spans[TIMEXES].attrs.get("day_first", False)
        alone = resolve_extents(self.doc.text, extents, reference, day_first=day_first)
        self._alone = {where: timex.bounds for where, timex in zip(timexes, alone, strict=True)}

    def shows(self, pair: _Pair) -> bool:
        """Say whether the passage, read alone, gives the pair the order that the source does."""
        return order_by_dates(*(self._alone[one.anchor.where] for one in pair)) == _order(pair)

    def link(self, pair: _Pair) -> LinkRow:
        source, target = (self._moved(one.event) for one in pair)
        return LinkRow(source, target, _order(pair), 1.0, "dates")

    def _moved(self, where: Extent) -> Extent:
        shift = next(shift for start, shift in reversed(self._shifts) if start <= where[0])
        return where[0] + shift, where[1] + shift
