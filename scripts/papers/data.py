"""The parsed Docs that the orderers train and test on. Each set is parsed once and saved.

The corpora's own timexes are used, so that these figures do not move with `timex_finder`.
"""

from collections.abc import Iterable
from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_tempord.annotations import store
from spacy_tempord.annotations.events import token_range
from spacy_tempord.annotations.links import read_links
from spacy_tempord.annotations.sentences import ensure_sentences
from spacy_tempord.annotations.store import Extent
from spacy_tempord.annotations.timexes import TIMEXES, write_timex
from spacy_tempord.corpora.matres import DEV_DOCUMENTS, read_matres
from spacy_tempord.corpora.whole_documents import read_distant, read_tcr
from spacy_tempord.errors import TempordError
from spacy_tempord.inputs.timeml import TimeMLDocument
from spacy_tempord.models.interface import Pair, Range
from spacy_tempord.timex import Timex, bounds_of_value
from spacy_tempord.training.references import make_reference

from .work import Result, Work, write_whole


@cache
def base_pipeline(name: str) -> Language:
    if not spacy.util.is_package(name):
        raise TempordError(f"The experiments need {name}. Run: python -m spacy download {name}")
    return spacy.load(name, exclude=["ner", "senter"])


def gold_pairs(doc: Doc) -> tuple[list[Range], list[Pair], list[str]]:
    """Return a Doc's linked events, its pairs as indices into them, and their labels."""
    links = [
        (token_range(doc, a), token_range(doc, b), label) for a, b, label, *_ in read_links(doc)
    ]
    events = sorted({event for link in links for event in link[:2]})
    number = {event: i for i, event in enumerate(events)}
    return events, [(number[a], number[b]) for a, b, _ in links], [link[2] for link in links]


def give_timexes(doc: Doc, timexes: dict[Extent, Timex]) -> Doc:
    widened = {store.widened(doc, where): timex for where, timex in timexes.items()}
    doc.spans[TIMEXES] = [store.span_at(doc, where) for where in sorted(widened)]
    for where, timex in widened.items():
        write_timex(doc, where, timex, "given")
    return doc


def read_saved(work: Work, name: str) -> list[Doc]:
    saved = DocBin(store_user_data=True).from_disk(work.folder / "docs" / f"{name}.spacy")
    return list(saved.get_docs(base_pipeline(work.base).vocab))


#: A worker meets the same sets in run after run.
load_docs = cache(read_saved)


def parse_and_save(work: Work, name: str, docs: Iterable[Doc]) -> Result:
    """Sentences come from the corpus or from rules, and the parser keeps to them."""
    docs = list(docs)
    for doc in docs:
        ensure_sentences(doc)
    parsed = DocBin(docs=base_pipeline(work.base).pipe(docs, batch_size=32), store_user_data=True)
    write_whole(work.folder / "docs" / f"{name}.spacy", parsed.to_bytes())
    return {"pairs": sum(len(read_links(doc)) for doc in docs)}


def _marked_timexes(source: TimeMLDocument) -> dict[Extent, Timex]:
    timexes = {}
    for tag in source.timexes.values():
        value = tag.attrs.get("value", "")
        timexes[tag.start, tag.end] = Timex(tag.attrs["type"], value, bounds=bounds_of_value(value))
    return timexes


def prepare_set(work: Work, name: str) -> Result:
    nlp = base_pipeline(work.base)
    if name == "tcr":  # No model that is tested on it reads timexes.
        docs = [make_reference(nlp, text) for text in read_tcr(work.tcr)]
    elif name == "distant-test":  # Its timexes have no types and no values.
        docs = [
            give_timexes(
                make_reference(nlp, text), dict.fromkeys(text.timexes, Timex("DATE", None))
            )
            for text in read_distant(work.distant_test)
        ]
    else:
        matres = read_matres(work.corpora, 1 if work.tiny else DEV_DOCUMENTS)
        docs = [
            give_timexes(make_reference(nlp, text), _marked_timexes(matres.sources[text.name]))
            for text in matres.splits[name.removeprefix("matres-")]
        ]
    return parse_and_save(work, name, docs)
