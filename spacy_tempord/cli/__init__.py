"""The command line: `spacy-tempord` or `python -m spacy_tempord`.

spaCy takes seconds to import, so a command imports what needs it only after checking its options.
"""

import sys

import typer

from ..errors import TempordError
from ..formats.visible import visible
from ..interrupts import catch_interrupts
from .bundle import bundle
from .compare import compare
from .convert import convert
from .corrections import corrections
from .distil import distil
from .documents import documents
from .evaluate import evaluate
from .fetch import fetch
from .finetune import finetune
from .mine import mine
from .package import package
from .timeline import timeline
from .train import train

app = typer.Typer(
    help="What happened in which order, and when.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _command in (timeline, documents, corrections, convert, finetune, evaluate, compare, mine):
    app.command()(_command)
for _step in (fetch, train, distil, bundle, package):
    app.command(rich_help_panel="Steps of the workflow")(_step)


def main() -> None:
    try:
        catch_interrupts()
        app(prog_name="spacy-tempord")
    except KeyboardInterrupt:
        sys.exit(130)
    except (TempordError, OSError) as error:
        sys.exit(visible(f"Error: {error}"))
