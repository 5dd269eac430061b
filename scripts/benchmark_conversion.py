"""The time to convert each kind of file, beside the model's, and how both scale with workers.

Run it on an idle machine: python scripts/benchmark_conversion.py [FILE ...]
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from spacy.language import Language

from spacy_tempord import layout
from spacy_tempord.inputs.docs import bare_doc
from spacy_tempord.inputs.items import ReadOptions, UserText
from spacy_tempord.inputs.user_files import read_user_files
from spacy_tempord.pipeline.loading import load_pipeline

SAMPLES = sorted((Path(__file__).parent.parent / "tests/data/documents").glob("statement*"))


def one_pass(path: Path, nlp: Language) -> tuple[int, float, float]:
    """Return a file's characters, and the seconds to convert it and then to make its records."""
    layout.forget()
    start = time.perf_counter()
    texts = [one for one in read_user_files([path], ReadOptions()) if isinstance(one, UserText)]
    converted = time.perf_counter()
    if not texts:
        sys.exit(f"{path} gives no document.")
    for one in texts:
        nlp(bare_doc(nlp, one))._.timeline.to_records()
    return sum(len(one.text) for one in texts), converted - start, time.perf_counter() - converted


def compare(paths: list[Path], model: str, repeats: int) -> None:
    nlp = load_pipeline(model)
    for path in paths:
        one_pass(path, nlp)  # It imports the format's library.
        size, converting, modelling = map(
            min, zip(*(one_pass(path, nlp) for _ in range(repeats)), strict=True)
        )
        print(
            f"{path.name}: {size:,} characters; converted in {converting * 1000:.0f} ms, "
            f"{converting / modelling:.2f} times the {modelling * 1000:.0f} ms of {model}"
        )


def scale(paths: list[Path], model: str, files: int, ways: list[list[str]]) -> None:
    """Time the whole command on copies of the files. The first way is the baseline."""
    with tempfile.TemporaryDirectory() as folder:
        (inputs := Path(folder, "in")).mkdir()
        for i in range(files):
            path = paths[i % len(paths)]
            shutil.copy(path, inputs / f"{i}{path.suffix}")
        command = [sys.executable, "-m", "spacy_tempord", "timeline", str(inputs), "--model", model]
        times = []
        for way in ways:
            start = time.perf_counter()
            subprocess.run([*command, "-o", f"{folder}/out.csv", *way], check=True)
            times.append(time.perf_counter() - start)
            print(
                f"{files} files, {' '.join(way)}: {times[-1]:.1f} s, "
                f"{times[0] / times[-1]:.2f} times the speed of the first"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=SAMPLES)
    parser.add_argument("--model", default="sm")
    parser.add_argument("--repeats", type=int, default=5, help="the fastest counts")
    parser.add_argument("--files", type=int, default=600, help="how many the command reads")
    parser.add_argument("--processes", nargs="+", default=["1", "2"])
    parser.add_argument("--scheduler", help="also run on this Dask cluster")
    arguments = parser.parse_args()
    compare(arguments.paths, arguments.model, arguments.repeats)
    ways = [["--processes", count] for count in arguments.processes]
    ways += [["--scheduler", arguments.scheduler]] * bool(arguments.scheduler)
    scale(arguments.paths, arguments.model, arguments.files, ways)


if __name__ == "__main__":
    main()
