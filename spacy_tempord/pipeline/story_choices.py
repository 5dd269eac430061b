"""Choose each event's anchors, and each counted time's origin, from a story's probabilities."""

from collections.abc import Iterator, Sequence

import numpy

from ..bounds import Bounds
from ..dating.choosing import Neighbour, Option, choose_start, weigh_by_order
from ..dating.event_dates import whole_days
from ..dating.statuses import HAPPENED
from ..models.chances import expit
from ..models.chronology.story import END, LENGTH, LIMITS, ROLES, START, Event, Story
from ..order.evidence import order_by_dates
from ..relations import BEFORE
from ..timex import bounds_of_value
from .calibration import Calibration, is_completed

#: Less likely options are not worth weighing.
_NEGLIGIBLE = 0.01
#: The chances from which an end, a length, a limit and an origin count. Chosen on dev data.
_END_FROM, _LENGTH_FROM, _LIMIT_FROM, _ORIGIN_FROM = 0.4, 0.5, 0.7, 0.5
#: The same for an end that is a range, or follows a word such as "until".
_CUED_END_FROM = 0.1
#: From this chance on, a date of the event's own is preferred to an age.
_RIVAL_FROM = 0.1

Anchors = list[tuple[str, int]]


class Chooser:
    def __init__(self, story: Story, calibration: Calibration) -> None:
        self.story, self.calibration = story, calibration
        self.times = times = story.outline.times
        # Rounded, so that the last bits cannot sway a choice.
        starts, *others = (story.anchors.chances(x)[:, 1:].round(4) for x in (START, END, LENGTH))
        limits = expit(story.anchors.logits[:, 1:, LIMITS]).round(4)
        nodes, bounding = story.anchors.nodes[:, 1:], numpy.concatenate([*others, limits], axis=2)
        #: For each mention: the chance that it states its start, and its options as node, role
        #: and chance.
        self._stated: list[float] = starts[..., 0].sum(axis=1).tolist()
        self._starts: list[list[tuple[int, int, float]]] = [[] for _ in nodes]
        rows, cells, roles = likely = (starts >= _NEGLIGIBLE).nonzero()
        columns = rows, nodes[rows, cells], roles, starts[likely]
        for mention, node, role, chance in zip(*(x.tolist() for x in columns), strict=True):
            self._starts[mention].append((node, role, chance))
        #: For each mention and each of the other roles: the likeliest node, and its chance.
        self._nodes = numpy.take_along_axis(nodes, bounding.argmax(axis=1), axis=1).tolist()
        self._chances = bounding.max(axis=1).tolist()
        #: By node. What a counted time stands for is not known yet.
        self.bounds: list[Bounds | None] = [bounds_of_value(times.today or "")]
        self.bounds += [
            None if node in times.counts else one.bounds
            for node, one in enumerate(times.timexes, start=1)
        ]

    def choose(self, event: Event, neighbours: Sequence[Neighbour] = ()) -> tuple[Anchors, float]:
        """Return an event's anchors by node, and the chance of those that bound its start."""
        surest = max(event.mentions, key=self._stated.__getitem__)
        options = list(self._options(surest if self._stated[surest] > 0.5 else event.mentions[0]))
        if event.status == HAPPENED:
            options = [one for one in options if not self._is_misplaced(one.time)]
        options, chance = choose_start(
            weigh_by_order(self._plain_first(options), neighbours),
            self.calibration.date_from,
            self.calibration.range_from,
        )
        anchors = [(one.kind, one.time) for one in options]
        if len(anchors) > 1 and not all(node for _, node in anchors):
            anchors = []  # The date written has no words that could end a range.
        if not anchors:
            anchors, chance = self._limits(event)
        node, own = self._best(event, "until")
        if (
            own >= _CUED_END_FROM
            and self._is_time(node)
            and (own >= _END_FROM or self._can_end(node))
        ):
            chance = chance if anchors else own
            anchors.append(("until", node))
        node, own = self._best(event, "for")
        if own >= _LENGTH_FROM and node and self.times.timexes[node - 1].type == "DURATION":
            anchors.append(("for", node))
        return anchors, float(chance)

    def _limits(self, event: Event) -> tuple[Anchors, float]:
        """Return an upper bound, a lower one or, where the lower lies first, both."""
        sure = []
        for role in ROLES[LIMITS]:
            node, own = self._best(event, role)
            if own >= _LIMIT_FROM and self._is_time(node):
                sure.append((role, node, own))
        if not sure:
            return [], 0.0
        (role, node, own), (last_role, last_node, last_own) = sure[0], sure[-1]
        lies_first = order_by_dates(self.bounds[last_node], self.bounds[node]) == BEFORE
        if last_role == "after" and lies_first:
            return [(role, node), (last_role, last_node)], own * last_own
        return [(role, node)], own

    def _plain_first(self, options: list[Option]) -> list[Option]:
        """In "In 1758 he died at the age of six" both are right, and the date needs no origin."""
        stated = [one for one in options if one.kind == "in" and one.chance >= _RIVAL_FROM]
        plain = max((one for one in stated if one.bounds), key=lambda x: x.chance, default=None)
        ages = [
            one
            for one in stated
            if (count := self.times.counts.get(one.time)) and count.origin == "birth"
        ]
        if plain is None or not ages:
            return options
        joint = plain._replace(chance=plain.chance + sum(one.chance for one in ages))
        return [joint, *(one for one in options if one is not plain and one not in ages)]

    def _is_misplaced(self, node: int) -> bool:
        """Say whether the rules completed a time into the future, where nothing has happened."""
        text = self.story.outline.places.text
        return self.times.is_ahead(node) and is_completed(
            text[slice(*self.times.extents[node - 1])]
        )

    def _can_end(self, node: int) -> bool:
        is_range = "/" in (self.times.timexes[node - 1].value or "")
        return is_range or self.story.outline.places.after_end_word(self.times.ranges[node - 1][0])

    def _is_time(self, node: int) -> bool:
        if node <= 0 or node in self.times.counts:
            return node > 0
        timex = self.times.timexes[node - 1]
        return timex.type in ("DATE", "TIME") and not (timex.value or "").endswith("_REF")

    def _best(self, event: Event, role: str) -> tuple[int, float]:
        column = ROLES.index(role) - START.stop
        mention = max(event.mentions, key=lambda mention: self._chances[mention][column])
        return self._nodes[mention][column], self._chances[mention][column]

    def _options(self, mention: int) -> Iterator[Option]:
        for node, role, chance in self._starts[mention]:
            kind = ROLES[role]
            counted_back = node in self.times.lengths and kind == "in"
            if self._is_time(node) or counted_back or (node == 0 and self.times.today):
                bounds = self.bounds[node]
                if bounds and (kind == "then" or node == 0):
                    kind, bounds = "then", whole_days(bounds)
                yield Option(node, kind, chance, bounds)

    def origins(self, anchors: list[Anchors]) -> dict[int, tuple[int | None, float]]:
        """Return the event that each counted time in use starts from, and the chance of that.

        None is the day of writing. The surest come first, and one that would close a cycle is
        left out.
        """
        events, choices = self.story.events or [], self.story.origins
        if not len(choices.nodes):
            return {}
        first = self.story.outline.first_mention
        event_of = {first + i: n for n, event in enumerate(events) for i in event.mentions}
        users: dict[int, list[int]] = {}
        for number, own in enumerate(anchors):
            for kind, node in own:
                if kind != "for":
                    users.setdefault(node, []).extend([number] * (kind != "until"))
        offers: list[tuple[float, int, int | None]] = []
        for nodes, chances in zip(choices.nodes.tolist(), choices.chances().round(4), strict=True):
            if (time := nodes[0]) not in users:
                continue
            votes: dict[int | None, float] = {}
            for node, chance in zip(nodes, chances[:, 0].tolist(), strict=True):
                if node == time or (node in event_of and event_of[node] not in users[time]):
                    votes[event_of.get(node)] = votes.get(event_of.get(node), 0) + chance
            best = max(votes, key=votes.__getitem__)
            if self.times.timexes[time - 1].bounds is None or votes[best] >= _ORIGIN_FROM:
                offers.append((votes[best] / max(sum(votes.values()), 0.5), time, best))
        found: dict[int, tuple[int | None, float]] = {}
        parents: dict[int, int] = {}
        for chance, time, origin in sorted(offers, key=lambda offer: (-offer[0], offer[1])):
            if origin is None:
                if self.times.countable[time].kind == "since" and self.times.today_at(time):
                    found[time] = None, chance
            elif chance >= _ORIGIN_FROM / 2 and not _leads_to(parents, origin, users[time]):
                found[time] = origin, chance
                parents |= dict.fromkeys(users[time], origin)
        return found


def _leads_to(parents: dict[int, int], event: int | None, goals: list[int]) -> bool:
    while event is not None and event not in goals:
        event = parents.get(event)
    return event is not None
