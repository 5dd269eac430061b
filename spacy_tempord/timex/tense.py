"""Guess, without a tagger, whether the clause around an expression looks back or ahead."""

from functools import lru_cache
from typing import NamedTuple

from .lexicon import DAY_PARTS, words
from .parts import pattern
from .text import PlainText

PAST, FUTURE = -1, 1


class Tense(NamedTuple):
    """`PAST`, `FUTURE` or 0, and whether the verb that shows it plainly governs the expression."""

    direction: int
    firm: bool = False


_WILL = words("will shall won't 'll gonna")
_PLANS = words(
    "would scheduled slated expected expects expect plans planning intends intend hopes hope aims"
    " payable upcoming forthcoming postponed rescheduled should must please let can may effective"
    " expires matures anticipated planned plan want wants need needs might"
    " anticipate anticipates"
)
_PRESENT = words(
    "begins starts opens ends resumes meets leaves arrives returns closes goes comes takes runs"
    " faces departs reopens launches meet begin start leave see plays turns continues"
    " stops stays lapses finishes lands go come fly play apply arrive return host move"
    " renews joins commences retires"
)
_BE = words("is are am 're 'm isn't aren't")
_PAST = words(
    "was were had did been wasn't weren't hadn't didn't began begun became bought broke brought"
    " built came caught chose drew drove fell felt fled flew fought found gave got grew heard held"
    " hit kept knew led left lost made met paid quit ran rang rose sank sat saw sent shot shut sold"
    " spent spoke stood struck swept swore threw took went withdrew woke won wrote taken given seen"
    " born gone done slid sprang stole blew froze shook ate slept burst undertook underwent said"
    " told fallen risen shown written broken stolen drank hung lent sought taught thought tore wore"
)
_ARRANGING = words("have has")
_PUTTING_OFF = words(
    "extended delayed adjourned moved pushed given gave booked called arranged fixed got invited"
    " required scheduled summoned"
)
_HAVE = words("have has had")
_DID = words("did didn't")
#: These are spelled alike in the past and the present.
_TIMELESS = words("read put set cut let hurt cost reset upset split spread broadcast")
_OCCASIONS = words("meeting hearing appointment review visit session payment update")
_REPORTING = words("said told announced added")
_NOT_VERBS = words("speed indeed hundred red bed united proceed exceed succeed feed seed wed")
#: After these a past form is a participle or an adjective, and shows no tense.
_UNTENSED = _BE | words("be being to the a an its his her their of will would as stay remain gets")
_AGENTS = words("i we you they to")
_JOINERS = words("and or not then also just could do don't")
_DETERMINERS = words("the a an its his her their our")
#: After these "may" is the month, and "leave" and "return" are nouns.
_PREPOSITIONS = words("in on of from since until till by during between early mid late")
#: With these, "from" gives the start of a plan and not a cause.
_WHEREABOUTS = words("away off out abroad free available unavailable")
_DEADLINES = words("until till by through for to before effective")
_SENTENCE_END = (
    r"[.!?](?<!\b[a-z]\.)(?<!\b(?:mr|ms|dr|st|co|no)\.)(?<!\b(?:mrs|inc|ltd|gen|sen|rep|gov)\.)"
    r"(?<!\bcorp\.)[\"')]* |\n"
)
_WORD = r"[a-z]+(?:(?<=n)'t)?|'(?:ll|re|m)"
_CLAUSE_CHARACTERS = 160


def sentences_between(text: PlainText, start: int, end: int) -> int:
    """Count the sentence ends between two offsets, up to 2; a long way counts as 2."""
    if end - start > 3 * _CLAUSE_CHARACTERS:
        return 2
    # The stop of a closing "p.m." or "Jan." may end the sentence too.
    shared = text.lower[start - 1 : start] == "." and text.cased_after(start, r" [A-Z]") is not None
    return min(2, shared + len(pattern(_SENTENCE_END).findall(text.lower, start, end)))


def _direction(clause: list[str], index: int) -> int | None:
    """Return the direction that one word shows, or `None` if it is no tensed verb."""
    word, previous = clause[index], clause[index - 1] if index else ""
    following = clause[index + 1] if index + 1 < len(clause) else ""
    if previous in _PREPOSITIONS and word in ("may", "leave", "return"):
        return None
    earlier = clause[max(0, index - 3) : index]
    if earlier[-2:] == ["had", "to"] or (word == "go" and "let" in earlier):
        return None  # An infinitive has the tense of the verb before it.
    if word in _WILL or word in _PLANS:
        return None if previous in _DETERMINERS or previous in ("as", "previously") else FUTURE
    if word == "could" and following == "you":
        return FUTURE
    if word == "next" and following in _OCCASIONS and previous not in _DETERMINERS:
        return FUTURE
    if word == "due" and previous in ("fell", "became"):
        return PAST
    if word == "due" and (
        following != "to" or previous in _BE or clause[index + 2 : index + 3] == ["be"]
    ):
        return FUTURE
    if word == "to" and previous in ("was", "were"):
        return FUTURE
    if word in ("set", "going", "likely") and following in ("to", "for"):
        return FUTURE
    if word in _BE:
        ahead = following in ("to", "on") or following.endswith("ing")
        return FUTURE if ahead else 0
    if word in _PRESENT:
        helper = clause[index - 2] if previous == "not" and index > 1 else previous
        is_tensed = not any(helper in cues for cues in (_UNTENSED, _WILL, _HAVE, _DID))
        # "A bright start" is a noun, but "the teams start" is not.
        has_article = index > 1 and clause[index - 2] in ("a", "an", "the")
        is_noun = has_article and not (word.endswith("s") or previous.endswith("s"))
        return FUTURE if is_tensed and not is_noun else None
    if word == "sat" and following in DAY_PARTS:
        return None
    if word in _TIMELESS and following != "for":
        # Only a singular subject shows the tense, by the lack of an "s": "the firm cut pay".
        cues = (_UNTENSED, _AGENTS, _WILL, _PLANS, _DID, _JOINERS)
        is_singular = previous and previous[-1] != "s" and not any(previous in x for x in cues)
        return PAST if is_singular and following not in ("", "of", "on") else None
    if word in _PAST or (word.endswith("ed") and word not in _NOT_VERBS):
        # "It was to have been held" tells of a plan.
        was_to = any(clause[max(0, i - 2) : i] == ["to", "have"] for i in (index - 1, index))
        return None if previous in _UNTENSED or was_to else PAST
    return None


@lru_cache(maxsize=4)
def _words_before(text: PlainText, start: int) -> list[str]:
    clause = pattern(_SENTENCE_END + "|;").split(
        text.lower[max(0, start - _CLAUSE_CHARACTERS) : start]
    )[-1]
    return pattern(_WORD).findall(clause)


def _tense_after(text: PlainText, end: int, firm: bool) -> Tense:
    rest = pattern(_SENTENCE_END + "|;").split(text.lower[end : end + _CLAUSE_CHARACTERS], 1)[0]
    after = pattern(_WORD).findall(rest)
    for index in range(len(after)):
        if direction := _direction(after, index):
            return Tense(direction, firm and (direction == PAST or after[index] in _WILL))
        if direction == 0:
            break
    return Tense(0)


@lru_cache(maxsize=4)
def tense_at(text: PlainText, start: int, end: int) -> Tense:
    """Return the tense of the nearest verb before an expression, or else of the next after it."""
    before = _words_before(text, start)
    cue = before[-1] if before else ""
    cue = "until" if cue in ("after", "least") and "until" in before[-3:] else cue
    if cue == "since":
        return Tense(PAST, True)
    if before[-1:] == ["is"] and text.lower.endswith("is ", 0, start):
        return Tense(FUTURE, True)  # "The deadline is Friday."
    # In "the 23 February accord" the date belongs to a noun, whatever the verb does.
    of_noun = cue in _DETERMINERS or cue == "of" or text.after(end, "'s") is not None
    for index in reversed(range(len(before))):
        direction, distance = _direction(before, index), len(before) - index
        if direction is None:
            continue
        if direction == FUTURE and distance > 5 and text.after(end, "'s"):
            return Tense(0)
        if direction == 0 or (before[index] in _REPORTING and distance > 4):
            return Tense(_tense_after(text, end, False).direction if direction else 0)
        is_ongoing = cue in ("until", "till") and not {"has", "have"}.isdisjoint(
            before[:index][-2:]
        )
        if direction == PAST and (is_ongoing or (cue in _DEADLINES and _defers(before[index:]))):
            return Tense(FUTURE)
        if direction == PAST:
            infinitive = distance > 4 and "to" in before[index:-2] and "and" not in before[index:]
            return Tense(PAST, not (of_noun or infinitive) and distance <= 9)
        was_planned = index > 0 and before[index - 1] in _PAST and cue not in ("until", "to")
        was_planned = was_planned or (
            before[index] == "due" and _BE.isdisjoint(before) and not _PAST.isdisjoint(before)
        )
        hedged = was_planned or before[index] in ("would", "may", "might")
        return Tense(FUTURE, not (of_noun or hedged) and distance <= 12)
    return _tense_after(text, end, firm=not of_noun)


def _defers(clause: list[str]) -> bool:
    """Say whether a past verb sets a later date, as in "extended to" or "agreed to wait until"."""
    return clause[0] in _PUTTING_OFF or (clause[1:2] == ["to"] and len(clause) > 2)


def _is_past_perfect(clause: list[str]) -> bool:
    """Say whether "had" goes with a participle, and no new clause has begun since."""
    if "had" not in clause:
        return False
    rest = clause[len(clause) - clause[::-1].index("had") :]
    return rest[:1] not in (["to"], ["a"], ["an"], ["the"], ["no"]) and "when" not in rest


def looks_ahead(text: PlainText, start: int, end: int) -> bool:
    """Say whether a clause with no clear tense is a plan, as "I'm out" and "not until" are."""
    before = _words_before(text, start)
    # In "it moved, and the demo is now Friday" the past verb has a clause of its own.
    own = max((i for i, word in enumerate(before) if word in _BE), default=0)
    if any(_direction(before, index) == PAST for index in range(own, len(before))):
        return False
    if before and before[-1] in _DEADLINES:
        return not text.after(end, "'s") or before[-1] == "before"
    following = pattern(_WORD).findall(text.lower, end, end + 24)[:2]
    if before[-1:] in (["of"], ["after"]) or "since" in before or not _TIMELESS.isdisjoint(before):
        return False
    if before[-1:] == ["from"]:
        is_away = not (_WHEREABOUTS.isdisjoint(before[-2:]) or _BE.isdisjoint(before[-5:]))
        return is_away or "back" in before[-4:]
    if any(_direction(following, i) == PAST for i in range(len(following))):
        return False
    is_present = any(word in _BE or word in _ARRANGING for word in before[-8:])
    # "We reach port Tuesday", "nurse to call Weds" and "dentist thurs" have no past verb at all.
    is_plan = text.cased[start:end].islower() or not _AGENTS.isdisjoint(before[-6:-1])
    is_plan = is_plan and not text.lower.endswith("weekend", 0, end)
    is_open = is_plan and _tense_after(text, end, False).direction != PAST
    return not text.after(end, "'s") and (is_present or is_open)


def runs_up_to_now(text: PlainText, start: int, end: int) -> bool:
    """Say whether an expression ends a present perfect, as in "has been ill since"."""
    before = _words_before(text, start)[-10:]
    if before[-1:] != ["since"]:
        return False
    return not {"has", "have"}.isdisjoint(before) or bool(text.after(end, r",? \w+ ha(?:s|ve)\b"))


def looks_back(text: PlainText, start: int, end: int) -> bool:
    """Say whether the clause steps back in its story, with "had" or "earlier"."""
    before = _words_before(text, start)[-10:]
    if before[-1:] in (["by"], ["until"]):
        return False  # "By May they had left" moves on.
    if _is_past_perfect(before) or "earlier" in before or before[-1:] == ["since"]:
        return True
    return text.after(end, r",? (?:\w+ ){1,3}had \w+(?:ed|en)\b") is not None
