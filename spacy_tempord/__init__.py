"""What happened in which order, and when: temporal ordering for spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import TempordError
from .interrupts import is_command

if TYPE_CHECKING:
    from .annotations.links import TemporalLink
    from .annotations.timeline_views import Citation, TimelineEntry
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
    "Citation": ".annotations.timeline_views",
    "TemporalLink": ".annotations.links",
    "Timeline": ".formats.notebook",
    "TimelineEntry": ".annotations.timeline_views",
    "Timex": ".timex",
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


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


# The command gets the extensions with its first pipeline, so that --help needs no spaCy.
if not is_command():
    import_module(".pipeline.extensions", __name__)
