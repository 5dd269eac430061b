"""`spacy-tempord mine`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from ..errors import TempordError
from ..files import replacing
from ..inputs.items import ReadOptions
from . import inputs as shared


def mine(
    output: Annotated[Path, typer.Option("--output", "-o", help="The .spacy file to write.")],
    inputs: shared.Inputs = None,
    model: Annotated[
        str, typer.Option(help="What finds the events: sm, a folder or an installed pipeline.")
    ] = "sm",
    far_pairs: Annotated[
        int, typer.Option(min=0, help="Pairs a document may add from sentences further apart.")
    ] = 0,
    date: shared.Date = None,
    day_first: shared.DayFirst = None,
    text_field: shared.TextField = "text",
    date_field: shared.DateField = None,
    input_format: shared.InputFormat = None,
) -> None:
    """Mine event pairs that their dates put in order, as training data."""
    if output.suffix != ".spacy" or output.is_dir():
        raise TempordError(f"Cannot write a DocBin to {output}. Name a file that ends in .spacy.")
    shared.require_some_input(inputs)

    from spacy.tokens import Doc, DocBin

    from ..annotations.links import read_links
    from ..inputs.docs import bare_doc
    from ..inputs.user_files import read_user_files
    from ..pipeline.loading import load_pipeline, set_day_first
    from ..training.mining import mine_pairs

    nlp, reporter = load_pipeline(model, events="verbs"), shared.Reporter()
    set_day_first(nlp, day_first)
    dated: Counter[bool] = Counter()

    def docs() -> Iterator[Doc]:
        options = ReadOptions(date, day_first, text_field, None, date_field, input_format)
        with shared.with_stdin(inputs, options) as (paths, options):
            texts = reporter.texts(read_user_files(paths, options))
            for one in tqdm(texts, desc="Mining", unit=" documents", disable=None):
                dated[one.reference_date is not None] += 1
                yield bare_doc(nlp, one)

    with replacing(output) as partial:
        mined, pairs = DocBin(store_user_data=True), 0
        for doc in mine_pairs(nlp, docs(), far_pairs=far_pairs):
            mined.add(doc)
            pairs += len(read_links(doc))
        if not dated:
            raise TempordError("There is no document to mine. Name a file that holds some text.")
        typer.echo(f"documents: {dated.total()} ({dated[False]} without a reference date)")
        typer.echo(f"pairs: {pairs}")
        if not pairs:
            raise TempordError(
                f"No two events are ordered by their dates, so {output} was not written. Give more "
                'text, try --far-pairs, or give reference dates, which "on Monday" needs.'
            )
        mined.to_disk(partial)
    typer.echo(f"Wrote {len(mined)} Docs to {output}")
    reporter.conclude()
