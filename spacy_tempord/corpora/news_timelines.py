"""Read the dated events of SemEval-2015 Task 4 (Minard et al. 2015), for evaluation only."""

from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from ..errors import CorpusError
from ..inputs.timeml import TimeMLDocument, read_timeml
from .labelled import Extent


class DatedText(NamedTuple):
    source: TimeMLDocument
    #: The TIMEX3 value of each event's date, by its mentions in this text.
    dates: dict[tuple[Extent, ...], str]


#: An event's date, and its mentions by the id of their text.
Row = tuple[str, dict[str, tuple[Extent, ...]]]


def read_news_timelines(folder: Path) -> list[DatedText]:
    sources, rows = read_news_rows(folder)
    texts = {source.id: DatedText(source, {}) for source in sources}
    for date, mentions in rows:
        for name, extents in mentions.items():
            texts[name].dates.setdefault(extents, date)
    return list(texts.values())


def read_news_rows(folder: Path) -> tuple[list[TimeMLDocument], list[Row]]:
    """A timeline's row is a rank, a date, and mentions written as document-sentence-word."""
    sources, rows = [], []
    places: dict[str, Extent] = {}
    for path in sorted(folder.glob("*/*.tml")):
        sources.append(source := read_timeml(path))
        for sentence in ElementTree.parse(path).iter("s"):
            for event in sentence.iter("EVENT"):
                tag = source.events[event.attrib["eid"]]
                words = "_".join((event.text or "").split())
                places.setdefault(f"{source.id}-{sentence.get('id')}-{words}", (tag.start, tag.end))
    for path in sorted(folder.glob("*/*.txt")):
        for row in filter(str.strip, path.read_text("utf8").splitlines()[1:]):
            _, date, *mentions = row.split()
            own: dict[str, list[Extent]] = {}
            for mention in sorted(places.keys() & mentions):  # A title is outside the text.
                own.setdefault(mention.partition("-")[0], []).append(places[mention])
            rows.append((date, {name: tuple(sorted(extents)) for name, extents in own.items()}))
    if not any(mentions for _, mentions in rows):
        raise CorpusError(f"{folder} has no dated events. Fetch the corpus again.")
    return sources, rows
