"""A sentence as the rules read it: lower case, no white space, each time expression one word."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..errors import TempordError
from . import words as lex
from .words import BREAK, STAMP

Range = tuple[int, int]


@dataclass
class Tokens:
    """Parallel lists, one place for each word that the rules see."""

    words: list[str] = field(default_factory=list)
    #: Capitalised in mid-sentence, or all capitals.
    names: list[bool] = field(default_factory=list)
    #: The caller's tokens that each word stands for.
    spans: list[Range] = field(default_factory=list)
    #: For each of the caller's tokens, its word; white space and quotes go to the word before.
    places: list[int] = field(default_factory=list)
    #: The index of the time expression at each `STAMP`.
    timexes: dict[int, int] = field(default_factory=dict)

    def at(self, i: int) -> str:
        return self.words[i] if 0 <= i < len(self.words) else ""

    def locate(self, span: Range) -> Range:
        """Turn a range of the caller's tokens into a range of words."""
        first, last = self.places[span[0]], self.places[span[1] - 1]
        if first < last and self.spans[first][1] <= span[0]:
            first += 1
        return first, last + 1


def check_ranges(what: str, ranges: Sequence[Range], length: int) -> None:
    for start, end in ranges:
        if not 0 <= start < end <= length:
            raise TempordError(
                f"The {what} ({start}, {end}) is empty or outside a sentence of {length} tokens. "
                "Give half-open token indices that count from the start of the sentence."
            )


def _opens_entry(words: Sequence[str], i: int, ends: dict[int, int], in_log: bool) -> bool:
    """Say whether the line at token `i` is a new entry and not wrapped prose."""
    if i >= len(words):
        return False
    if words[i] in lex.BULLETS or (words[i] == "[" and i + 1 in ends):
        return True
    if words[i].istitle() and words[i].lower() in lex.PREPOSITIONS:  # Below a heading.
        return True
    if i not in ends:
        return in_log and words[i][:1].isdigit()
    after = words[ends[i]] if ends[i] < len(words) else ""
    return in_log or after in (":", "-", "–", "|") or (len(after) > 3 and after.isupper())


def read_tokens(words: Sequence[str], timexes: Sequence[Range]) -> Tokens:
    """Simplify a sentence. Of overlapping time expressions the first is kept."""
    check_ranges("time expression", timexes, len(words))
    numbers = {start: n for n, (start, _) in reversed(list(enumerate(timexes)))}
    ends = {start: timexes[n][1] for start, n in numbers.items()}
    tokens = Tokens()
    cased = any(word.islower() for word in words)
    opening, in_log = True, False
    i = 0
    while i < len(words):
        text, end = words[i], ends.get(i, i + 1)
        word = text.lower().replace("’", "'")
        if i in ends:
            word = STAMP
            tokens.timexes[len(tokens.words)] = numbers[i]
        elif not text.strip():
            lines = text.count("\n")
            word = BREAK if lines > 1 or (lines and _opens_entry(words, end, ends, in_log)) else ""
        elif word == "'" and tokens.at(len(tokens.words) - 1).endswith("s"):
            word = "'s"
        elif word in lex.QUOTES:
            word = ""
        if word:
            capitalised = (text.istitle() and not opening) or (text.isupper() and len(text) > 2)
            tokens.words.append(word)
            tokens.names.append(cased and word != STAMP and capitalised)
            tokens.spans.append((i, end))
            if opening and (word == STAMP or word[0].isdigit()):
                in_log = in_log or len(tokens.words) < 4
            elif word in lex.STOPS or word[0].isalpha():
                opening = word in lex.STOPS or (opening and text.isupper() and len(text) > 2)
        tokens.places.extend([max(len(tokens.words) - 1, 0)] * (end - i))
        i = end
    return tokens
