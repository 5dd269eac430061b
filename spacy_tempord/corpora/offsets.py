"""Marked excerpts of public texts, kept as offsets so that the project holds none of their words.

A row names a file of the corpora, a stretch of its text, and the marks on that stretch. A file's
text has single spaces for all white space, and `spaces` says where the excerpt has something else.
"""

import json
import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..errors import CorpusError
from .marked import Mark, MarkedText, from_marks

_SPACED = re.compile(r"(\s*)(\S)")


def source_text(path: Path) -> str:
    """Return a file's words: of CoNLL-U its sentences, and of TimeML what lies outside tags."""
    text = path.read_text("utf8")
    if path.suffix == ".conllu":
        text = " ".join(re.findall(r"(?m)^# text = (.*)", text))
    elif path.suffix == ".tml":
        text = re.sub(r"<[^>]*>", "", text)
    return " ".join(text.split())


def _checksum(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def as_offsets(marked: MarkedText, corpora: Path, source: str) -> dict[str, Any]:
    """Return the row of an excerpt that equals a stretch of `source`, apart from white space."""
    whole, own = source_text(corpora / source), _SPACED.findall(marked.text)
    first = whole.replace(" ", "").find("".join(character for _, character in own))
    if first < 0 or not own:
        raise CorpusError(f"{marked.name} is no excerpt of {source}. Change only its white space.")
    places = [at for at, character in enumerate(whole) if character != " "]
    start, end = places[first], places[first + len(own) - 1] + 1
    spaces: dict[str, list[int]] = {}
    for number, (usual, _) in enumerate(_SPACED.findall(whole[start:end])):
        if own[number][0] != usual:
            spaces.setdefault(own[number][0], []).append(number)
    return {
        "name": marked.name,
        "genre": marked.genre,
        "date": marked.date,
        "source": source,
        "stretch": [start, end],
        "spaces": spaces,
        "checksum": _checksum(marked.text),
        "events": [_written(mark) for mark in marked.marks if mark.is_event],
        "times": [_written(mark) for mark in marked.marks if not mark.is_event],
        "order": marked.chains,
    }


def _written(mark: Mark) -> str:
    return f"{mark.extent[0]}+{mark.extent[1] - mark.extent[0]} {mark.fields}"


def _mark(written: str, is_event: bool) -> Mark:
    place, _, fields = written.partition(" ")
    start, length = map(int, place.split("+"))
    return Mark((start, start + length), is_event, fields)


def read_offsets(path: Path, corpora: Path) -> Iterator[MarkedText]:
    """Restore the excerpts of a JSON Lines file."""
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        try:
            yield _restore(json.loads(line), corpora)
        except OSError as error:
            raise CorpusError(
                f"{path}:{number}: cannot read {error.filename}. Fetch the corpora first."
            ) from None
        except (ValueError, LookupError, TypeError) as error:
            raise CorpusError(f"{path}:{number}: {error}. Restore the file that changed.") from None


def _restore(row: dict[str, Any], corpora: Path) -> MarkedText:
    stretch = source_text(corpora / row["source"])[slice(*row["stretch"])]
    spaces = {number: space for space, numbers in row["spaces"].items() for number in numbers}
    pieces = enumerate(_SPACED.findall(stretch))
    text = "".join(spaces.get(number, usual) + character for number, (usual, character) in pieces)
    if _checksum(text) != row["checksum"]:
        raise ValueError(f"{row['source']} does not hold the text that was marked")
    marks = [_mark(one, kind == "events") for kind in ("events", "times") for one in row[kind]]
    return from_marks(row["name"], row["genre"], row["date"], text, sorted(marks), row["order"])
