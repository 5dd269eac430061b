"""Score `merge_timelines` from raw text, on marked case files or the TimeLine corpus."""

import argparse
from collections import Counter
from pathlib import Path

from spacy_tempord import merge_timelines
from spacy_tempord.corpora.case_files import read_case_files
from spacy_tempord.evaluation.merges import FIGURES, count_merges
from spacy_tempord.pipeline.loading import load_pipeline
from spacy_tempord.training.matching.cases import marked_case, news_case


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="with .same files, or TimeLine's")
    parser.add_argument("--model", default="sm")
    arguments = parser.parse_args()
    nlp = load_pipeline(arguments.model)
    for folder in arguments.folders:
        if any(folder.glob("*/*.tml")):
            cases = [news_case(nlp, folder)]
        else:
            cases = [marked_case(nlp, file) for file in read_case_files(folder)]
        counts: Counter[str] = Counter()
        for case in (one.annotated(nlp) for one in cases):
            counts += count_merges(case, list(merge_timelines(case.docs)))
        print(folder)
        for name, keys in FIGURES.items():
            part, whole = (counts[key] for key in keys)
            print(f"  {name:10} {100 * part / max(whole, 1):5.1f}  ({part} of {whole})")


if __name__ == "__main__":
    main()
