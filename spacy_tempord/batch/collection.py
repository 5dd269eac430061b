"""Run a job over a stream of documents, in bounded memory, so that it can be resumed."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..formats.plain import NONE_PASS
from ..formats.writers import FORMATS
from ..inputs.items import Item, Problem, Report, UserText
from .outputs import Output
from .pools import Pool
from .stages import read_documents_in, run_documents_in
from .workers import Job, model_state, process_batch


def _digest(job: Job) -> Any:
    """Sum up all that the output depends on, but for the documents."""
    state = model_state(job.model, job.run)
    settings = [job.format, job.model, job.base, job.events, state, job.filter]
    return hashlib.sha256(json.dumps([version("spacy-tempord"), settings]).encode())


def _texts(items: Iterable[Item], note: Callable[[Report], None]) -> Iterator[UserText]:
    for item in items:
        if isinstance(item, UserText):
            yield item
        else:
            note(item)


class Collection:
    """The documents of some files and folders. Each file is converted once."""

    def __init__(self, pool: Pool, paths: list[Path]) -> None:
        self.pool, self.paths = pool, paths
        items, head, count = self._read(), [], 0
        for item in items:
            head.append(item)
            if (count := count + isinstance(item, UserText)) == 2:
                break
        self.has_several = count > 1
        self._items: Iterator[Item] = chain(head, items)

    def _read(self) -> Iterator[Item]:
        return read_documents_in(self.pool, self.paths, self.pool.job.options)

    def texts(self, note: Callable[[Report], None]) -> Iterator[UserText]:
        return _texts(self._items, note)

    def write(
        self, output: Output, note: Callable[[Report], None], say: Callable[[str], None]
    ) -> Iterator[int]:
        """Write every document's result, yielding how many have been dealt with as that grows."""
        job, saved = self.pool.job, output.saved_progress()
        digest, held = _digest(job), list[Report]()
        for one in islice(_texts(self._items, held.append), saved["done"] if saved else 0):
            digest.update(json.dumps(one).encode())
        if saved and digest.hexdigest() != saved["digest"]:
            say("The input or the options have changed since the interrupted run: starting anew.")
            saved, digest, held, self._items = None, _digest(job), [], self._read()
        progress = saved or {"done": 0, "written": 0, "problems": []}
        if saved:
            say(f"Resuming after {saved['done']} documents.")
        for report in chain(held, map(Problem, progress["problems"])):
            note(report)
        output.start(FORMATS[job.format].header(job.options.keep_fields), saved)
        yield progress["done"]
        for batch in run_documents_in(self.pool, process_batch, self.texts(note)):
            for one, result in batch:
                digest.update(json.dumps(one).encode())
                progress["done"] += 1
                if isinstance(result, Problem):
                    progress["problems"].append(result.message)
                    note(result)
                else:
                    output.write(progress["done"], one.name, result)
                    progress["written"] += 1
                    progress["shown"] = bool(result or progress.get("shown"))
            output.save_progress({**progress, "digest": digest.hexdigest()})
            yield progress["done"]
        finish(job, output, progress["written"] > 0, progress.get("shown", False), say)


def finish(job: Job, output: Output, keep: bool, shown: bool, say: Callable[[str], None]) -> None:
    """`shown` says whether any document has had a part in the output."""
    output.finish(keep=keep)
    if job.filter and keep and not shown:
        say(NONE_PASS)
    for copy in output.kept:
        say(f"The earlier table had been edited, so it is kept as {copy}.")
    if output.removed:
        say(f"Files of an earlier run that were removed from the folder: {output.removed}")
