"""Why a row stands after those just above it, where their dates do not say."""

from ...annotations.timeline import Timeline
from ...bounds import Bounds
from ...order.evidence import order_by_dates
from ...relations import BEFORE, EQUAL

#: One more than the page lists, since the user may drop a row.
_REACH = 3


def orders(timeline: Timeline) -> list[dict[str, list[str]]]:
    """Return for each row the relation of earlier ones to it, and its ground, by their ids."""
    graph, order, entries = timeline.chronology, timeline.order, timeline.account.entries
    links, bounds, _ = graph.evidence()
    direct = {frozenset(link[:2]): link for link in reversed(links)}
    starts: list[Bounds | None] = [timeline.account.start(event) for event in order]

    def ground(a: int, b: int) -> str:
        link = direct.get(frozenset((a, b)))
        if link and link.basis == "given":
            return "by a link that was given"
        if order_by_dates(bounds[a], bounds[b]) == BEFORE:
            return "by their times"
        if link and link.basis == "model":
            return f"the model is {min(round(link.score * 100), 99)}% sure"
        return "by way of other events"

    return [
        {
            entries[order[i]].id: [relation, ground(order[i], event)]
            for i in range(max(position - _REACH, 0), position)
            if order_by_dates(starts[i], starts[position]) != BEFORE
            and (relation := graph.relation(order[i], event)) in (BEFORE, EQUAL)
        }
        for position, event in enumerate(order)
    ]
