"""Read case files: marked documents, and beside them a list of the events that they share."""

from pathlib import Path
from typing import NamedTuple

from ..errors import CorpusError
from ..inputs.text_files import decode
from .marked import MarkedText, read_marked

#: A document's position in its case file, and the key of an event's first mention.
Telling = tuple[int, str]


class CaseFile(NamedTuple):
    name: str
    texts: list[MarkedText]
    #: Each event that several documents tell.
    shared: list[list[Telling]]


def read_case_files(folder: Path) -> list[CaseFile]:
    """Read each NAME.txt that has a NAME.same."""
    paths = sorted(folder.glob("*.same"))
    if not paths:
        raise CorpusError(f"{folder} has no case files. Put NAME.txt and NAME.same there.")
    return [_read(path) for path in paths]


def read_synonyms(path: Path) -> list[list[str]]:
    """Each line lists words for one sort of event, unless it starts with #."""
    lines = decode(path.read_bytes(), str(path)).lower().splitlines()
    return [words for words in map(str.split, lines) if words and words[0][0] != "#"]


def _read(path: Path) -> CaseFile:
    texts = list(read_marked(path.with_suffix(".txt")))
    unused = {
        f"{text.name}:{key}": (number, key)
        for number, text in enumerate(texts)
        for key in text.events
        if text.first_mention(key) == key
    }
    lines = map(str.split, decode(path.read_bytes(), str(path)).splitlines())
    try:
        shared = [[unused.pop(item) for item in line] for line in lines if line]
    except KeyError as error:
        raise CorpusError(
            f"{path}: {error} is unknown, a later mention, or listed twice. "
            "List each event's first mentions once, as document:number."
        ) from None
    return CaseFile(path.stem, texts, shared)
