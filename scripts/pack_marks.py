"""Print marked excerpts of public texts as the offsets that assets/chronologies holds."""

import argparse
import csv
import json
from pathlib import Path

from spacy_tempord.corpora.marked import read_marked
from spacy_tempord.corpora.offsets import as_offsets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("marked", type=Path, help="a file of marked texts")
    parser.add_argument("sources", type=Path, help="tab-separated: a text's name, and its file")
    parser.add_argument("--corpora", type=Path, default=Path("output/corpora"))
    arguments = parser.parse_args()
    rows = csv.reader(arguments.sources.read_text("utf8").splitlines(), delimiter="\t")
    sources = {row[0]: row[1] for row in rows if row}
    for marked in read_marked(arguments.marked):
        row = as_offsets(marked, arguments.corpora, sources[marked.name])
        print(json.dumps(row, separators=(",", ":")))


if __name__ == "__main__":
    main()
