"""The corpus reader that teaches the chronology heads, and keeps what the heads for verbs know."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..annotations.events import EVENTS, event_extents
from ..annotations.groups import write_group
from ..annotations.links import read_links
from ..annotations.soft_labels import VERBS, read_soft_labels, write_soft_labels
from ..errors import CorpusError
from ..relations import RELATIONS
from .references import bare_copy, read_docs

Reader = Callable[[Language], Iterator[Example]]


def build_mixed_corpus(
    path: Path | None,
    verbs: Reader,
    invented: Path | None = None,
    invented_share: float = 0.6,
    verb_words: int = 50_000,
    seed: int = 0,
) -> Reader:
    """Return an endless reader, for `max_epochs = -1`.

    Each round has the Docs of `path`, a share of those of `invented`, and about so many words of
    `verbs`, a reader of MATRES-style data.
    """

    def read(nlp: Language) -> Iterator[Example]:
        if path is None:
            raise CorpusError("The corpus has no path. Set paths.train and paths.dev.")
        rng = Random(seed)

        def examples(source: Path | None) -> list[Example]:
            docs = read_docs(nlp, Path(source)) if source else []
            return [Example(bare_copy(nlp, doc, gold_events=False), doc) for doc in docs]

        main, made_up = examples(path), examples(invented)
        yield from main[:1]  # Initializing asks for no more than this.
        others = [one for one in verbs(nlp) if len(one)]
        for one in others:
            _keep_for_verbs(one.reference)
        share = verb_words / max(sum(map(len, others)), 1)
        turns = [
            (_in_turn(pool, rng), round(min(part, 1) * len(pool)))
            for pool, part in ((main, 1), (made_up, invented_share), (others, share))
        ]
        while True:
            chosen = [next(pool) for pool, count in turns for _ in range(count)]
            yield from rng.sample(chosen, len(chosen))

    return read


def _in_turn(pool: list[Example], rng: Random) -> Iterator[Example]:
    while True:
        yield from rng.sample(pool, len(pool))


def _keep_for_verbs(reference: Doc) -> None:
    """Hand a Doc's events and links to the heads for verbs. Its links still teach order."""
    links = {
        (link.source, link.target): [float(link.relation == one) for one in RELATIONS]
        for link in read_links(reference)
    }
    write_soft_labels(reference, read_soft_labels(reference) | links)
    if EVENTS in reference.spans:
        write_group(reference, VERBS, dict.fromkeys(event_extents(reference), ""))
        del reference.spans[EVENTS]
