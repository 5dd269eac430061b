"""Run a job's tasks on a Dask cluster. Only this process reads and writes files.

Tasks and results travel as bytes. So the scheduler needs nothing of ours, and a worker without the
package fails a task, where it would otherwise exit.
"""

import logging
import pickle
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from importlib.metadata import version
from typing import Any

from ..errors import TempordError
from .pools import Pending, Pool, Task
from .workers import Job

_PACKAGE = "spacy-tempord"
#: Seconds to wait for the scheduler's answer, and between two looks at its workers.
_TIMEOUT, _POLL = 10, 1
#: After so many seconds without the first result, the user is told why.
_PATIENCE = 15


def _entry_point() -> Callable[[bytes, bytes], bytes]:
    """Dask sends a nested function by value."""

    def tempord(job: bytes, call: bytes) -> bytes:
        from spacy_tempord.batch.cluster import run_task

        return run_task(job, call)

    return tempord


_loaded = lru_cache(maxsize=1)(pickle.loads)


def run_task(job: bytes, call: bytes) -> bytes:
    """Return the results, or the message of an error. A worker may have joined since the check."""
    wanted, own_job = _loaded(job)
    if version(_PACKAGE) != wanted:
        return pickle.dumps(f"it has {_PACKAGE} {version(_PACKAGE)}. Install {wanted} there.")
    task, batch = pickle.loads(call)
    try:
        return pickle.dumps(task(own_job, batch))
    except TempordError as error:
        return pickle.dumps(str(error))


class Cluster(Pool):
    """Dask reruns the batches of a worker that dies. `say` tells the user what is waited for."""

    sees_files = False

    def __init__(self, job: Job, address: str, say: Callable[[str], None]) -> None:
        super().__init__(job)
        self._address, self._say = address, say
        self._workers, self._looked, self._has_answered = 0, 0.0, False
        self._closing = ExitStack()
        try:
            self._connect()
            with self._asking():
                self._await_workers()
                self._check_workers()
                # Paths of one system cannot be unpickled on another.
                options = replace(job.options, output=None, listing=None, names={})
                shared = pickle.dumps((version(_PACKAGE), job._replace(options=options)))
                self._job = self._client.submit(bytes, shared, pure=False)
        except BaseException:
            self.close()
            raise

    def _connect(self) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise TempordError(
                '--scheduler needs Dask. In the clone, run: pip install ".[dask]"'
            ) from None

        class OwnClient(Client):
            def __del__(self) -> None:
                """After Ctrl-C while connecting, Dask's own would hang, then print a traceback."""

        # Dask's client logs a traceback for each error that is told here in a line.
        self._closing.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        self._closing.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", module="distributed")
        try:
            self._client = OwnClient(self._address, timeout=_TIMEOUT, set_as_default=False)
        except (OSError, ValueError, ImportError) as error:
            raise TempordError(
                f"Cannot reach a Dask scheduler at {self._address} ({_line(error)}). Start one "
                "with `dask scheduler`, and give the address that it prints."
            ) from None
        self._closing.callback(self._client.close, timeout=2)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except TempordError:
            raise
        except Exception as error:  # Dask has many errors for a connection that is gone.
            if isinstance(error, ImportError):
                advice = f"A worker lacks a package ({_line(error)}). Install {_PACKAGE} there"
            elif isinstance(error, OSError) or self._client.status != "running":
                advice = f"The Dask scheduler at {self._address} is gone. Start it again"
            else:
                advice = f"The cluster could not run the job ({_line(error)}). See its logs"
            raise TempordError(f"{advice}, then repeat the command.") from None

    def _count_workers(self) -> int:
        found = self._client.nthreads(callback_timeout=_TIMEOUT)
        self._workers, self._looked = len(found), time.monotonic()
        return self._workers

    def _await_workers(self) -> None:
        if not self._count_workers():
            self._say(f"Waiting for a Dask worker. Start one with `dask worker {self._address}`.")
            while not self._count_workers():
                time.sleep(_POLL)

    def _check_workers(self) -> None:
        own = version(_PACKAGE)
        for worker, found in self._client.run(version, _PACKAGE, on_error="return").items():
            if found != own and not isinstance(found, OSError):  # That one has just left.
                has = f"has {_PACKAGE} {found}" if isinstance(found, str) else f"lacks {_PACKAGE}"
                raise TempordError(
                    f"The Dask worker at {worker} {has}. Install {own} there, and restart it."
                )

    def ahead(self) -> int:
        if time.monotonic() > self._looked + _POLL:
            with self._asking():
                self._count_workers()
        return 2 * max(self._workers, 1)

    def submit(self, task: Task, batch: list[Any]) -> Pending:
        with self._asking():
            call = pickle.dumps((task, batch))
            future = self._client.submit(_entry_point(), self._job, call, pure=False)
        return partial(self._results, future, task, batch)

    def _results(self, future: Any, task: Task, batch: list[Any]) -> list[Any]:
        from distributed import KilledWorker

        with self._asking():
            self._wait(future)
            try:
                results = pickle.loads(future.result())
            except KilledWorker:
                if len(batch) == 1:
                    return [None]
                return [self.submit(task, [one])()[0] for one in batch]
        if isinstance(results, str):
            raise TempordError(f"On a Dask worker: {results}")
        return results

    def _wait(self, future: Any) -> None:
        waited = 0
        while not future.done():
            with suppress(TimeoutError):
                future.exception(_POLL)
                break
            self._await_workers()
            waited += _POLL
            if waited == _PATIENCE and not self._has_answered:
                self._say("Waiting for the Dask workers, which are starting up or are busy.")
        self._has_answered = True

    def close(self) -> None:
        with suppress(Exception):  # The scheduler may be gone.
            self._closing.close()


def _line(error: Exception) -> str:
    return " ".join(str(error).split())[:200] or type(error).__name__
