"""Join the mentions of one event, and choose the events to keep."""

import numpy

from ...dating.statuses import STATUSES
from ..interface import Request
from .story import START, Event, Story

#: The chance from which a mention joins an earlier event. Chosen on dev data.
_JOIN_FROM = 0.4


def group_mentions(story: Story, request: Request) -> list[Event]:
    """The request's own events are never dropped, or joined to each other."""
    known, wanted = set(request.events), request.statuses if request.find_events else None
    mentions, first = story.outline.mentions, story.outline.first_mention
    earlier = story.repeats.chances()[..., 0]
    status = [STATUSES[column] for column in story.tags[:, 1:].argmax(axis=1)]
    stated = story.anchors.chances(START)[:, 1:, 0].sum(axis=1) > 0.5
    groups: dict[int, list[int]] = {}
    group_of = numpy.arange(len(mentions))
    given: dict[int, int] = {}
    for i, mention in enumerate(mentions):
        if earlier[i, 0] < 1 - _JOIN_FROM:
            cells = (story.repeats.nodes[i, 1:] >= 0).nonzero()[0] + 1
            own = group_of[story.repeats.nodes[i, cells] - first]
            votes = ((own[:, None] == own) * earlier[i, cells]).sum(axis=1)
            best = own[votes.argmax()]
            if votes.max() >= _JOIN_FROM and not (mention in known and best in given):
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
