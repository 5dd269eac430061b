"""Run a job over a stream of documents, in bounded memory, so that it can be resumed."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

from ..formats.writers import FORMATS
from ..inputs.user_files import Problem, UserText
from .outputs import Output
from .workers import Batch, Job, Results

Runner = Callable[[Job, Iterable[Batch]], Iterator[tuple[Batch, Results]]]

#: A batch ends at this many documents or characters.
_BATCH_DOCUMENTS, _BATCH_CHARACTERS = 16, 20_000


def _batches(texts: Iterable[UserText]) -> Iterator[Batch]:
    batch, size = [], 0
    for one in texts:
        batch.append(one)
        size += len(one.text)
        if len(batch) == _BATCH_DOCUMENTS or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _digest(job: Job, texts: Iterable[UserText]) -> Any:
    """Sum up all that the output so far depends on, the weights in a folder included."""
    headers = sorted(Path(job.model).rglob("tempord.json")) if job.model else []
    weights = [header.read_text() for header in headers]
    digest = hashlib.sha256(json.dumps([version("spacy-tempord"), job, weights]).encode())
    for one in texts:
        digest.update(json.dumps(one).encode())
    return digest


def run_collection(
    job: Job,
    read: Callable[[bool], Iterator[UserText]],
    runner: Runner,
    output: Output,
    report: Callable[[str | Problem], None],
) -> Iterator[int]:
    """Write every document's result, yielding how many have been dealt with as that grows.

    `read(aloud)` gives the documents from their start, and reports bad input only if `aloud`.
    """
    saved = output.saved_progress()
    if saved and _digest(job, islice(read(False), saved["done"])).hexdigest() != saved["digest"]:
        report("The input or the options have changed since the interrupted run: starting anew.")
        saved = None
    progress = saved or {"done": 0, "written": 0, "problems": []}
    if saved:
        report(f"Resuming after {saved['done']} documents.")
    for message in progress["problems"]:
        report(Problem(message))
    texts = read(True)
    digest = _digest(job, islice(texts, progress["done"]))
    output.start(FORMATS[job.format].header or "", saved)
    yield progress["done"]
    for batch, results in runner(job, _batches(texts)):
        for one, result in zip(batch, results, strict=True):
            digest.update(json.dumps(one).encode())
            progress["done"] += 1
            if isinstance(result, Problem):
                progress["problems"].append(result.message)
                report(result)
            else:
                output.write(progress["done"], one.name, result)
                progress["written"] += 1
        output.save_progress({**progress, "digest": digest.hexdigest()})
        yield progress["done"]
    output.finish(keep=progress["written"] > 0)
