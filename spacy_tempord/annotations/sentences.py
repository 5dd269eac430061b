"""Sentence boundaries for Docs that have none, and the bounded parts that models work on."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy
from spacy.tokens import Doc, Token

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
#: The start of a list item, heading or log entry.
_ENTRY = re.compile(
    r"[-*•#>]+\s|\d{1,3}[.)]\s|\[?\d{4}[-/]\d\d[-/]\d\d|\[?\d\d?[./]\d\d?[./]\d{2,4}\b"
    r"|\[?\d\d?:\d\d|[A-Z][a-z]{2} +\d\d? \d\d:\d\d"
    r"|(?:\d\d? [A-Z][a-z]+|[A-Z][a-z]+\.? \d\d?),?(?: \d{4})? ?(?::|[-–—] |\r?\n)"
)
#: A line that ends in one of these was wrapped, whatever the next one starts with.
_UNFINISHED = frozenset(
    ", at on in by of to from since until till before after between and or the about around "
    "was dated".split()
)


def ensure_sentences(doc: Doc) -> None:
    """Set sentence starts unless the Doc has them. A wrapped line does not end a sentence."""
    if doc.has_annotation("SENT_START"):
        return
    text = doc.text
    starts = [0] * len(doc)
    last: Token | None = None
    ended = quoted = False
    for token in doc:
        if token.is_space:
            continue
        word = token.text
        if last is not None:
            gap = text[last.idx + len(last) : token.idx]
            trailing = _TERMINATOR.fullmatch(word) or (
                word in _CLOSERS and (not gap or word == "''" or (word == '"' and quoted))
            )
            if "\n" in gap and _line_starts_sentence(text, gap, last, token):
                starts[token.i], ended, quoted = 1, False, False
            elif ended and not trailing:
                # In '"Why?" he asked' the sentence goes on.
                goes_on = word in ",;:" or (word[0].islower() and last.text != ".")
                starts[token.i], ended = int(not goes_on), False
            elif word in _OPENERS and _FINAL.fullmatch(last.text):
                starts[token.i] = 1
        if word == '"':
            quoted = not quoted
        elif _TERMINATOR.fullmatch(word):
            before = text[max(token.idx - 8, 0) : token.idx].split()
            ended = not (word == "." and before and _ABBREVIATION.fullmatch(before[-1]))
        last = token
    # Setting `is_sent_start` token by token would scan the Doc for a parse each time.
    if len(doc):
        flags: Any = numpy.array([1, *(1 if start else -1 for start in starts[1:])])
        doc.from_array(["SENT_START"], flags.astype("uint64"))


def _line_starts_sentence(text: str, gap: str, last: Token, token: Token) -> bool:
    if gap.count("\n") > 1:
        return True
    return last.lower_ not in _UNFINISHED and _ENTRY.match(text, token.idx) is not None


def sentence_parts(doc: Doc, max_tokens: int = MAX_PART_TOKENS) -> list[tuple[int, int]]:
    """Return the token ranges of the sentences, long ones in parts. They cover the Doc."""
    ensure_sentences(doc)
    flags = doc.to_array(["SENT_START", "IS_SPACE"])
    starts = [0]
    words_before = [0, *(flags[:, 1] == 0).cumsum().tolist()]
    for i in (flags[:, 0] == 1).nonzero()[0].tolist():
        # White space alone is no sentence: it would part two that are adjacent.
        if words_before[i] > words_before[starts[-1]]:
            starts.append(i)
    parts = []
    for start, end in zip(starts, [*starts[1:], len(doc)], strict=True):
        words = start + (flags[start:end, 1] == 0).nonzero()[0]
        count = -(-len(words) // max(max_tokens, 1))
        cuts = [start, *(int(words[len(words) * k // count]) for k in range(1, count)), end]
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
