"""Find the expressions in a text, without resolving them."""

from itertools import accumulate

from .combine import merge_neighbours
from .origins import join_origins
from .partial import Mention
from .parts import DIGITS, MARKED, pattern
from .prefixes import add_prefixes
from .ranges import link_ranges
from .rules import AFTER_THE, FIRST_WORDS, REACH, Compiled, Scan, rules_starting
from .text import PlainText

# Digits that continue a word or number start nothing, so long codes cost one step.
_WORD = r"([a-z]+|(?<![\w])\d+|'(?=\d)|[½¼¾])"


def _longest(scan: Scan, rules: Compiled, start: int) -> Mention | None:
    lower = scan.text.lower
    matches = [(match, read) for regex, read in rules if (match := regex.match(lower, start))]
    if len(matches) > 1:
        matches.sort(key=lambda candidate: -candidate[0].end())
    for match, read in matches:
        meaning = read(match, scan)
        if meaning is not None:
            return Mention(start, match.end(), meaning)
    return None


def _inside_word(text: PlainText, start: int, end: int) -> bool:
    edges = text.lower[start - 1 : start] + text.lower[end : end + 1]
    return any(character.isalnum() or character == "_" for character in edges)


def _give_back_full_stop(text: PlainText, mention: Mention) -> None:
    """Leave out the stop of "in Jan." or "on Wed." when it also ends the sentence."""
    if text.lower[mention.end - 1] != "." or not text.before(mention.end, r"[a-z]{3}\.", 4):
        return
    if text.cased_after(mention.end, r"\s*$|\s[A-Z]"):
        mention.end -= 1


def find_mentions(text: PlainText, *, trusting: bool = False) -> list[Mention]:
    """Return the expressions in text order. The grammar runs only at words that can start one."""
    scan, done = Scan(text, trusting), 0
    pieces = pattern(_WORD).split(text.lower)
    # The empty word gives the last real one something to be followed by.
    words, starts = [*pieces[1::2], ""], list(accumulate(map(len, pieces)))[::2]
    for index in [i for i, word in enumerate(words) if word in FIRST_WORDS or word.isdigit()]:
        word, following = words[index : index + 2]
        if word == "the" and following not in AFTER_THE and not following.isdigit():
            continue
        if starts[index] < done:
            continue
        ahead = {*words[index : index + REACH], MARKED + pieces[2 * index + 2][:1]}
        word = DIGITS if word.isdigit() else word
        mention = _longest(scan, rules_starting(word, ahead), starts[index])
        if mention and (word == DIGITS or not _inside_word(text, mention.start, mention.end)):
            scan.found.append(mention)
            done = mention.end
    add_prefixes(text, scan.found)
    mentions = join_origins(text, merge_neighbours(text, scan.found))
    link_ranges(text, mentions)
    for mention in mentions:
        _give_back_full_stop(text, mention)
    return mentions
