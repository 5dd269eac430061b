import pytest
from stand_in import date_and_link

from spacy_tempord.annotations.event_rows import OriginRow, read_origins, write_origins
from spacy_tempord.annotations.events import EVENTS, raw_parts, token_range
from spacy_tempord.annotations.groups import group_extents
from spacy_tempord.annotations.links import endpoints, given_links
from spacy_tempord.annotations.timexes import Reading, write_timex
from spacy_tempord.corpora.marked import parse_marked
from spacy_tempord.pipeline.timex_finder import ensure_timexes
from spacy_tempord.timex import resolve_extents
from spacy_tempord.timex.counted import count_of
from spacy_tempord.training.marked_references import marked_reference


@pytest.fixture
def order(blank):
    """Annotate a text or Doc with no model: words in -ed are events, and only dates order them."""

    def run(doc, date=None):
        doc = blank.make_doc(doc) if isinstance(doc, str) else doc
        if date:
            doc._.reference_date = date
        parts = raw_parts(doc) if EVENTS in doc.spans else [doc]
        ensure_timexes(doc)
        events = {(word.i, word.i + 1) for part in parts for word in part if word.text[-2:] == "ed"}
        known = [*group_extents(doc, EVENTS), *endpoints(given_links(doc))]
        events |= {token_range(doc, at) for at in known}
        pairs = [(i, j) for i in range(len(events)) for j in range(i + 1, len(events))]
        date_and_link(doc, sorted(events), pairs, [[0.0, 0.0, 0.0, 1.0]] * len(pairs))
        return doc

    return run


@pytest.fixture
def marked(blank):
    """Annotate a marked text with no model. The rules give its times their values and counts."""

    def run(text, date=None):
        doc = marked_reference(blank, parse_marked(f"a | b | {date or '-'}\n{text}"))
        places = group_extents(doc, "timexes")
        for where, timex in zip(places, resolve_extents(doc.text, places, date), strict=True):
            write_timex(doc, where, timex, "marked", Reading(date, day_first=False))
        origins = {}
        for where, row in read_origins(doc).items():
            count = count_of(doc.text, *where)
            origins[where] = OriginRow(row.event, None, count.offset, count.kind, count.vague)
        write_origins(doc, origins)
        return doc

    return run
