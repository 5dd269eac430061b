"""What happened in which order, and when: temporal ordering for spaCy."""

from importlib import import_module
from typing import Any

from . import interrupts  # noqa: F401
from .annotations.extensions import register_extensions
from .annotations.links import TemporalLink
from .annotations.timeline_views import Citation, TimelineEntry
from .errors import TempordError
from .formats.notebook import Timeline
from .timex import Timex

__all__ = [
    "Citation",
    "TemporalLink",
    "TempordError",
    "Timeline",
    "TimelineEntry",
    "Timex",
    "compare_systems",
    "export_doc",
    "merge_timelines",
    "read_documents",
    "read_export",
]

#: Every spaCy pipeline imports this package, so these are imported on first use.
_LATE = {
    "compare_systems": ".evaluation.comparison",
    "export_doc": ".formats.writers",
    "merge_timelines": ".merging.merge",
    "read_documents": ".batch.reading",
    "read_export": ".formats.readers",
}


def __getattr__(name: str) -> Any:
    if name not in _LATE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LATE[name], __name__), name)


register_extensions(Timeline)
