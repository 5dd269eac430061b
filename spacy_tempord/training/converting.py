"""Convert annotations to DocBins."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc

from ..annotations.links import read_links
from ..annotations.soft_labels import write_soft_labels
from ..corpora.chronologies import has_splits, read_splits
from ..corpora.marked import MarkedText, read_marked
from ..corpora.matres import read_matres
from ..errors import TempordError
from ..formats.readers import read_export
from .marked_references import marked_reference
from .references import make_reference, write_docs
from .weak_labels import infer_labels


def convert_source(
    source: Path, output: Path, dev_documents: int, corpora: Path | None
) -> Iterator[str]:
    """Write the DocBins, yielding the lines of a report as they are done."""
    if has_splits(source):
        for split, texts in read_splits(source, corpora).items():
            yield _save(_marked_docs(texts), output / f"{split}.spacy")
        return
    if source.is_dir():
        yield from _convert_matres(source, output, dev_documents)
        return
    if source.suffix.lower() == ".txt":
        docs = _marked_docs(read_marked(source))
    else:
        docs = [doc for _, doc in read_export(source)]
    if not docs:
        raise TempordError(f"{source} has no records. Export some documents to it first.")
    yield _save(docs, output)


def _marked_docs(texts: Iterable[MarkedText]) -> list[Doc]:
    nlp = spacy.blank("en")
    return [marked_reference(nlp, text) for text in texts]


def _save(docs: list[Doc], path: Path) -> str:
    write_docs(docs, path)
    pairs = sum(len(read_links(doc)) for doc in docs)
    return f"{path.stem}: {len(docs)} documents, {pairs} pairs"


def _convert_matres(corpora: Path, output: Path, dev_documents: int) -> Iterator[str]:
    matres = read_matres(corpora, dev_documents)
    nlp = spacy.blank("en")
    for split, texts in matres.splits.items():
        docs = [make_reference(nlp, text) for text in texts]
        if split == "train":
            for doc, text in zip(docs, texts, strict=True):
                write_soft_labels(doc, infer_labels(text, matres.sources[text.name]))
        yield _save(docs, output / f"{split}.spacy")
    yield f"dropped: {len(matres.dropped)} rows"
    for reason in matres.dropped:
        yield f"  {reason}"
