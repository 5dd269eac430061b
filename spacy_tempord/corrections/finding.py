"""Find the place that some words name. Where that is in doubt, say why and choose none."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from spacy.tokens import Doc

from .changes import Words
from .placing import Lost, exact_places, find_place
from .texts import Text

#: The id of a record or message that is only its place in its file, which an insertion moves.
_NUMBERED = re.compile(r"[:#]\d+\)?$")
#: So many words are not two documents' by chance.
_DISTINCT = 12
ABSENT = "that document is not among those read."


class Spot(NamedTuple):
    #: The document's number, and the range of its words.
    doc: int
    first: int
    last: int


def _steps(name: str) -> list[str]:
    return re.split(r"[/\\]", name.casefold())[::-1]


def _nearness(a: str, b: str) -> int:
    """Count the steps that two paths share, from the file's name up."""
    pairs = [*zip([*_steps(a), "/"], [*_steps(b), "/"], strict=False), (0, 1)]
    return next(n for n, (x, y) in enumerate(pairs) if x != y)


class Finder:
    def __init__(self, docs: Sequence[Doc]) -> None:
        self.texts = [Text(doc) for doc in docs]
        self._named: dict[str, list[int]] = defaultdict(list)
        self._dated: dict[str, list[int]] = defaultdict(list)
        for number, text in enumerate(self.texts):
            self._named[_steps(text.name)[0]].append(number)
            self._dated[text.written].append(number)
        self._folders = {tuple(_steps(text.name)[1:]) for text in self.texts}
        self._documents: dict[tuple[str, str, str], list[int]] = {}

    def find(self, words: Words) -> Spot:
        """Raise `Lost` unless one place fits."""
        key = words.get("source", ""), words.get("written", ""), words.get("check", "")
        if key not in self._documents:
            self._documents[key] = self._candidates(*key)
        spots, faults = [], []
        for number in self._documents[key]:
            text = self.texts[number]
            is_named = _nearness(text.name, key[0]) and not _NUMBERED.search(key[0])
            is_known = text.check == key[2] or (key[0] and is_named)
            try:
                spots.append(Spot(number, *find_place(text, words, exactly=not is_known)))
            except Lost as error:
                faults += [error] * bool(is_known or len(self._documents[key]) == 1)
        if len(spots) > 1:
            names = " and ".join(self.texts[spot.doc].name or "a Doc" for spot in spots[:2])
            raise Lost(f"these words are in both {names}. Put one's name in 'source'.")
        if spots:
            return spots[0]
        raise faults[0] if faults else Lost(self._absence(words))

    def _candidates(self, name: str, written: str, check: str) -> list[int]:
        """Return the documents that have the best claim to be the one meant."""
        texts = self.texts
        named = self._nearest(name, self._named.get(_steps(name)[0], [])) if name else []
        if not check:
            return named if name else list(range(len(texts)))
        is_numbered = bool(_NUMBERED.search(name))
        if same := [i for i in named if (texts[i].check, texts[i].written) == (check, written)]:
            return same
        dated = self._dated.get(written, [])
        if tuple(_steps(name)[1:]) in self._folders:  # Its folder has not moved.
            named = [i for i in named if _steps(texts[i].name) == _steps(name)]
        edited = [i for i in named if texts[i].written == written]
        # Beside an old copy, or after files have swapped names, the opening tells which is which.
        opens_alike = [i for i in edited if texts[i].check[-4:] == check[-4:] and not is_numbered]
        moved = self._nearest(name, [i for i in dated if texts[i].check == check])
        if not (written or is_numbered):  # Under another name, a few words may be anyone's.
            moved = [i for i in moved if len(texts[i].words) >= _DISTINCT or i in edited]
        if opens_alike or moved:
            return opens_alike or moved
        if redated := [i for i in named if texts[i].check == check and not is_numbered]:
            return redated
        alike = (i for i in dated if texts[i].check != check)
        return edited or [i for i in alike if texts[i].check[-4:] == check[-4:]]

    def _nearest(self, name: str, numbers: list[int]) -> list[int]:
        nearness = {i: _nearness(name, self.texts[i].name) for i in numbers}
        best = max(nearness.values(), default=0)
        return [i for i in numbers if nearness[i] == best]

    def _absence(self, words: Words) -> str:
        name = words.get("source", "")
        if not name:
            return "no document has these words."
        reason = ABSENT
        if any(text.name == name for text in self.texts):
            reason = "the document of that name has another text and date now."
        others = (text for text in self.texts if exact_places(text, words))
        other = max(others, key=lambda x: SequenceMatcher(None, name, x.name).ratio(), default=None)
        if other is None or not (words.get("before") or words.get("after")):
            return reason
        return (
            f"{reason} The same words are in {other.name or 'another'}. If that is the document, "
            "put its name in 'source', and take 'check' out."
        )
