"""Read how a plain text is laid out: its headings, lists, tables, stamps and messages."""

from functools import lru_cache

from .lines import read_lines
from .messages import read_messages
from .records import KINDS, Extent, Layout, Line, Message
from .shapes import INVISIBLE

__all__ = ["INVISIBLE", "KINDS", "Extent", "Layout", "Line", "Message", "read_layout"]


@lru_cache(maxsize=8)
def read_layout(text: str) -> Layout:
    """Return a text's layout, in linear time. Callers share the result and must not change it."""
    lines = read_lines(text)
    return Layout(lines, read_messages(text, lines))
