"""What a rule is, and what it can see."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..partial import Meaning, Mention, PartialDate
from ..parts import pattern, read_number
from ..text import PlainText

Match = re.Match[str]


@dataclass
class Scan:
    """A pass over one text."""

    text: PlainText
    #: Whether a user has vouched that the text is a time expression, so that guards stand down.
    trusting: bool = False
    found: list[Mention] = field(default_factory=list)

    @cached_property
    def dots_month_first(self) -> bool:
        """Whether the text has a date such as 03.25.2022; nearly all who use dots do not."""
        source = r"(?<![\w.])(?:0?[1-9]|1[0-2])\.(?:1[3-9]|2\d|3[01])\.(?:19|20)\d\d(?!\.?\d)"
        return pattern(source).search(self.text.lower) is not None

    @cached_property
    def dotted_months(self) -> frozenset[str]:
        """The months of the text's dates such as "on 14.11" and 14.11.2020."""
        source = r"\bon [0-3]\d\.([01]\d)(?!\d)|(?<![\d.])[0-3]?\d\.([01]\d)\.(?:19|20)\d\d"
        return frozenset(map("".join, pattern(source).findall(self.text.lower)))

    @cached_property
    def has_military_times(self) -> bool:
        """Whether the text often writes times such as 0245 and "at 1752"."""
        source = r"(?:(?<![^ \n])0\d|\bat (?:1\d|2[0-3]))[0-5]\d(?![\w/-]|[.,]\d)"
        times = {time[-4:] for time in pattern(source).findall(self.text.lower)}
        return sum(not time.endswith("00") or time[0] == "0" for time in times) >= 2

    @cached_property
    def has_military_stamps(self) -> bool:
        """Whether several of its lines open with a time such as 0245."""
        return len(pattern(r"\n0\d[0-5]\d ").findall(self.text.lower)) >= 2

    def trusts(self, match: Match) -> bool:
        """Say whether a user, or the layout of its line, vouches that a match is a time."""
        return self.trusting or self.text.is_stamp(*match.span())

    def recent_dates(self, start: int, reach: int) -> list[PartialDate]:
        """Return the last few dates that end within `reach` characters of `start`."""
        return [m.date for m in self.found[-4:] if m.date and start - m.end <= reach]

    def follows_dotted_time(self) -> bool:
        """Say whether one of the last few expressions is a time such as 15.49."""
        dotted = pattern(r"(?<![\d.:])\d\d?\.[0-5]\d(?!\.?\d)")
        return any(
            m.date and m.date.clock and dotted.search(self.text.lower[m.start : m.end])
            for m in self.found[-4:]
        )

    def joined_date(self, start: int, joiner: str) -> PartialDate | None:
        """Return the last date found, if just `joiner` lies between it and `start`."""
        if self.found and start - self.found[-1].end < 20:
            last = self.found[-1]
            if pattern(joiner).fullmatch(self.text.lower, last.end, start):
                return last.date
        return None


Reader = Callable[[Match, Scan], Meaning | None]


class Rule(NamedTuple):
    """A pattern, the words it can start with, and a reader that gives its meaning or refuses."""

    starts: frozenset[str]
    source: str
    read: Reader
    #: One of these must be among its first words, or be the mark after the very first. Looking is
    #: much cheaper than compiling and trying the pattern.
    needs: frozenset[str] | None = None


class Rules(list[Rule]):
    """The rules of one module. The longest match wins, and then the earlier rule."""

    def add(
        self, starts: Iterable[str], source: str, needs: frozenset[str] | None = None
    ) -> Callable[[Reader], Reader]:
        """Register the decorated function as the reader of a pattern."""

        def register(read: Reader) -> Reader:
            first_words = starts.split() if isinstance(starts, str) else starts
            self.append(Rule(frozenset(first_words), rf"(?:{source})(?![a-z0-9])", read, needs))
            return read

        return register


def with_year(date: PartialDate, text: str | None) -> PartialDate:
    """Give a date the year that `text` spells, if any."""
    if not text:
        return date
    digits = pattern(r"\d+").search(text.replace(",", ""))
    if digits is None:
        century, *rest = pattern(r"[ -]+").split(text)
        spoken = read_number(century) * 100 + read_number(" ".join(rest).removeprefix("hundred"))
        date.year = int(read_number(text) if "thousand" in text else spoken)
        return date
    date.year = 1 - int(digits[0]) if "b" in text else int(digits[0])
    date.era = any(character.isalpha() for character in text)
    date.short_year = len(digits[0]) == 2 and not date.era
    return date
