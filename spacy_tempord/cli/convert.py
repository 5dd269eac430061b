"""`spacy-tempord convert`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.tokens import Doc

from ..annotations.links import read_links
from ..annotations.soft_labels import write_soft_labels
from ..corpora.chronologies import has_splits, read_splits
from ..corpora.marked import MarkedText, read_marked
from ..corpora.matres import DEV_DOCUMENTS, read_matres
from ..errors import TempordError
from ..formats.readers import read_export
from ..training.marked_references import marked_reference
from ..training.references import make_reference, write_docs
from ..training.weak_labels import infer_labels


def convert(
    source: Annotated[
        Path,
        typer.Argument(
            help="A file of JSON Lines, TimeML or marked texts (.txt); the folder with MATRES and "
            "TempEval3; or a folder like assets/chronologies."
        ),
    ],
    output: Annotated[
        Path, typer.Argument(help="A .spacy file; for a folder, the folder for its splits.")
    ],
    dev_documents: Annotated[
        int, typer.Option(help="How many of the last documents of aquaint.txt are dev.")
    ] = DEV_DOCUMENTS,
    corpora: Annotated[
        Path | None, typer.Option(help="The corpora that the marks on public texts point into.")
    ] = None,
) -> None:
    """Convert your annotations, MATRES or the marked chronologies to DocBins."""
    if has_splits(source):
        for split, texts in read_splits(source, corpora).items():
            _save(_marked_docs(texts), output / f"{split}.spacy")
        return
    if source.is_dir():
        _convert_matres(source, output, dev_documents)
        return
    if output.suffix != ".spacy" or output.is_dir():
        raise TempordError(f"Cannot write a DocBin to {output}. Name a file that ends in .spacy.")
    if source.suffix.lower() == ".txt":
        docs = _marked_docs(read_marked(source))
    else:
        docs = [doc for _, doc in read_export(source)]
    if not docs:
        raise TempordError(f"{source} has no records. Export some documents to it first.")
    _save(docs, output)


def _marked_docs(texts: Iterable[MarkedText]) -> list[Doc]:
    nlp = spacy.blank("en")
    return [marked_reference(nlp, text) for text in texts]


def _save(docs: list[Doc], path: Path) -> None:
    write_docs(docs, path)
    pairs = sum(len(read_links(doc)) for doc in docs)
    typer.echo(f"{path.stem}: {len(docs)} documents, {pairs} pairs")


def _convert_matres(corpora: Path, output: Path, dev_documents: int) -> None:
    matres = read_matres(corpora, dev_documents)
    nlp = spacy.blank("en")
    for split, texts in matres.splits.items():
        docs = [make_reference(nlp, text) for text in texts]
        if split == "train":
            for doc, text in zip(docs, texts, strict=True):
                write_soft_labels(doc, infer_labels(text, matres.sources[text.name]))
        _save(docs, output / f"{split}.spacy")
    typer.echo(f"dropped: {len(matres.dropped)} rows")
    for reason in matres.dropped:
        typer.echo(f"  {reason}")
