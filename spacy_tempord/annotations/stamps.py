"""A record's stamp dates those of its events that nothing else dates."""

from collections.abc import Iterator

from spacy.tokens import Doc

from . import store
from .reference_date import get_reference_date, has_own_date
from .source import read_sources
from .store import Extent

#: Shortly after one of these, an event lies at another time than the record's.
_ELSEWHEN = frozenset("had will 'll ’ll would shall previously earlier".split())


def stamps_of(doc: Doc, events: list[Extent]) -> Iterator[tuple[Extent, str]]:
    """Yield the events that a stamp can date, each with that stamp."""
    sources = read_sources(doc)
    stamps = {where: source.stamp for where, source in sources.items() if source.stamp}
    if not stamps:
        return
    clocks = [at for at, row in store.read_all(doc, "timex").items() if row["timex"][0] == "TIME"]
    for (start, end), stored in stamps.items():
        stamp = get_reference_date(doc) if len(sources) == 1 and has_own_date(doc) else stored
        if stamp and any(start <= at < end for at, _ in clocks):
            stamp = stamp[:10]  # It tells of other hours than the one at which it was written.
        for event in events:
            if stamp and start <= event[0] < end:
                first = store.span_at(doc, event).start
                if _ELSEWHEN.isdisjoint(token.lower_ for token in doc[max(first - 3, 0) : first]):
                    yield event, stamp
