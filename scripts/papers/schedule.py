"""Run the unfinished tasks, in this process or in single-threaded workers."""

import multiprocessing
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import ExitStack

import torch

from .plan import PARTS, Task
from .work import Work


def _perform(work: Work, task: Task) -> str:
    torch.set_num_threads(1)  # The last bits of a sum, and so a whole run, depend on the threads.
    start = time.monotonic()
    result = task.function(work, **task.settings)
    seconds = time.monotonic() - start
    work.write(f"results/{task.name}", {**result, "settings": task.settings, "seconds": seconds})
    dev = f", dev accuracy {max(result['dev_accuracy']):.3f}" if "dev_accuracy" in result else ""
    return f"{task.name}: {seconds:.0f} s{dev}"


def run_parts(work: Work, parts: list[str], jobs: int, after_part: Callable[[], None]) -> None:
    """Each task saves its own result."""
    with ExitStack() as stack:
        pool = None
        if jobs > 1:
            for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"):
                os.environ[name] = "1"
            pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
            stack.callback(pool.shutdown, cancel_futures=True)

        def perform(tasks: list[Task]) -> Iterator[str]:
            if pool is None:
                return (_perform(work, task) for task in tasks)
            futures = [pool.submit(_perform, work, task) for task in tasks]
            return (future.result() for future in as_completed(futures))

        for part in parts:
            for stage in PARTS[part](work):
                for line in perform([task for task in stage if task.result(work) is None]):
                    print(line, flush=True)
            after_part()
