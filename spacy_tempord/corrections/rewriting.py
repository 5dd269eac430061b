"""Add, drop, merge and split the events of an annotated Doc, without the model."""

from collections.abc import Collection, Iterable, Sequence

from spacy.tokens import Doc

from ..annotations import store
from ..annotations.anchor_rows import read_anchors, write_anchors
from ..annotations.dates import read_dates
from ..annotations.doc_account import DocAccount
from ..annotations.event_rows import (
    EventRow,
    read_event_rows,
    read_origins,
    write_event_rows,
    write_origins,
)
from ..annotations.events import event_extents, write_events
from ..annotations.given_events import forget_given, give, read_given
from ..annotations.links import LinkRow, read_links, write_links
from ..annotations.sentences import ensure_sentences
from ..annotations.store import Extent
from ..bounds import CALENDAR
from ..dating.event_dates import EventDate
from ..dating.when import width
from ..order.evidence import order_by_dates
from ..relations import INVERSE, VAGUE
from .quoting import mention_owners

_LINKS = ("links", "far", "overruled")
_ENDS = ("until", "for")


def own_dates(doc: Doc) -> dict[Extent, EventDate]:
    events = event_extents(doc)
    return dict(zip(events, read_dates(doc, events, read_anchors(doc, events)), strict=True))


def regroup(doc: Doc, groups: Iterable[Sequence[Extent]]) -> None:
    """Make each group the mentions of one event, whose leading one comes first.

    An event that loses some mentions to a group has all its others in groups too.
    """
    owners, rows, dates = mention_owners(doc), read_event_rows(doc), own_dates(doc)
    anchors, heirs, fresh = _anchors_by_mention(doc), dict[Extent, Extent](), []
    old = {at: (at, *rows.get(at, EventRow()).mentions) for at in dates}
    new_rows, new_anchors = {}, {}
    for group in groups:
        events = [at for at in group if at in dates]
        key = _best_dated(events, dates) if events else group[0]
        lead = owners.get(key)
        own = [one for at in group if owners.get(at) == lead for one in anchors.get(at, ())]
        if not any(kind in _ENDS for kind, _ in own):
            own += [one for at in group for one in anchors.get(at, ()) if one[0] in _ENDS]
        row = rows.get(lead or key, EventRow())
        if not events:
            row = row._replace(today=None)
        if not (own or row.today):
            row = row._replace(score=None)
        new_rows[key] = row._replace(mentions=tuple(sorted(set(group) - {key})))
        new_anchors[key] = own
        heirs |= {at: key for at in events if at != key}
        if lead is None or not set(old[lead]) <= set(group):
            fresh.append(key)
    kept = {at: [x for m in old[at] for x in anchors.get(m, ())] for at in dates if at not in heirs}
    write_anchors(doc, {at: own for at, own in (kept | new_anchors).items() if own})
    write_event_rows(doc, {at: row for at, row in (rows | new_rows).items() if at not in heirs})
    write_events(doc, sorted(kept | new_anchors))
    given = read_given(doc)
    for at, key in heirs.items():
        forget_given(doc, at)
        if not given.get(key, {}).keys() & {"date", "end"}:
            give(store.span_at(doc, key), given.get(at, {}) | given.get(key, {}))
    for key in fresh:
        give(store.span_at(doc, key), {"added": True})
    origins = read_origins(doc)
    moved = {at: x._replace(event=heirs[x.event]) for at, x in origins.items() if x.event in heirs}
    write_origins(doc, origins | moved)
    for kind in _LINKS:
        write_links(doc, filter(None, (_passed_on(x, heirs) for x in read_links(doc, kind))), kind)


def _anchors_by_mention(doc: Doc) -> dict[Extent, list[tuple[str, Extent]]]:
    """A time belongs to the mention that is nearest to it."""
    ensure_sentences(doc)
    events, rows = event_extents(doc), read_event_rows(doc)
    found: dict[Extent, list[tuple[str, Extent]]] = {}
    for event, own in zip(events, read_anchors(doc, events), strict=True):
        mentions = (event, *rows.get(event, EventRow()).mentions)
        for kind, where, _ in own:
            sentence = _sentence(doc, where)
            ranks = {at: (_sentence(doc, at) != sentence, abs(at[0] - where[0])) for at in mentions}
            found.setdefault(min(ranks, key=ranks.__getitem__), []).append((kind, where))
    return found


def _sentence(doc: Doc, where: Extent) -> int:
    return store.span_at(doc, where)[0].sent.start


def _best_dated(events: list[Extent], dates: dict[Extent, EventDate]) -> Extent:
    """Return the first, unless another narrows its date."""
    best = events[0]
    for event in events[1:]:
        ours, theirs = dates[best].start, dates[event].start
        if not (theirs and theirs.frame == CALENDAR):
            best = event if theirs and not ours else best
        elif not (ours and ours.frame == CALENDAR) or (
            width(theirs) < width(ours) and order_by_dates(ours, theirs) == VAGUE
        ):
            best = event
    return best


def _passed_on(link: LinkRow, heirs: dict[Extent, Extent]) -> LinkRow | None:
    """An event that is merged into another passes on only the links that a user gave."""
    a, b = (heirs.get(end, end) for end in link[:2])
    if (a, b) == link[:2]:
        return link
    if link.basis != "given" or a == b:
        return None
    return LinkRow(a, b, *link[2:]) if a < b else LinkRow(b, a, INVERSE[link.relation], *link[3:])


def drop(doc: Doc, mentions: Collection[Extent]) -> None:
    """Take out the events that these words tell. What was counted from one keeps its date."""
    owners, dates = mention_owners(doc), own_dates(doc)
    gone = {owners[at] for at in mentions if at in owners}
    events = [at for at in dates if at not in gone]
    anchors = zip(events, read_anchors(doc, events), strict=True)
    write_anchors(doc, {at: [one[:2] for one in own] for at, own in anchors if own})
    write_event_rows(doc, {at: x for at, x in read_event_rows(doc).items() if at not in gone})
    origins = read_origins(doc)
    for at, row in list(origins.items()):
        if row.event in gone:
            date = dates[row.event]
            if date.value and date.start and date.start.frame == CALENDAR:
                origins[at] = row._replace(event=None, today=date.value)
            else:
                del origins[at]
    write_origins(doc, origins)
    for kind in _LINKS:
        write_links(doc, [x for x in read_links(doc, kind) if gone.isdisjoint(x[:2])], kind)
    for at in gone:
        forget_given(doc, at)
    write_events(doc, events)


def prune_links(doc: Doc) -> None:
    """Take out the model's links that corrected dates contradict, so that none is a conflict."""
    account = DocAccount(doc)
    events, dates = account.extents, dict(zip(account.extents, account.dates, strict=True))
    lost = {(events[x.link[0]], events[x.link[1]]) for x in account.chronology.conflicts if x.link}

    def holds(link: LinkRow) -> bool:
        order = order_by_dates(dates[link.source].start, dates[link.target].start)
        is_outdated = link.basis == "dates" and order != link.relation
        return link.basis == "given" or not (is_outdated or link[:2] in lost)

    for kind in ("links", "far"):
        write_links(doc, filter(holds, read_links(doc, kind)), kind)
