"""Documents with the true events in each, and which of those are one event."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from ...annotations import store
from ...annotations.reference_date import set_reference_date
from ...annotations.timeline import Timeline
from ...annotations.timeline_views import TimelineEntry
from ...corpora.case_files import CaseFile
from ...corpora.news_timelines import read_news_rows
from ...merging.matching.accounts import account_of
from ...metrics.chronologies import Entry, TrueEvent, match_events
from ...pipeline.chronology_scoring import narrowest_date, true_events
from ..marked_references import marked_reference
from .folders import SINGLE, UNMARKED, Folder, Labelled

#: The positions of a document in its case, and of a true event in that.
Telling = tuple[int, int]


class Case(NamedTuple):
    docs: list[Doc]
    truth: list[list[TrueEvent]]
    #: Each event that several documents tell.
    shared: list[list[Telling]]

    def annotated(self, nlp: Language) -> "Case":
        return self._replace(docs=list(nlp.pipe(self.docs)))

    def found(self, entries: Sequence[TimelineEntry]) -> dict[Telling, int]:
        """Return the position of the entry that finds each true event."""
        found: dict[Telling, int] = {}
        for number, (doc, truth) in enumerate(zip(self.docs, self.truth, strict=True)):
            spans = [(n, x) for n, one in enumerate(entries) for x in one.mentions if x.doc is doc]
            places = [Entry(store.extent(span), False, (0, 0), (0, 0)) for _, span in spans]
            found |= {(number, i): spans[n][0] for i, n in match_events(truth, places).items()}
        return found

    def labelled(self, is_marked_whole: bool = True) -> Folder:
        """Return what the matcher learns from annotated Docs.

        In a case that is not marked whole, only the shared events are marked.
        """
        timelines = [list(Timeline(doc)) for doc in self.docs]
        entries = [entry for timeline in timelines for entry in timeline]
        events = {telling: n for n, tellings in enumerate(self.shared) for telling in tellings}
        labels = numpy.full(len(entries), UNMARKED if is_marked_whole else SINGLE)
        for telling, n in self.found(entries).items():
            labels[n] = max(labels[n], events.get(telling, SINGLE))
        parts = numpy.split(labels, numpy.cumsum([len(one) for one in timelines])[:-1])
        return [Labelled(account_of(x), own) for x, own in zip(timelines, parts, strict=True) if x]


def marked_case(nlp: Language, file: CaseFile) -> Case:
    truth, numbers = [], {}
    for number, text in enumerate(file.texts):
        reference = marked_reference(nlp, text)
        truth.append([one._replace(listed=True) for one in true_events(reference)])
        at = {where: i for i, one in enumerate(truth[-1]) for where in one.mentions}
        for key, event in text.events.items():
            numbers[number, key] = number, at[store.widened(reference, event.extent)]
    docs = [_bare(nlp, text.text, text.date) for text in file.texts]
    return Case(docs, truth, [[numbers[one] for one in tellings] for tellings in file.shared])


def news_case(nlp: Language, folder: Path) -> Case:
    """An event that is on several timelines counts once."""
    sources, rows = read_news_rows(folder)
    numbers = {source.id: number for number, source in enumerate(sources)}
    truth: list[list[TrueEvent]] = [[] for _ in sources]
    shared, seen = [], set[tuple[str, tuple[int, int]]]()
    for date, mentions in sorted(rows, key=lambda row: -len(row[1])):
        places = {(name, where) for name, extents in mentions.items() for where in extents}
        if seen.isdisjoint(places):
            seen |= places
            shared.append([(numbers[name], len(truth[numbers[name]])) for name in mentions])
            for name, extents in mentions.items():
                truth[numbers[name]].append(TrueEvent(extents, start=narrowest_date([date])))
    docs = [_bare(nlp, source.text, source.creation_time) for source in sources]
    return Case(docs, truth, [tellings for tellings in shared if len(tellings) > 1])


def _bare(nlp: Language, text: str, date: str | None) -> Doc:
    doc = nlp.make_doc(text)
    set_reference_date(doc, date)
    return doc
