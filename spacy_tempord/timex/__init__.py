"""Find time expressions in English text and resolve them to TIMEX3 values."""

from .find import find_mentions
from .partial import Fixed
from .text import PlainText
from .value import Timex, TimexMatch

__all__ = ["Timex", "TimexMatch", "find_timexes"]


def find_timexes(
    text: str, reference: str | None = None, *, day_first: bool = False
) -> list[TimexMatch]:
    """Return the time expressions of a text, in order and without overlaps."""
    plain = PlainText(text)
    matches = []
    for mention in find_mentions(plain):
        meaning = mention.meaning
        if isinstance(meaning, Fixed):
            timex = Timex(meaning.type, meaning.value, mention.mod)
        else:
            timex = Timex("TIME" if meaning.has_time else "DATE", None, mention.mod)
        matches.append(TimexMatch(*plain.original_span(mention.start, mention.end), timex))
    return matches
