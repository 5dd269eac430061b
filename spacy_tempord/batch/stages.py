"""The two stages that a pool's workers share: files to documents, and documents to results."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import Any, TypeVar

from ..errors import CorpusError
from ..inputs.converting import read_source
from ..inputs.items import Item, Problem, ReadOptions, Report, Source, UserText
from ..inputs.sources import list_sources
from ..inputs.user_files import check_documents
from .pools import Pool, Task, in_order
from .workers import convert_batch

T = TypeVar("T")

#: A batch ends at so many members, or so many characters of text or bytes of files.
_BATCH_MEMBERS, _BATCH_CHARACTERS, _BATCH_BYTES = 16, 20_000, 200_000
_KILLED = "the workers that tried it died. Give them more memory, or leave it out."


def _batches(members: Iterable[T], size_of: Callable[[T], int], limit: int) -> Iterator[list[T]]:
    batch, size = [], 0
    for one in members:
        batch.append(one)
        size += size_of(one)
        if len(batch) == _BATCH_MEMBERS or size >= limit:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _bytes(one: Source | Report) -> int:
    if not isinstance(one, Source):
        return 0
    if isinstance(one.content, bytes):
        return len(one.content)
    return os.path.getsize(one.content) if os.path.exists(one.content) else 0


def _loaded(one: Source | Report) -> Source | Report:
    try:
        return one.loaded() if isinstance(one, Source) else one
    except CorpusError as error:
        return Problem(str(error), one.name)  # type: ignore[union-attr]


def _converted(batch: list[Any], pending: Callable[[], list[Any]]) -> Iterator[Item]:
    for one, items in zip(batch, pending(), strict=True):
        yield from [Problem(f"{one.name}: {_KILLED}", one.name)] if items is None else items


def read_documents_in(pool: Pool, paths: Iterable[Path], options: ReadOptions) -> Iterator[Item]:
    """As `read_user_files`, with the files converted by the workers. Tables stream from here."""

    def start() -> Iterator[Iterator[Item]]:
        sources = list_sources(paths, options)
        for streams, group in groupby(sources, lambda x: isinstance(x, Source) and x.streams):
            if streams:
                yield from (read_source(one, options) for one in group)  # type: ignore[arg-type]
                continue
            for batch in _batches(group, _bytes, _BATCH_BYTES):
                sent = batch if pool.sees_files else list(map(_loaded, batch))
                yield _converted(batch, pool.submit(convert_batch, sent))

    return check_documents(chain.from_iterable(in_order(start(), pool.ahead)), options)


def run_documents_in(
    pool: Pool, task: Task, texts: Iterable[UserText]
) -> Iterator[list[tuple[UserText, Any]]]:
    """Yield batches of documents, in order, each document with its result or a `Problem`."""
    batches = _batches(texts, lambda one: len(one.text), _BATCH_CHARACTERS)
    for batch, pending in in_order(((x, pool.submit(task, x)) for x in batches), pool.ahead):
        yield [
            (one, Problem(f"{one.place}: {_KILLED}") if result is None else result)
            for one, result in zip(batch, pending(), strict=True)
        ]
