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


def read_news_timelines(folder: Path) -> list[DatedText]:
    """A timeline's row is a rank, a date, and mentions written as document-sentence-word."""
    texts: dict[str, DatedText] = {}
    places: dict[str, Extent] = {}
    for path in sorted(folder.glob("*/*.tml")):
        source = read_timeml(path)
        texts[source.id] = DatedText(source, {})
        for sentence in ElementTree.parse(path).iter("s"):
            for event in sentence.iter("EVENT"):
                tag = source.events[event.attrib["eid"]]
                words = "_".join((event.text or "").split())
                places.setdefault(f"{source.id}-{sentence.get('id')}-{words}", (tag.start, tag.end))
    for path in sorted(folder.glob("*/*.txt")):
        for row in filter(str.strip, path.read_text("utf8").splitlines()[1:]):
            _, date, *mentions = row.split()
            own: dict[str, list[Extent]] = {}
            for mention in places.keys() & mentions:  # A title is outside the text.
                own.setdefault(mention.partition("-")[0], []).append(places[mention])
            for name, extents in own.items():
                texts[name].dates.setdefault(tuple(sorted(extents)), date)
    if not any(text.dates for text in texts.values()):
        raise CorpusError(f"{folder} has no dated events. Fetch the corpus again.")
    return list(texts.values())
