"""The corpus reader that teaches the chronology heads, and keeps what the heads for verbs know."""

from collections.abc import Callable, Iterator
from math import inf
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
    steps: int = 0,
    batch_words: int = 1000,
) -> Reader:
    """Return a reader for `max_epochs = -1`, which is endless or else outlasts `steps` batches.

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
            keep_for_verbs(one.reference)
        share = verb_words / max(sum(map(len, others)), 1)
        turns = [
            (_in_turn(pool, rng), round(min(part, 1) * len(pool)))
            for pool, part in ((main, 1), (made_up, invented_share), (others, share))
        ]
        largest = max(2 * batch_words, *map(len, main + made_up + others))
        left = steps * largest or inf
        while left > 0:
            chosen = [next(pool) for pool, count in turns for _ in range(count)]
            left -= sum(map(len, chosen))
            yield from rng.sample(chosen, len(chosen))

    return read


def _in_turn(pool: list[Example], rng: Random) -> Iterator[Example]:
    while True:
        yield from rng.sample(pool, len(pool))


def keep_for_verbs(reference: Doc) -> None:
    """Leave a Doc's events to the heads for verbs alone. Its links still teach all heads order."""
    share_with_verbs(reference)
    reference.spans.pop(EVENTS, None)


def share_with_verbs(reference: Doc) -> None:
    """Let a Doc's events and links teach the heads for verbs too."""
    links = {
        (link.source, link.target): [float(link.relation == one) for one in RELATIONS]
        for link in read_links(reference)
    }
    write_soft_labels(reference, read_soft_labels(reference) | links)
    if EVENTS in reference.spans:
        write_group(reference, VERBS, dict.fromkeys(event_extents(reference), ""))
