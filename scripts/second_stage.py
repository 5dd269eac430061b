"""The workflow's second stage: teach the orderer in WORK/MODEL/verbs to read a chronology.

Its config is configs/chronology-MODEL.cfg, or configs/chronology.cfg for sm. A model that has
none, such as lstm, is finished after the first stage.
"""

import argparse
import shutil
from pathlib import Path

from spacy_tempord.cli.distil import distil
from spacy_tempord.training.run import parse_settings, run_training

CONFIGS = Path(__file__).parent.parent / "configs"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="the name of the first stage's config")
    parser.add_argument("work", type=Path, help="holds matres/, chronologies/ and timex/")
    parser.add_argument("--output", type=Path, help="by default WORK/MODEL")
    parser.add_argument("--set", action="append", default=[], help="overrides the config")
    arguments = parser.parse_args()
    model, work = arguments.model, arguments.work
    output = arguments.output or work / model
    start = output / "verbs" / "model"
    config = CONFIGS / ("chronology.cfg" if model == "sm" else f"chronology-{model}.cfg")
    if not config.exists():
        print(f"There is no configs/{config.name}, so {model} stays an orderer of verbs.")
        shutil.rmtree(output / "model", ignore_errors=True)
        shutil.copytree(start, output / "model")
        return
    paths = {
        "start": start,
        "dev": work / "chronologies" / "dev.spacy",
        "matres": work / "matres" / "train.spacy",
        "timex": work / "timex" / "model",
    }
    for split in ("train", "invented"):
        paths[split] = output / "labelled" / f"{split}.spacy"
        distil(str(start), work / "chronologies" / f"{split}.spacy", paths[split])
    settings = {f"paths.{name}": str(path) for name, path in paths.items()}
    run_training(config, output, settings | parse_settings(arguments.set))


if __name__ == "__main__":
    main()
