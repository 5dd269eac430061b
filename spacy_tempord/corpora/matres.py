"""Read MATRES (Ning, Wu and Roth 2018) onto the TempEval-3 texts that it points into."""

from dataclasses import dataclass, field
from pathlib import Path

from ..errors import CorpusError
from ..inputs.timeml import TimeMLDocument, read_timeml
from ..relations import INVERSE, parse_relation
from .labelled import LabelledText

TEXT_FOLDERS = {
    "timebank": "TempEval3/Training/TBAQ-cleaned/TimeBank",
    "aquaint": "TempEval3/Training/TBAQ-cleaned/AQUAINT",
    "platinum": "TempEval3/Evaluation/te3-platinum",
}
#: Published work develops on the last 21 documents of aquaint.txt.
DEV_DOCUMENTS = 21


@dataclass
class Matres:
    """The "train", "dev" and "test" documents, and a reason for each row left out."""

    splits: dict[str, list[LabelledText]]
    dropped: list[str] = field(default_factory=list)
    #: The TimeML documents by name.
    sources: dict[str, TimeMLDocument] = field(default_factory=dict)


def read_matres(corpora: Path, dev_documents: int = DEV_DOCUMENTS) -> Matres:
    dropped: list[str] = []
    sources: dict[str, TimeMLDocument] = {}
    timebank, aquaint, platinum = (
        _read_part(corpora, part, dropped, sources) for part in TEXT_FOLDERS
    )
    if not 0 < dev_documents <= len(aquaint):
        raise CorpusError(
            f"Cannot take {dev_documents} dev documents from the {len(aquaint)} of aquaint.txt. "
            f"Ask for 1 to {len(aquaint)}."
        )
    train, dev = timebank + aquaint[:-dev_documents], aquaint[-dev_documents:]
    return Matres({"train": train, "dev": dev, "test": platinum}, dropped, sources)


def _read_part(
    corpora: Path, part: str, dropped: list[str], sources: dict[str, TimeMLDocument]
) -> list[LabelledText]:
    path = corpora / "MATRES" / f"{part}.txt"
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise CorpusError(f"Cannot read {path}: {error}. Fetch the corpora first.") from None
    texts: dict[str, LabelledText] = {}
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        fields = [value.strip() for value in line.rstrip().split("\t")]
        if len(fields) != 6:
            raise CorpusError(
                f"{path}:{number}: a row needs 6 fields, parted by tabs (document, two verbs, "
                f"two instance ids, label), and this one has {len(fields)}."
            )
        name = fields[0]
        if name not in texts:
            source = sources[name] = read_timeml(corpora / TEXT_FOLDERS[part] / f"{name}.tml")
            texts[name] = LabelledText(name, source.text, source.creation_time)
        try:
            _add_row(texts[name], sources[name], fields)
        except ValueError as error:
            dropped.append(f"{path.name}:{number}: {name}: {error}")
    return list(texts.values())


def _add_row(text: LabelledText, source: TimeMLDocument, fields: list[str]) -> None:
    relation = parse_relation(fields[5])
    extents = []
    for verb, instance in zip(fields[1:3], fields[3:5], strict=True):
        tag = source.event_of(f"ei{instance}")
        if tag is None:
            raise ValueError(f"there is no event instance ei{instance}")
        marked = source.text[tag.start : tag.end]
        if verb and marked.split() != verb.split():
            raise ValueError(f"ei{instance} is {marked!r}, and the row says {verb!r}")
        extents.append((tag.start, tag.end))
    first, second = extents
    if first == second:
        raise ValueError("it pairs an event with itself")
    if first > second:
        first, second, relation = second, first, INVERSE[relation]
    if (first, second) in text.relations:
        raise ValueError("an earlier row labels the same pair")
    text.relations[first, second] = relation
