"""Where a job's tasks run: here, or in other processes of this machine."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from ..errors import TempordError
from .workers import Job

T = TypeVar("T")
#: From a batch to one result for each of its members.
Task = Callable[[Job, list[Any]], list[Any]]
#: Waits for a batch's results. A member that killed its workers has None.
Pending = Callable[[], list[Any]]

_job: Job


class Pool:
    """Runs each task in this process, when its results are asked for."""

    #: Whether the workers can open this machine's files.
    sees_files = True

    def __init__(self, job: Job) -> None:
        self.job = job

    def submit(self, task: Task, batch: list[Any]) -> Pending:
        return partial(task, self.job, batch)

    def ahead(self) -> int:
        """How many batches keep all the workers busy."""
        return 0

    def close(self) -> None:
        """Stop all work at once."""


def in_order(started: Iterable[T], ahead: Callable[[], int]) -> Iterator[T]:
    """Yield what `started` does, while it runs on by `ahead()` steps and no more."""
    waiting: deque[T] = deque()
    for one in started:
        waiting.append(one)
        while len(waiting) > ahead():
            yield waiting.popleft()
    while waiting:
        yield waiting.popleft()


def _start_worker(job: Job) -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""

    def wait() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def _run_in_worker(task: Task, batch: list[Any]) -> list[Any]:
    return task(_job, batch)


@contextmanager
def _interrupt_held() -> Iterator[None]:
    """A process that starts meanwhile inherits this, and so is deaf to Ctrl-C while it imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _unbroken(call: Callable[[], T]) -> T:
    try:
        return call()
    except BrokenExecutor:
        raise TempordError(
            "A worker process died, perhaps for lack of memory. Run the command again, with "
            "fewer --processes."
        ) from None


class Processes(Pool):
    def __init__(self, job: Job, count: int) -> None:
        super().__init__(job)
        self._count, self._others = count, set(multiprocessing.active_children())
        context = multiprocessing.get_context("spawn")
        self._executor = ProcessPoolExecutor(count, context, _start_worker, (job,))

    def submit(self, task: Task, batch: list[Any]) -> Pending:
        with _interrupt_held():
            future = _unbroken(partial(self._executor.submit, _run_in_worker, task, batch))
        return partial(_unbroken, future.result)

    def ahead(self) -> int:
        return 2 * self._count

    def close(self) -> None:
        """The executor would let its workers finish their batches, however long those are."""
        for worker in set(multiprocessing.active_children()) - self._others:
            worker.kill()
        self._executor.shutdown()
