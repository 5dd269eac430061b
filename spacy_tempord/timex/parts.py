"""Small named parts that the patterns are built from. All match lower-case plain text."""

import re
from collections.abc import Iterable
from functools import cache

from . import lexicon


@cache
def pattern(source: str, flags: int = re.ASCII) -> re.Pattern[str]:
    """Compile on first use, so that importing the package costs nothing."""
    return re.compile(source, flags)


def one_of(words: Iterable[str]) -> str:
    """Match any of these words, the longest first."""
    choices = set(words)
    for plural in [word for word in choices if word.endswith("s") and word[:-1] in choices]:
        choices = choices - {plural, plural[:-1]} | {plural + "?"}  # It compiles faster.
    return "(?:" + "|".join(sorted(choices, key=lambda word: (-len(word), word))) + ")"


DASH = r" ?--? ?"
GAP = r"(?: ?- ?| )"
#: What joins the two ends of a range.
THROUGH = rf"(?:{DASH}| (?:to|through|thru|until|till) )"
#: What joins a range or a list.
JOINER = rf"(?:{THROUGH}|,? (?:and|or|&) )"
#: A number ends here, and is not the start of a longer one.
WHOLE = r"(?![\w%]|[.,:]\d)"

SHORT_MONTHS = [name for name in lexicon.MONTHS if len(name) == 3 and name != "may"] + ["sept"]
MONTH_NAME = one_of(lexicon.MONTHS)
MONTH = rf"(?:{one_of(lexicon.MONTHS.keys() - SHORT_MONTHS)}\b|{one_of(SHORT_MONTHS)}\b\.?)"
WEEKDAY = one_of(lexicon.WEEKDAYS)
SEASON = one_of(lexicon.SEASONS)
DAY_PART = r"(?:morning|afternoon|evening|night)"
UNIT = one_of(lexicon.UNITS)
#: One word for "after" and its event: post-op, postpartum, post-transplant.
POST = r"(?:post[- ]?(?:op(?:erative(?:ly)?)?|partum|natal(?:ly)?)\b|post-[a-z]{3,20}\b)"
#: The word that says what numbered days count from: hospital day 3, post-op day 2.
DAY_LABEL = rf"(?:{one_of(lexicon.STAYS)}|{POST})"
#: What stands between a length and the event that it is counted from.
AFTER_EVENT = rf"(?:after|following|{POST}|post|into)"
BEFORE_EVENT = r"(?:before|prior|preceding|in advance|ahead(?= of)|pre-?op(?:eratively)?)"

_DIGIT_WORD = r"(?:one|two|three|four|five|six|seven|eight|nine)"
_SCALE = one_of(lexicon.SCALES)
BELOW_100 = rf"(?:{one_of(lexicon.TENS)}(?:{GAP}{_DIGIT_WORD})?|{one_of(lexicon.ONES)})\b"
NUMBER_WORDS = rf"(?:{BELOW_100}|a(?= {_SCALE}))(?:[ -]{_SCALE}(?: (?:and )?{BELOW_100})?){{0,2}}"
NUMERAL = rf"(?:\d{{1,3}}(?:,\d{{3}}){{1,4}}|\d{{1,15}}(?:\.\d{{1,6}})?)(?: {_SCALE})?"
NUMBER = rf"(?:{NUMERAL}|{NUMBER_WORDS})"
ORDINAL_WORD = rf"(?:(?:twenty|thirty){GAP})?{one_of(lexicon.ORDINALS)}"
ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|{ORDINAL_WORD})"
DAY = rf"(?:[0-3]?\d(?:st|nd|rd|th)?|{ORDINAL_WORD})"

#: Things that a number before them counts.
COUNTED = one_of(
    lexicon.words(
        "people men women children troops soldiers workers employees staff students patients"
        " residents refugees civilians prisoners members users customers visitors fans votes jobs"
        " homes houses copies shares items rows records files requests errors pages words lines"
        " cars vehicles others personnel police cattle sheep infantry cavalry more dead"
    )
    | {unit for unit in lexicon.UNITS if unit.endswith("s")}
)
ERA = r"(?:b\.c\.e\.?|b\. ?c\b\.?|bce?\b|a\. ?d\b\.?|ad\b|c\.e\b\.?|ce\b)"
FULL_YEAR = r"(?:1\d|2[01])\d\d"
SPOKEN_YEAR = (
    rf"(?:(?:(?:fifteen|sixteen|seventeen|eighteen|nineteen|twenty){GAP}"
    rf"(?:oh{GAP}|hundred (?:and )?|(?!{_DIGIT_WORD}\b))|two thousand (?:and )?){BELOW_100}"
    r"|two thousand)"
)
#: A year in any spelling, for use beside a month, season or quarter.
YEAR = (
    rf"(?:\d{{1,4}} ?{ERA}|(?:a\.d\.|ad) ?\d{{1,4}}\b"
    rf"|{FULL_YEAR}(?![\w%]|\.\d|,\d{{3}}\b|[-/]\d\d[-/]\d)"
    rf"|'\d\d\b|{SPOKEN_YEAR})"
)
#: A year of three digits must close its phrase: "(347 - 30 September 420)".
EARLY_YEAR = r"(?<!, )[1-9]\d\d(?=\)|[,.;](?!\d)| ?- ?\d{3}\b)"
MERIDIEM = r"(?:[ap]\. ?m\b\.?|[ap]m\b|(?<=[a-z] )[ap] m\b)"
HOUR = rf"(?:1[0-2]|0?[1-9]|{one_of(word for word, n in lexicon.ONES.items() if n <= 12)})"
#: What can follow a number that counts nothing: a mark, or a word that is no noun.
CLOSES = rf"(?:[,.;:?!)\]](?!\d)|$|\n| [-(]| {one_of(lexicon.FUNCTION_WORDS)}\b)"
#: "0530 hours" and "at 1430 hours" are times of day, not lengths.
MILITARY_HOURS = r"(?:\b0\d|\bat (?:about |around )?(?:1\d|2[0-3]))[0-5]\d ?(?:hours|hrs|h)"

#: The first word of any number; `DIGITS` stands for every run of digits.
DIGITS = "0"
NUMBER_STARTS = frozenset([DIGITS, *lexicon.ONES, *lexicon.TENS])
ORDINAL_STARTS = frozenset([DIGITS, "twenty", "thirty", *lexicon.ORDINALS])

#: Words without which whole groups of rules cannot match.
UNIT_WORDS = frozenset([*lexicon.UNITS, *lexicon.UNIT_LETTERS])
MONTH_WORDS = frozenset(lexicon.MONTHS)
ERA_WORDS = lexicon.words("b bc bce a ad c ce")
#: Sets the character after a rule's first word apart from the words that follow.
MARKED = "_"


def marks(characters: str) -> frozenset[str]:
    """Return the needs of a rule whose first word must be followed by one of these."""
    return frozenset(MARKED + character for character in characters)


COLON, DOT, SLASH, DATE_MARKS = map(marks, (":", ".", "/", "-/."))

_SMALL_NUMBERS = lexicon.ONES | lexicon.TENS | lexicon.ORDINALS


def read_number(text: str) -> float:
    """Read a cardinal or ordinal, in digits or words."""
    if text.isdigit():
        return int(text)
    total, group = 0.0, 0.0
    for word in pattern(r"[a-z]+|[\d.]+").findall(text.replace(",", "")):
        if word[0].isdigit():
            group += float(word)
        elif scale := lexicon.SCALES.get(word):
            group = (group or 1) * scale
            if scale >= 1000:
                total, group = total + group, 0
        else:
            group += _SMALL_NUMBERS.get(word, 0)
    return total + group


def read_month(text: str) -> int:
    """Read a month's name or abbreviation."""
    return lexicon.MONTHS[text.rstrip(".")]
