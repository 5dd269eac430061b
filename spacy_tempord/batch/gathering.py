"""Bring all the documents of a job into memory, annotated by its workers or from the cache."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import spacy
from spacy.tokens import Doc

from ..annotations.source import write_source
from ..inputs.docs import source_of
from ..inputs.items import Problem, Report, UserText
from ..merging.limits import Tally
from .cache import Cache, unpack
from .pools import Pool
from .stages import run_documents_in
from .workers import pack_batch


class Gathered(NamedTuple):
    doc: Doc
    #: Its place among the job's documents, from 1.
    number: int
    is_cached: bool


def all_within_limits(texts: Iterable[UserText]) -> list[UserText]:
    """Too many are refused before the model has read any."""
    tally, found = Tally(), []
    for one in texts:
        tally.add(len(one.text))
        found.append(one)
    return found


def gather(
    pool: Pool, texts: list[UserText], cache: Cache, note: Callable[[Report], None]
) -> Iterator[Gathered]:
    """Yield those in the cache first. Each is cached as it comes, so a stopped run loses little."""
    vocab, waiting = spacy.blank("en").vocab, dict[str, list[int]]()

    def named(doc: Doc, index: int, is_cached: bool) -> Gathered:
        if texts[index].export is None:
            write_source(doc, source_of(texts[index]))
        return Gathered(doc, index + 1, is_cached)

    for index, one in enumerate(texts):
        if (doc := cache.load(key := cache.key(one), vocab)) is None:
            waiting.setdefault(key, []).append(index)
        else:
            yield named(doc, index, True)
    batches = run_documents_in(pool, pack_batch, (texts[same[0]] for same in waiting.values()))
    results = (result for batch in batches for _, result in batch)
    for (key, same), result in zip(waiting.items(), results, strict=True):
        if isinstance(result, Problem):
            note(result)
            continue
        cache.save(key, result)
        yield from (named(unpack(result, vocab), index, False) for index in same)
