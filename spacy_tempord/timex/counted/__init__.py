"""Times that are counted from an event: read the count, and resolve it from the event's date."""

from .count import Count, resolve_count
from .reading import count_of

__all__ = ["Count", "count_of", "resolve_count"]
