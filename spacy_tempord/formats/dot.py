"""The reduced graph, for Graphviz."""

import textwrap

from ..annotations.timeline import Timeline
from .labels import certainty, event_label, one_line, when

_STYLES = {"dated": "rounded,bold", "inferred": "rounded", "uncertain": "rounded,dashed"}
#: Graphviz reads character entities in any label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def _quoted(*lines: str) -> str:
    return '"' + "\\n".join(one_line(line).translate(_ESCAPES) for line in lines) + '"'


def to_dot(timeline: Timeline, name: str) -> str:
    lines = [f"digraph {_quoted(name)} {{", "  node [shape=box];"]
    for i, entry in enumerate(timeline):
        context = textwrap.wrap(entry.context, 40, max_lines=4)
        label = _quoted(f"{event_label(entry)[:80]} ({when(entry)})", *context)
        lines.append(f'  {i} [label={label}, style="{_STYLES[certainty(entry)]}"];')
        if i and timeline[i - 1].rank == entry.rank:
            lines.append(f'  {i - 1} -> {i} [label="EQUAL", dir=none, constraint=false];')
    lines += [f"  {a} -> {b};" for a, b in sorted(timeline.to_networkx().edges)]
    return "\n".join([*lines, "}\n"])
