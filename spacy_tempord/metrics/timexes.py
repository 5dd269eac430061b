"""The TempEval-3 scores for time expressions (UzZaman et al. 2013)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

#: Start and end offsets, TIMEX3 type and TIMEX3 value.
Annotation = tuple[int, int, str, str | None]


def _align(
    gold: Sequence[Annotation], predicted: Sequence[Annotation]
) -> Iterator[tuple[Annotation, Annotation]]:
    """Pair annotations one to one: equal extents first, then overlapping ones in text order."""
    by_extent: dict[tuple[int, int], list[Annotation]] = {}
    for guess in predicted:
        by_extent.setdefault((guess[0], guess[1]), []).append(guess)
    unmatched = []
    for truth in sorted(gold, key=lambda annotation: annotation[:2]):
        if same := by_extent.get((truth[0], truth[1])):
            yield truth, same.pop(0)
        else:
            unmatched.append(truth)
    rest = [guess for extent in sorted(by_extent, reverse=True) for guess in by_extent[extent]]
    for truth in unmatched:
        while rest and rest[-1][1] <= truth[0]:
            rest.pop()
        if rest and rest[-1][0] < truth[1]:
            yield truth, rest.pop()


def score_timexes(
    documents: Iterable[tuple[Sequence[Annotation], Sequence[Annotation]]],
) -> dict[str, float]:
    """Score pairs of gold and predicted annotations, micro-averaged over documents.

    `strict_*` needs equal extents and `relaxed_*` overlapping ones. `type_f` and `value_f` are the
    relaxed F1 that is left when the attribute must be equal too.
    """
    counts: Counter[str] = Counter()
    for gold, predicted in documents:
        counts.update(gold=len(gold), predicted=len(predicted))
        for truth, guess in _align(gold, predicted):
            counts["relaxed"] += 1
            counts["strict"] += tuple(truth[:2]) == tuple(guess[:2])
            counts["type"] += truth[2] == guess[2]
            counts["value"] += truth[3] == guess[3]
    scores = {}
    for name in ("strict", "relaxed"):
        scores[f"{name}_p"] = counts[name] / max(1, counts["predicted"])
        scores[f"{name}_r"] = counts[name] / max(1, counts["gold"])
    for name in ("strict", "relaxed", "type", "value"):
        scores[f"{name}_f"] = 2 * counts[name] / max(1, counts["gold"] + counts["predicted"])
    return scores
