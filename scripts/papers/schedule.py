"""Run the unfinished tasks, in this process or in single-threaded workers."""

import multiprocessing
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import ExitStack

from .plan import PARTS, Task
from .work import Work


def _perform(work: Work, task: Task) -> str:
    start = time.monotonic()
    result = task.function(work, **task.settings)
    seconds = time.monotonic() - start
    work.write(f"results/{task.name}", {**result, "settings": task.settings, "seconds": seconds})
    dev = f", dev accuracy {max(result['dev_accuracy']):.3f}" if "dev_accuracy" in result else ""
    return f"{task.name}: {seconds:.0f} s{dev}"


def run_parts(work: Work, parts: list[str], jobs: int, after_part: Callable[[], None]) -> None:
    """Each task saves its own result. The time on the clock adds up over interrupted runs."""
    clock = work.read("clock") or {"seconds": 0.0, "jobs": []}
    clock["jobs"] = sorted({*clock["jobs"], jobs})
    before, start = clock["seconds"], time.monotonic()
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
                    work.write("clock", {**clock, "seconds": before + time.monotonic() - start})
                    print(line, flush=True)
            after_part()
