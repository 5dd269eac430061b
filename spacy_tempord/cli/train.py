"""`spacy-tempord train`."""

from pathlib import Path
from typing import Annotated

import typer


def train(
    config: Annotated[Path, typer.Argument(help="A spaCy config.", exists=True, dir_okay=False)],
    output: Annotated[Path, typer.Argument(help="The folder for checkpoints and `model`.")],
    setting: Annotated[
        list[str] | None,
        typer.Option("--set", help="Override the config, as in training.max_steps=100."),
    ] = None,
) -> None:
    """Train on a GPU if there is one, and save the best checkpoint as OUTPUT/model."""
    from ..training.run import parse_settings, run_training

    run_training(config, output, parse_settings(setting or []))
