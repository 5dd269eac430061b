"""The options for users' files, and the reports on them, which several commands share."""

import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer
from tqdm import tqdm

from ..errors import TempordError
from ..formats.visible import visible
from ..inputs.items import (
    OTHER_KIND,
    Item,
    Notice,
    Problem,
    ReadOptions,
    Report,
    UserText,
    open_file,
)
from ..inputs.sources import check_output

_INPUT = "Input"
Inputs = Annotated[
    list[Path] | None,
    typer.Argument(
        help="Files or folders of text, mail, Word, PDF, HTML, TimeML, Excel, CSV or JSON Lines. "
        "None, or -, is standard input.",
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
TextField = Annotated[
    str,
    typer.Option(
        help="The field with the text. Where tables differ, give several: notes,message.",
        rich_help_panel=_INPUT,
    ),
]
IdField = Annotated[
    str | None, typer.Option(help="The field with the id, if not id.", rich_help_panel=_INPUT)
]
DateField = Annotated[
    str | None, typer.Option(help="The field with the date, if not date.", rich_help_panel=_INPUT)
]
KeepField = Annotated[
    list[str] | None,
    typer.Option(help="A field to carry into the output; repeatable.", rich_help_panel=_INPUT),
]
Listing = Annotated[
    Path | None,
    typer.Option(
        help="An edited CSV from the documents command, whose dates, day orders and authors hold.",
        rich_help_panel=_INPUT,
    ),
]
InputFormat = Annotated[
    Literal["text", "timeml", "jsonl", "csv", "xlsx", "html", "docx", "pdf", "eml", "mbox", "msg"]
    | None,
    typer.Option(help="What the files are, whatever their suffix.", rich_help_panel=_INPUT),
]
Events = Annotated[
    Literal["all", "verbs"] | None,
    typer.Option(help="A chronology's verbs, nouns and states, or only MATRES's verbs."),
]
Base = Annotated[
    str | None, typer.Option(help="A folder with roberta-base, for trf without the network.")
]


def output_path(output: str | None) -> tuple[Path | None, bool]:
    """Return where to write, and whether that is a folder: one that exists, or ends in a slash."""
    if output is None or output == "-":
        return None, False
    return Path(output), output.endswith(("/", os.sep)) or os.path.isdir(output)


def is_device(path: Path) -> bool:
    """A device such as /dev/null must be written to, not replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def require_some_input(inputs: list[Path] | None) -> None:
    """If none of the inputs exists, say so before anything slow is imported."""
    if inputs and not any(path == Path("-") or os.path.exists(path) for path in inputs):
        open_file(inputs[0], ", ".join(map(str, inputs))).close()


@contextmanager
def with_stdin(
    inputs: list[Path] | None, options: ReadOptions
) -> Iterator[tuple[list[Path], ReadOptions]]:
    """Keep standard input and other pipes in files, because a table is read more than once."""
    paths = list(inputs or [Path("-")])
    check_output(paths, options)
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
        self.problems = 0
        #: By the reason for skipping, how many were, and the first few.
        self._skipped: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = {}

    def report(self, what: str | Problem) -> None:
        self.problems += isinstance(what, Problem)
        message = f"Error: {what.message}" if isinstance(what, Problem) else what
        tqdm.write(visible(message), file=sys.stderr)

    def note(self, item: Report) -> None:
        if isinstance(item, Problem):
            self.report(item)
        elif isinstance(item, Notice):
            self.report(f"Warning: {item.message}")
        else:
            self._skipped[item.reason] += 1
            earlier = self._examples.get(item.reason, [])
            self._examples[item.reason] = [*earlier, item.name or str(item.path)][:3]

    def texts(self, items: Iterable[Item]) -> Iterator[UserText]:
        for item in items:
            if isinstance(item, UserText):
                yield item
            else:
                self.note(item)

    def conclude(self) -> None:
        """Exit with the status 1 if anything was left out."""
        for reason, count in self._skipped.items():
            names = ", ".join(self._examples[reason]) + ", ..." * (count > 3)
            what = (
                "Files of other kinds, skipped" if reason == OTHER_KIND else f"Skipped as {reason}"
            )
            self.report(f"{what}: {count} ({names})")
        if self.problems > 1:
            self.report(f"Files or records that were left out: {self.problems}")
        if self.problems:
            raise typer.Exit(1)
