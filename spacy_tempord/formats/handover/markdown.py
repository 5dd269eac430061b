"""The table in GitHub's dialect of Markdown."""

import re
from collections.abc import Iterable, Sequence

from ...annotations.timeline import Timeline
from ...inputs.own_outputs import marked_markdown
from .printed import COLUMNS, Cell, Heading, Run, Table, printed_blocks

#: What starts markup, a formula or a link in one of the common dialects.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$^#{}@]|:(?=//|[a-z_+-]+:)|(?<=www)\.", re.I)
#: GitHub finds mail addresses after it has read the escapes, but not across a comment.
_ADDRESS = re.compile(r"(?<=\S)\\@(?=\S)")
_WORD = r"[^\W_](?:.*[^\W_])?"
_MARKS = {"plain": "", "bold": "**", "italic": "*"}


def to_markdown(timelines: Sequence[Timeline], name: str = "") -> str:
    blocks = []
    for block in printed_blocks(timelines, name):
        if isinstance(block, Heading):
            blocks.append(f"{'#' * block.level} {_escaped(block.text)}")
        elif isinstance(block, Table):
            rows = [COLUMNS, ["---"] * len(COLUMNS), *(map(_cell, row) for row in block.rows)]
            blocks.append("\n".join(map(_line, rows)))
        else:
            blocks.append(block)
    return marked_markdown("\n\n".join(blocks) + "\n")


def _escaped(text: str) -> str:
    return _ADDRESS.sub(r"<!-- -->\g<0>", _MARKUP.sub(r"\\\g<0>", text))


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _cell(cell: Cell) -> str:
    return "<br>".join("".join(map(_run, line)) for line in cell)


def _run(run: Run) -> str:
    """Beside punctuation, the marks might be shown and not obeyed."""
    mark = _MARKS[run.style] if run.style != "bold" or re.fullmatch(_WORD, run.text) else ""
    return f"{mark}{_escaped(run.text)}{mark}"
