"""Say where a character of a document lies, and who wrote it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from . import Layout, Line, read_layout
from .authors import HEAD_LINES, SALUTATION, is_prose, named_author, plain_line

#: "5.", "5.2", "(a)" or "iv)", with the space after it.
ITEM_NUMBER = re.compile(
    r"(?:\d{1,3}(?:\.\d{1,2}){1,3}\.?(?= +[^a-z\d])|\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})[.)]|\([A-Z]\))"
    r"[ \t]+"
)
#: Many courts number their paragraphs so.
_BRACKETED = re.compile(r"\[(\d{1,3})\][ \t]")
NOTE = re.compile(r"\[\^([\w ]+)\]:")
#: Counting lines from a mark stays cheap, since there is a new one after so many.
_LINES_PER_MARK = 200
#: More short lines than this are notes, each of which counts, and not a title.
_TITLE_LINES = 8


class Mark(NamedTuple):
    """What holds from `start` up to the next mark."""

    start: int
    #: `{}` stands for the line's number.
    place: str
    #: None is the document's own author, and "" someone else, who is not named.
    author: str | None = None
    #: The number of the line at `start`, if the place counts lines.
    line: int = 0


def locate(
    places: Sequence[Sequence[Any]], text: str, offset: int, author: str | None = None
) -> tuple[str, str | None]:
    """Return the place of a character and its author. `author` is that of the whole document.

    The marks may be plain lists, as they come back from JSON.
    """
    index = bisect_right(places, offset, key=lambda mark: mark[0]) - 1
    mark = Mark(*places[index]) if index >= 0 else Mark(0, "line {}", None, 1)
    place = mark.place
    if mark.line:
        place = place.replace("{}", str(mark.line + text.count("\n", mark.start, offset)))
    return place, author if mark.author is None else mark.author or None


def own_mail(layout: Layout) -> int:
    """Return the index of the message whose header opens the text, or 0."""
    for line in layout.lines[:12]:
        if line.kind == "header":
            return line.message
        if line.kind not in ("blank", "heading", "running", "date_line") and (
            line.end - line.body > 60
        ):
            break
    return 0


def own_author(text: str) -> str | None:
    layout = read_layout(text)
    return layout.messages[own_mail(layout)].author or named_author(text, layout)


def _voices(text: str, layout: Layout) -> list[tuple[str, str | None]]:
    """Return each message's stamp, if it is cited by that, and its author as a mark has it."""
    voices: list[tuple[str, str | None]] = []
    own = own_mail(layout)
    for index, message in enumerate(layout.messages):
        if message.parent is None or (message.kind == "entry" and not message.author):
            voices.append(("", None) if message.parent is None else voices[message.parent])
        else:
            words = text[slice(*message.date)].replace(">", " ").split() if message.date else []
            voices.append((" ".join(words), None if index == own else message.author or ""))
    return voices


def _blocks(text: str, layout: Layout) -> Iterator[tuple[Line, str]]:
    """Yield the lines that have content, each with what it opens: "row", "block" or nothing."""
    after_break = True
    for line in layout.lines:
        if line.kind not in ("blank", "running"):
            opens = after_break or line.kind == "item" or NOTE.match(text, line.body)
            yield line, "row" if line.kind == "row" else "block" if opens else ""
        after_break = line.kind in ("blank", "row") or text.startswith("#", line.body)


def _number(text: str, line: Line) -> str:
    if bracketed := _BRACKETED.match(text, line.body, line.end):
        return bracketed[1]
    found = ITEM_NUMBER.match(text, line.body, line.end)
    return found[0].strip().rstrip(".") if found else ""


def _body_start(text: str, layout: Layout) -> int:
    """Return where a reader starts to count: after a letterhead, a title or a greeting."""
    lines = [line for line, _ in islice(_blocks(text, layout), HEAD_LINES)]
    words = [plain_line(text[line.body : line.end]) for line in lines]
    greeting = next((n + 1 for n, one in enumerate(words) if SALUTATION.match(one)), 0)
    if sum(map(is_prose, words[:greeting])) > 1:  # It opens a letter that the text quotes.
        greeting = 0
    for n in range(greeting, min(greeting + _TITLE_LINES, len(lines))):
        if is_prose(words[n]) or lines[n].kind == "item":
            return lines[n].start
    return lines[greeting].start if greeting < len(lines) else 0


def _is_numbered(text: str, layout: Layout, body: int) -> bool:
    """Say whether the paragraphs have numbers to cite, which one short list does not make."""
    numbers: list[str] = []
    numbered = total = 0
    inside = False
    for line, opens in _blocks(text, layout):
        if opens:
            number = _number(text, line)
            inside = bool(number)
            numbers += [number] * number[:1].isdigit()
        total += (line.end - line.body) * (line.start >= body)
        numbered += (line.end - line.body) * inside
    return len(set(numbers)) > max(1, len(numbers) / 2) and 3 * numbered > total


def _labels(text: str, layout: Layout) -> Iterator[tuple[Line, str, bool]]:
    """Yield each line with its paragraph, row or note, and whether the text itself says that."""
    body = _body_start(text, layout)
    numbered = _is_numbered(text, layout, body)
    label, stated, main = "", False, ""
    paragraphs = tables = rows = 0
    for line, opens in _blocks(text, layout):
        rows = rows + 1 if opens == "row" else 0
        if rows:
            tables += rows == 1
            label, stated = f"table {tables}, row {rows}", False
        elif opens and (note := NOTE.match(text, line.body)):
            label, stated = f"note {note[1]}" if note[1].isdigit() else note[1], True
        elif opens and numbered:
            number = _number(text, line)
            main = number.rstrip(")") if number[:1].isdigit() else main
            stated = bool(number and main)
            if stated:
                label = f"para. {main}" + ("" if number[0].isdigit() else f"({number.strip('()')})")
            else:
                label = f"after para. {main}" if main else "before the numbered paragraphs"
        elif opens:
            is_heading = text.startswith("#", line.body) or line.start < body
            paragraphs += not is_heading
            label, stated = f"above para. {paragraphs + 1}" if is_heading else "", False
            label = label or f"para. {paragraphs}"
        yield line, label, stated


def find_places(
    text: str, pages: Sequence[tuple[int, int]] = (), *, by_line: bool
) -> tuple[Mark, ...]:
    """Map a document. `pages` has each page's offset and number.

    `by_line` says that the user's file has these very lines. In a converted one, they see pages
    and paragraphs.
    """
    layout = read_layout(text)
    voices = _voices(text, layout)
    if by_line and "\f" in text.rstrip():
        pages = [(one.start(), n) for n, one in enumerate(re.finditer(r"\A|(?<=\f)", text), 1)]
    marks: list[Mark] = []
    number, counted = 1, 0
    for line, label, stated in _labels(text, layout):
        number, counted = number + text.count("\n", counted, line.start), line.start
        stamp, author = voices[line.message]
        counts = by_line and not (stated or stamp)
        if not stated and (stamp or by_line or pages):
            label = stamp or ("line {}" if by_line else "")
        first = bisect_right(pages, line.start, key=lambda page: page[0])
        last = bisect_right(pages, line.end - 1, key=lambda page: page[0])
        for start, page in pages[max(first - 1, 0) : last] or [(0, 0)]:
            place = ", ".join(filter(None, [page and f"p. {page}", label]))  # type: ignore[list-item]
            is_far = counts and marks and number - marks[-1].line >= _LINES_PER_MARK
            if is_far or not marks or marks[-1][1:3] != (place, author):
                marks.append(Mark(max(start, line.start), place, author, number * counts))
    return tuple(marks)
