"""`spacy-tempord finetune`."""

import shutil
import tempfile
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from ..errors import TempordError
from .inputs import Base, Events, require_some_input


def finetune(
    data: Annotated[
        Path, typer.Argument(help="A DocBin, JSON Lines, marked texts (.txt), or a folder.")
    ],
    output: Annotated[Path, typer.Argument(help="The folder for the new pipeline.")],
    model: Annotated[str, typer.Option(help="Start from sm, trf or a saved pipeline.")] = "sm",
    base: Base = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="By default 4, or enough for 40 steps.")
    ] = None,
    learn_rate: Annotated[
        float | None, typer.Option(min=0, help="By default 0.00005, or 0.0003 for an adapter.")
    ] = None,
    events: Events = None,
) -> None:
    """Teach a trained model your corrected events, dates and links."""
    require_some_input([data])

    from ..pipeline.loading import ORDERER, load_pipeline
    from ..training.finetuning import finetune_steps
    from ..training.references import read_docs
    from ..training.run import choose_device

    output = output.resolve()
    earlier = (output / "config.cfg").is_file() and (output / ORDERER).is_dir()
    if output.is_file() or (output.exists() and any(output.iterdir()) and not earlier):
        raise TempordError(f"{output} holds something other than a model. Name a new folder.")
    choose_device()
    nlp = load_pipeline(model, base, events)
    docs = read_docs(nlp, data)
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=f".{output.name}.") as scratch:
        with tqdm(desc="Training", unit="step", disable=None) as bar:
            for bar.total, loss in finetune_steps(nlp, docs, epochs, learn_rate):
                bar.set_postfix(loss=f"{loss:.1f}", refresh=False)
                bar.update()
        nlp.to_disk(staged := Path(scratch, "model"))
        # Part by part, so that whatever else the user keeps in the folder stays.
        output.mkdir(exist_ok=True)
        for part in staged.iterdir():
            if (output / part.name).exists():
                shutil.move(output / part.name, Path(scratch, f"old-{part.name}"))
            part.rename(output / part.name)
    typer.echo(f"Saved to {output}")
