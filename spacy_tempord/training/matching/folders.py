"""The folders that the matcher learns from: case files, and variations on them.

A marked case file has a few documents of some length, on one matter, in different words. Users'
folders also hold short notes, other matters, drafts, and forms that are filled in again each day.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy
from numpy.random import Generator

from ...merging.matching.accounts import Account, Array

#: The labels of an entry whose event no other document tells, and of one on no marked event.
SINGLE, UNMARKED = -1, -2
#: A small case is misdated several times over, until it has given about so many entries.
_ENTRIES = 160


class Labelled(NamedTuple):
    account: Account
    #: For each entry. Those of one event share a number from 0 up.
    labels: Array


Folder = list[Labelled]


def with_variations(
    cases: Sequence[Folder], number: int, random: Generator
) -> Iterator[tuple[Folder, float]]:
    """Yield one of the cases and then its variations, each with how much it counts."""
    case = cases[number]
    others = [one for other in cases if other is not case for one in other]
    strangers = [others[i] for i in random.permutation(len(others))[:2]]
    yield case, 0.6
    for _ in range(max(_ENTRIES // sum(len(one.labels) for one in case), 1)):
        yield _disputed(case, random), 0.4
    yield _mixed(case, strangers, random), 0.25
    yield from ((folder, 0.25) for folder in _notes(_disputed(case, random), random))
    for _ in range(2):
        note = _excerpt(case[random.integers(len(case))], int(random.integers(1, 8)), random)
        yield from ((folder, 0.75) for folder in _forms(note, strangers, random))


def _disputed(case: Folder, random: Generator) -> Folder:
    """Let the documents misdate some shared events."""
    folder = []
    for account, labels in case:
        wrong = (labels >= 0) & (account.basis > 2) & (random.random(len(labels)) < 0.2)
        for row in wrong.nonzero()[0]:
            days = random.choice([1, 1, 2, 3, 7, 10, 30]) * random.choice([-1, 1])
            account = _moved(account, days, int(row))
        folder.append(Labelled(account, labels))
    return folder


def _mixed(case: Folder, strangers: Folder, random: Generator) -> Folder:
    """Put some of a case's documents beside those of other matters, moved to the same days."""
    folder = [case[i] for i in random.permutation(len(case))[: random.integers(2, 5)]]
    for account, labels in strangers:
        days = numpy.nan_to_num(_some_day(folder[0].account, random) - _some_day(account, random))
        folder.append(Labelled(_moved(account, int(days)), numpy.full_like(labels, SINGLE)))
    return folder


def _notes(case: Folder, random: Generator) -> Iterator[Folder]:
    """Cut documents down to a few sentences: around a shared event, or anywhere."""
    for event in random.permutation(max(one.labels.max() for one in case) + 1)[:8]:
        telling = [one for one in case if event in one.labels]
        notes = [
            _excerpt(
                one, int(random.integers(1, 4)), random, event if random.random() < 0.6 else None
            )
            for one in telling
        ]
        if len(notes) > 1:
            yield notes


def _forms(note: Labelled, strangers: Folder, random: Generator) -> Iterator[Folder]:
    """Nearly the same words are a draft, unless the dates or the names are all different."""
    account = note.account
    count = len(account.mentions)
    own = Labelled(account, numpy.arange(count))
    (dated,) = (account.basis > 1).nonzero()
    draft = _reworded(account, random)
    if len(dated) > 2 and random.random() < 0.5:
        draft = _moved(draft, int(random.integers(1, 4)), random.choice(dated))
    yield [own, Labelled(draft, own.labels)]

    def apart(accounts: list[Account]) -> Folder:
        return [own, *(Labelled(one, numpy.full(count, SINGLE)) for one in accounts)]

    step, times = random.choice([1, 1, 7, 30]), range(1, random.integers(2, 5))
    if len(dated):
        yield apart([_moved(_reworded(account, random), step * n) for n in times])
    pool = [word for one in strangers for word in _names(one.account)]
    if len(names := _names(account)) > count / 2 and pool:
        swaps = [{name: str(random.choice(pool)) for name in names} for _ in times]
        yield apart([account._replace(words=[x.get(w, w) for w in account.words]) for x in swaps])


def _excerpt(
    document: Labelled, sentences: int, random: Generator, event: int | None = None
) -> Labelled:
    """Return so many sentences, with an entry in them: an event's, or any."""
    account, labels = document
    row = random.integers(len(labels)) if event is None else (labels == event).argmax()
    first = account.sentences[account.mentions[row, 0]] - random.integers(sentences)
    start, end = account.sentences.searchsorted([first, first + sentences])
    inside = (account.mentions >= start) & (account.mentions < end)
    rows = inside[:, 0]
    fields = {name: getattr(account, name)[start:end] for name in ("words", "sentences", "timed")}
    for name in ("bounds", "named", "basis", "score", "status"):
        fields[name] = getattr(account, name)[rows]
    fields["mentions"] = (
        numpy.where(inside, account.mentions, account.mentions[:, :1])[rows] - start
    )
    return Labelled(account._replace(**fields), labels[rows])


def _some_day(account: Account, random: Generator) -> float:
    (dated,) = (account.bounds[:, 1] - account.bounds[:, 0] <= 1).nonzero()
    return numpy.floor(account.bounds[random.choice(dated), 0]) if len(dated) else numpy.nan


def _moved(account: Account, days: int, row: int | None = None) -> Account:
    """Move one entry in time, or the whole document."""
    bounds, named = account.bounds.copy(), account.named.copy()
    which = slice(None) if row is None else row
    bounds[which] += days
    named[which, 0] = (named[which, 0] + round(days / 30) - 1) % 12 + 1
    named[which, 1] = (named[which, 1] + days - 1) % 30 + 1
    written = account.written + days * (row is None)
    return account._replace(bounds=bounds, named=named, written=written)


def _reworded(account: Account, random: Generator) -> Account:
    """Drop some words that are neither names nor events."""
    dropped = random.random(len(account.words)) < random.choice([0, 0.1, 0.25])
    dropped[account.mentions] = False
    pairs = zip(account.words, dropped, strict=True)
    return account._replace(words=["-" if drop and w.islower() else w for w, drop in pairs])


def _names(account: Account) -> list[str]:
    """Return the capitalised words within sentences and outside times, each once."""
    inner = (numpy.diff(account.sentences, prepend=-1) == 0) & ~account.timed
    inner[account.mentions] = False
    words = (account.words[i] for i in inner.nonzero()[0])
    return list(dict.fromkeys(word for word in words if word.istitle() and len(word) > 2))
