"""How the threads that torch may use are shared between the encoder and the rest."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import torch

_IMPORTED_IN = os.getpid()


def limit_worker_threads() -> None:
    """Use one thread in a worker process.

    After a fork, torch's thread pool is gone and waiting for it hangs. Spawned workers would
    only crowd each other off the cores, so there OMP_NUM_THREADS has the last word.
    """
    forked = os.getpid() != _IMPORTED_IN
    spawned = multiprocessing.parent_process() is not None and "OMP_NUM_THREADS" not in os.environ
    if (forked or spawned) and torch.get_num_threads() != 1:
        torch.set_num_threads(1)


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep this thread's operations to one core, where they round alike on any number of them."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _keep_to_one_core() -> None:
    torch.get_num_threads()  # A thread's first operation would undo an earlier setting.
    torch.set_num_threads(1)


class Crew:
    """Threads that take jobs in turn, each on one core, while the caller does other work."""

    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, "spacy-tempord", _keep_to_one_core)
        self._waiting: deque[tuple[Callable[[], Any], Future]] = deque()

    def give(self, job: Callable[[], Any]) -> Future:
        future: Future = Future()
        self._waiting.append((job, future))
        self._pool.submit(self._do_next)
        return future

    def result(self, future: Future) -> Any:
        """Rather than wait for a job, the caller does the next ones."""
        with one_thread():
            while not future.done() and self._do_next():
                pass
            return future.result()

    def close(self) -> None:
        self._waiting.clear()
        self._pool.shutdown()

    def _do_next(self) -> bool:
        try:
            job, future = self._waiting.popleft()
        except IndexError:
            return False
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
        return True
