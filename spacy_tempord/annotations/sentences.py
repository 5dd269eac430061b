"""Sentence boundaries for Docs that have none, and the bounded parts that models work on."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy
from spacy.attrs import IS_SPACE, SENT_START
from spacy.tokens import Doc, Token

from ..layout import Layout, read_layout

#: A longer sentence is cut into even parts, each of which counts as a sentence.
MAX_PART_TOKENS = 100

_TERMINATOR = re.compile(r"[.!?…]+")
_CLOSERS = frozenset(["'", "''", '"', "”", "’", ")", "]", "»"])
#: Abbreviations that the tokenizer parts from their full stop ("Wed." becomes "We", "d", ".").
_ABBREVIATION = re.compile(
    r"(?i:mon|tues?|wed|thur?s?|fri|approx|ca|dept|fig|vol|art|sgt|lt|col|capt|maj|cmdr|pres|ft)"
    r"|Sat|Sun|Nos?"
)
#: Abbreviations that keep their full stop and can also end a sentence.
_FINAL = re.compile(r"(?i:[ap]\.m\.|etc\.|inc\.|corp\.|co\.|ltd\.|jr\.)|(?:[A-Z]\.){2,}")
_OPENERS = frozenset(
    "A An The This That These Those He She It We They I His Her Its Their Our But And Then "
    "There In On At By After Before When Later Earlier".split()
)


def ensure_sentences(doc: Doc) -> None:
    """Set sentence starts unless the Doc has them. A wrapped line does not end a sentence."""
    if doc.has_annotation("SENT_START"):
        return
    text = doc.text
    layout = read_layout(text)
    starts = [0] * len(doc)
    last: Token | None = None
    ended, quoted, end = False, False, 0
    for token in doc:
        if token.is_space:
            continue
        word, start = token.text, token.idx
        gap, end = text[end:start], start + len(word)
        if last is not None and (ended or gap not in ("", " ") or word in _OPENERS):
            trailing = _TERMINATOR.fullmatch(word) or (
                word in _CLOSERS and (not gap or word == "''" or (word == '"' and quoted))
            )
            if gap.strip(" ") and _starts_block(layout, last, token):
                starts[token.i], ended, quoted = 1, False, False
            elif ended and not trailing:
                # In '"Why?" he asked' the sentence goes on.
                goes_on = word in ",;:" or (word[0].islower() and last.text != ".")
                starts[token.i], ended = int(not goes_on), False
            elif word in _OPENERS and _FINAL.fullmatch(last.text):
                starts[token.i] = 1
        if word == '"':
            quoted = not quoted
        elif not word.isalnum() and _TERMINATOR.fullmatch(word):
            before = text[max(start - 8, 0) : start].split()
            ended = not (word == "." and before and _ABBREVIATION.fullmatch(before[-1]))
        last = token
    # Setting `is_sent_start` token by token would scan the Doc for a parse each time.
    if len(doc):
        flags: Any = numpy.array([1, *(1 if start else -1 for start in starts[1:])])
        doc.from_array(["SENT_START"], flags.astype("uint64"))


def _starts_block(layout: Layout, last: Token, token: Token) -> bool:
    """Say whether a token is the first of a paragraph, heading, item, row or stamped line."""
    line = layout.lines[layout.line_at(token.idx)]
    return last.idx < line.start and not line.continues


def sentence_parts(doc: Doc, max_tokens: int = MAX_PART_TOKENS) -> list[tuple[int, int]]:
    """Return the token ranges of the sentences, long ones in parts. They cover the Doc."""
    flags = doc.to_array([SENT_START, IS_SPACE])
    if not flags[1:, 0].any():
        ensure_sentences(doc)
        flags = doc.to_array([SENT_START, IS_SPACE])
    words = (flags[:, 1] == 0).nonzero()[0].tolist()
    # Each sentence's first token, and how many words stand before it.
    starts = [(0, 0)]
    for i in (flags[:, 0] == 1).nonzero()[0].tolist():
        # White space alone is no sentence: it would part two that are adjacent.
        if (before := bisect_left(words, i)) > starts[-1][1]:
            starts.append((i, before))
    parts = []
    for (start, first), (end, last) in pairwise([*starts, (len(doc), len(words))]):
        count = -(-(last - first) // max(max_tokens, 1))
        cuts = [start, *(words[first + (last - first) * k // count] for k in range(1, count)), end]
        parts += [(a, b) for a, b in pairwise(cuts) if a < b]
    return parts


def part_numbers(parts: list[tuple[int, int]], tokens: list[int]) -> list[int]:
    """Return the number of the part in which each token lies."""
    starts = [start for start, _ in parts]
    return [bisect_right(starts, token) - 1 for token in tokens]


def by_sentence(
    doc: Doc, *groups: list[tuple[int, int]]
) -> Iterator[tuple[list[str], list[dict[int, tuple[int, int]]]]]:
    """Yield each sentence's words and, for each group of token ranges, those that start in it.

    They come by their index in the group, counted from the sentence's start and cut at its end.
    """
    parts = sentence_parts(doc, max_tokens=len(doc))
    members: list[list[dict[int, tuple[int, int]]]] = [[{} for _ in groups] for _ in parts]
    for g, ranges in enumerate(groups):
        for i, number in enumerate(part_numbers(parts, [start for start, _ in ranges])):
            first, last = parts[number]
            members[number][g][i] = ranges[i][0] - first, min(ranges[i][1], last) - first
    for (first, last), own in zip(parts, members, strict=True):
        yield [token.text for token in doc[first:last]], own
