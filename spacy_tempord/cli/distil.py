"""`spacy-tempord distil`."""

from pathlib import Path
from typing import Annotated

import typer

from ..corpora.whole_documents import unlabelled_sources
from ..errors import TempordError
from ..inputs.timeml import read_timeml

_TEXTS_A_FILE = 100


def distil(
    teacher: Annotated[str, typer.Argument(help='"trf", or a saved or installed pipeline.')],
    corpora: Annotated[
        Path,
        typer.Argument(
            help="The folder with the silver texts and WikiWars, or a DocBin of marked texts."
        ),
    ],
    output: Annotated[
        Path, typer.Argument(help="The folder for DocBins; for a DocBin, a .spacy file.")
    ],
) -> None:
    """Label texts with a teacher's verbs and their order, for another model to train on."""
    from tqdm import tqdm

    from ..pipeline.loading import load_pipeline
    from ..training.distillation import add_verbs, label_text
    from ..training.references import read_docs, write_docs
    from ..training.run import choose_device

    is_marked = corpora.suffix == ".spacy"
    if is_marked and (output.suffix != ".spacy" or output.is_dir()):
        raise TempordError(f"Cannot write a DocBin to {output}. Name a file that ends in .spacy.")
    paths = [] if is_marked else unlabelled_sources(corpora)
    choose_device()
    nlp = load_pipeline(teacher, events="verbs")
    if is_marked:
        marked = read_docs(nlp, corpora)
        write_docs((add_verbs(nlp, doc) for doc in tqdm(marked, desc="Labelling")), output)
        typer.echo(f"Labelled {len(marked)} texts")
        return
    for earlier in output.glob("[0-9][0-9].spacy"):
        earlier.unlink()
    for number, first in enumerate(tqdm(range(0, len(paths), _TEXTS_A_FILE), desc="Labelling")):
        docs = (label_text(nlp, read_timeml(path)) for path in paths[first : first + _TEXTS_A_FILE])
        write_docs(docs, output / f"{number:02}.spacy")
    typer.echo(f"Labelled {len(paths)} texts")
