"""One self-contained web page: the text beside its timeline."""

import html
from functools import cache
from itertools import pairwise
from typing import Any

from jinja2 import Environment, PackageLoader, Template

from ...annotations.anchor_rows import read_anchors
from ...annotations.reference_date import get_reference_date
from ...annotations.store import Extent
from ...annotations.timeline import Timeline
from ...annotations.timexes import read_timexes
from ...bounds import Bounds
from ...dating.when import edge_words
from ...order.chronology import Chronology
from ..labels import certainty, event_label, one_line, places, visible, when


@cache
def _template() -> Template:
    loader = PackageLoader("spacy_tempord.formats.page", "templates")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.get_template("page.html")


def to_html(timeline: Timeline, name: str) -> str:
    return _render(timeline, name)


def notebook_html(timeline: Timeline) -> str:
    """Put the page in a frame, so that neither its styles nor the notebook's reach the other."""
    page = html.escape(_render(timeline, "Timeline"))
    style = "width: 100%; height: 36rem; border: 1px solid #8888"
    attributes = f'title="Timeline" sandbox="allow-scripts" style="{style}"'
    return f'<iframe {attributes} srcdoc="{page}"></iframe>'


def _render(timeline: Timeline, name: str) -> str:
    """On the page, events are numbered by their position in the timeline."""
    doc, graph = timeline.doc, timeline.chronology
    text = visible(doc.text)
    events = [timeline.own.extents[event] for event in graph.order]
    position = {event: i for i, event in enumerate(graph.order)}
    bars, axis = _bars(graph)
    rows = [
        {
            "certainty": certainty(entry),
            "when": when(entry),
            "event": event_label(entry),
            "context": one_line(entry.context),
            "places": places(entry, None),
            "with_previous": i > 0 and timeline[i - 1].rank == entry.rank,
            "bar": bar,
        }
        for i, (entry, bar) in enumerate(zip(timeline, bars, strict=True))
    ]
    links, bounds, vague = graph.evidence()
    data = {
        "ranks": [entry.rank for entry in timeline],
        "links": [[position[a], position[b], *rest] for a, b, *rest in links],
        "bounds": [bounds[event] for event in graph.order],
        "dates": [
            [one_line(text[slice(*row.where)]) for row in anchors]
            for anchors in read_anchors(doc, events)
        ],
        "vague": sorted([position[a], position[b]] for a, b in vague),
    }
    values = {where: timex.value for where, timex in read_timexes(doc).items()}
    return _template().render(
        name=one_line(name),
        date=get_reference_date(doc),
        segments=_segments(text, events, values),
        rows=rows,
        axis=axis,
        conflicts=[one_line(conflict.message) for conflict in timeline.conflicts],
        data=data,
    )


def _segments(
    text: str, events: list[Extent], values: dict[Extent, str | None]
) -> list[dict[str, Any]]:
    """Cut the text wherever a span starts or ends. Of spans that overlap, the shortest shows."""
    cuts = sorted({0, len(text), *(end for where in [*events, *values] for end in where)})
    segments: list[dict[str, Any]] = [{"text": text[a:b]} for a, b in pairwise(cuts)]
    number = {cut: i for i, cut in enumerate(cuts)}
    marks: list[tuple[Extent, str, Any]] = [(where, "event", i) for i, where in enumerate(events)]
    marks += [
        (where, "value", one_line(value or "no such date")) for where, value in values.items()
    ]
    for (start, end), key, value in sorted(marks, key=lambda mark: mark[0][0] - mark[0][1]):
        for segment in segments[number[start] : number[end]]:
            segment[key] = value
    return segments


def _bars(graph: Chronology) -> tuple[list[tuple[float, float]], list[str]]:
    """Return where each event's bounds lie on an axis, in percent, and the axis's two ends.

    The bounds are evenly spaced, as a true scale could not show both years and minutes.
    """
    bounds = [(graph.bounds(event) or (None, None))[:2] for event in graph.order]
    times = sorted({end for own in bounds for end in own if end is not None})
    place = {time: 6 + 88 * i / max(len(times) - 1, 1) for i, time in enumerate(times)}
    bars = [
        (
            0 if first is None else round(place[first], 2),
            100 if last is None else round(place[last], 2),
        )
        for first, last in bounds
    ]
    whole = Bounds(times[0], times[-1]) if times else None
    return bars, [edge_words(whole, end) for end in (0, 1) if whole]
