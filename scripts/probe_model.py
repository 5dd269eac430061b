"""Probe a model: the contrast test, and its scores without timex vectors."""

import argparse
import re
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_tempord.evaluation.chronologies import evaluate_chronologies
from spacy_tempord.evaluation.links import annotate
from spacy_tempord.metrics.pairs import score_pairs
from spacy_tempord.models.torch_layer import shim_of
from spacy_tempord.pipeline.chronology_scoring import has_chronology
from spacy_tempord.pipeline.loading import load_pipeline, orderer_of, set_events
from spacy_tempord.pipeline.scoring import relations_of
from spacy_tempord.training.references import read_docs

CONTRAST = Path(__file__).parent.parent / "assets" / "contrast.tsv"
_TITLES = ("with timex vectors", "with zeros in their place")


def contrast_results(nlp: Language) -> list[bool]:
    """Each line is a model-labelled text with two events in brackets, and their relation."""
    results = []
    for line in CONTRAST.read_text("utf8").splitlines():
        marked, relation = line.split("\t")
        doc = nlp.make_doc(re.sub(r"[][]", "", marked))
        doc.spans["events"] = [
            doc.char_span(match.start() - 2 * i, match.end() - 2 * i - 2)
            for i, match in enumerate(re.finditer(r"\[\w+]", marked))
        ]
        results.append(nlp(doc)._.temporal_links[0].relation == relation)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a DocBin with gold links, or marked texts")
    parser.add_argument("--model", default="sm")
    arguments = parser.parse_args()
    nlp = load_pipeline(arguments.model)
    docs = read_docs(nlp, arguments.data)
    (probe_chronology if any(map(has_chronology, docs)) else probe_verbs)(nlp, docs)


def probe_chronology(nlp: Language, docs: list[Doc]) -> None:
    for title in _TITLES:
        scores = evaluate_chronologies(nlp, docs)["chronology"]
        print(f"{title}:", ", ".join(f"{name} {value:.1%}" for name, value in scores.items()))
        orderer_of(nlp).model.attrs["config"]["timex_vectors"] = False


def probe_verbs(nlp: Language, docs: list[Doc]) -> None:
    set_events(nlp, "verbs")
    results = contrast_results(nlp)
    print(f"contrast test: {sum(results)} of {len(results)}")
    for title in _TITLES:
        ours = annotate(nlp, docs, gold_events=True)
        scores = score_pairs(zip(map(relations_of, docs), map(relations_of, ours), strict=True))
        print(f"{title}: accuracy {scores['accuracy']:.1%}, F1 {scores['f1']:.1%}")
        shim_of(orderer_of(nlp).active_model.get_ref("pair_head"))._model.timex.weight.data.zero_()


if __name__ == "__main__":
    main()
