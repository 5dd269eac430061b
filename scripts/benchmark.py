"""Speed, load time and memory against en_core_web_sm in the same run, and how cost grows.

Run it on an idle machine, under Linux or macOS: python scripts/benchmark.py output/corpora
"""

import argparse
import json
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from random import Random

import spacy
from spacy.language import Language

from spacy_tempord.inputs.timeml import read_timeml_folder

PEER = "en_core_web_sm"
WARM_UP = "The crew left on 4 May 2020, after the roof collapsed."
GIGABYTE = 1e9 if sys.platform == "darwin" else 1e9 / 1024


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def load(name: str) -> Language:
    nlp = spacy.load(PEER) if name == PEER else spacy.blank("en")
    if name == "timex_finder":
        nlp.add_pipe(name)
    elif name != PEER:
        nlp.add_pipe("event_pair_orderer", config={"pretrained": name})
    nlp(WARM_UP)
    return nlp


def cost(text: str, name: str) -> tuple[float, float, float]:
    """Return the seconds to load, those from text to timeline records, and the peak GB."""
    start = time.perf_counter()
    nlp = load(name)
    loading = time.perf_counter() - start
    working = seconds(lambda: nlp(text)._.timeline.to_records())
    return loading, working, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / GIGABYTE


def cost_alone(text: str, name: str) -> tuple[float, float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(cost, text, name).result()


def memory(texts: list[str], models: list[str]) -> None:
    costs = {name: cost_alone("\n\n".join(texts)[:100_000], name) for name in [PEER, *models]}
    for name, (loading, _, peak) in costs.items():
        print(
            f"{name}: loads in {loading:.1f} s, {loading / costs[PEER][0]:.1f} times the peer's; "
            f"peak {peak:.2f} GB on 100,000 characters, {peak / costs[PEER][2]:.2f} times"
        )


def speed(texts: list[str], models: list[str]) -> None:
    """Time each pipeline from raw text, in turns, on three sets of texts that it has not seen."""
    pipelines = {name: load(name) for name in [PEER, "timex_finder", *models]}
    totals = dict.fromkeys(pipelines, 0.0)
    for first in (0, 30, 60):
        for name, nlp in pipelines.items():
            totals[name] += seconds(lambda: list(nlp.pipe(texts[first : first + 30])))  # noqa: B023
    for name in [*pipelines][1:]:
        print(f"{name}: {totals[PEER] / totals[name]:.2f} times the speed of {PEER}")


def log(lines: int) -> str:
    rng, moment = Random(0), datetime(2023, 5, 2)
    entries = []
    for _ in range(lines):
        moment += timedelta(seconds=rng.randint(1, 90))
        subject = rng.choice(["The worker", "The cache", "The queue", "A backup job"])
        verb = rng.choice(["crashed", "restarted", "stalled and then recovered", "finished"])
        entries.append(f"{moment.isoformat()}Z {subject} {verb}.")
    return "\n".join(entries)


def scaling(texts: list[str], models: list[str]) -> None:
    news = "\n\n".join(texts)
    series = {
        "100,000 and 1,000,000 characters": (news[:100_000], news[:1_000_000]),
        "500 and 5,000 timestamped lines": (log(500), log(5000)),
    }
    for name, inputs in series.items():
        small, large = (cost_alone(text, models[0]) for text in inputs)
        print(
            f"{name}: {large[1] / small[1]:.1f} times the time; "
            f"peak memory {small[2]:.2f} and {large[2]:.2f} GB"
        )


def collection(texts: list[str], models: list[str]) -> None:
    """Time the whole `timeline` command. A run on one document gives its time to start."""

    def run(documents: int, processes: int) -> tuple[float, float]:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "in.jsonl")
            lines = (json.dumps({"text": text[:300]}) for text in islice(cycle(texts), documents))
            source.write_text("\n".join(lines))
            command = [sys.executable, "-m", "spacy_tempord", "timeline", source]
            command += ["-o", Path(folder, "out.csv"), "--model", models[0]]
            start = time.perf_counter()
            process = subprocess.Popen([*command, "--processes", str(processes)])
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                sys.exit("The command failed.")
            return time.perf_counter() - start, usage.ru_maxrss / GIGABYTE

    start, small, large, shared = run(1, 1), run(250, 1), run(2500, 1), run(2500, 2)
    print(
        f"250 and 2,500 documents: {large[0] / small[0]:.1f} times the time, or "
        f"{(large[0] - start[0]) / (small[0] - start[0]):.1f} without starting up; "
        f"peak memory {small[1]:.2f} and {large[1]:.2f} GB\n"
        f"2 processes on 2,500 documents: {large[0] / shared[0]:.2f} times the speed of 1"
    )


# A process inherits its parent's peak memory, so `speed`, which loads models here, comes last.
PARTS = {part.__name__: part for part in (memory, scaling, collection, speed)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--models", nargs="+", default=["sm", "trf"], help="the first is scaled")
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=list(PARTS))
    arguments = parser.parse_args()
    silver = arguments.corpora / "TempEval3" / "Training"
    texts = [
        one.text for part in "01" for one in read_timeml_folder(silver / f"TE3-Silver-data-{part}")
    ]
    for name, part in PARTS.items():
        if name in arguments.only:
            part(texts, arguments.models)


if __name__ == "__main__":
    main()
