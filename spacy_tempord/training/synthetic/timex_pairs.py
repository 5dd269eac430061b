"""The synthetic corpus that pretrains and tests `timex_embedder`."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations, islice
from random import Random

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ...annotations import store
from ...annotations.timexes import TIMEXES, write_timex
from ...errors import TempordError
from ...models.timex_targets import pair_label
from ...timex import Timex
from .timex_grammar import Expression, sample_group, sample_kind

#: Training reads groups, because eight encoded expressions give up to 28 pairs.
GROUP_SIZE = 8
HELD_OUT_SIZES = {"dev": 2000, "test": 5000}


def _key(a: Expression, b: Expression) -> frozenset[str]:
    return frozenset((a.text, b.text))


@lru_cache(maxsize=2)
def held_out_pairs(split: str) -> list[list[Expression]]:
    """Return the different pairs of dev or test. They are the same for every training seed."""
    rng = Random(split)
    taken = {_key(*pair) for pair in held_out_pairs("test")} if split == "dev" else set()
    pairs: list[list[Expression]] = []
    while len(pairs) < HELD_OUT_SIZES[split]:
        kind = sample_kind(rng)
        while True:
            a, b = sample_group(rng, kind, 2)
            known = pair_label(a.bounds, b.bounds) is not None
            if known and a.text != b.text and _key(a, b) not in taken:
                break
        taken.add(_key(a, b))
        pairs.append([a, b])
    return pairs


def training_groups(seed: int) -> Iterator[list[Expression]]:
    """Yield groups without end, none of which holds a pair of dev or test."""
    rng = Random(seed)
    held_out = {_key(*pair) for split in HELD_OUT_SIZES for pair in held_out_pairs(split)}
    while True:
        group = sample_group(rng, sample_kind(rng), GROUP_SIZE)
        barred = {b for a, b in combinations(group, 2) if _key(a, b) in held_out}
        yield [expression for expression in group if expression not in barred]


def to_example(nlp: Language, group: list[Expression]) -> Example:
    """Make each expression one token of a Doc."""
    doc = Doc(nlp.vocab, words=[expression.text for expression in group])
    # Nothing needs predicting: the component reads and scores the reference.
    predicted = Doc(nlp.vocab, words=[token.text for token in doc])
    predicted.spans[TIMEXES] = []
    doc.spans[TIMEXES] = [doc[i : i + 1] for i in range(len(doc))]
    for token, expression in zip(doc, group, strict=True):
        write_timex(
            doc, store.extent(token), Timex("DATE", None, bounds=expression.bounds), "given"
        )
    return Example(predicted, doc)


def build_timex_corpus(
    split: str, seed: int = 0, limit: int = 0
) -> Callable[[Language], Iterator[Example]]:
    """Return a reader of "train", "dev" or "test". Without a `limit`, "train" is endless."""
    if split != "train" and split not in HELD_OUT_SIZES:
        raise TempordError(f'{split!r} is not a split. Use "train", "dev" or "test".')

    def read(nlp: Language) -> Iterator[Example]:
        groups = training_groups(seed) if split == "train" else held_out_pairs(split)
        return (to_example(nlp, group) for group in islice(groups, limit or None))

    return read
