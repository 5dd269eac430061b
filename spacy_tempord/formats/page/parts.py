"""What one document says of an event, and why it has its date there."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from spacy.tokens import Span

from ...annotations import store
from ...annotations.date_words import quoted
from ...annotations.doc_account import DocAccount
from ...annotations.given_events import read_given
from ...annotations.timeline_views import Reason, TimelineEntry
from ...bounds import Bounds
from ...dating.event_dates import GIVEN
from ...dating.time_words import length_words
from ...timex.gregorian import DAY
from ...timex.timex3 import bounds_of_time
from ..handover.rows import find_word
from ..labels import one_line
from .sources import Source

Data = dict[str, Any]


def is_whole_days(bounds: Bounds) -> bool:
    return not (bounds.earliest or 0) % DAY and not ((bounds.latest or -1) + 1) % DAY


def _limits(time: Bounds | None, clock: int | None) -> tuple[int | None, int | None]:
    """A day is the same day on any clock."""
    if time is None:
        return None, None
    return (time if is_whole_days(time) else time.on_clock(clock))[:2]


def dating(entry: TimelineEntry, start: Bounds | None, clock: int | None) -> Data:
    """Return the fields of a date that an entry has, whether it is merged or not."""
    first, last = _limits(start, clock)
    end = bounds_of_time(entry.end_latest or entry.end_earliest or "")
    if end and (end.latest or 0) % DAY != DAY - 1:
        end = end.on_clock(clock)
    return {
        "when": one_line(entry.when),
        "first": first,
        "last": last,
        "until": end and end.latest,
        "length": length_words(entry.duration),
        "basis": entry.date_basis,
        "score": entry.date_score,
        "value": entry.date or "",
        "status": entry.status,
    }


class Parts:
    """`row_id` gives the row of an event, if the page shows it."""

    def __init__(
        self,
        account: DocAccount,
        source: Source,
        clock: int | None,
        row_id: Callable[[Span], str | None],
    ) -> None:
        self._account, self._source, self._clock, self._row_id = account, source, clock, row_id
        self._given = read_given(account.doc)

    def of(self, entry: TimelineEntry) -> Data:
        account, event = self._account, entry.event
        number = account.number(event)
        assert number is not None
        ending = account.words.dates[number].ending
        others = [span for span in entry.mentions if store.extent(span) != store.extent(event)]
        is_reworded = bool(self._given.get(account.extents[number], {}).get("wording"))
        reasons = account.reasons(number)
        return dating(entry, account.start(number), self._clock) | {
            "start": one_line(account.words.start(number)),
            "end": one_line(account.words.time(ending, number)) if ending else "",
            "mentions": [self._source.extent(span) for span in (event, *others)],
            "context": None if is_reworded else _around_word(entry),
            "wording": one_line(entry.context) if is_reworded else "",
            # A link leads on from its origin, so that a long chain is not told at each step.
            "reasons": [
                self._reason(one, event)
                for one in reasons
                if one.event in (event, entry.origin or event) and one.how != GIVEN
            ],
        }

    def _reason(self, reason: Reason, event: Span) -> Data:
        is_own = reason.event == event
        if reason.timexes and reason.how == quoted(reason.timexes[0]):
            reason = replace(reason, how=f"stated as {reason.how}")
        text = one_line(str(reason))
        if not is_own:
            text = one_line(f"{quoted(reason.event)} is dated {text}")
        others = reason.events if is_own else (reason.event, *reason.events)
        return {
            "text": text,
            "times": [self._source.extent(span) for span in reason.timexes],
            "events": [*filter(None, map(self._row_id, others))],
        }


def _around_word(entry: TimelineEntry) -> list[str] | None:
    text = one_line(entry.context)
    found = find_word(entry, text)
    return found and [text[: found[0]], text[slice(*found)], text[found[1] :]]
