"""The corpus reader for `event_pair_orderer`.

`spacy.Corpus.v1` gives the pipeline a bare Doc, so it cannot score on gold events, and it loses
the links when it cuts Docs.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..annotations import store
from ..annotations.events import EVENTS, event_extents, token_range, write_events
from ..annotations.links import LinkRow, read_links, write_links
from ..annotations.reference_date import get_reference_date, set_reference_date
from ..annotations.soft_labels import read_soft_labels, write_soft_labels
from ..errors import CorpusError
from ..models.windows import sentence_windows
from .connectives import rewrite_connectives
from .references import bare_copy, make_reference, read_docs
from .synthetic.chronicles import sample_chronicle
from .synthetic.stories import sample_story


def build_corpus(
    path: Path | None,
    gold_events: bool = True,
    window_size: int = 0,
    stories: int = 0,
    seed: int = 0,
    annotate_with: list[str] | None = None,
    soft_labels: bool = False,
    connectives: bool = False,
    extra: Path | None = None,
    repeats: int = 1,
    chronicles: int = 0,
) -> Callable[[Language], Iterator[Example]]:
    """Return a reader of DocBins.

    With `window_size`, Docs are cut into excerpts, which makes for small and varied batches.
    `stories` and `chronicles` add that many texts from templates, `connectives` rewritten
    sentences, and `extra` other DocBins, against which `path` counts `repeats` times. All are for
    training only.
    `annotate_with` names components, such as a parser, that run on each Doc once as it is read.
    """

    def references_in(nlp: Language, source: Path) -> list[Doc]:
        whole = read_docs(nlp, Path(source))
        for doc in () if soft_labels else whole:
            write_soft_labels(doc, {})
        docs = list(whole)
        if window_size:
            docs = [window for doc in whole for window in cut_into_windows(doc, window_size)]
        if connectives:
            docs += [variant for doc in whole for variant in rewrite_connectives(doc)]
        return docs

    def references(nlp: Language) -> Iterator[Doc]:
        if path is None:
            raise CorpusError("The corpus has no path. Set paths.train and paths.dev.")
        yield from references_in(nlp, path) * repeats
        rng = Random(seed)
        yield from (make_reference(nlp, sample_story(rng)) for _ in range(stories))
        yield from (make_reference(nlp, sample_chronicle(rng)) for _ in range(chronicles))
        if extra is not None:
            yield from references_in(nlp, extra)

    def read(nlp: Language) -> Iterator[Example]:
        for doc in references(nlp):
            predicted = bare_copy(nlp, doc, gold_events=gold_events, retokenize=not window_size)
            for name in annotate_with or ():
                predicted = nlp.get_pipe(name)(predicted)
            yield Example(predicted, doc)

    return read


def cut_into_windows(doc: Doc, size: int) -> Iterator[Doc]:
    """Yield the Doc's windows, widened where needed so that every link lies in one of them."""
    links, events = read_links(doc), event_extents(doc)
    ranges = {event: token_range(doc, event) for event in events}
    windows = sentence_windows(doc, size)
    soft = read_soft_labels(doc)
    done = fresh = 0
    for start, end in windows:
        own = [link for link in links if done <= ranges[link.target][0] < end]
        done = end
        for link in own:
            if ranges[link.source][0] < start:
                start = doc[ranges[link.source][0]].sent.start
            end = max(end, ranges[link.source][1], ranges[link.target][1])
        inside = [at for at in events if start <= ranges[at][0] < end]
        excerpt = make_excerpt(doc, start, end, own, inside)
        first, last = store.extent(doc[start:end])
        write_soft_labels(
            excerpt,
            {
                ((a[0] - first, a[1] - first), (b[0] - first, b[1] - first)): weights
                for (a, b), weights in soft.items()
                if first <= a[0] and max(a[1], b[1]) <= last and b[0] >= fresh
            },
        )
        fresh = last
        yield excerpt


def make_excerpt(
    doc: Doc, start: int, end: int, links: list[LinkRow], events: list[store.Extent]
) -> Doc:
    tokens = doc[start:end]
    excerpt = Doc(
        doc.vocab,
        words=[token.text for token in tokens],
        spaces=[bool(token.whitespace_) for token in tokens],
        sent_starts=[token.i == start or bool(token.is_sent_start) for token in tokens],
    )

    def moved(where: store.Extent) -> store.Extent:
        return where[0] - tokens.start_char, min(where[1], tokens.end_char) - tokens.start_char

    set_reference_date(excerpt, get_reference_date(doc))
    if EVENTS in doc.spans:
        write_events(excerpt, map(moved, events))
    write_links(excerpt, [LinkRow(moved(row.source), moved(row.target), *row[2:]) for row in links])
    return excerpt
