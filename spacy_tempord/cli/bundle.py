"""`spacy-tempord bundle`."""

from pathlib import Path
from typing import Annotated

import typer


def bundle(
    model: Annotated[Path, typer.Argument(help="The folder of a saved pipeline.")],
    output: Annotated[Path, typer.Argument(help="The folder for its components' weights.")],
) -> None:
    """Write a pipeline's weights in the form that ships: an adapter goes without its base."""
    from ..pipeline.loading import load_pipeline
    from ..training.run import write_bundle

    write_bundle(load_pipeline(str(model)), output)
    typer.echo(f"Wrote {output}")
