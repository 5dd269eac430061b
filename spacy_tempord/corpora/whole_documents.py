"""Read the corpora whose pairs may lie far apart. They are for evaluation only."""

import json
import re
from datetime import date
from itertools import accumulate
from pathlib import Path

from ..errors import CorpusError
from ..inputs.timeml import read_timeml_folder
from ..relations import INVERSE, parse_relation
from .labelled import Extent, LabelledText

_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError)


def _add(text: LabelledText, first: Extent, second: Extent, label: str) -> None:
    relation = parse_relation("VAGUE" if label.lower() == "uncertain" else label)
    if first > second:
        first, second, relation = second, first, INVERSE[relation]
    text.relations[first, second] = relation


def _from_words(name: str, words: list[str]) -> tuple[LabelledText, list[Extent]]:
    words = [word or " " for word in words]
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    extents = [(start, start + len(word)) for start, word in zip(starts, words, strict=False)]
    return LabelledText(name, " ".join(words) + " ", words=words), extents


def _damaged(where: object, error: Exception) -> CorpusError:
    return CorpusError(f"Cannot read {where}: {error!r}. Repair it, or fetch the corpus again.")


def read_tcr(folder: Path) -> list[LabelledText]:
    """Read the event pairs of TCR (Ning, Feng, Wu and Roth 2018)."""
    texts = []
    for source in read_timeml_folder(folder):
        text = LabelledText(source.name, source.text, source.creation_time)
        for link in source.links:
            if "eventInstanceID" in link and "relatedToEventInstance" in link:
                a = source.event_of(link["eventInstanceID"])
                b = source.event_of(link["relatedToEventInstance"])
                if a is None or b is None:
                    raise _damaged(folder / source.name, KeyError(link))
                _add(text, (a.start, a.end), (b.start, b.end), link.get("relType", ""))
        texts.append(text)
    return texts


def read_omnitemp(folder: Path) -> list[LabelledText]:
    """Read OmniTemp (Eirew et al.), which orders every pair of its events, nouns too."""
    texts = []
    for path in sorted(folder.glob("*.json")):
        try:
            data = json.loads(path.read_bytes())
            text, extents = _from_words(path.stem, data["tokens"])
            events = {
                one["m_id"]: (extents[one["tokens_ids"][0]][0], extents[one["tokens_ids"][-1]][1])
                for one in data["allMentions"]
            }
            for pair in data["allPairs"]:
                _add(text, events[pair["_firstId"]], events[pair["_secondId"]], pair["_relation"])
        except _DAMAGE as error:
            raise _damaged(path, error) from None
        texts.append(text)
    return texts


def read_distant(path: Path) -> list[LabelledText]:
    """Read Goyal and Durrett's distant test pairs. The date in a story's id is its reference."""
    texts = []
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            text, extents = _from_words(row["doc"], row["tokens"])
            text.sentence_starts = row["sentence_starts"]
            text.timexes = [(extents[a][0], extents[b - 1][1]) for a, b in row.get("timexes", ())]
            if found := re.search(r"_(\d{8})\.", row["doc"]):
                text.reference_date = date.fromisoformat(found[1]).isoformat()
            _add(text, extents[row["source"]], extents[row["target"]], row["relation"])
        except _DAMAGE as error:
            raise _damaged(f"{path}:{number}", error) from None
        texts.append(text)
    return texts


def unlabelled_sources(corpora: Path) -> list[Path]:
    """Return the silver texts and WikiWars, less any story that the distant test set draws on."""
    silver = sorted(corpora.glob("TempEval3/Training/TE3-Silver-data*/**/*.tml"))
    if not silver:
        raise CorpusError(f"There are no silver texts in {corpora}. Fetch the corpora first.")
    test = corpora / "distant" / "test.jsonl"
    tested = {text.name for text in read_distant(test)} if test.exists() else set()
    paths = silver + sorted(corpora.glob("WikiWars/*.tml"))
    return [path for path in paths if path.stem not in tested]
