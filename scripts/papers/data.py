"""The parsed Docs that the orderers train and test on. Each set is parsed once and saved."""

from collections.abc import Iterable
from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_tempord.annotations.events import token_range
from spacy_tempord.annotations.links import read_links
from spacy_tempord.annotations.sentences import ensure_sentences
from spacy_tempord.corpora.whole_documents import read_distant, read_tcr
from spacy_tempord.errors import TempordError
from spacy_tempord.models.interface import Pair, Range
from spacy_tempord.pipeline.timex_finder import ensure_timexes
from spacy_tempord.training.corpus import cut_into_windows
from spacy_tempord.training.references import make_reference, read_docs

from .work import Result, Work, write_whole

BASE = "en_core_web_md"
WINDOW_SIZE = 150


@cache
def base_pipeline() -> Language:
    if not spacy.util.is_package(BASE):
        raise TempordError(f"The experiments need {BASE}. Run: python -m spacy download {BASE}")
    return spacy.load(BASE, exclude=["ner", "senter"])


def gold_pairs(doc: Doc) -> tuple[list[Range], list[Pair], list[str]]:
    """Return a Doc's linked events, its pairs as indices into them, and their labels."""
    links = [
        (token_range(doc, a), token_range(doc, b), label) for a, b, label, *_ in read_links(doc)
    ]
    events = sorted({event for link in links for event in link[:2]})
    number = {event: i for i, event in enumerate(events)}
    return events, [(number[a], number[b]) for a, b, _ in links], [link[2] for link in links]


def save_docs(work: Work, name: str, docs: Iterable[Doc]) -> None:
    data = DocBin(docs=docs, store_user_data=True).to_bytes()
    write_whole(work.folder / "docs" / f"{name}.spacy", data)


def read_saved(work: Work, name: str) -> list[Doc]:
    saved = DocBin(store_user_data=True).from_disk(work.folder / "docs" / f"{name}.spacy")
    return list(saved.get_docs(base_pipeline().vocab))


#: A worker meets the same sets in run after run.
load_docs = cache(read_saved)


def parse_and_save(work: Work, name: str, docs: list[Doc]) -> Result:
    """Sentences come from rules, so that one sentence is the same in every excerpt that has it."""
    for doc in docs:
        ensure_sentences(doc)
        ensure_timexes(doc)
    save_docs(work, name, base_pipeline().pipe(docs, batch_size=32))
    return {"pairs": sum(len(read_links(doc)) for doc in docs)}


def prepare_set(work: Work, name: str) -> Result:
    nlp = base_pipeline()
    if name == "tcr":
        docs = [make_reference(nlp, text) for text in read_tcr(work.tcr)]
    elif name == "distant-test":
        docs = [make_reference(nlp, text) for text in read_distant(work.distant_test)]
    else:
        docs = read_docs(nlp, work.matres / f"{name.removeprefix('matres-')}.spacy")
    if name == "matres-train":
        windows = (window for doc in docs for window in cut_into_windows(doc, WINDOW_SIZE))
        docs = [window for window in windows if read_links(window)]
    return parse_and_save(work, name, docs)
