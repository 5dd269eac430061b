"""`spacy-tempord finetune`."""

import shutil
import tempfile
import warnings
from pathlib import Path
from typing import Annotated, Any

import typer
from tqdm import tqdm

from ..errors import TempordError
from . import inputs as shared
from .inputs import Base, Events, require_some_input


def finetune(
    data: Annotated[
        Path,
        typer.Argument(
            help="A DocBin, JSON Lines, marked texts (.txt), or a folder. With --corrections, your "
            "documents."
        ),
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
    corrections: Annotated[
        Path | None, typer.Option(help="Learn from these changes to the documents' timelines.")
    ] = None,
    date: shared.Date = None,
    day_first: shared.DayFirst = None,
    text_field: shared.TextField = "text",
    id_field: shared.IdField = None,
    date_field: shared.DateField = None,
    listing: shared.Listing = None,
) -> None:
    """Teach a trained model your corrected events, dates and links."""
    require_some_input([data])
    reading: dict[str, Any] = {"date": date, "day_first": day_first, "listing": listing}
    reading |= {"id_field": id_field, "date_field": date_field}
    if not corrections and (text_field != "text" or set(reading.values()) != {None}):
        raise TempordError("The options for reading documents need --corrections. Leave them out.")

    from ..batch.reading import read_documents
    from ..corrections.file import read_corrections
    from ..pipeline.loading import ORDERER, load_pipeline
    from ..training.corrected import corrected_docs
    from ..training.finetuning import finetune_steps
    from ..training.references import read_docs
    from ..training.run import choose_device

    output = output.resolve()
    earlier = (output / "config.cfg").is_file() and (output / ORDERER).is_dir()
    if output.is_file() or (output.exists() and any(output.iterdir()) and not earlier):
        raise TempordError(f"{output} holds something other than a model. Name a new folder.")
    changes = corrections and read_corrections(corrections)
    choose_device()
    nlp = load_pipeline(model, base, events)
    if changes:
        say = shared.Reporter().report
        with warnings.catch_warnings(record=True, action="always") as caught:
            bare = [doc for _, doc in read_documents(data, nlp, text_field=text_field, **reading)]
        for warning in caught:
            say(f"Warning: {warning.message}")
        docs, places = corrected_docs(nlp, bare, changes, lambda x: say(f"Warning: {x}"))
    else:
        docs, places = read_docs(nlp, data), None
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=f".{output.name}.") as scratch:
        with tqdm(desc="Training", unit="step", disable=None) as bar:
            for bar.total, loss in finetune_steps(nlp, docs, epochs, learn_rate, places=places):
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
