"""Annotate and write batches of documents: here, in other processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from functools import lru_cache
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations.links import given_links, write_links
from ..annotations.reference_date import set_reference_date
from ..errors import TempordError
from ..formats.json_lines.reading import doc_from_record
from ..formats.writers import FORMATS
from ..inputs.user_files import Problem, UserText

Batch = list[UserText]
#: For each document of a batch, its part of the output or why it has none.
Results = list[str | Problem]

#: A Dask worker's threads share one pipeline, and take turns with it.
_TURN = threading.Lock()


class Job(NamedTuple):
    """What to do. Without a model, text gets `sm`, and an export stays as it is."""

    format: str
    model: str | None = None
    base: str | None = None
    day_first: bool | None = None


@lru_cache(maxsize=1)
def _pipeline(model: str, base: str | None, day_first: bool | None) -> Language:
    from ..pipeline.loading import load_pipeline, set_day_first

    nlp = load_pipeline(model, base)
    set_day_first(nlp, day_first)
    nlp("It began on Monday and ended.")  # Faulty weights stop the job, not each document.
    return nlp


def process_batch(job: Job, batch: Batch) -> Results:
    with _TURN:
        nlp = _pipeline(job.model or "sm", job.base, job.day_first)
        # The zone frees the batch's new words, which the vocabulary would keep for ever.
        with nlp.memory_zone():
            return [_process(nlp, job, one) for one in batch]


def _process(nlp: Language, job: Job, one: UserText) -> str | Problem:
    try:
        return FORMATS[job.format].write(_annotate(nlp, job, one), one.name)
    except TempordError as error:
        return Problem(f"{one.place}: {error}")
    except Exception as error:  # One document must not end a long job.
        return Problem(f"{one.place} could not be processed: {type(error).__name__}: {error}")


def _annotate(nlp: Language, job: Job, one: UserText) -> Doc:
    stored = None
    if one.export is not None:
        stored = doc_from_record(nlp, one.export, one.text, one.reference_date)
        if job.model is None:
            return stored
    doc = nlp.make_doc(one.text)
    set_reference_date(doc, one.reference_date)
    if stored is not None:
        write_links(doc, given_links(stored))
    return nlp(doc)


def _in_order(
    submit: Callable[[Batch], Any], batches: Iterable[Batch], ahead: Callable[[], int]
) -> Iterator[tuple[Batch, Any]]:
    """Yield each batch with its future, never running more than `ahead()` batches ahead."""
    waiting: deque[tuple[Batch, Any]] = deque()
    for batch in batches:
        waiting.append((batch, submit(batch)))
        if len(waiting) > ahead():
            yield waiting.popleft()
    while waiting:
        yield waiting.popleft()


def run_here(job: Job, batches: Iterable[Batch]) -> Iterator[tuple[Batch, Results]]:
    return ((batch, process_batch(job, batch)) for batch in batches)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""

    def wait() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def run_in_processes(
    job: Job, batches: Iterable[Batch], processes: int
) -> Iterator[tuple[Batch, Results]]:
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        for batch, future in _in_order(
            lambda batch: pool.submit(process_batch, job, batch), batches, lambda: 2 * processes
        ):
            yield batch, future.result()
    except BrokenExecutor:
        raise TempordError(
            "A worker process died, perhaps for lack of memory. Run the command again, with "
            "fewer --processes."
        ) from None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def run_on_cluster(
    job: Job, batches: Iterable[Batch], address: str
) -> Iterator[tuple[Batch, Results]]:
    """Only this process reads and writes files. Dask reruns the batches of a worker that dies."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise TempordError(
            '--scheduler needs Dask. In the clone, run: pip install ".[dask]"'
        ) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TempordError(
            f"Cannot reach a Dask scheduler at {address} ({error}). Start one with "
            "`dask scheduler`, and give the address that it prints."
        ) from None
    with client:
        for batch, future in _in_order(
            lambda batch: client.submit(process_batch, job, _Opaque(batch), pure=False),
            batches,
            lambda: 2 * max(len(client.nthreads()), 1),
        ):
            try:
                results = future.result()
            except KilledWorker:
                cause = "the workers that tried it and its batch died. Give them more memory."
                results = [Problem(f"{one.place}: {cause}") for one in batch]
            except (CancelledError, ImportError) as error:
                raise TempordError(
                    f"The cluster could not run the job ({error}). Check that its scheduler is "
                    "up and that its workers have spacy-tempord, then run the command again."
                ) from None
            yield batch, results


class _Opaque(list):
    """Dask searches plain lists and tuples for tasks, and rebuilds them."""
