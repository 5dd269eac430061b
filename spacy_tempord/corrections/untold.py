"""An event that the user adds, though no document tells it, gets a Doc of its own."""

from collections import Counter
from collections.abc import Sequence

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..annotations.event_rows import EventRow, write_event_rows
from ..annotations.events import write_events
from ..annotations.given_events import give
from ..annotations.source import SourceRow, get_source, write_source
from ..layout.places import Mark
from .changes import Change
from .texts import words_of

_ADDED = "added by hand"


def is_untold(doc: Doc) -> bool:
    return _ADDED in (get_source(doc) or "")


def untold_docs(changes: Sequence[Change], docs: Sequence[Doc]) -> dict[int, Doc]:
    """Return a Doc for each such change, by its number: one of `docs`, if an export kept it."""
    known = {(get_source(doc), *doc.text.split()): doc for doc in filter(is_untold, docs)}
    vocab, found, repeats = docs[0].vocab if docs else Vocab(), {}, Counter[object]()
    for number, change in enumerate(changes):
        if "event" not in change:
            source, words = " ".join(change.get("source", "").split()), change["wording"].split()
            # A later change tells it from others of the same words by its name.
            repeats[key := (source.casefold(), *words_of(change["wording"]))] += 1
            name = _ADDED if repeats[key] == 1 else f"{_ADDED}, {repeats[key]}"
            name = f"{source} ({name})" if source else name
            found[number] = known.get((name, *words)) or _doc(vocab, words, name)
    return found


def _doc(vocab: Vocab, words: list[str], name: str) -> Doc:
    words = [word.encode(errors="replace").decode() for word in words]
    spaces, starts = [True] * (len(words) - 1) + [False], [True] + [False] * (len(words) - 1)
    doc = Doc(vocab, words, spaces, sent_starts=starts)  # type: ignore[arg-type]
    whole = 0, len(doc.text)
    write_source(doc, SourceRow(name, places=[Mark(0, "")]))
    write_events(doc, [whole])
    write_event_rows(doc, {whole: EventRow()})
    give(doc[:], {"added": True})
    return doc
