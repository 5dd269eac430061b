"""Read how a plain text is laid out: its headings, lists, tables, stamps and messages."""

from functools import lru_cache

from .lines import read_lines
from .messages import read_messages
from .records import KINDS, Extent, Layout, Line, Message
from .shapes import INVISIBLE

__all__ = ["INVISIBLE", "KINDS", "Extent", "Layout", "Line", "Message", "forget", "read_layout"]

#: Many texts up to this length are on their way through a pipeline at once.
_SHORT = 4000


def read_layout(text: str) -> Layout:
    """Return a text's layout, in linear time. Callers share the result and must not change it."""
    return _read_short(text) if len(text) <= _SHORT else _read_long(text)


def forget() -> None:
    """Empty the cache, so that a measurement includes the layout."""
    _read_short.cache_clear()
    _read_long.cache_clear()


def _read(text: str) -> Layout:
    lines = read_lines(text)
    return Layout(lines, read_messages(text, lines))


_read_short, _read_long = lru_cache(maxsize=512)(_read), lru_cache(maxsize=8)(_read)
