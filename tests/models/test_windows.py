from itertools import pairwise
from random import Random

import pytest

from spacy_tempord.annotations.sentences import MAX_PART_TOKENS, sentence_parts
from spacy_tempord.models.windows import sentence_windows


@pytest.mark.parametrize("seed", range(5))
def test_adjacent_sentences_share_a_bounded_window(blank, seed):
    rng = Random(seed)
    doc = blank(" ".join("word " * rng.choice([1, 9, 30, 80, 400]) + "end." for _ in range(30)))
    windows = sentence_windows(doc, 100)
    assert max(end - start for start, end in windows) <= 2 * MAX_PART_TOKENS
    for (first, _), (_, last) in pairwise(sentence_parts(doc)):
        assert sum(start <= first and last <= end for start, end in windows) == 1
