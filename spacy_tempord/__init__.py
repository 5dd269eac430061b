"""What happened in which order, and when: temporal ordering for spaCy."""

from importlib import import_module
from typing import Any

from .annotations.extensions import register_extensions
from .annotations.links import TemporalLink
from .annotations.timeline import Timeline
from .annotations.timeline_views import TimelineEntry
from .errors import TempordError
from .timex import Timex

__all__ = [
    "TemporalLink",
    "TempordError",
    "Timeline",
    "TimelineEntry",
    "Timex",
    "compare_systems",
    "export_doc",
    "read_export",
]

#: Every spaCy pipeline imports this package, so these are imported on first use.
_LATE = {
    "compare_systems": ".training.comparison",
    "export_doc": ".export.formats",
    "read_export": ".corpora.annotated",
}


def __getattr__(name: str) -> Any:
    if name not in _LATE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LATE[name], __name__), name)


def _draw(timeline: Timeline) -> str:
    from .export.page import notebook_html

    return notebook_html(timeline)


Timeline.draw = _draw
register_extensions()
