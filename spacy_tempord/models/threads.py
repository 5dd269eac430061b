"""How the threads that torch may use are shared between the encoder and the rest."""

import multiprocessing
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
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


class Crew(ThreadPoolExecutor):
    """Threads that take jobs in turn, each on one core, while the caller does other work."""

    def __init__(self, threads: int) -> None:
        super().__init__(threads, "spacy-tempord", _keep_to_one_core)

    def start(self, jobs: list[Callable[[], Any]]) -> Callable[[], list[Any]]:
        """Return a call that gives the jobs' results. It does those that still wait itself."""
        futures = [self.submit(job) for job in jobs]

        def finish() -> list[Any]:
            with one_thread():
                own = {
                    future: job()
                    for future, job in zip(futures, jobs, strict=True)
                    if future.cancel()
                }
                return [own[future] if future in own else future.result() for future in futures]

        return finish

    def close(self) -> None:
        self.shutdown(cancel_futures=True)
