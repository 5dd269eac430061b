"""Run the experiments that are not finished yet, and write the page of results."""

import argparse
import sys
from pathlib import Path

import torch

from spacy_tempord.errors import TempordError
from spacy_tempord.models.transformer import has_bfloat16

from .page import render
from .plan import PARTS
from .schedule import run_parts
from .work import Work, write_whole


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.papers", description=__doc__)
    add = parser.add_argument
    add("--corpora", type=Path, required=True, help="the folder of corpora")
    add("--work", type=Path, required=True, help="the folder for results and caches")
    add("--page", type=Path, required=True, help="the Markdown file to write")
    add("--timex", default=Work.timex, help="the timex weights: a name or a folder")
    add("--base", default=Work.base, help="the pipeline of the static vectors, tags and parse")
    add("--transformer", default=Work.transformer, help="the source of contextual vectors")
    add("--layer", type=int, default=Work.layer, help="the block whose states are taken")
    fastest = "bfloat16" if has_bfloat16(torch.device("cpu")) else "float32"
    add("--precision", choices=["float32", "bfloat16"], default=fastest)
    add("--jobs", type=int, default=2, help="how many runs at once, each on one thread")
    add("--only", nargs="+", choices=list(PARTS), help="run these parts alone")
    add("--page-only", action="store_true", help="run nothing: report what is finished")
    add("--tiny", action="store_true", help="one epoch of narrow models, to check the code")
    options = parser.parse_args(arguments)
    if options.jobs < 1:
        parser.error("--jobs must be 1 or more")
    settings = ("timex", "base", "transformer", "layer", "precision", "tiny")
    work = Work(options.corpora, options.work, **{x: getattr(options, x) for x in settings})

    def write_page() -> None:
        write_whole(options.page, render(work).encode())

    try:
        work.claim()
        if options.page_only:
            write_page()
        else:
            parts = [part for part in PARTS if part in (options.only or PARTS)]
            run_parts(work, parts, options.jobs, write_page)
    except TempordError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
