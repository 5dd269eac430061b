"""Fit the matcher to the events and dates that a model finds in marked case files."""

import argparse
from pathlib import Path

from spacy_tempord.corpora.case_files import read_case_files, read_synonyms
from spacy_tempord.files import replacing
from spacy_tempord.pipeline.loading import load_pipeline
from spacy_tempord.training.matching.cases import marked_case
from spacy_tempord.training.matching.fitting import fit_matcher


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds train/, plain/ and synonyms.list")
    parser.add_argument("output", type=Path, help="the file of weights to write")
    parser.add_argument("--model", default="sm")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    files = [
        (file, is_marked_whole)
        for name, is_marked_whole in (("plain", False), ("train", True))
        for file in read_case_files(arguments.folder / name)
    ]
    synonyms = read_synonyms(arguments.folder / "synonyms.list")
    nlp = load_pipeline(arguments.model)
    cases = [marked_case(nlp, file).annotated(nlp).labelled(whole) for file, whole in files]
    matcher = fit_matcher(cases, synonyms, arguments.seed)
    with replacing(arguments.output) as path:
        path.write_bytes(matcher.to_bytes())


if __name__ == "__main__":
    main()
