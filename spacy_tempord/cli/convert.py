"""`spacy-tempord convert`."""

from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.tokens import DocBin

from ..annotations.soft_labels import write_soft_labels
from ..corpora.matres import DEV_DOCUMENTS, read_matres
from ..training.docs import make_reference
from ..training.inferred import infer_labels


def convert(
    corpora: Annotated[Path, typer.Argument(help="The folder with MATRES and TempEval3.")],
    output: Annotated[Path, typer.Argument(help="The folder for train, dev and test.spacy.")],
    dev_documents: Annotated[
        int, typer.Option(help="How many of the last documents of aquaint.txt are dev.")
    ] = DEV_DOCUMENTS,
) -> None:
    """Convert MATRES to DocBins."""
    matres = read_matres(corpora, dev_documents)
    nlp = spacy.blank("en")
    output.mkdir(parents=True, exist_ok=True)
    for split, texts in matres.splits.items():
        docs = [make_reference(nlp, text) for text in texts]
        if split == "train":
            for doc, text in zip(docs, texts, strict=True):
                write_soft_labels(doc, infer_labels(text, matres.sources[text.name]))
        DocBin(docs=docs, store_user_data=True).to_disk(output / f"{split}.spacy")
        pairs = sum(len(doc._.temporal_links) for doc in docs)
        typer.echo(f"{split}: {len(docs)} documents, {pairs} pairs")
    typer.echo(f"dropped: {len(matres.dropped)} rows")
    for reason in matres.dropped:
        typer.echo(f"  {reason}")
