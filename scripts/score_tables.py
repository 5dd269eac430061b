"""Write a model's probabilities for a DocBin's events, as exact_decoding.py reads them."""

import argparse
from pathlib import Path

import srsly

from spacy_tempord.pipeline.loading import load_pipeline, orderer_of
from spacy_tempord.training.references import bare_copy, read_docs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--model", default="sm")
    arguments = parser.parse_args()
    nlp = load_pipeline(arguments.model, events="verbs")
    orderer = orderer_of(nlp)
    orderer.reach = 0
    tables = []
    for reference in read_docs(nlp, arguments.data):
        (scores,) = orderer.predict([bare_copy(nlp, reference, gold_events=True)])
        number = {event: i for i, event in enumerate(scores.events)}
        gold = [
            [*(number[end.start, end.end] for end in (link.source, link.target)), link.relation]
            for link in reference._.temporal_links
        ]
        probabilities = orderer.probabilities(scores)
        tables.append(
            {"n_events": len(number), "pairs": scores.pairs, "scores": probabilities, "gold": gold}
        )
    srsly.write_jsonl(arguments.output, tables)


if __name__ == "__main__":
    main()
