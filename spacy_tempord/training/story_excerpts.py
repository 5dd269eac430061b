"""Cut an annotated Doc into excerpts that keep what a chronology model learns from.

An excerpt is a window, and those sentences elsewhere that its labels point to, such as a dated
heading far above. So no event loses its date to the cut.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from spacy.tokens import Doc

from ..annotations import store
from ..annotations.anchor_rows import read_anchors, write_anchors
from ..annotations.event_rows import read_event_rows, read_origins, write_event_rows, write_origins
from ..annotations.events import EVENTS, event_extents, write_events
from ..annotations.links import LinkRow, read_links, write_links
from ..annotations.reference_date import get_reference_date, set_reference_date
from ..annotations.sentences import sentence_parts
from ..annotations.store import Extent
from ..annotations.timexes import write_timex
from ..models.windows import sentence_windows

#: Of an event's links to earlier ones, so many of the nearest are sure to be kept.
_LINKS_BACK = 24


def story_excerpts(doc: Doc, size: int, places: Sequence[Extent] | None = None) -> Iterator[Doc]:
    """With `places`, only the windows that hold one give an excerpt."""
    labels = _Labels(doc)
    wanted = {number for at in places or () for number in labels.sentences_of(at)}
    for start, end in sentence_windows(doc, size):
        window = labels.sentences_of(store.extent(doc[start:end]))
        if wanted and wanted.isdisjoint(window):
            continue
        chosen = {*window, *(one for number in window for one in labels.linked[number])}
        todo = list(chosen)
        while todo:
            new = labels.needed[todo.pop()] - chosen
            chosen |= new
            todo += new
        yield labels.excerpt(sorted(chosen))


class _Labels:
    def __init__(self, doc: Doc) -> None:
        self.doc, self.sentences = doc, sentence_parts(doc)
        self.starts = [doc[start].idx for start, _ in self.sentences]
        self.events, self.rows = event_extents(doc), read_event_rows(doc)
        self.anchors = dict(zip(self.events, read_anchors(doc, self.events), strict=True))
        self.origins = read_origins(doc)
        self.links: dict[Extent, list[LinkRow]] = defaultdict(list)
        for link in sorted(read_links(doc), key=lambda link: link.source):
            self.links[link.target].append(link)
        #: By sentence: those without which its labels are wrong, and those that its links reach.
        self.needed: dict[int, set[int]] = defaultdict(set)
        self.linked: dict[int, set[int]] = defaultdict(set)
        for event in self.events:
            times = [anchor.where for anchor in self.anchors[event]]
            for mention in (event, *(self.rows[event].mentions if event in self.rows else ())):
                self._point(self.needed, mention, [mention, event, *times])
            self._point(self.linked, event, [x.source for x in self.links[event][-_LINKS_BACK:]])
        for time, origin in self.origins.items():
            self._point(self.needed, time, [origin.event or time])

    def sentences_of(self, where: Extent) -> range:
        first, last = (bisect_right(self.starts, at) - 1 for at in (where[0], where[1] - 1))
        return range(max(first, 0), last + 1)

    def _point(self, table: dict[int, set[int]], source: Extent, targets: list[Extent]) -> None:
        for number in self.sentences_of(source):
            table[number].update(one for target in targets for one in self.sentences_of(target))

    def excerpt(self, chosen: list[int]) -> Doc:
        """Join some sentences, with an empty line where others were left out."""
        tokens: list[tuple[str, bool, bool]] = []
        shifts, length = {}, 0
        for number in chosen:
            if tokens and number - 1 not in shifts:
                tokens.append(("\n\n", False, False))
                length += 2
            shifts[number] = length - self.starts[number]
            span = self.doc[slice(*self.sentences[number])]
            tokens += [(one.text, bool(one.whitespace_), one.i == span.start) for one in span]
            length += len(span.text_with_ws)
        words, spaces, starts = map(list, zip(*tokens, strict=True))
        excerpt = Doc(self.doc.vocab, words=words, spaces=spaces, sent_starts=starts)
        set_reference_date(excerpt, get_reference_date(self.doc))

        def inside(where: Extent) -> bool:
            return all(number in shifts for number in self.sentences_of(where))

        def moved(where: Extent) -> Extent:
            shift = shifts[self.sentences_of(where)[0]]
            return where[0] + shift, where[1] + shift

        self._copy(excerpt, inside, moved)
        return excerpt

    def _copy(
        self, excerpt: Doc, inside: Callable[[Extent], bool], moved: Callable[[Extent], Extent]
    ) -> None:
        events = list(filter(inside, self.events))
        if EVENTS in self.doc.spans:
            write_events(excerpt, map(moved, events))
        links = [
            LinkRow(moved(link.source), moved(event), *link[2:])
            for event in events
            for link in self.links[event]
            if inside(link.source)
        ]
        write_links(excerpt, sorted(links, key=lambda link: link[:2]))
        anchors, rows = {}, {}
        for event in events:
            anchors[moved(event)] = [(one.kind, moved(one.where)) for one in self.anchors[event]]
            for one in self.anchors[event]:
                write_timex(excerpt, moved(one.where), one.timex, "given")
            if row := self.rows.get(event):
                mentions = tuple(map(moved, filter(inside, row.mentions)))
                rows[moved(event)] = row._replace(mentions=mentions)
        write_anchors(excerpt, anchors)
        write_event_rows(excerpt, rows)
        origins = {
            moved(time): origin._replace(event=origin.event and moved(origin.event))
            for time, origin in self.origins.items()
            if inside(time)
        }
        write_origins(excerpt, origins)
