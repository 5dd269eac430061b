"""Find the tellings that only repeat another's words: quotes, forwards and copies of a file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from .agreement import own_dates_differ
from .copies import DISTINCTIVE, mark_copies, obscurity
from .passages import Passage, word_count
from .tellings import Document, Telling

#: A sentence that is a formula may have thousands of originals. So many of the latest are tried.
_TRIED = 16

Place = tuple[Telling, Passage]


def mark_repeats(documents: list[Document]) -> None:
    """Give each copy its `original`. Two originals are never joined through a copy."""
    mark_copies(documents)
    twins = _twins(documents)
    tellings = [x for one in documents for x in one.tellings if x not in twins]
    known: dict[object, list[Place]] = defaultdict(list)
    # A message that says a thing twice tells of two events, so each takes another original.
    taken: set[tuple[Telling, int, object, object]] = set()
    #: For a document and a voice in it, all the words of each message that it repeats.
    sources: dict[object, set[str]] = defaultdict(set)
    for telling in sorted(tellings, key=_originality):
        for (other, earlier), passage in _originals(telling, known):
            root = other.original or other
            if (root, telling.document, passage.voice, passage.key) not in taken:
                telling.original = root
                words = documents[other.document].said.get(earlier.voice, "")
                sources[telling.document, passage.voice].add(words)
                break
        for passage in telling.passages:
            taken.add((telling.original or telling, telling.document, passage.voice, passage.key))
            for shelf in _shelves(telling, passage):
                if not (telling.original and known[shelf]):
                    known[shelf].append((telling, passage))
    for telling, twin in twins.items():
        telling.original = twin.original or twin
    for telling in (*sorted(tellings, key=lambda one: one.original is not None), *twins):
        is_found = telling.entry.event.label_ == "EVENT" and not telling.given
        telling.is_surplus = is_found and all(
            _is_surplus(telling, one, sources.get((telling.document, one.voice), ()))
            for one in telling.passages
        )


def _is_surplus(telling: Telling, passage: Passage, sources: Iterable[str]) -> bool:
    """The model can find more in a quote than in the same words of the original, which counts."""
    if passage.is_envelope or not passage.is_quoted:
        return passage.is_envelope
    if telling.original:
        return telling.original.is_surplus
    return any(passage.sentences[1] in words for words in sources)


def _twins(documents: list[Document]) -> dict[Telling, Telling]:
    """Pair off the tellings of documents that have the same text and date."""
    firsts: dict[object, Telling] = {}
    twins = {}
    for one in sorted(documents, key=obscurity):
        for telling in one.tellings:
            first = firsts.setdefault((one.content, telling.kept, telling.entry.id), telling)
            if first is not telling:
                twins[telling] = first
    return twins


def _originality(telling: Telling) -> tuple[object, ...]:
    """A quote with a date of its own is the better witness, then the least deep."""
    own = telling.passages[0]
    has_quote = any(one.is_quoted for one in telling.passages)
    start = telling.entry.event.start
    return own.is_quoted, has_quote, own.is_quoted and own.day is None, telling.document, start


def _shelves(telling: Telling, passage: Passage) -> list[object]:
    """Its sentence is looked up with its event's date, with its day of writing, and alone."""
    own = telling.own and telling.own[:2]
    return [(passage.key, "dated", own), (passage.key, "written", passage.day), passage.key]


def _originals(
    telling: Telling, known: dict[object, list[Place]]
) -> Iterator[tuple[Place, Passage]]:
    for passage in telling.passages:
        shelves = _shelves(telling, passage)
        if telling.own is None or (passage.is_quoted and passage.day is None):
            del shelves[0]
        places = [place for shelf in shelves for place in known.get(shelf, ())[-_TRIED:]]
        places = [place for place in places if _repeats((telling, passage), place)]
        places.sort(key=lambda place: _remoteness((telling, passage), place))
        yield from ((place, passage) for place in places)


def _shared_words(a: Passage, b: Passage) -> int:
    return sum(word_count(x) for x, y in zip(a.sentences, b.sentences, strict=True) if x == y)


def _remoteness(copy: Place, source: Place) -> tuple[object, ...]:
    """A quote with no date of its own is most likely of the last message before it."""
    (telling, passage), (other, earlier) = copy, source
    is_bare = passage.is_quoted and passage.day is None
    return (
        passage.day != earlier.day and not is_bare,
        not is_bare and own_dates_differ(telling, other),
        -_shared_words(passage, earlier),
        -other.written if is_bare else 0,
        own_dates_differ(telling, other),
    )


def _repeats(copy: Place, source: Place) -> bool:
    (telling, passage), (other, earlier) = copy, source
    is_inside = telling.document == other.document
    if is_inside and (passage.voice == earlier.voice or not passage.is_quoted):
        return False
    differ = own_dates_differ(telling, other)
    is_distinctive = _shared_words(passage, earlier) >= DISTINCTIVE
    if passage.is_quoted:
        if passage.day is None:
            # Its "yesterday" was read from the wrong day, so its date says nothing.
            is_later = other.written > telling.written and earlier.day is not None
            return not (is_later and differ)
        if earlier.day in (None, passage.day):
            return True
        # The header of a quote is on the clock of the one who replies.
        if abs(earlier.day - passage.day) == 1 and is_distinctive and _same_author(telling, other):
            return True
    if differ or telling.kept != other.kept:
        return False
    own = telling.own
    has_same_date = bool(own and other.own and own.closed and own[:2] == other.own[:2])
    return is_distinctive or has_same_date


def _same_author(a: Telling, b: Telling) -> bool:
    return not {x.author for x in a.entry.citations}.isdisjoint(x.author for x in b.entry.citations)


def are_namesakes(a: Telling, b: Telling) -> bool:
    """Say whether two originals have the same words, but for other days or other people."""
    first, second = a.passages[0], b.passages[0]
    is_other_day = None not in (first.day, second.day) and first.day != second.day
    return first.key == second.key and (is_other_day or own_dates_differ(a, b) or a.kept != b.kept)
