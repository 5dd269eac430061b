"""Tie a Doc's events to the timexes that date them."""

from spacy.tokens import Doc

from ..dating.anchors import Mention, find_anchors, heading_timex
from ..layout import read_layout
from .events import token_range
from .sentences import by_sentence
from .store import Extent
from .timexes import read_timexes

#: With one of these, a sentence may tell of another time than its heading's.
_ELSEWHEN = frozenset(
    "had has have will would shall after before since until earlier previously ago".split()
)


def _quote_marks(doc: Doc) -> set[int]:
    """Return the tokens that open a quoted mail's lines, and would part a verb from its time."""
    text = doc.text
    if ">" not in text:
        return set()
    layout = read_layout(text)
    return {x.i for x in doc if x.idx < layout.lines[layout.line_at(x.idx)].body and not x.is_space}


def anchor_events(doc: Doc, events: list[Extent]) -> dict[Extent, list[tuple[str, Extent]]]:
    """Return the kind and timex of each anchor, by event.

    A date heading dates the first event of the sentence below it, if that sentence names no time
    of its own. It says less about later events, which may look back or ahead.
    """
    timexes = read_timexes(doc)
    places = list(timexes)
    groups = [[token_range(doc, where) for where in extents] for extents in (events, places)]
    anchors: dict[Extent, list[tuple[str, Extent]]] = {}
    heading: Extent | None = None
    marks, first = _quote_marks(doc), 0
    for words, (own_events, own_timexes) in by_sentence(doc, *groups):
        words = ["\n" if i in marks else word for i, word in enumerate(words, first)]
        first += len(words)
        if not own_timexes:
            if heading and own_events and _ELSEWHEN.isdisjoint(map(str.lower, words)):
                anchors[events[min(own_events)]] = [("in", heading)]
            heading = None
            continue
        event_numbers, extents = list(own_events), [places[i] for i in own_timexes]
        mentions = [
            Mention(start, end, timexes[where].type, timexes[where].bounds)
            for where, (start, end) in zip(extents, own_timexes.values(), strict=True)
        ]
        if own_events:
            for event, timex, kind in find_anchors(words, list(own_events.values()), mentions):
                anchors.setdefault(events[event_numbers[event]], []).append((kind, extents[timex]))
        number = None if own_events else heading_timex(words, mentions)
        heading = None if number is None else extents[number]
    return anchors
