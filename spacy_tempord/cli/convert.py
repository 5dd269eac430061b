"""`spacy-tempord convert`."""

from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.tokens import Doc, DocBin

from ..annotations.links import read_links
from ..annotations.soft_labels import write_soft_labels
from ..corpora.matres import DEV_DOCUMENTS, read_matres
from ..errors import TempordError
from ..files import replacing
from ..formats.readers import read_export
from ..training.references import make_reference
from ..training.weak_labels import infer_labels


def convert(
    source: Annotated[
        Path,
        typer.Argument(
            help="A JSON Lines or TimeML file, or the folder with MATRES and TempEval3."
        ),
    ],
    output: Annotated[
        Path, typer.Argument(help="A .spacy file; for MATRES, the folder for its three splits.")
    ],
    dev_documents: Annotated[
        int, typer.Option(help="How many of the last documents of aquaint.txt are dev.")
    ] = DEV_DOCUMENTS,
) -> None:
    """Convert your annotations, or MATRES, to DocBins."""
    if source.is_dir():
        _convert_matres(source, output, dev_documents)
        return
    if output.suffix != ".spacy" or output.is_dir():
        raise TempordError(f"Cannot write a DocBin to {output}. Name a file that ends in .spacy.")
    docs = [doc for _, doc in read_export(source)]
    if not docs:
        raise TempordError(f"{source} has no records. Export some documents to it first.")
    _save(docs, output)


def _save(docs: list[Doc], path: Path) -> None:
    with replacing(path) as partial:
        DocBin(docs=docs, store_user_data=True).to_disk(partial)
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
