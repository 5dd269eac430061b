"""`spacy-tempord distil`."""

from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import DocBin

from ..corpora.whole_documents import unlabelled_sources
from ..files import replacing
from ..inputs.timeml import read_timeml

_TEXTS_A_FILE = 100


def distil(
    teacher: Annotated[str, typer.Argument(help='"trf", or a saved or installed pipeline.')],
    corpora: Annotated[Path, typer.Argument(help="The folder with the silver texts and WikiWars.")],
    output: Annotated[Path, typer.Argument(help="The folder for DocBins.")],
) -> None:
    """Label the unannotated corpora with a teacher, for configs/distil.cfg to train on."""
    from tqdm import tqdm

    from ..pipeline.loading import load_pipeline
    from ..training.distillation import label_text
    from ..training.run import choose_device

    paths = unlabelled_sources(corpora)
    choose_device()
    nlp = load_pipeline(teacher)
    for earlier in output.glob("[0-9][0-9].spacy"):
        earlier.unlink()
    for number, first in enumerate(tqdm(range(0, len(paths), _TEXTS_A_FILE), desc="Labelling")):
        docs = (label_text(nlp, read_timeml(path)) for path in paths[first : first + _TEXTS_A_FILE])
        with replacing(output / f"{number:02}.spacy") as partial:
            DocBin(docs=docs, store_user_data=True).to_disk(partial)
    typer.echo(f"Labelled {len(paths)} texts")
