"""Extend an expression over the "last", "early" or "about" before it."""

from .lexicon import OWNERS, words
from .partial import Anchor, Fixed, Mention, PartialDate
from .parts import pattern
from .text import PlainText

_DIRECTIONS: dict[str, tuple[int, Anchor]] = {
    "last": (-1, "reference"),
    "this past": (-1, "reference"),
    "this": (0, "reference"),
    "next": (1, "reference"),
    "this coming": (1, "reference"),
    "the coming": (1, "reference"),
    "coming": (1, "reference"),
    "previous": (-1, "story"),
    "the previous": (-1, "story"),
    "the preceding": (-1, "story"),
    "that": (0, "story"),
    "that same": (0, "story"),
    "the same": (0, "story"),
    "the following": (1, "story"),
    "the next": (1, "story"),
}
_DIRECTION = rf"\b({'|'.join(_DIRECTIONS)}) "
#: After these, the "that" of "that Monday" is no conjunction.
_BEFORE_THAT = words("on in by later earlier until of")

# Each group is named for the TIMEX3 `mod` that it gives.
_PART = (
    r"\b(?:the )?(?:very )?(?:"
    r"(?P<START>early(?: in| on)?|(?:beginning|start|early part) of)"
    r"|(?P<MID>mid|middle of)"
    r"|(?P<END>late(?: in| on)?|(?:end|close|latter part) of"
    r"|(?:(?<=by )|(?<=at )|(?<=to )|(?<=until ))end"
    r"|eod|cob|end of (?:the )?day|close of business)"
    r")(?: ?- ?| )|\b(?P<APPROX>circa |ca?\. ?)|\b(?:earlier|later)(?: in| on)? "
)
_AMOUNT = (
    r"\b(?:(?P<APPROX>about|around|roughly|approximately|some)"
    r"|(?P<EQUAL_OR_LESS>no more than|up to|at most)|(?P<EQUAL_OR_MORE>at least|no less than)"
    r"|(?P<LESS_THAN>nearly|almost|less than|just under)"
    r"|(?P<MORE_THAN>more than|just over|over(?= an? ))|the|another) "
)
_ROUGHLY = r"\b(?P<APPROX>about|around|approximately|roughly) "
_WEEK_OF = r"\b(?:the week of|(?:the )?week (?:beginning|commencing|starting)|w/c) "
#: An hour after these is the morning's.
_WAKING = r"\b(?:w[ao]ke(?:n|s)?(?: up)?|awake|g[eo]t up|breakfast) (?:at )?(?:about |around )?"
#: An hour from 7 to 11 after these is the evening's.
_LATE = (
    r"\b(?:dinner|supper|to bed) (?:(?:is|was) )?(?:at |by )?(?:about |around )?"
    r"|\bafter (?:dinner|supper|dark),? (?:[a-z]+ ){0,3}at (?:about |around )?"
)
_INNER = {"early": "START", "mid": "MID", "late": "END"}
_LONGEST_PREFIX = 28


def _add_direction(text: PlainText, mention: Mention, date: PartialDate, reach: int) -> None:
    named = date.month or date.weekday or date.holiday or date.period
    if not named or date.has_year:
        return
    if side := text.after(mention.end, r" (last|next)(?=[,.;]| (?:and|was|when|at|by)\b)"):
        # "The 12th of October last" counts from the day of writing.
        (date.direction, date.anchor), mention.end = _DIRECTIONS[side[1]], side.end()
    elif "the" in (
        text.word_before(mention.start),
        text.word_before(mention.start + len("the ")),
    ) and (side := text.after(mention.end, r" (before|after)(?=[,.;])")):
        date.direction, date.anchor = -1 if side[1] == "before" else 1, "story"
        mention.end = side.end()
    elif found := text.before(mention.start, _DIRECTION, reach):
        cue = text.word_before(found.start())
        # In "said that Monday was" and "her last Christmas", the word belongs elsewhere.
        conjunction = (
            found[1] == "that" and not date.period and cue.isalpha() and cue not in _BEFORE_THAT
        )
        owned = found[1] == "last" and cue in OWNERS
        if not (conjunction or owned):
            date.direction, date.anchor = _DIRECTIONS[found[1]]
            mention.start = found.start()


def _add_week(text: PlainText, mention: Mention, date: PartialDate, reach: int) -> None:
    if week := text.before(mention.start, _WEEK_OF, reach):
        date.span, mention.start = "week", week.start()


def _modifiers(mention: Mention) -> str | None:
    meaning = mention.meaning
    if isinstance(meaning, Fixed):
        return _AMOUNT if meaning.type == "DURATION" else None
    if meaning.clock:
        return _ROUGHLY
    return _AMOUNT if meaning.shift and meaning.shift.counted else _PART


def _add_modifier(text: PlainText, mention: Mention, reach: int) -> None:
    source = _modifiers(mention)
    found = text.before(mention.start, source, reach) if source else None
    if found is None:
        return
    if found[0] == "the " and (mention.date or "-" in text.lower[mention.start : mention.end]):
        return  # The article of "the two-year term" is the term's.
    if found.lastgroup in ("START", "END") and text.word_before(found.start()) == "as":
        return
    mention.start, mention.mod = found.start(), found.lastgroup or mention.mod


def _add_to_date(text: PlainText, mention: Mention, date: PartialDate, limit: int) -> None:
    own_words = text.lower[mention.start : mention.end]
    if inner := pattern(r"the (early|mid|late)\b(?!.to\b)").match(own_words):
        mention.mod = _INNER[inner[1]]
    elif date.shift and pattern(r"end$|\bend of|^eod|^cob|^close of").search(own_words):
        mention.mod = "END"
    elif own_words in ("midyear", "midmonth"):
        mention.mod = "MID"
    elif own_words.endswith("ish"):
        mention.mod = "APPROX"
    if (clock := date.clock) and clock.ambiguous:
        if text.before(mention.start, _WAKING):
            date.clock = clock._replace(ambiguous=False)
        elif 6 < clock.hour < 12 and not date.day_part and text.before(mention.start, _LATE, 48):
            date.clock = clock._replace(hour=clock.hour + 12, ambiguous=False, meridiem=True)
    _add_direction(text, mention, date, min(_LONGEST_PREFIX, mention.start - limit))
    if (date.day or date.holiday) and not date.has_time:
        _add_week(text, mention, date, min(_LONGEST_PREFIX, mention.start - limit))


def add_prefixes(text: PlainText, mentions: list[Mention]) -> None:
    """Extend each mention leftwards, never into the one before."""
    limit = 0
    for mention in mentions:
        if mention.date:
            _add_to_date(text, mention, mention.date, limit)
        _add_modifier(text, mention, min(_LONGEST_PREFIX, mention.start - limit))
        limit = mention.end
