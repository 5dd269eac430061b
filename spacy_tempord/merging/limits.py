"""Merging holds every document in memory, so there is a most that it takes."""

from ..errors import TempordError

MAX_DOCUMENTS, MAX_CHARACTERS = 20_000, 20_000_000


class Tally:
    def __init__(self) -> None:
        self._documents = self._characters = 0

    def add(self, characters: int) -> None:
        self._documents += 1
        self._characters += characters
        if self._documents > MAX_DOCUMENTS or self._characters > MAX_CHARACTERS:
            raise TempordError(
                f"One chronology takes up to {MAX_DOCUMENTS:,} documents, and {MAX_CHARACTERS:,} "
                "characters in all. These are more: split them by year or by topic."
            )
