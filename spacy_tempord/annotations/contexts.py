"""Each event's `context`: its sentence, its row or stamped line, or its part of a long sentence."""

import re

from spacy.tokens import Doc, Span

from ..dating.contexts import LONGEST, SHORTEST, WHOLE, context_ranges, plain_words
from ..layout import Layout, read_layout
from .sentences import by_sentence

#: No line with more characters than this is short enough to be kept whole.
_LONG_LINE = 600
#: A rule drawn in symbols, which would bury the words beside it.
_RULE = re.compile(r"((?:[^\w\s]|_){3})(?:[^\w\s]|_){118,}+")


def read_contexts(doc: Doc, text: str, events: list[Span]) -> dict[int, str]:
    """Return the contexts by the events' places in the list. `text` is the Doc's."""
    layout = read_layout(text)
    contexts, first = dict[int, str](), 0
    ranges = [(event.start, event.end) for event in events]
    for words, (own,) in by_sentence(doc, ranges) if ranges else ():
        found = context_ranges(words, list(own.values())) if own else []
        said = {one: _context(text, layout, doc, first, *one) for one in set(found)}
        contexts.update(zip(own, map(said.__getitem__, found), strict=True))
        first += len(words)
    return contexts


def _context(
    text: str, layout: Layout, doc: Doc, first: int, where: tuple[int, int], template: str
) -> str:
    span = doc[first + where[0] : first + where[1]]
    if line := _whole_line(layout, span):
        return _unquoted(text, layout, line)
    return template.format(_unquoted(text, layout, span))


def _whole_line(layout: Layout, span: Span) -> Span | None:
    """A row is one statement, and a word alone, or a few in an entry, need those beside them."""
    line = layout.lines[number := layout.line_at(span.end_char - 1)]
    is_wrapped = any(one.continues for one in layout.lines[number : number + 2])
    if is_wrapped or span.start_char < line.start or line.end - line.body > _LONG_LINE:
        return None
    is_entry = line.stamp or line.kind == "item"
    if line.kind != "row" and len(span) >= (SHORTEST if is_entry else 2):
        return None
    whole = span.doc.char_span(line.body, line.end, alignment_mode="expand")
    return whole if whole and len(whole) <= (LONGEST if line.kind == "row" else WHOLE) else None


def _unquoted(text: str, layout: Layout, span: Span) -> str:
    start, end = span.start_char, span.end_char
    lines = layout.lines[layout.line_at(start) : layout.line_at(end - 1) + 1]
    parts = [(line, text[max(start, line.body) : min(end, line.end)]) for line in lines]
    parts = [(line, _RULE.sub(r"\1…", part)) for line, part in parts if part.strip()]
    if not parts:
        return " ".join(span.text.split())
    line = parts[0][0]
    kind = line.kind if start <= line.body or line.kind == "row" else "text"
    return plain_words(" ".join(part for _, part in parts), kind)
