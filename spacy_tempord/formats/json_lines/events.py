"""Read a record's events and counted times. What a person has edited is taken as given."""

import re
from typing import Any

from ...annotations import store
from ...annotations.anchor_rows import write_anchors
from ...annotations.event_rows import EventRow, OriginRow, write_event_rows, write_origins
from ...annotations.events import write_events
from ...annotations.given_events import ALL_FIELDS, FIELDS, give
from ...annotations.source import SourceRow, own_source
from ...annotations.store import Extent
from ...annotations.timexes import TIMEXES, stored_timexes
from ...dating.start_bounds import KINDS
from ...dating.statuses import HAPPENED, parse_status
from ...errors import CorpusError
from ...timex import bounds_of_value
from ...timex.counted import Count, count_of
from .fields import Fields, faults_in, span_id

#: These follow from the other fields, so an edit to one could only be lost.
_DERIVED = "when earliest latest end_earliest end_latest duration origin offset".split()
_OFFSET = r"[+-]P(?=.*[\dX])(?:(?:\d{1,5}(?:\.\d+)?|X)[A-Z]{1,2}|T)+"
_COUNT_KINDS = ("point", "since", "within")

Anchors = list[tuple[str, Extent]]


def derived_check(entry: dict[str, Any]) -> str | None:
    """Return a checksum of the fields that cannot be edited, unless some have been taken out."""
    if not entry.keys() >= set(_DERIVED):
        return None
    return store.checksum(repr([entry[field] for field in _DERIVED]))


class EventReader:
    def __init__(self, fields: Fields) -> None:
        self.fields, self.doc = fields, fields.doc
        self.timexes = stored_timexes(fields.doc)
        self.rows: dict[Extent, EventRow] = {}
        self.anchors: dict[Extent, Anchors] = {}
        #: The event of each mention.
        self.owners: dict[Extent, Extent] = {}

    def read(self) -> None:
        for number, entry in enumerate(self.fields.entries("events")):
            with faults_in("events", number):
                where = self.fields.extent(entry)
                self.owners[where] = where
                if isinstance(entry, dict):
                    self._event(where, entry)
        write_events(self.doc, sorted(set(self.owners.values())))
        write_anchors(self.doc, {at: own for at, own in self.anchors.items() if own})
        write_event_rows(self.doc, self.rows)
        origins = {}
        for number, entry in enumerate(self.fields.entries(TIMEXES)):
            with faults_in(TIMEXES, number):
                if entry.get("counted") and (row := self._origin(entry)):
                    origins[self.fields.extent(entry)] = row
        write_origins(self.doc, origins)

    def _event(self, where: Extent, entry: dict[str, Any]) -> None:
        anchors = [(x["kind"], self.fields.extent(x["timex"])) for x in entry.get("anchors") or ()]
        if unknown := [kind for kind, _ in anchors if kind not in KINDS]:
            raise CorpusError(f"{unknown[0]!r} is no anchor. Use one of {', '.join(KINDS)}.")
        edits = self._edits(entry, anchors)
        given = dict(entry.get("given") or {}) | edits
        if unknown := sorted(given.keys() - set(ALL_FIELDS)):
            raise CorpusError(f"{unknown[0]!r} cannot be given. Use {', '.join(ALL_FIELDS)}.")
        if given:
            give(store.span_at(self.doc, where), given)
        today, score = _day(entry.get("today")), entry.get("score")
        if score is not None and not (type(score) in (int, float) and 0 <= score <= 1):
            raise CorpusError(f"the score {score!r} is not valid. Give a number in 0 to 1.")
        # The anchors teach a model, so they must follow a correction.
        if "date" in edits:
            anchors = [one for one in anchors if one[0] in ("until", "for")]
            date = None if edits["date"] is None else str(edits["date"])
            anchors = [*self._anchor_to(where, date, "in"), *anchors]
            today = date if not anchors and date == self.doc._.reference_date else None
            if date is None and (own_source(self.doc) or SourceRow()).stamp:
                today = ""
        if "end" in edits:
            anchors = [one for one in anchors if one[0] != "until"]
            anchors += self._anchor_to(where, edits["end"], "until")
        self.anchors[where] = anchors
        if not isinstance(listed := entry.get("mentions") or [], list):
            raise CorpusError("'mentions' is not a list. Put its spans between [ and ].")
        mentions = tuple(sorted(set(map(self.fields.extent, listed)) - {where}))
        self.owners |= {at: where for at in mentions if at not in self.owners}
        if mentions or given or today is not None or entry.keys() & {"today", "score"}:
            status = parse_status(given.get("status") or entry.get("status") or HAPPENED)
            self.rows[where] = EventRow(status, mentions, today, score)

    def _edits(self, entry: dict[str, Any], anchors: Anchors) -> dict[str, Any]:
        """Return the fields that differ from what was exported or, by hand, from the anchors."""
        exported = entry.get("exported")
        if exported is None:
            values = [self.timexes[at].value for _, at in anchors if at in self.timexes]
            edits = {key: entry[key] for key in FIELDS if entry.get(key) not in (None, *values)}
            is_lost = not (entry.get("date") or anchors) and any(map(entry.get, _DERIVED[:3]))
        else:
            edits = {k: entry[k] for k in FIELDS if k in entry and entry[k] != exported.get(k)}
            checks = derived_check(entry), exported.get("check")
            is_lost = all(checks) and checks[0] != checks[1] and not edits.keys() & {"date", "end"}
        if is_lost:
            raise CorpusError(
                f"{', '.join(_DERIVED)} follow from the other fields, and cannot be edited. "
                "Set 'date' or 'end', or correct the anchors or timexes."
            )
        return {key: None if value == "" else value for key, value in edits.items()}

    def _anchor_to(self, event: Extent, value: object, kind: str) -> Anchors:
        """Tie an event to the nearest time that has a value, if the text has one."""
        places = [at for at, one in self.timexes.items() if value and one.value == str(value)]
        if not places:
            return []
        place = min(places, key=lambda at: abs(at[0] - event[0]))
        gap = self.fields.text[min(place[1], event[1]) : max(place[0], event[0])]
        return [("then" if kind == "in" and re.search(r"[.!?]\s|\n\s*\n", gap) else kind, place)]

    def _origin(self, entry: dict[str, Any]) -> OriginRow | None:
        """Without an offset, the time's own words give it."""
        counted, where = entry["counted"], self.fields.extent(entry)
        event = counted.get("event") and self.fields.extent(counted["event"])
        if event and event not in self.owners:
            if "resolved" in entry:  # An event that was struck out takes its counts with it.
                return None
            name = span_id(self.fields.text, event)
            raise CorpusError(f"{name!r} is not in 'events'. Add it there.")
        count: Count | None = count_of(self.fields.text, *where)
        if offset := counted.get("offset"):
            kind = counted.get("kind", "point")
            if not re.fullmatch(_OFFSET, offset) or kind not in _COUNT_KINDS:
                raise CorpusError(
                    "'counted' needs an offset such as '-P3D' or '+PT2H', and as its kind one of "
                    f"{', '.join(_COUNT_KINDS)}."
                )
            count = Count(offset, "", kind, "X" in offset or bool(counted.get("vague")))
        elif "offset" in counted:
            count = None
        elif count is None:
            raise CorpusError("its words give no count. Add an 'offset' such as '-P3D'.")
        row = OriginRow(self.owners[event] if event else None, _day(counted.get("today")))
        return (
            row._replace(offset=count.offset, kind=count.kind, vague=count.vague) if count else row
        )


def _day(day: object) -> str | None:
    if day in (None, "") or (isinstance(day, str) and bounds_of_value(day)):
        return day
    raise CorpusError(f"'today' is {day!r:.60}. Write a day such as '2024-03-13'.")
