"""`spacy-tempord convert`."""

from pathlib import Path
from typing import Annotated

import typer

from ..corpora.matres import DEV_DOCUMENTS
from ..errors import TempordError
from .inputs import require_some_input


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
    require_some_input([source])
    if not source.is_dir() and (output.suffix != ".spacy" or output.is_dir()):
        raise TempordError(f"Cannot write a DocBin to {output}. Name a file that ends in .spacy.")

    from ..training.converting import convert_source

    for line in convert_source(source, output, dev_documents, corpora):
        typer.echo(line)
