"""What all the changes to one row come to."""

from collections.abc import Sequence
from typing import Any

from ..dating.event_dates import EventDate
from ..dating.given_dates import ends_too_early, given_time
from ..dating.time_words import value_words
from ..dating.when import bounds_words
from ..order.evidence import order_by_dates
from ..relations import AFTER, BEFORE
from .fitting import Fitted, Mention, Unfit
from .typed_dates import given_words


class Row:
    def __init__(self, mentions: list[Mention]) -> None:
        self.mentions = mentions
        #: The mention that the last change to its fields names.
        self.lead: Mention | None = None
        self.said: dict[str, Any] = {}
        #: The change that each field comes from.
        self.causes: dict[str, Fitted] = {}
        self._fallback: dict[str, Any] = {}

    def take(self, one: Fitted, *, is_missed: bool) -> list[Unfit]:
        """Let a change outrank the earlier ones, and return those that it contradicts."""
        if one.said or is_missed:
            self.lead = one.mentions[0]
        if is_missed and "was" in one.change and len(self.mentions) == 1:
            # The model that dated it is gone, so it stays as the user saw it.
            was = one.change["was"]
            self._fallback = {"date": was if given_time(was) else None}
            self._fallback["status"] = one.change.get("was_status")
        self.said |= one.said
        self.causes |= dict.fromkeys(one.said, one)
        if not ends_too_early(self.said.get("date"), self.said.get("end")):
            return []
        start, end = (given_words(self.said[key]) for key in ("date", "end"))
        field = "end" if "date" in one.said else "date"
        del self.said[field]
        earlier = self.causes.pop(field)
        reason = (
            f"the event would end ({end}) before it starts ({start}), so this {field} gives way "
            f"to correction {one.number + 1}."
        )
        return [Unfit(earlier.number, earlier.change, reason)]

    def given(self) -> dict[str, Any]:
        fallback = {key: value for key, value in self._fallback.items() if value}
        if ends_too_early(fallback.get("date"), self.said.get("end")):
            del fallback["date"]
        return fallback | {key: value for key, value in self.said.items() if key != "drop"}


def lost_date(row: Row, merge: Fitted, dates: Sequence[EventDate]) -> list[Unfit]:
    """`dates` are those of two events that are merged."""
    if len(dates) < 2 or "date" in row.said or row.said.get("drop"):
        return []
    if order_by_dates(dates[0].start, dates[1].start) not in (BEFORE, AFTER):
        return []
    a, b = (value_words(date.value) or bounds_words(date.start) for date in dates)
    reason = f"it merges an event of {a} with one of {b}, and the row shows only one. Give a date."
    return [Unfit(merge.number, merge.change, reason)]


def stale_check(row: Row, dates: Sequence[EventDate]) -> Unfit | None:
    """A row counts as checked only while it has the date that the user saw.

    `dates` are those of its events, before and after the corrections.
    """
    number, change, *_ = row.causes["checked"]
    was, values = change.get("was"), [date.value or "" for date in dates]
    is_joined = len({mention.doc for mention in row.mentions}) > 1 or "also" in change
    if was is None or "date" in row.given() or was in values or (is_joined and not was):
        return None
    old, new = (value_words(value) or "undated" for value in (was, max(values, key=len)))
    reason = f"it was checked as {old}, and is now {new}. Check it again."
    return None if old == new else Unfit(number, change, reason)
