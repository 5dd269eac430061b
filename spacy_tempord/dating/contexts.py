"""Choose the words that tell of an event, so that a timeline row can be read alone."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

Range = tuple[int, int]

#: In tokens: a sentence up to the first is kept whole, and a cut one may grow to the second.
WHOLE, LONGEST = 40, 55
#: Fewer tokens than this say too little alone.
SHORTEST = 5
#: A cut sentence goes on for at most so many tokens after its event.
_AHEAD = 30
ELLIPSIS = "…"

_PAUSES = frozenset(", ; : – — -- - |".split())
_LOOSE_ENDS = _PAUSES | {"."}
#: The tokenizer leaves a full stop on its word when a footnote's mark follows: "game.[7".
_NOTED_STOP = re.compile(r"[.!?][\"”’']?\[\d+(?:\]\[\d+)*$")
_MARKS = [
    (re.compile(pattern), kept)
    for pattern, kept in (
        (r"!?\[([^\[\]]*)\]\((?:https?:|mailto:|[#/.])[^()\s]*\)?", r"\1"),
        (r"(?<=[.,;:!?\"”’)])(?:\[\d{1,3}\])+| ?\[\^\w+\]:?|^(?:\[\d{1,3}\])+", ""),
        (r"(?<![\w*])(\*{1,3}|~~)(?=[^\s*])([^*~]*[^\s*~])\1(?![\w*])", r"\2"),
        (r"(?<![\w`])(_|__(?=[^_]* ))(?=[^\s_])([^_]*[^\s_])\1(?![\w`])", r"\2"),
        (r"`+|(?<!\S)\*\*(?=\w)|(?<=[\w.:])\*\*(?!\S)", ""),
    )
]
#: Each of those needs one of these.
_ANY_MARK = re.compile(r"[\[*~_`]")
_LINE_MARKS = re.compile(r"^(?:#{1,6} |[-*+•◦▪] (?:\[[ xX]\] )?)| #+$")
_ITEM_NUMBER = re.compile(r"^(?:\d{1,3}(?:\.\d{1,2})*[.)]?|\(?(?:[a-z]|[ivx]+|\d+)\)) (?=[^a-z\d])")


def _pieces(words: Sequence[str]) -> list[int]:
    """Return where the parts of a sentence start that stand alone, and its end."""
    cuts, depth = [0], 0
    for i, word in enumerate(words, start=1):
        depth = max(0, depth + (word == "(") - (word == ")"))
        noted = word == "]" and i > 1 and _NOTED_STOP.search(words[i - 2][-40:])
        is_cut = noted or (word == ";" and not depth and len(words) > WHOLE)
        if is_cut and min(i - cuts[-1], len(words) - i) >= SHORTEST:
            cuts.append(i)
    return [*cuts, len(words)]


def _around(event: Range, piece: Range, pauses: list[int]) -> Range:
    """Go on to the next pause, and back as far as there is room: the subject comes first."""
    stop = min(pauses[bisect_left(pauses, min(event[1] + SHORTEST, piece[1]))], piece[1])
    end = stop if stop - event[1] <= _AHEAD else event[1] + _AHEAD // 2
    start = max(min(end - LONGEST, event[0]), piece[0])
    if start > piece[0]:
        opening = pauses[bisect_left(pauses, start - 1)] + 1
        start = opening if opening + SHORTEST <= event[0] else start + (event[0] - start) // 3
    return start, piece[1] if piece[1] - start <= WHOLE or piece[1] - end < SHORTEST else end


def context_ranges(words: Sequence[str], events: Sequence[Range]) -> list[tuple[Range, str]]:
    """Return for each event of a sentence its tokens, and a template that shows a cut phrase."""
    cuts = _pieces(words)
    pauses = [-1, *(i for i, word in enumerate(words) if word in _PAUSES), len(words)]
    clean = {*cuts, *pauses, *(i + 1 for i in pauses)}
    contexts = []
    for event in events:
        after = min(bisect_right(cuts, event[0]), len(cuts) - 1)
        start, end = cuts[after - 1], cuts[after]
        if end - start > WHOLE:
            start, end = _around(event, (start, end), pauses)
        template = ELLIPSIS * (start not in clean) + "{}" + ELLIPSIS * (end not in clean)
        while end > event[1] and (words[end - 1] in _LOOSE_ENDS or words[end - 1].isspace()):
            end -= 1
        contexts.append(((min(start, event[0]), max(end, event[1])), template))
    return contexts


def plain_words(text: str, kind: str = "text") -> str:
    """Put text on one line, without Markdown's marks. `kind` is that of a line that it opens."""
    plain = text = " ".join(text.split())
    if kind == "row":
        plain = " – ".join(filter(None, map(str.strip, plain.split("|"))))
    plain = _LINE_MARKS.sub("", plain)
    if kind == "item":
        plain = _ITEM_NUMBER.sub("", plain)
    for pattern, kept in _MARKS if _ANY_MARK.search(plain) else ():
        plain = pattern.sub(kept, plain)
    return re.sub(r"(?<=[a-z]{3})\.$", "", plain.strip()) or text
