"""Which pairs of events get a link."""

from collections.abc import Callable
from functools import partial

from spacy.tokens import Doc

from ..annotations.sentences import part_numbers, sentence_parts
from ..errors import TempordError

Candidates = Callable[[Doc, list[tuple[int, int]]], list[tuple[int, int]]]


def build_nearby_pairs(max_sentences: int = 1, max_following: int = 48) -> Candidates:
    """Pair each event with at most `max_following` later ones, `max_sentences` apart at most."""
    if max_sentences < 0 or max_following < 1:
        raise TempordError("Set max_sentences to 0 or more, and max_following to 1 or more.")
    return partial(nearby_pairs, max_sentences=max_sentences, max_following=max_following)


def nearby_pairs(
    doc: Doc, events: list[tuple[int, int]], *, max_sentences: int, max_following: int
) -> list[tuple[int, int]]:
    if len(events) < 2:
        return []
    parts = part_numbers(sentence_parts(doc), [start for start, _ in events])
    pairs = []
    for i, part in enumerate(parts):
        for j in range(i + 1, min(i + 1 + max_following, len(parts))):
            if parts[j] - part > max_sentences:
                break
            pairs.append((i, j))
    return pairs
