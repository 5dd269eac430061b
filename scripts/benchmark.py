"""Speed, start-up and memory against en_core_web_sm in the same run, and how cost grows.

Run it on an idle machine, under Linux or macOS: python scripts/benchmark.py output/corpora
"""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from random import Random
from traceback import walk_stack
from types import FrameType
from typing import Any, NamedTuple
from xml.etree import ElementTree

CORPORA = Path(__file__).parent.parent / "assets" / "corpora.json"
PEER = "en_core_web_sm"
SENTENCE = "The crew left on 4 May 2020, after the roof collapsed."
GIGABYTE = 1e9 if sys.platform == "darwin" else 1e9 / 1024
#: The pipelines take so many turns at each kind of text, each turn on new ones.
TURNS = 5
#: A moment counts for the first stage that has its file on the stack.
STAGES = {
    "finding and resolving times": "pipeline/timex_finder.py",
    "the encoder": "models/modules/unpadded.py",
    "heads and timex vectors": "models/torch_layer.py",
    "windows and word pieces": "models/windows.py",
    "the heads' features and candidates": "spacy_tempord/models/",
    "choosing dates": "pipeline/story_dates.py",
    "decoding and storing links": "pipeline/linking.py",
    "the timeline and its records": "annotations/timeline.py",
    "tokens, sentences and the rest": "",
}
#: What a user's own program would do, with the text on standard input.
PROGRAM = f"""
import sys, time, spacy
name, text = sys.argv[1], sys.stdin.read()
nlp = spacy.load(name) if name == {PEER!r} else spacy.blank("en")
if name != {PEER!r}:
    nlp.add_pipe("event_pair_orderer", config=dict(pretrained=name))
for one in filter(None, [{SENTENCE!r}, text]):
    start, doc = time.perf_counter(), nlp(one)
    name == {PEER!r} or doc._.timeline.to_records()
print(time.perf_counter() - start)
"""


class Texts(NamedTuple):
    news: list[str]
    #: Lines of 3 to 25 words from people's mail and posts, which stand for chat.
    lines: list[str]


class Cost(NamedTuple):
    seconds: float
    peak_gigabytes: float
    printed: str


def read_texts(corpora: Path) -> Texts:
    silver = sorted((corpora / "TempEval3" / "Training" / "TE3-Silver-data-0").glob("*.tml"))
    news = ["".join(ElementTree.parse(path).findall("TEXT")[0].itertext()) for path in silver]
    (web,) = (one for one in json.loads(CORPORA.read_text("utf8")) if one["folder"] == "EWT")
    mail = ((corpora / "EWT" / file).read_text("utf8") for file in web["files"])
    sentences = dict.fromkeys(re.findall(r"(?m)^# text = (.*)", "".join(mail)))
    lines = [line for line in sentences if 3 <= len(line.split()) <= 25]
    return Texts(news, Random(0).sample(lines, len(lines)))


def run_python(*arguments: str | Path, text: str = "") -> Cost:
    """Time a new process, which may cache its bytecode as an installed package has."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    start, pipe = time.perf_counter(), subprocess.PIPE
    process: Any = subprocess.Popen(
        [sys.executable, *arguments], stdin=pipe, stdout=pipe, env=environment, encoding="utf8"
    )
    with process.stdin:
        process.stdin.write(text)
    printed = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("A process of the benchmark failed.")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / GIGABYTE, printed)


def read_alone(name: str, text: str = "") -> Cost:
    return run_python("-c", PROGRAM, name, text=text)


def start_up(texts: Texts, models: list[str]) -> None:
    """Take the best of a few turns. The other models get one."""
    names = [PEER, models[0]] * TURNS + models[1:]
    runs = [(read_alone(name).seconds, name) for name in names]
    best = {name: seconds for seconds, name in sorted(runs, reverse=True)}
    for name in models:
        ratio = best[name] / best[PEER]
        print(f"{name}: {ratio:.2f} times the time to start and read one sentence")


def memory(texts: Texts, models: list[str]) -> None:
    text = "\n\n".join(texts.news)[:100_000]
    peer = read_alone(PEER, text).peak_gigabytes
    for name in models:
        peak = read_alone(name, text).peak_gigabytes
        print(f"{name}: {peak / peer:.2f} times the memory on 100,000 characters ({peak:.2f} GB)")


@cache
def load(name: str) -> Any:
    import spacy

    nlp = spacy.load(PEER) if name == PEER else spacy.blank("en")
    if name == "timex_finder":
        nlp.add_pipe(name)
    elif name != PEER:
        nlp.add_pipe("event_pair_orderer", config={"pretrained": name})
    return nlp


def read(name: str, texts: list[str]) -> float:
    """Return the seconds from raw texts to Docs and, with an orderer, to timeline records."""
    nlp, start = load(name), time.perf_counter()
    for doc in nlp.pipe(texts):
        if nlp.has_pipe("event_pair_orderer"):
            doc._.timeline.to_records()
    return time.perf_counter() - start


def race(label: str, names: list[str], texts: Iterator[str], each_turn: int) -> None:
    """A shorter turn comes first, and is not timed."""
    totals = dict.fromkeys([PEER, *names], 0.0)
    for turn in range(TURNS + 1):
        some = list(islice(texts, each_turn if turn else each_turn // 2))
        for name in totals:
            totals[name] += read(name, some) * bool(turn)
    for name in names:
        print(f"{name}: {totals[PEER] / totals[name]:.2f} times the speed on {label}")


def speed(texts: Texts, models: list[str]) -> None:
    import torch

    news, lines, threads = iter(texts.news), iter(texts.lines), torch.get_num_threads()
    race(f"news (threads: {threads})", ["timex_finder", *models], news, 24)
    race(f"chat lines (threads: {threads})", models[:1], lines, 400)
    torch.set_num_threads(1)
    race("news (threads: 1)", models[:1], news, 24)
    race("chat lines (threads: 1)", models[:1], lines, 400)
    torch.set_num_threads(threads)


def shares(name: str, texts: list[str]) -> dict[str, float]:
    """Look at the stack every few milliseconds, which slows no stage more than another."""
    spent, last = Counter[str](), time.thread_time()

    def sample(number: int, frame: FrameType | None) -> None:
        nonlocal last
        files = " ".join(one.f_code.co_filename for one, _ in walk_stack(frame))
        stage = next(stage for stage, file in STAGES.items() if file in files)
        spent[stage] += round(1e6 * (time.thread_time() - last))
        last = time.thread_time()

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, 0.002, 0.002)
    read(name, texts)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return {stage: 100 * spent[stage] / spent.total() for stage in STAGES}


def profile(texts: Texts, models: list[str]) -> None:
    import torch

    torch.set_num_threads(1)
    read(models[0], texts.news[:20] + texts.lines[:300])
    news, lines = (shares(models[0], x) for x in (texts.news[20:100], texts.lines[300:1800]))
    print("| stage | news, % | chat lines, % |\n| --- | --- | --- |")
    for stage in STAGES:
        print(f"| {stage} | {news[stage]:.0f} | {lines[stage]:.0f} |")


def log(lines: int) -> str:
    rng, moment = Random(0), datetime(2023, 5, 2)
    entries = []
    for _ in range(lines):
        moment += timedelta(seconds=rng.randint(1, 90))
        subject = rng.choice(["The worker", "The cache", "The queue", "A backup job"])
        verb = rng.choice(["crashed", "restarted", "stalled and then recovered", "finished"])
        entries.append(f"{moment.isoformat()}Z {subject} {verb}.")
    return "\n".join(entries)


def scaling(texts: Texts, models: list[str]) -> None:
    news = "\n\n".join(texts.news)
    series = {
        "50,000 and 500,000 characters": (news[:50_000], news[:500_000]),
        "300 and 3,000 timestamped lines": (log(300), log(3000)),
    }
    for name, inputs in series.items():
        small, large = (read_alone(models[0], text) for text in inputs)
        print(
            f"{name}: {float(large.printed) / float(small.printed):.1f} times the time; "
            f"peak memory {small.peak_gigabytes:.2f} and {large.peak_gigabytes:.2f} GB"
        )


def collection(texts: Texts, models: list[str]) -> None:
    """Time the whole `timeline` command, at its best of three. One document gives its start-up."""

    def run(documents: int, processes: int) -> Cost:
        with tempfile.TemporaryDirectory() as folder:
            source, output = Path(folder, "in.jsonl"), Path(folder, "out.csv")
            news = islice(cycle(texts.news), documents)
            source.write_text("\n".join(json.dumps({"text": text[:300]}) for text in news))
            options = "--model", models[0], "--processes", str(processes)
            return run_python("-m", "spacy_tempord", "timeline", source, "-o", output, *options)

    turns = [(run(1, 1), run(150, 1), run(1500, 1), run(1500, 2)) for _ in range(3)]
    start, small, large, shared = map(min, zip(*turns, strict=True))
    growth = (large.seconds - start.seconds) / (small.seconds - start.seconds)
    print(
        f"150 and 1,500 documents: {large.seconds / small.seconds:.1f} times the time, or "
        f"{growth:.1f} without starting up; "
        f"peak memory {small.peak_gigabytes:.2f} and {large.peak_gigabytes:.2f} GB\n"
        f"2 processes on 1,500 documents: {large.seconds / shared.seconds:.2f} times the speed of 1"
    )


# A process inherits its parent's peak memory, so `speed`, which loads spaCy here, comes last.
PARTS = {part.__name__: part for part in (start_up, memory, scaling, collection, speed)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--models", nargs="+", default=["sm", "trf"], help="the first gets most")
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--profile", action="store_true", help="only say where the time goes")
    arguments = parser.parse_args()
    texts = read_texts(arguments.corpora)
    parts = [part for name, part in PARTS.items() if name in arguments.only]
    for part in [profile] if arguments.profile else parts:
        part(texts, arguments.models)


if __name__ == "__main__":
    main()
