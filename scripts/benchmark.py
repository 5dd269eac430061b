"""Speed as a ratio to en_core_web_sm in the same run, and how cost grows with the text.

Run it on an idle machine, under Linux or macOS: python scripts/benchmark.py output/corpora
"""

import argparse
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import spacy
from spacy.language import Language

from spacy_tempord.corpora.timeml import read_timeml_folder
from spacy_tempord.pipeline.loading import load_pipeline

WARM_UP = "The crew left on 4 May 2020, after the roof collapsed."


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def speed_ratios(texts: list[str], model: str) -> dict[str, float]:
    """Time each pipeline from raw text, in turns, and keep its best of three."""
    finder = spacy.blank("en")
    finder.add_pipe("timex_finder")
    peer = spacy.load("en_core_web_sm")
    pipelines = {"peer": peer, "timex_finder": finder, "event_pair_orderer": load_pipeline(model)}

    def run(nlp: Language) -> float:
        return seconds(lambda: list(nlp.pipe(texts)))

    rounds = [{name: run(nlp) for name, nlp in pipelines.items()} for _ in range(3)]
    best = {name: min(times[name] for times in rounds) for name in pipelines}
    return {name: best["peer"] / best[name] for name in pipelines if name != "peer"}


def cost(text: str, model: str) -> tuple[float, float]:
    """Return the seconds from text to timeline records, and this process's peak memory in GB."""
    nlp = load_pipeline(model)
    nlp(WARM_UP)._.timeline.to_records()
    elapsed = seconds(lambda: nlp(text)._.timeline.to_records())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return elapsed, peak / (1e9 if sys.platform == "darwin" else 1e9 / 1024)


def log(lines: int) -> str:
    rng, moment = Random(0), datetime(2023, 5, 2)
    entries = []
    for _ in range(lines):
        moment += timedelta(seconds=rng.randint(1, 90))
        subject = rng.choice(["The worker", "The cache", "The queue", "A backup job"])
        verb = rng.choice(["crashed", "restarted", "stalled and then recovered", "finished"])
        entries.append(f"{moment.isoformat()}Z {subject} {verb}.")
    return "\n".join(entries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="sm")
    arguments = parser.parse_args()
    silver = arguments.corpora / "TempEval3" / "Training"
    texts = [
        one.text for part in "01" for one in read_timeml_folder(silver / f"TE3-Silver-data-{part}")
    ]
    for name, ratio in speed_ratios(texts[:80], arguments.model).items():
        print(f"{name}: {ratio:.2f} times the speed of en_core_web_sm")
    news = "\n\n".join(texts)
    series = {
        "100,000 and 1,000,000 characters": (news[:100_000], news[:1_000_000]),
        "500 and 5,000 timestamped lines": (log(500), log(5000)),
    }
    context = multiprocessing.get_context("spawn")
    for name, inputs in series.items():
        with ProcessPoolExecutor(1, mp_context=context, max_tasks_per_child=1) as pool:
            small, large = (pool.submit(cost, text, arguments.model).result() for text in inputs)
        print(
            f"{name}: {large[0] / small[0]:.1f} times the time; "
            f"peak memory {small[1]:.2f} and {large[1]:.2f} GB"
        )


if __name__ == "__main__":
    main()
