"""`spacy-tempord fetch`."""

from pathlib import Path
from typing import Annotated

import typer

from ..corpora import fetch as sources


def fetch(
    manifest: Annotated[Path, typer.Argument(help="The list of corpora and their checksums.")],
    corpora: Annotated[Path, typer.Argument(help="The folder to fill.")],
    source: Annotated[
        str, typer.Option(help='"git", or a folder that already holds the corpora.')
    ] = "git",
) -> None:
    """Fetch the corpora and verify their checksums."""
    source = source.strip('"')  # On Windows, `spacy project` passes a command's quotes on.
    local = None if source == "git" else Path(source).expanduser()
    for entry in sources.read_manifest(manifest):
        typer.echo(f"{entry.folder}: {sources.fetch(entry, corpora, local)}")
