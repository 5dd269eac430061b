"""What the matcher reads of one document: its words, and its entries as numbers."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

from ...annotations.groups import read_group
from ...annotations.reference_date import get_reference_date
from ...annotations.sentences import ensure_sentences
from ...annotations.timeline_views import TimelineEntry
from ...annotations.timexes import TIMEXES
from ...dating.event_dates import BOUNDED, CONTEXT, COUNTED, GIVEN, STATED
from ...dating.statuses import HAPPENED, PLANNED

Array = NDArray[Any]

#: An entry is read at so many of its mentions.
MENTIONS = 3
#: How a date is known, as a number. An entry without any has 0.
BASES = {BOUNDED: 1, CONTEXT: 2, COUNTED: 3, STATED: 4, GIVEN: 4}
_VALUE = re.compile(r"[\dX]{4}-(\d\d|XX)(?:-(\d\d|XX))?(?:T(\d\d)(?::(\d\d))?)?")
_ZONE = re.compile(r"([+-])(\d\d):(\d\d)")


class Account(NamedTuple):
    """Times are days since 1970 on the text's clock. An unknown number is NaN."""

    words: list[str]
    #: For each word, its sentence's number and whether it is part of a time expression.
    sentences: Array
    timed: Array
    written: float
    #: The clock, in days east of UTC.
    zone: float
    #: The rest has a row for each entry. Its mentions' words; the first fills the gaps.
    mentions: Array
    #: The bounds of its start, and of its end.
    bounds: Array
    #: The month, day, hour and minute that its date names, even if the year is unknown.
    named: Array
    basis: Array
    score: Array
    #: 0 if it happened, 1 if it is planned, and else 2.
    status: Array

    def digest(self) -> bytes:
        """Identify the contents, to put documents in an order of their own."""
        parts = ["\0".join(self.words).encode(errors="replace")]
        parts += [numpy.asarray(field).tobytes() for field in self[1:]]
        return hashlib.sha256(b"".join(parts)).digest()


def account_of(entries: Sequence[TimelineEntry]) -> Account:
    """Read at least one entry of one Doc."""
    doc = entries[0].event.doc
    ensure_sentences(doc)
    tokens, strings = doc.to_array(["ORTH", "SENT_START"]), doc.vocab.strings
    timed = numpy.zeros(len(doc), bool)
    for span in read_group(doc, TIMEXES):
        timed[span.start : span.end] = True
    stamps = [(one.earliest, one.latest, one.end_earliest, one.end_latest) for one in entries]
    zone = next(
        filter(None, (_ZONE.fullmatch((x or "")[-6:]) for row in stamps for x in row)), None
    )
    return Account(
        [strings[word] for word in tokens[:, 0].tolist()],
        (tokens[:, 1] == 1).cumsum(dtype=numpy.int32),
        timed,
        float(_days([(get_reference_date(doc) or "NaT")[:10]])[0]),
        int(zone[1] + "1") * (int(zone[2]) + int(zone[3]) / 60) / 24 if zone else numpy.nan,
        numpy.array([_mentions(one) for one in entries]),
        _days([[x[: x.index("T") + 9] if x else "NaT" for x in row] for row in stamps]),
        numpy.array([_named(one.date) for one in entries]),
        numpy.array([BASES.get(one.date_basis or "", 0) for one in entries]),
        numpy.array([1.0 if one.date_score is None else one.date_score for one in entries]),
        numpy.array([{HAPPENED: 0, PLANNED: 1}.get(one.status, 2) for one in entries]),
    )


def _days(stamps: Any) -> Array:
    since = numpy.array(stamps, "datetime64[s]") - numpy.datetime64(0, "s")
    return since / numpy.timedelta64(1, "D")


def _mentions(entry: TimelineEntry) -> list[int]:
    """Of a span that a user gave, take the longest word."""
    spans = (entry.event, *entry.mentions)
    words = [x.start if len(x) < 2 else max(x, key=len).i for x in spans]
    return [*dict.fromkeys(words), *words[:1] * MENTIONS][:MENTIONS]


def _named(value: str | None) -> list[float]:
    match = _VALUE.match(value or "")
    parts = match.groups("") if match else [""] * 4
    return [float(part) if part.isdigit() else numpy.nan for part in parts]
