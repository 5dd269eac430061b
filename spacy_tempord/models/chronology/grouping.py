"""Join the mentions of one event, and choose the events to keep."""

import numpy

from ...dating.statuses import HAPPENED, STATUSES
from ...order.evidence import order_by_dates
from ...relations import VAGUE
from ..interface import Request
from .story import START, Event, Story

#: The chance from which a mention joins an earlier event. Chosen on dev data.
_JOIN_FROM = 0.4
#: Mentions with dates so sure, which exclude each other, are never joined.
_OWN_DATE_FROM = 0.5
#: What a date that lies ahead takes from the log odds that its event has happened.
_AHEAD = 3.0


def group_mentions(story: Story, request: Request) -> list[Event]:
    """The request's own events are never dropped, or joined to each other."""
    known, wanted = set(request.events), request.statuses if request.find_events else None
    mentions, first = story.outline.mentions, story.outline.first_mention
    earlier = story.repeats.chances()[..., 0]
    own_phrase = story.anchors.chances(START)[:, 1:, 0]
    stated, own_times = own_phrase.sum(axis=1) > 0.5, _own_times(story, own_phrase)
    dates = [story.outline.times.timexes[node - 1].bounds if node else None for node in own_times]
    status = _statuses(story, own_times)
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


def _own_times(story: Story, chances: numpy.ndarray) -> list[int]:
    """Return the node of the date that each mention's own sentence surely gives it, or 0."""
    outline, cells = story.outline, chances.argmax(axis=1)
    sentence = outline.places.sentence[outline.token]
    nodes = []
    for i, cell in enumerate(cells.tolist()):
        node = int(story.anchors.nodes[i, 1 + cell])
        is_own = node > 0 and sentence[node] == sentence[outline.first_mention + i]
        is_sure = is_own and chances[i, cell] >= _OWN_DATE_FROM and node not in outline.times.counts
        nodes.append(node if is_sure else 0)
    return nodes


def _statuses(story: Story, own_times: list[int]) -> list[str]:
    """The tagger does not see dates, and what is dated ahead is seldom over."""
    logits = story.tags[:, 1:].copy()
    logits[[*map(story.outline.times.is_ahead, own_times)], STATUSES.index(HAPPENED)] -= _AHEAD
    return [STATUSES[column] for column in logits.argmax(axis=1)]
