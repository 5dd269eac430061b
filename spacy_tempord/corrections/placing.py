"""Find some words in one document, which may have been edited since they were quoted."""

import re
from difflib import SequenceMatcher

from ..timex import find_timexes
from .changes import Words
from .quoting import CONTEXT
from .texts import SENTENCE_END, Text, words_of

#: After an edit, a place fits with this share of the words around it, and so much more than
#: any other place has.
_ENOUGH, _LEAD = 0.6, 0.15
#: So many words may have been put in on each side.
_SLACK = 4
#: A misspelt word is this much like the right one.
_RESPELT = 0.7
_GONE = "the document no longer has these words."


class Lost(Exception):
    """Why a change does not fit, as the rest of a sentence."""


def _parts(words: Words) -> tuple[list[str], list[str], list[str]]:
    before, word, after = (words_of(words.get(key, "")) for key in ("before", "word", "after"))
    return before, word, after


def exact_places(text: Text, words: Words) -> list[int]:
    before, word, after = _parts(words)
    return [i + len(before) for i in text.places(before + word + after)] if word else []


def find_place(text: Text, words: Words, *, exactly: bool = False) -> tuple[int, int]:
    """Return the range of the event's words. With `exactly`, all those around it must be there."""
    word, check = words_of(words["word"]), words.get("check", "")
    places, exact = text.places(word), exact_places(text, words)
    counted = re.fullmatch(r"(\d{1,9}) of (\d{1,9})", words.get("nth", "").strip())
    nth, count = (int(counted[1]), int(counted[2])) if counted else (1, 1)
    expected = places[nth - 1] if 0 < nth <= len(places) and (counted or check) else None
    # Text that is added at the end, as to a log, leaves the count from the start as it was.
    has_grown = len(places) > count and check[-4:] == text.check[-4:]
    is_in_step = len(places) == count
    if len(exact) == 1 and not words.get("repeated"):
        first = exact[0]
    elif expected in exact and is_in_step:
        first = expected
    elif exact and (own := _only_unquoted(text, exact)) is not None and not words.get("repeated"):
        first = own
    elif expected in exact and has_grown:
        first = expected
    elif exact:
        raise Lost(_which(len(exact), bool(check)))
    elif exactly or words.get("repeated"):
        raise Lost(_GONE)
    elif respelt := _respelt(text, words):
        return respelt
    elif (own := _same_sentence(text, words, expected if is_in_step else None)) is not None:
        first = own
    else:
        first = _edited_place(text, words, places)
        # With one of the word's places gone, what is left may be a look-alike.
        if check and (len(places) < count or (is_in_step and first != expected)):
            raise Lost("the text around these words has changed too much to be sure of them.")
    assert first is not None
    return first, first + len(word)


def _which(count: int, was_quoted: bool) -> str:
    if was_quoted:
        return "these words are repeated, and the document has changed: which are meant is unclear."
    return f"these words are in {count} places. Give more of those 'before' and 'after'."


def _only_unquoted(text: Text, places: list[int]) -> int | None:
    """A reply that quotes the words has been added to their thread."""
    own = [i for i in places if not text.is_quoted(i)]
    return own[0] if len(own) == 1 else None


def _same_sentence(text: Text, words: Words, expected: int | None) -> int | None:
    """Its neighbours have changed, as in a log. Its own time, or else its count, must tell it."""
    before = SENTENCE_END.split(words.get("before", ""))[-1]
    after = SENTENCE_END.split(words.get("after", ""))[0]
    places = exact_places(text, {"before": before, "word": words["word"], "after": after})
    is_timed = any(x.timex.type in ("DATE", "TIME") for x in find_timexes(f"{before} {after}"))
    is_told = is_timed or (places == [expected] and len(words_of(f"{before} {after}")) >= _SLACK)
    return places[0] if len(places) == 1 and is_told else None


def _respelt(text: Text, words: Words) -> tuple[int, int] | None:
    before, word, after = _parts(words)
    if len(before) + len(after) < CONTEXT[0]:
        return None
    starts = [i + len(before) for i in text.places(before)] if before else [0]
    found = [
        (first, last)
        for first in starts
        for last in range(first + 1, min(first + len(word) + 1, len(text.words)) + 1)
        if text.words[last : last + len(after)] == after
        and SequenceMatcher(None, "".join(word), "".join(text.words[first:last])).ratio()
        >= _RESPELT
    ]
    return found[0] if len(found) == 1 else None


def _side(old: list[str], new: list[str]) -> tuple[float, float]:
    """Return the weight of the old words that are left, and of all. Both lists go outward."""
    weights = [1 / (2 + distance) for distance in range(len(old))]
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return sum(sum(weights[start : start + size]) for start, _, size in blocks), sum(weights)


def _edited_place(text: Text, words: Words, places: list[int]) -> int:
    before, word, after = _parts(words)
    before, after = before[::-1][: CONTEXT[0]], after[: CONTEXT[0]]
    reach = CONTEXT[0] + _SLACK

    def likeness(i: int) -> float:
        left = _side(before, text.words[max(i - reach, 0) : i][::-1])
        right = _side(after, text.words[i + len(word) : i + len(word) + reach])
        return (left[0] + right[0]) / (left[1] + right[1])

    ranked = sorted(((likeness(i), i) for i in places), reverse=True)
    if not ranked or ranked[0][0] < _ENOUGH:
        raise Lost(_GONE)
    rivals = [i for share, i in ranked if share > ranked[0][0] - _LEAD]
    first = rivals[0] if len(rivals) == 1 else _only_unquoted(text, rivals)
    if first is None:
        raise Lost("the text around these words has changed, and several places are like it.")
    if _has_other_time(text, words, first, reach):
        raise Lost("a date or time beside these words has changed, so it may be another event.")
    return first


def _has_other_time(text: Text, words: Words, first: int, reach: int) -> bool:
    """The same line on another day of a log is another event."""
    after = SENTENCE_END.split(words.get("after", ""))[0]
    old = f"{words.get('before', '')}{words['word']}{after}"
    times = [words_of(old[start:end]) for start, end, _ in find_timexes(old)]
    size = len(words_of(words.get("before", ""))) + _SLACK
    near = " ".join(["", *text.words[max(first - size, 0) : first + reach + 1], ""])
    return any(f" {' '.join(time)} " not in near for time in times)
