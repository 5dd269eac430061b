"""The splits of the marked texts, in a folder laid out like assets/chronologies."""

from pathlib import Path

from ..errors import CorpusError
from .marked import MarkedText, read_marked
from .offsets import read_offsets

#: Each split's folders. They hold marked texts (.txt), and offsets into the corpora (.jsonl).
SPLITS = {"train": ("train",), "invented": ("invented", "case_files/train"), "dev": ("dev",)}


def has_splits(folder: Path) -> bool:
    return (folder / "train").is_dir()


def read_splits(folder: Path, corpora: Path | None) -> dict[str, list[MarkedText]]:
    splits: dict[str, list[MarkedText]] = {}
    for split, parts in SPLITS.items():
        for path in (path for part in parts for path in sorted((folder / part).glob("*"))):
            if path.suffix == ".txt":
                splits.setdefault(split, []).extend(read_marked(path))
            elif path.suffix == ".jsonl" and corpora is not None:
                splits.setdefault(split, []).extend(read_offsets(path, corpora))
            elif path.suffix == ".jsonl":
                raise CorpusError(f"{path} points into the corpora. Name their folder (--corpora).")
    if not splits:
        raise CorpusError(f"{folder / 'train'} has no marked texts. Put .txt files there.")
    return splits
