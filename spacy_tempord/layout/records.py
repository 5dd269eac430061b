"""What a layout holds."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal, NamedTuple

KINDS = (
    "text",
    "blank",
    "heading",
    "item",
    "row",
    "stamp",
    "header",
    "attribution",
    "date_line",
    "running",
)

#: Character offsets, the start first.
Extent = tuple[int, int]


@dataclass(slots=True)
class Line:
    """One line, without its line break."""

    start: int
    end: int
    #: Where the line's own content starts, after quote marks and indentation.
    body: int
    #: How many quote marks it has.
    depth: int
    kind: str = "text"
    #: The index of the heading that it lies under; a heading's is its parent's.
    heading: int | None = None
    #: The index of its message; 0 is the document itself.
    message: int = 0
    #: A heading's rank: 1 to 6 as in Markdown, and more for those that have no marks.
    level: int = 0
    #: Where it states the date or time that it is filed under.
    stamp: Extent | None = None
    author: str | None = None
    #: Whether it only carries on the line before, as wrapped text does.
    continues: bool = False


class Message(NamedTuple):
    """A part of a text with its own "now". An "entry" is a stamped line or a dated section."""

    kind: Literal["document", "mail", "reply", "entry"]
    #: The index of its first line.
    line: int
    #: Where the text states its date.
    date: Extent | None
    author: str | None
    #: The index of the message that holds or quotes it.
    parent: int | None


class Layout(NamedTuple):
    """The lines and messages of a text, each in text order. Neither list is ever empty."""

    lines: list[Line]
    messages: list[Message]

    def line_at(self, offset: int) -> int:
        """Return the index of the line that holds a character."""
        return max(0, bisect_right(self.lines, offset, key=lambda line: line.start) - 1)
