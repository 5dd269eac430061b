"""What an expression says by itself, before the context fills in the rest."""

from dataclasses import dataclass, fields
from typing import Literal, NamedTuple

#: "Yesterday" counts from the reference date, "the day before" from the story's last date.
#: "The end of the year" can count from either. "Hospital day 3" counts from an event, whose date
#: the rules cannot know.
Anchor = Literal["reference", "story", "either", "event"]
CLOCK_UNITS = ("second", "minute", "hour")


class Clock(NamedTuple):
    """A time of day. Hour 24 is the midnight that ends the day."""

    hour: int
    minute: int = 0
    second: int | None = None
    fraction: str = ""
    #: Minutes east of UTC.
    offset: int | None = None
    #: The offset as the value spells it; named zones stay out of the value, as in TimeBank.
    suffix: str = ""
    #: Whether twelve hours later would be written the same way.
    ambiguous: bool = False
    #: Whether words such as "pm" or "noon" told the half of the day.
    meridiem: bool = False


class Shift(NamedTuple):
    """A number of units from an anchor; a `vague` amount gives only the direction."""

    amount: float
    unit: str
    anchor: Anchor
    vague: bool = False
    #: "Two years ago" counts, and so is looser than "last year", which names.
    counted: bool = False
    #: By how many units the count may be off, as in "a century ago".
    slack: float = 0
    #: "A year ago today" is a day, not a year.
    to_the_day: bool = False


@dataclass(slots=True)
class PartialDate:
    """The fields that the words state. Years are astronomical: 1 BC is 0."""

    year: int | None = None
    #: Whether `year` is only the last two digits.
    short_year: bool = False
    #: Whether the words name the year's era.
    era: bool = False
    #: "week", "decade" or "century": the one that holds the date.
    span: str | None = None
    #: A quarter, half, season or weekend as a value spells it: Q3, H1, SU, WE.
    period: str | None = None
    fiscal: bool = False
    month: int | None = None
    week: int | None = None
    day: int | None = None
    #: Whether month and day are digits whose order the document decides; month holds the first.
    numeric: bool = False
    weekday: int | None = None
    #: Which day, such weekday, weekend, week or month of the period: 1 is the first, -1 the last.
    nth: int | None = None
    nth_unit: str | None = None
    holiday: str | None = None
    day_part: str | None = None
    clock: Clock | None = None
    #: Whether the time falls on the day before, as the start of "22:00 to 02:00 on 5 May" does.
    on_eve: bool = False
    shift: Shift | None = None
    #: The date that `shift` counts from, if the words give it: "two weeks after 3 May".
    origin: "PartialDate | None" = None
    #: "Last" (-1), "this" (0) or "next" (1) before a name, and what it counts from.
    direction: int | None = None
    anchor: Anchor | None = None

    @property
    def has_time(self) -> bool:
        return self.clock is not None or self.day_part is not None

    @property
    def has_day(self) -> bool:
        if self.day is not None or self.weekday or self.holiday or self.nth_unit == "day":
            return True
        if self.origin and self.shift and self.shift.counted:
            return self.origin.has_day
        return self.shift is not None and self.shift.unit == "day"

    @property
    def counts_from_reference(self) -> bool:
        return (self.shift.anchor if self.shift else self.anchor) == "reference"

    @property
    def has_year(self) -> bool:
        return self.year is not None or self.shift is not None


FIELDS = [field.name for field in fields(PartialDate)]


class Fixed(NamedTuple):
    """A value that needs no context: a duration, a set, or the past, present or future."""

    type: str
    value: str | None
    #: For "two weeks after": the count, in case a date follows.
    shift: Shift | None = None


Meaning = PartialDate | Fixed


@dataclass(slots=True)
class Mention:
    """An expression found in the plain text."""

    start: int
    end: int
    meaning: Meaning
    mod: str | None = None
    #: Whether the mention before is the start of a range that this one ends.
    ends_range: bool = False
    #: The end of the range that this mention starts.
    range_end: PartialDate | None = None
    #: Whether it is resolved only for the sake of the extents that a user marked.
    is_context: bool = False

    @property
    def date(self) -> PartialDate | None:
        return self.meaning if isinstance(self.meaning, PartialDate) else None
