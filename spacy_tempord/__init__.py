"""What happened in which order, and when: temporal ordering for spaCy."""

from .annotations.extensions import register_extensions
from .annotations.links import TemporalLink
from .annotations.timeline import Timeline
from .annotations.timeline_views import TimelineEntry
from .errors import TempordError
from .timex import Timex

__all__ = ["TempordError", "TemporalLink", "Timeline", "TimelineEntry", "Timex"]

register_extensions()
