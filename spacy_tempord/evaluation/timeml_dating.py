"""Score anchors against the links between events and time expressions in TimeML."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

from ..errors import TempordError
from ..inputs.timeml import Tag, TimeMLDocument

CharSpan = tuple[int, int]

_PAIRS = [
    ("BEFORE", "AFTER"),
    ("IBEFORE", "IAFTER"),
    ("INCLUDES", "IS_INCLUDED"),
    ("BEGINS", "BEGUN_BY"),
    ("ENDS", "ENDED_BY"),
    ("DURING", "DURING_INV"),
]
_INVERSE = dict(_PAIRS) | {second: first for first, second in _PAIRS}

#: Relations that put an event inside a time. The corpora use DURING in both directions.
INCLUSION = frozenset({"IS_INCLUDED", "DURING", "DURING_INV", "SIMULTANEOUS", "IDENTITY"})
_STARTS_IN = INCLUSION | {"BEGINS", "BEGUN_BY"}
_OVER_BY = INCLUSION | {"ENDS", "ENDED_BY", "BEFORE", "IBEFORE"}

#: The relations of event to time that agree with each kind of anchor.
AGREEING = {
    "in": _STARTS_IN | {"ENDS"},
    "from": _STARTS_IN | {"IAFTER"},
    "since": _STARTS_IN | {"IAFTER"},
    "between": _STARTS_IN | {"AFTER", "IAFTER"},
    "onward": _STARTS_IN | {"AFTER", "IAFTER"},
    "after": frozenset({"AFTER", "IAFTER"}),
    "before": frozenset({"BEFORE", "IBEFORE"}),
    "to": _OVER_BY,
    "until": _OVER_BY,
    "by": _OVER_BY,
}


class GoldLink(NamedTuple):
    """A TLINK between an event and a time expression of the text, read from the event's side."""

    event: CharSpan
    timex: CharSpan
    relation: str


@dataclass(frozen=True)
class AnchorCounts:
    """Counts for one document; add them up for a corpus."""

    right: int = 0
    wrong: int = 0
    unjudged: int = 0
    #: Gold inclusion links within a sentence, and how many of them were predicted.
    gold: int = 0
    found: int = 0

    def __add__(self, other: "AnchorCounts") -> "AnchorCounts":
        return AnchorCounts(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def precision(self) -> float:
        """The share of judged anchors that are right."""
        return self.right / max(self.right + self.wrong, 1)

    @property
    def strict_precision(self) -> float:
        """The same with every unjudged anchor counted as wrong."""
        return self.right / max(self.right + self.wrong + self.unjudged, 1)

    @property
    def recall(self) -> float:
        return self.found / max(self.gold, 1)


def _span(tag: Tag) -> CharSpan:
    return tag.start, tag.end


def _overlap(a: CharSpan, b: CharSpan) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def gold_links(document: TimeMLDocument) -> list[GoldLink]:
    """Return the event-to-time links, less those to the creation time, which is not in the text."""
    links = []
    for link in document.links:
        relation = link.get("relType", "")
        if "timeID" in link:
            eiid, tid = link.get("relatedToEventInstance", ""), link["timeID"]
            relation = _INVERSE.get(relation, relation)
        else:
            eiid, tid = link.get("eventInstanceID", ""), link.get("relatedToTime", "")
        event, timex = document.event_of(eiid), document.timexes.get(tid)
        if event and timex:
            links.append(GoldLink(_span(event), _span(timex), relation))
    return list(dict.fromkeys(links))


def score_anchors(
    document: TimeMLDocument,
    anchors: Iterable[tuple[CharSpan, CharSpan, str]],
    sentences: Sequence[CharSpan],
    events: Iterable[CharSpan] | None = None,
) -> AnchorCounts:
    """Judge (event, time expression, kind) triples. Character spans match if they overlap.

    An anchor is judged if its event has a gold link to any time expression of the text, and is
    right if a link to that very expression agrees with its kind. Recall counts the inclusion
    links to a date or time within one of `sentences`; `events` limits it to those events.
    """
    links = gold_links(document)
    by_character: dict[int, list[GoldLink]] = defaultdict(list)
    for link in links:
        for character in range(*link.event):
            by_character[character].append(link)

    def links_of(event: CharSpan) -> set[GoldLink]:
        return {link for character in range(*event) for link in by_character.get(character, ())}

    right = wrong = unjudged = 0
    matched: set[GoldLink] = set()
    for event, timex, kind in anchors:
        if kind not in AGREEING:
            raise TempordError(f"{kind!r} is no kind of anchor. Use one of {', '.join(AGREEING)}.")
        own = links_of(event)
        agreeing = {g for g in own if _overlap(g.timex, timex) and g.relation in AGREEING[kind]}
        matched |= agreeing
        right += bool(agreeing)
        wrong += bool(own and not agreeing)
        unjudged += not own
    dates = {_span(t) for t in document.timexes.values() if t.attrs.get("type") in ("DATE", "TIME")}
    offered = links if events is None else {link for event in events for link in links_of(event)}
    wanted = {
        link
        for link in offered
        if link.relation in INCLUSION
        and link.timex in dates
        and any(_overlap(s, link.event) and _overlap(s, link.timex) for s in sentences)
    }
    return AnchorCounts(right, wrong, unjudged, len(wanted), len(wanted & matched))
