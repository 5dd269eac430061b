"""Turn what the story heads say into a Doc's statuses, mentions, anchors and origins."""

from functools import partial

from spacy.tokens import Doc
from thinc.api import Model

from ..annotations import store
from ..annotations.anchor_rows import write_anchors
from ..annotations.event_rows import EventRow, OriginRow, write_event_rows, write_origins
from ..annotations.store import Extent
from ..dating.choosing import Neighbour
from ..dating.statuses import STATUSES
from ..models.chronology.story import Story
from ..models.interface import Pair, Range, Request, Scores
from .calibration import Calibration, curve_name
from .story_choices import Anchors, Chooser

#: From this chance on, a stated date is a check on its neighbours' context.
_FIRM_FROM = 0.6


def date_events(model: Model, docs: list[Doc], scores: list[Scores]) -> None:
    """Add what a chronology model reads of the events that other heads found."""
    asked = [(doc, own) for doc, own in zip(docs, scores, strict=True) if own.events]
    requests = [
        Request(doc, own.events, False, partial(_known_pairs, own.pairs), frozenset(STATUSES))
        for doc, own in asked
    ]
    for (_, own), read in zip(asked, model.predict(requests) if asked else (), strict=True):
        own.stories = read.stories


def _known_pairs(pairs: list[Pair], events: list[Range]) -> list[Pair]:
    return pairs


def write_stories(
    doc: Doc, stories: list[Story], calibration: Calibration, dates_only: bool = False
) -> None:
    """With `dates_only`, each event has happened, and has one mention."""
    anchors: dict[Extent, list[tuple[str, Extent]]] = {}
    rows: dict[Extent, EventRow] = {}
    origins: dict[Extent, OriginRow] = {}
    for story in stories:
        own = _rows(doc, story, calibration)
        anchors |= own[0]
        rows |= own[1]
        origins |= own[2]
    if dates_only:
        rows = {at: EventRow(today=row.today, score=row.score) for at, row in rows.items()}
    write_anchors(doc, anchors)
    write_event_rows(doc, rows)
    write_origins(doc, origins)


def _rows(doc: Doc, story: Story, calibration: Calibration) -> tuple[dict, dict, dict]:
    """Return the story's anchors, event rows and origins."""
    chooser, events = Chooser(story, calibration), story.events or []
    times = story.outline.times
    places = [store.extent(doc[start:end]) for start, end in story.outline.mentions]
    choices = [chooser.choose(event) for event in events]
    for number, rivals in _dated_neighbours(story, chooser, choices, calibration).items():
        choices[number] = chooser.choose(events[number], rivals)
    origins = chooser.origins([anchors for anchors, _ in choices])
    rows, anchors = {}, {}
    for event, (own, chance) in zip(events, choices, strict=True):
        if own and own[0][1] in origins:
            chance *= origins[own[0][1]][1]
        today = bool(own) and own[0][1] == 0
        words = (
            story.outline.places.text[slice(*times.extents[own[0][1] - 1])]
            if own and not today
            else ""
        )
        anchors[places[event.best]] = [(kind, times.extents[n - 1]) for kind, n in own if n]
        rows[places[event.best]] = EventRow(
            event.status,
            tuple(places[i] for i in event.mentions if i != event.best),
            times.today if today else None,
            calibration.date_score(curve_name(own[0][0], words), chance) if own else None,
        )
    origin_rows: dict[Extent, OriginRow] = {}
    for node, (origin, _) in origins.items():
        count = times.countable[node]
        where = None if origin is None else places[events[origin].best]
        today_there = None if where else times.today_at(node)
        row = OriginRow(where, today_there, count.offset, count.kind, count.vague)
        origin_rows[times.extents[node - 1]] = row
    return anchors, rows, origin_rows


def _dated_neighbours(
    story: Story, chooser: Chooser, choices: list[tuple[Anchors, float]], calibration: Calibration
) -> dict[int, list[Neighbour]]:
    """For each event that states no date, return those near it that surely do."""
    stated = {i for i, (own, _) in enumerate(choices) if own and own[0][0] == "in"}
    firm = {
        i: bounds
        for i in stated
        if choices[i][1] >= _FIRM_FROM and (bounds := chooser.bounds[choices[i][0][0][1]])
    }
    neighbours: dict[int, list[Neighbour]] = {}
    if story.order is None or not story.pairs or not firm:
        return neighbours
    rows = calibration.probabilities(story.order).round(4).tolist()
    for (i, j), (before, after, *_) in zip(story.pairs, rows, strict=True):
        if j in firm and i not in stated:
            neighbours.setdefault(i, []).append(Neighbour(firm[j], before, after))
        if i in firm and j not in stated:
            neighbours.setdefault(j, []).append(Neighbour(firm[i], after, before))
    return neighbours
