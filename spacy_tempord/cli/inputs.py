"""The options for users' files, and the reports on them, which several commands share."""

import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer
from tqdm import tqdm

from ..errors import TempordError
from ..formats.labels import visible
from ..inputs.user_files import Item, Problem, ReadOptions, Skipped, UserText

_INPUT = "Input"
Inputs = Annotated[
    list[Path] | None,
    typer.Argument(
        help="Text, TimeML, JSON Lines or CSV files, or folders. None, or -, is standard input.",
        show_default=False,
    ),
]
Date = Annotated[
    str | None,
    typer.Option(help="When the texts that give no date were written.", rich_help_panel=_INPUT),
]
DayFirst = Annotated[
    bool | None,
    typer.Option(
        "--day-first/--month-first",
        help="How to read 03/04/2020 where no other date settles it.",
        rich_help_panel=_INPUT,
    ),
]
TextField = Annotated[str, typer.Option(help="The field with the text.", rich_help_panel=_INPUT)]
IdField = Annotated[
    str | None, typer.Option(help="The field with the id, if not id.", rich_help_panel=_INPUT)
]
DateField = Annotated[
    str | None, typer.Option(help="The field with the date, if not date.", rich_help_panel=_INPUT)
]
InputFormat = Annotated[
    Literal["text", "timeml", "jsonl", "csv"] | None,
    typer.Option(help="What the files are, whatever their suffix.", rich_help_panel=_INPUT),
]
Base = Annotated[
    str | None, typer.Option(help="A folder with roberta-base, for trf without the network.")
]


@contextmanager
def with_stdin(
    inputs: list[Path] | None, options: ReadOptions
) -> Iterator[tuple[list[Path], ReadOptions]]:
    """Keep standard input and other pipes in files, because input may be read more than once."""
    paths = list(inputs or [Path("-")])
    if options.output is not None and options.output.resolve() in map(Path.resolve, paths):
        raise TempordError(f"{options.output} is both input and output. Choose another --output.")
    with tempfile.TemporaryDirectory() as folder:
        for i, path in enumerate(paths):
            if path == Path("-") and not inputs and sys.stdin.isatty():
                raise TempordError("There is no input. Name a file, or pipe text in.")
            if path == Path("-") or path.is_fifo():
                paths[i] = Path(folder, f"{i}{path.suffix}")
                source = sys.stdin.buffer if path == Path("-") else path.open("rb")
                with paths[i].open("wb") as copy:
                    shutil.copyfileobj(source, copy)
                name = "stdin" if path == Path("-") else str(path)
                options = replace(options, names={**options.names, paths[i]: name})
        yield paths, options


class Reporter:
    """Tells of bad input on standard error as it comes, and of its amount at the end."""

    def __init__(self) -> None:
        self.problems = self.skipped = 0
        self._examples: list[str] = []

    def report(self, what: str | Problem) -> None:
        self.problems += isinstance(what, Problem)
        message = f"Error: {what.message}" if isinstance(what, Problem) else what
        tqdm.write(visible(message), file=sys.stderr)

    def texts(self, items: Iterable[Item]) -> Iterator[UserText]:
        for item in items:
            if isinstance(item, Skipped):
                self.skipped += 1
                self._examples = [*self._examples, str(item.path)][:3]
            elif isinstance(item, Problem):
                self.report(item)
            else:
                yield item

    def conclude(self) -> None:
        """Exit with the status 1 if anything was left out."""
        if self.skipped:
            names = ", ".join(self._examples) + ", ..." * (self.skipped > len(self._examples))
            self.report(f"Files of other kinds, skipped: {self.skipped} ({names})")
        if self.problems > 1:
            self.report(f"Files or records that were left out: {self.problems}")
        if self.problems:
            raise typer.Exit(1)
