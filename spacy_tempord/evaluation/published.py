"""Read the per-pair output that Ning, Subramanian and Roth (2019) published."""

from pathlib import Path
from typing import NamedTuple

from ..errors import CorpusError
from ..relations import RELATIONS

_FORMAT = "document, eid, eid, label index 0-3, and the probabilities of " + ", ".join(RELATIONS)


class Prediction(NamedTuple):
    """One row. `source` and `target` are TimeML `eid`s, such as `e5`."""

    document: str
    source: str
    target: str
    relation: str
    #: Probabilities in the order of `RELATIONS`.
    scores: tuple[float, ...]


def read_published(path: Path) -> list[Prediction]:
    """Read one CSV file, which has no header."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise CorpusError(f"Cannot read {path}: {error}. Check the path or fetch it.") from None
    rows: list[Prediction] = []
    seen: dict[tuple[str, ...], int] = {}
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            row = _parse(line)
            first = seen.setdefault((row.document, *sorted((row.source, row.target))), number)
            if first != number:
                raise ValueError(f"it repeats the pair of line {first}")
        except ValueError as error:
            raise CorpusError(
                f"{path}:{number}: {error}. Each pair needs one row: {_FORMAT}."
            ) from None
        rows.append(row)
    if not rows:
        raise CorpusError(f"{path} is empty. Each pair needs one row: {_FORMAT}.")
    return rows


def relations_by_document(rows: list[Prediction]) -> dict[str, dict[tuple[str, str], str]]:
    """Arrange rows as the scorer takes them."""
    documents: dict[str, dict[tuple[str, str], str]] = {}
    for row in rows:
        documents.setdefault(row.document, {})[row.source, row.target] = row.relation
    return documents


def _parse(line: str) -> Prediction:
    fields = [field.strip() for field in line.split(",")]
    if len(fields) != 4 + len(RELATIONS):
        raise ValueError(f"it has {len(fields)} fields, not {4 + len(RELATIONS)}")
    document, source, target, index, *numbers = fields
    if not (document and source and target):
        raise ValueError("a name is empty")
    if index not in ("0", "1", "2", "3"):
        raise ValueError(f"{index!r} is not a label index")
    scores = tuple(float(number) for number in numbers)
    if not all(0 <= score <= 1 for score in scores):
        raise ValueError("a probability lies outside 0 to 1")
    return Prediction(document, source.lower(), target.lower(), RELATIONS[int(index)], scores)
