"""Join the mentions of one event, and choose the events to keep."""

import numpy

from ...bounds import Bounds
from ...dating.statuses import STATUSES
from ...order.evidence import order_by_dates
from ...relations import VAGUE
from ..interface import Request
from .story import START, Event, Story

#: The chance from which a mention joins an earlier event. Chosen on dev data.
_JOIN_FROM = 0.4
#: Mentions with dates so sure, which exclude each other, are never joined.
_OWN_DATE_FROM = 0.5


def group_mentions(story: Story, request: Request) -> list[Event]:
    """The request's own events are never dropped, or joined to each other."""
    known, wanted = set(request.events), request.statuses if request.find_events else None
    mentions, first = story.outline.mentions, story.outline.first_mention
    earlier = story.repeats.chances()[..., 0]
    status = [STATUSES[column] for column in story.tags[:, 1:].argmax(axis=1)]
    own_phrase = story.anchors.chances(START)[:, 1:, 0]
    stated, dates = own_phrase.sum(axis=1) > 0.5, _own_dates(story, own_phrase)
    groups: dict[int, list[int]] = {}
    group_of = numpy.arange(len(mentions))
    given: dict[int, int] = {}
    for i, mention in enumerate(mentions):
        if earlier[i, 0] < 1 - _JOIN_FROM:
            cells = (story.repeats.nodes[i, 1:] >= 0).nonzero()[0] + 1
            own = group_of[story.repeats.nodes[i, cells] - first]
            votes = ((own[:, None] == own) * earlier[i, cells]).sum(axis=1)
            best = own[votes.argmax()]
            is_other = (mention in known and best in given) or any(
                order_by_dates(dates[i], dates[j]) != VAGUE for j in groups[best] if dates[i]
            )
            if votes.max() >= _JOIN_FROM and not is_other:
                group_of[i] = best
        groups.setdefault(int(group_of[i]), []).append(i)
        if mention in known:
            given[int(group_of[i])] = i
    events = []
    for group, members in groups.items():
        if group in given:
            i = given[group]
            events.append(
                Event(i, members, request.given_statuses.get(mentions[i], status[members[0]]))
            )
        elif status[members[0]] in (wanted or ()):
            best = next((i for i in members if stated[i]), members[0])
            events.append(Event(best, members, status[members[0]]))
    return sorted(events)


def _own_dates(story: Story, chances: numpy.ndarray) -> list[Bounds | None]:
    """Return the date that each mention's own sentence surely gives it."""
    outline, cells = story.outline, chances.argmax(axis=1)
    sentence = outline.places.sentence[outline.token]
    dates: list[Bounds | None] = []
    for i, cell in enumerate(cells.tolist()):
        node = int(story.anchors.nodes[i, 1 + cell])
        is_own = node > 0 and sentence[node] == sentence[outline.first_mention + i]
        is_sure = is_own and chances[i, cell] >= _OWN_DATE_FROM and node not in outline.times.counts
        dates.append(outline.times.timexes[node - 1].bounds if is_sure else None)
    return dates
