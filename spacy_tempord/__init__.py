"""What happened in which order, and when: temporal ordering for spaCy."""

from typing import Any

from .annotations.extensions import register_extensions
from .annotations.links import TemporalLink
from .annotations.timeline import Timeline
from .annotations.timeline_views import TimelineEntry
from .errors import TempordError
from .timex import Timex

__all__ = ["TemporalLink", "TempordError", "Timeline", "TimelineEntry", "Timex", "compare_systems"]

register_extensions()


def __getattr__(name: str) -> Any:
    """Import `compare_systems` on first use: every spaCy pipeline imports this package."""
    if name == "compare_systems":
        from .training.comparison import compare_systems

        return compare_systems
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
