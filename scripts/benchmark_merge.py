"""How `timeline --merge` scales with the documents, and how much of a run the merging is.

The documents are cut from the invented case files, which are told over again with other names.
Run it on an idle Linux or macOS machine: python scripts/benchmark_merge.py
"""

import argparse
import json
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

CASES = sorted((Path(__file__).parent.parent / "assets/chronologies/case_files").glob("*/*.txt"))
GIGABYTE = 1e9 if sys.platform == "darwin" else 1e9 / 1024
#: A word that could be a name, in mid-sentence, or an article that one can follow.
_SLOT = re.compile(
    r"(?<=[a-z] )(?!(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\w+day)[A-Z][a-z]{3,}\b"
    r"|(?<=\b[Tt]he)(?= (?!next|last|same|following|previous)[a-z]{4})"
)


class Run(NamedTuple):
    seconds: float
    merging: float
    gigabytes: float


def retold(text: str, turn: int) -> str:
    """Give a text other names, so that it is no copy. Its dates stay, and so crowd the calendar."""

    def name(found: re.Match[str]) -> str:
        chance = random.Random(f"{turn} {found[0]}")
        made = "".join(chance.choice("bdklmnrst") + chance.choice("aeiou") for _ in range(3))
        return made.title() if found[0] else f" {made.title()}"

    return _SLOT.sub(name, text) if turn else text


def pieces(text: str, length: int) -> Iterator[str]:
    """Cut a text at the first end of a sentence or line after every so many characters."""
    return (x[0] for x in re.finditer(rf"(?s)\S.{{0,{length}}}.*?(?:[a-z]{{3}}\.\s|\n|\Z)", text))


def documents(length: int) -> Iterator[str]:
    from spacy_tempord.corpora.marked import read_marked

    texts = [one for path in CASES for one in read_marked(path)]
    for turn in count():
        for one in texts:
            head = f"Date: {one.date}\n\n" if one.date else ""
            yield from (head + piece for piece in pieces(retold(one.text, turn), length))


def run_command(arguments: list[str]) -> None:
    """Be the command, and then print the seconds that merging took and the peak of memory.

    Merging includes each document's own timeline, and the matcher.
    """
    from spacy_tempord.cli import app, timeline_run

    merge, seconds = timeline_run.corrected_timelines, 0.0

    def timed_merge(*given: Any) -> Any:
        nonlocal seconds
        start, result = time.perf_counter(), merge(*given)
        seconds = time.perf_counter() - start
        return result

    timeline_run.corrected_timelines = timed_merge  # type: ignore[assignment]
    status = app(arguments, standalone_mode=False)
    print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / GIGABYTE]))
    sys.exit(status)


def timed(*arguments: object) -> Run:
    start = time.perf_counter()
    command = [sys.executable, __file__, "timeline", *map(str, arguments)]
    printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return Run(time.perf_counter() - start, *json.loads(printed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs=2, type=int, default=[500, 5000])
    parser.add_argument("--length", type=int, default=170, help="9999 leaves documents whole")
    parser.add_argument("--model", default="sm")
    parser.add_argument("--format", default="csv")
    arguments = parser.parse_args()
    texts, runs = list(islice(documents(arguments.length), max(arguments.sizes))), []
    with tempfile.TemporaryDirectory() as folder:
        for size in (1, *arguments.sizes):
            (inputs := Path(folder, f"in{size}")).mkdir()
            for number, text in enumerate(texts[:size]):
                (inputs / f"{number}.txt").write_text(text, "utf8")
            options = ["--merge", "--day-first", "--model", arguments.model]
            options += ["--format", arguments.format, "--output", Path(folder, f"out{size}")]
            runs.append(run := timed(inputs, *options))
            print(
                f"{size:,} documents of {sum(map(len, texts[:size])) // size:,} characters: "
                f"{run.seconds:.0f} s, {run.gigabytes:.2f} GB, "
                f"merging {run.merging / run.seconds:.0%} of the run",
                flush=True,
            )
    start_up, small, large = (run.seconds for run in runs)
    print(
        f"The larger run takes {large / small:.1f} times as long as the smaller, and "
        f"{(large - start_up) / (small - start_up):.1f} times without the start-up."
    )


if __name__ == "__main__":
    if sys.argv[1:2] == ["timeline"]:
        run_command(sys.argv[1:])
    main()
