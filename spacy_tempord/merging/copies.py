"""Find the documents that are another over again: saved in another format, or without its head."""

from collections import defaultdict

from .passages import OWN, word_count
from .tellings import Document

#: So many words in a row are not the same by chance.
DISTINCTIVE = 12
#: A document is looked up by so many of its sentences, and each gives so many others.
_SENTENCES, _TRIED = 3, 16


def obscurity(one: Document) -> tuple[int, int]:
    """Of two alike, "letter.pdf" is the original, not "letter (1).pdf" or an attachment."""
    return one.name.count("/"), len(one.name)


def mark_copies(documents: list[Document]) -> None:
    """Make a quote of each document whose own words all stand, in a row, in a fuller one."""
    known: dict[object, list[Document]] = defaultdict(list)
    for one in sorted(
        documents, key=lambda x: (x.date is None, -len(x.said.get(OWN, "")), obscurity(x))
    ):
        own = (x.sentences[1] for told in one.tellings for x in told.passages if x.voice == OWN)
        sentences = sorted(dict.fromkeys(own), key=len, reverse=True)
        day = one.date and one.date[:10]
        others = (x for words in sentences[:_SENTENCES] for x in known[words, day][-_TRIED:])
        if any(_is_copy(one, other) for other in others):
            for telling in one.tellings:
                telling.passages = tuple(x._replace(is_quoted=True) for x in telling.passages)
            continue
        for words in sentences:
            for shelf in {day, None}:
                known[words, shelf].append(one)


def _is_copy(one: Document, other: Document) -> bool:
    """The same words at another time, or in the record of another person, tell of other events."""
    coarse, fine = sorted((one.date or "", other.date or ""), key=len)
    return (
        fine.startswith(coarse)
        and one.tellings[0].kept == other.tellings[0].kept
        and word_count(words := one.said.get(OWN, "")) >= DISTINCTIVE
        and words in other.said.get(OWN, "")
    )
