"""Read TimeML files into plain records with character offsets."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from ..errors import CorpusError
from ..relations import AFTER, BEFORE, EQUAL, VAGUE
from .text_files import decode

#: What TimeML's relations between intervals say of their start points.
START_POINTS = {
    **dict.fromkeys(("BEFORE", "IBEFORE", "INCLUDES", "ENDED_BY"), BEFORE),
    **dict.fromkeys(("AFTER", "IAFTER", "IS_INCLUDED", "ENDS"), AFTER),
    **dict.fromkeys(("SIMULTANEOUS", "IDENTITY", "BEGINS", "BEGUN_BY"), EQUAL),
    "VAGUE": VAGUE,
}
#: Words on the two sides of such a tag are not one word.
_BLOCKS = frozenset("TEXT P PARA PARAGRAPH S BR DIV LI HEAD HEADLINE TITLE TURN".split())


@dataclass(frozen=True)
class Tag:
    """An EVENT or TIMEX3 element: where it lies in the text, less outer white space."""

    start: int
    end: int
    attrs: dict[str, str]


@dataclass
class TimeMLDocument:
    """The TEXT element of a TimeML file, and its annotations by id."""

    name: str
    text: str = ""
    creation_time: str | None = None
    events: dict[str, Tag] = field(default_factory=dict)
    timexes: dict[str, Tag] = field(default_factory=dict)
    #: MAKEINSTANCE attributes by `eiid`.
    instances: dict[str, dict[str, str]] = field(default_factory=dict)
    #: TLINK attributes.
    links: list[dict[str, str]] = field(default_factory=list)
    #: The DOCID, and the version of our own export; other TimeML reads like the first.
    id: str = ""
    export_format: int = 1
    #: For each document in the file, where its text ends and its creation time.
    parts: list[tuple[int, str | None]] = field(default_factory=list)

    @property
    def known_date(self) -> str | None:
        return None if "XX" in (self.creation_time or "") else self.creation_time

    def event_of(self, eiid: str) -> Tag | None:
        """Return the event that an instance id points to."""
        return self.events.get(self.instances.get(eiid, {}).get("eventID", ""))


class _Reader:
    """Expat handlers that fill a `TimeMLDocument`."""

    def __init__(self, name: str) -> None:
        self.document = TimeMLDocument(name)
        self.chunks: list[str] = []
        self.length = 0
        self.in_text = self.in_id = False
        self.has_text = False
        self.at_break = self.part_is_open = False
        self.part_time: str | None = None
        self.open: list[tuple[int, int, dict[str, str]]] = []

    def start(self, name: str, attrs: dict[str, str]) -> None:
        if name == "TIMEX3" and attrs.get("functionInDocument") == "CREATION_TIME":
            self.document.creation_time = self.document.creation_time or attrs.get("value")
            self.part_time = self.part_time or attrs.get("value")
        self.at_break |= name.upper() in _BLOCKS
        self.in_id = name == "DOCID"
        if name == "TEXT":
            self.in_text = self.has_text = self.part_is_open = True
        elif name == "MAKEINSTANCE":
            self.document.instances[attrs["eiid"]] = attrs
        elif name == "TLINK":
            self.document.links.append(attrs)
        elif name in ("EVENT", "TIMEX3") and self.in_text:
            self.open.append((self.length, len(self.chunks), attrs))

    def end(self, name: str) -> None:
        self.in_id = False
        self.at_break |= name.upper() in _BLOCKS
        if name == "TEXT":
            self.in_text = False
        elif name.upper() in ("DOC", "DOCUMENT", "TIMEML") and not self.in_text:
            self.end_part()
        elif name in ("EVENT", "TIMEX3") and self.in_text:
            start, first_chunk, attrs = self.open.pop()
            content = "".join(self.chunks[first_chunk:])
            start += len(content) - len(content.lstrip())
            tag = Tag(start, start + len(content.strip()), attrs)
            tags, key = (
                (self.document.events, attrs["eid"])
                if name == "EVENT"
                else (self.document.timexes, attrs["tid"])
            )
            while key in tags:  # Some corpora reuse an id; keep every tag.
                key += "'"
            tags[key] = tag

    def end_part(self) -> None:
        if self.part_is_open:
            self.document.parts.append((self.length, self.part_time))
        self.part_is_open, self.part_time = False, None

    def characters(self, data: str) -> None:
        if self.in_text:
            if (
                self.at_break
                and self.chunks
                and not any(map(str.isspace, (self.chunks[-1][-1], data[0])))
            ):
                data = "\n\n" + data
            self.at_break = False
            self.chunks.append(data)
            self.length += len(data)
        elif self.in_id:
            self.document.id += data

    def instruction(self, target: str, data: str) -> None:
        if target == "spacy-tempord" and (version := re.search(r'format="(\d+)"', data)):
            self.document.export_format = int(version[1])


def _refuse_entity(name: str, *_: object) -> None:
    raise ValueError(f"it has the entity {name!r}, and entities are never expanded")


def read_timeml(path: Path) -> TimeMLDocument:
    """Read one file. The document takes the file's name, less its suffix."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise CorpusError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    return parse_timeml(data, path)


def parse_timeml(data: bytes, path: Path) -> TimeMLDocument:
    try:
        return _parse(data, path)
    except CorpusError:  # An editor may have saved it in another encoding than it declares.
        return _parse(decode(data, str(path)), path)


def _parse(content: bytes | str, path: Path) -> TimeMLDocument:
    reader = _Reader(path.stem)
    parser = expat.ParserCreate()
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.CharacterDataHandler = reader.characters
    parser.ProcessingInstructionHandler = reader.instruction
    parser.EntityDeclHandler = parser.SkippedEntityHandler = _refuse_entity
    try:
        parser.Parse(content, True)
    except KeyError as error:
        raise CorpusError(
            f"{path}:{parser.CurrentLineNumber}: a tag lacks its {error} attribute. Add it."
        ) from None
    except (ValueError, LookupError, expat.ExpatError) as error:
        raise CorpusError(
            f"Cannot read {path} as TimeML: {error}. Repair the file or fetch it again."
        ) from None
    if not reader.has_text:
        raise CorpusError(f"{path} has no <TEXT> element. Wrap the document's text in one.")
    reader.end_part()
    reader.document.text = "".join(reader.chunks)
    return reader.document


def read_timeml_folder(folder: Path) -> list[TimeMLDocument]:
    """Read every `.tml` file under a folder, sorted by path."""
    paths = sorted(folder.rglob("*.tml"))
    if not paths:
        raise CorpusError(f"There is no .tml file under {folder}. Fetch the corpora first.")
    return [read_timeml(path) for path in paths]
