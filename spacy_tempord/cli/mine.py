"""`spacy-tempord mine`."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import Doc, DocBin

from ..annotations.links import read_links
from ..corpora.user_files import read_user_files
from ..errors import TempordError


def mine(
    inputs: Annotated[
        list[Path], typer.Argument(help="Text, TimeML or JSON Lines files, or folders of them.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .spacy file to write.")],
    model: Annotated[
        str, typer.Option(help="What finds the events: sm, a folder or an installed pipeline.")
    ] = "sm",
    date: Annotated[
        str | None, typer.Option(help="The ISO reference date of texts that give none.")
    ] = None,
    far_pairs: Annotated[
        int, typer.Option(min=0, help="Pairs a document may add from sentences further apart.")
    ] = 0,
) -> None:
    """Mine event pairs that their dates put in order, as training data."""
    from tqdm import tqdm

    from ..pipeline.loading import load_pipeline
    from ..training.mining import mine_pairs

    if output.suffix != ".spacy" or output.is_dir():
        raise TempordError(f"Cannot write a DocBin to {output}. Name a file that ends in .spacy.")
    found = read_user_files(inputs, date)
    nlp = load_pipeline(model)
    texts = [one for one in found.texts if len(one.text) <= nlp.max_length]
    problems = found.problems + [
        f"{one.name} has more than {nlp.max_length:,} characters. Cut it into documents."
        for one in found.texts
        if len(one.text) > nlp.max_length
    ]
    for problem in problems:
        typer.echo(f"Error: {problem}", err=True)
    if found.skipped:
        names = ", ".join(map(str, found.skipped[:3])) + ", ..." * (len(found.skipped) > 3)
        typer.echo(f"Files of other kinds, skipped: {len(found.skipped)} ({names})", err=True)
    if not texts:
        raise TempordError("There is no document to mine. Name a file that holds some text.")

    def docs() -> Iterator[Doc]:
        for one in tqdm(texts, desc="Mining", unit="doc", disable=None):
            doc = nlp.make_doc(one.text)
            doc._.reference_date = one.reference_date
            yield doc

    output.parent.mkdir(parents=True, exist_ok=True)
    # Made first, so that a folder which cannot be written to fails before the long part.
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=".mine-") as scratch:
        mined, pairs = DocBin(store_user_data=True), 0
        for doc in mine_pairs(nlp, docs(), far_pairs=far_pairs):
            mined.add(doc)
            pairs += len(read_links(doc))
        undated = sum(one.reference_date is None for one in texts)
        typer.echo(f"documents: {len(texts)} ({undated} without a reference date)")
        typer.echo(f"pairs: {pairs}")
        if not pairs:
            raise TempordError(
                f"No two events are ordered by their dates, so {output} was not written. Give more "
                'text, try --far-pairs, or give reference dates, which "on Monday" needs.'
            )
        mined.to_disk(Path(scratch, output.name))
        Path(scratch, output.name).replace(output)
    typer.echo(f"Wrote {len(mined)} Docs to {output}")
    if problems:
        typer.echo(f"Error: files or lines that were left out: {len(problems)}", err=True)
        raise typer.Exit(1)
