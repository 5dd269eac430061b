"""Read the words around each time expression: its preposition, and the dates chained to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..bounds import Bounds
from . import words as lex
from .syntax import Sentence
from .words import wordset


class Mention(NamedTuple):
    """A time expression: half-open token indices in its sentence, TIMEX3 type, and bounds."""

    start: int
    end: int
    type: str
    bounds: Bounds | None = None


_CUES = {
    **dict.fromkeys(("in", "on", "at", "during", "around", "about", "circa", "c.", "@"), "in"),
    **dict.fromkeys(("throughout", "over", "within", "on or about", "on or around"), "in"),
    **dict.fromkeys(("as early as", "as late as", "as recently as", "as far back as"), "in"),
    **dict.fromkeys(("before", "prior to", "ahead of", "earlier than"), "before"),
    **dict.fromkeys(("after", "following", "later than"), "after"),
    **dict.fromkeys(("until", "till", "til", "through", "up to", "up until"), "until"),
    **dict.fromkeys(("by", "as of", "on or before", "no later than", "not later than"), "by"),
    **dict.fromkeys(("on or after", "no earlier than", "not before"), "onward"),
    **dict.fromkeys(("from", "starting", "beginning", "starting from", "effective"), "from"),
    **dict.fromkeys(("starting in", "starting on", "beginning in", "beginning on"), "from"),
    **dict.fromkeys(("starting at", "beginning at"), "from"),
    "since": "since",
    "between": "between",
}
#: "the end of 1990" is a part of 1990.
_PARTS = wordset("""
    end beginning start middle close course half part rest morning afternoon evening night hours
    spring summer autumn fall winter dawn day days week weeks month months year years
""")
_HEDGES = wordset("""
    early late mid earlier later about around approximately roughly nearly almost exactly just
    only shortly sometime soon immediately back fiscal least first second last final very
""")
_VAGUE = wordset("""
    now currently current recently recent present past future once formerly soon lately nowadays
    time moment point then previously the this that at right these those a already earlier
    later short long term near
""")
_RANGE_LINKS = lex.DASHES | wordset("to until till through")


@dataclass
class Phrase:
    """Time expressions that attach as one: "from 3 May to 5 May", "on Monday at noon"."""

    start: int
    end: int
    #: The preposition; empty if there is none.
    cue: str
    #: The index and the kind of each time expression. Empty kinds date nothing.
    parts: list[tuple[int, str]]
    #: The words of the first time expression.
    text: list[str]

    @property
    def kind(self) -> str:
        return self.parts[0][1]

    @property
    def is_stamp(self) -> bool:
        """A date or time in figures with no preposition, as a log or a diary begins its lines."""
        figures = any(word[0].isdigit() for word in self.text)
        return figures and not self.cue and {"ago", "later", "earlier"}.isdisjoint(self.text)

    @property
    def is_attributive(self) -> bool:
        """Spelled as only a noun's modifier is: "third-quarter", "year-ago"."""
        return self.text[1:2] == ["-"] and self.text[0].isalpha() and self.text[0] != "mid"

    @property
    def is_coarse(self) -> bool:
        """A year, month or season, which needs a preposition to be an adverbial."""
        text = [word for word in self.text if word not in ("the", "-", "early", "late", "mid")]
        if len(text) != 1:
            return len(text) == 2 and text[0] in lex.MONTHS and len(text[1]) == 4
        word = text[0].removesuffix("s")
        return word.isdigit() or (word.isalpha() and word not in lex.DAY_WORDS)


def _dates_something(timex: Mention, text: list[str]) -> bool:
    if timex.type == "SET" or (timex.type == "DURATION" and timex.bounds is None):
        return False
    return not _VAGUE.issuperset(text)


def _read_cue(sentence: Sentence, place: int) -> tuple[int, str]:
    """Return where the phrase of a time expression starts, and its preposition."""
    at, start, verb = sentence.tokens.at, place, sentence.owners[place].verb
    while place - start < 8:
        for size in (4, 3, 2, 1):
            cue = " ".join(at(i) for i in range(start - size, start))
            hedged = cue in ("about", "around") and at(start - 2) in _CUES
            if cue in _CUES and not hedged and not (verb and start - size == verb.head):
                return start - size, cue
        word = at(start - 1)
        article = word == "the" and (start < place or not lex.is_content(at(place + 1)))
        if word == "of" and at(start - 2) in _PARTS:
            start -= 2
        elif word in _HEDGES or article or (word == "-" and at(start - 2) == "mid"):
            start -= 1
        else:
            break
    return (start - 1, word) if word in lex.PREPOSITIONS else (start, "")


def _extend(phrase: Phrase, following: Phrase, gap: Sequence[str], timed: bool) -> bool:
    """Add the next time expression to a phrase, if only a link stands between them."""
    number, kind = following.parts[0]
    last_number, last = phrase.parts[-1]
    links = [word for word in (*gap, following.cue) if word and word != ","]
    if len(links) == 1 and links[0] in _RANGE_LINKS and last in ("in", "from", "between", "since"):
        if last == "in" and links[0] != "until" and not (timed and links[0] in lex.DASHES):
            phrase.parts[-1] = last_number, "between" if phrase.cue else "from"
        elif last == "in" and timed and links[0] in lex.DASHES:
            phrase.parts.append((number, "in"))  # "3 May - 10:00"
            return True
        kind = "to"
    elif links == ["and"] and last == "between":
        kind = "to"
    elif links in (["and"], ["and", "again"], ["of"]) or (not links and not gap):
        kind = kind and last if links != ["of"] else last
    elif not links:
        kind = kind and last
    elif links[0] == "or":
        phrase.parts[-1] = last_number, "between" if last == "in" else ""
        kind = "to" if last == "in" else ""
    elif links[0] in ("and", "but") and set(gap) <= {"and", "but", "again", ",", "then"}:
        kind = kind if (kind in ("in", "from")) == (last in ("in", "to")) else ""
    elif len(links) == 1 and following.cue in ("at", "on", "in") and last:
        kind = kind and last  # "before 10:00 on Monday"
    else:
        return False
    phrase.parts.append((number, kind))
    return True


def _drop_wholes(phrase: Phrase, timexes: Sequence[Mention]) -> None:
    """In "after 10:00 on Monday" the limit is the clock time, and the day only contains it."""
    for i in range(len(phrase.parts) - 1):
        pair = phrase.parts[i : i + 2]
        types = [timexes[number].type for number, _ in pair]
        if pair[0][1] == pair[1][1] in ("before", "after") and sorted(types) == ["DATE", "TIME"]:
            day = i + types.index("DATE")
            phrase.parts[day] = phrase.parts[day][0], "by" if pair[0][1] == "before" else "onward"


def read_phrases(
    words: Sequence[str], sentence: Sentence, timexes: Sequence[Mention]
) -> list[Phrase]:
    """Return the time phrases of a sentence in text order."""
    tokens = sentence.tokens
    phrases: list[Phrase] = []
    for place, number in tokens.timexes.items():
        timex = timexes[number]
        text = [word.lower() for word in words[timex.start : timex.end] if word.strip()]
        start, cue = _read_cue(sentence, place)
        if not cue and len(text) > 1 and text[0] in _CUES:
            cue = text[0]
        kind = _CUES.get(cue, "" if cue else "in") if _dates_something(timex, text) else ""
        if timex.type == "DURATION" and cue not in ("in", "during", "over", "within"):
            kind = ""
        phrase = Phrase(start, place + 1, cue, [(number, kind)], text)
        if phrases and start - phrases[-1].end <= 3:
            last = phrases[-1]
            previous = timexes[last.parts[-1][0]]
            together = sentence.owners[last.end - 1] is sentence.owners[place]
            timed = (previous.type, timex.type) == ("DATE", "TIME")
            if together and previous.type in ("DATE", "TIME"):
                if _extend(last, phrase, tokens.words[last.end : start], timed):
                    last.end = place + 1
                    continue
            elif start == last.end and not last.cue and previous.type == "DURATION":
                phrase.start = phrases.pop().start  # "three days before 5 May"
        phrases.append(phrase)
    for phrase in phrases:
        _drop_wholes(phrase, timexes)
    return phrases
