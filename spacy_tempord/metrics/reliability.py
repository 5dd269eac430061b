"""How far scores can be trusted. An answer is its score, and whether it was right."""

from collections.abc import Sequence

Answer = tuple[float, bool]


def calibration_error(answers: Sequence[Answer], bins: int = 10) -> float:
    """Return the expected calibration error, over bins of equal width."""
    gaps = [0.0] * bins
    for score, right in answers:
        gaps[min(int(score * bins), bins - 1)] += score - right
    return sum(map(abs, gaps)) / max(len(answers), 1)


def precision_by_threshold(answers: Sequence[Answer], total: int) -> list[dict[str, float]]:
    """For each threshold: the share of `total` pairs that reach it, and of those that are right."""
    rows = []
    for threshold in (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95):
        if kept := [right for score, right in answers if score >= threshold]:
            precision = sum(kept) / len(kept)
            rows.append({"from": threshold, "coverage": len(kept) / total, "precision": precision})
    return rows
