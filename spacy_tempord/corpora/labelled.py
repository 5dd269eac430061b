"""The plain form in which every corpus of ordered events is read."""

from dataclasses import dataclass, field

#: Character offsets.
Extent = tuple[int, int]


@dataclass
class LabelledText:
    """A text and the relations of some pairs of its events. Other pairs are unlabelled."""

    name: str
    text: str
    reference_date: str | None = None
    relations: dict[tuple[Extent, Extent], str] = field(default_factory=dict)
    #: Events that need not be in any pair.
    unpaired: list[Extent] = field(default_factory=list)
    #: The tokens, each followed by one space in the text, where the corpus fixes them.
    words: list[str] | None = None
    sentence_starts: list[int] | None = None
    #: The time expressions that the corpus marks. Only the papers' experiments read them.
    timexes: list[Extent] = field(default_factory=list)

    @property
    def events(self) -> list[Extent]:
        return sorted({*self.unpaired, *(event for pair in self.relations for event in pair)})
