"""Guess, without a tagger, whether the clause around an expression looks back or ahead."""

from .lexicon import words
from .parts import pattern
from .text import PlainText

PAST, UNKNOWN, FUTURE = -1, 0, 1

_FUTURE = words(
    "will shall won't 'll would gonna scheduled slated expected expects expect plans plan planning"
    " planned intends intend hopes hope aims payable upcoming forthcoming postponed rescheduled"
    " deadline should must could please let's can expire expires matures"
)
_PAST = words(
    "was were had did been wasn't weren't hadn't didn't began begun became bought broke brought"
    " built came caught chose drew drove fell felt fled flew fought found gave got grew heard held"
    " hit kept knew led left lost made met paid quit ran rang rose sank sat saw sent shot shut sold"
    " spent spoke stood struck swept swore threw took went withdrew woke won wrote taken given seen"
    " born gone done slid sprang stole blew froze shook ate slept burst undertook underwent"
)
_REPORTING = words("said told says announced added")
_PRESENT = words(
    "is are am 're 'm begins starts opens ends resumes meets leaves arrives returns closes goes"
    " comes takes runs faces"
)
_NOT_VERBS = words("need speed indeed hundred red bed united proceed exceed succeed feed seed wed")
#: After these a past form is a participle or an adjective, and shows no tense.
_UNTENSED = words("be being to the a an its his her their of")
_CLAUSE_END = (
    r"(?<!\bmr)(?<!\bms)(?<!\bdr)(?<!\b[a-z])(?<!\binc)(?<!\bcorp)(?<!\bco)[.!?][\"')]* |[\n;]"
)
_WORD = r"[a-z]+(?:n't)?|'(?:ll|re|m)"
_REACH = 160


def sentence_break(text: PlainText, start: int, end: int) -> bool:
    """Say whether a sentence ends between two offsets; a long way counts as one."""
    return (
        end - start > 2 * _REACH or pattern(_CLAUSE_END).search(text.lower, start, end) is not None
    )


def _tense_of(clause: list[str], index: int) -> int | None:
    word, previous = clause[index], clause[index - 1] if index else ""
    following = clause[index + 1] if index + 1 < len(clause) else ""
    if word in _FUTURE or (word == "due" and following != "to"):
        return FUTURE
    if word in ("set", "going", "due", "likely") and following in ("to", "for"):
        return FUTURE if previous in _PRESENT else None
    if word in _PRESENT:
        return (
            FUTURE if following == "to" or following.endswith("ing") or len(word) > 3 else UNKNOWN
        )
    if word in _PAST or word in _REPORTING or (word.endswith("ed") and word not in _NOT_VERBS):
        return None if previous in _UNTENSED or previous in ("will", "would", "is", "are") else PAST
    return None


def _clause_before(text: PlainText, start: int) -> list[str]:
    clause = pattern(_CLAUSE_END).split(text.lower[max(0, start - _REACH) : start])[-1]
    return pattern(_WORD).findall(clause)


def tense_at(text: PlainText, start: int, end: int) -> int:
    """Return the tense of the nearest verb before an expression, or else of the next after it."""
    before = _clause_before(text, start)
    if before[-1:] == ["since"]:
        return PAST
    for index in reversed(range(len(before))):
        tense = _tense_of(before, index)
        if tense is None:
            continue
        if before[index] in _REPORTING and len(before) - index > 4:
            break  # What was said has a tense of its own.
        if tense == PAST and before[-1] in ("until", "for", "by") and "to" in before[index:]:
            return UNKNOWN  # "agreed to wait until Friday"
        return tense
    rest = pattern(_CLAUSE_END).split(text.lower[end : end + _REACH], 1)[0]
    after = pattern(_WORD).findall(rest)
    for index in range(len(after)):
        if (tense := _tense_of(after, index)) is not None:
            return tense
    return UNKNOWN


def looks_back(text: PlainText, start: int, end: int) -> bool:
    """Say whether the clause steps back in its story, with "had" or "earlier"."""
    before = _clause_before(text, start)[-12:]
    return (
        "had" in before
        or "earlier" in before
        or text.after(end, r",? (?:\w+ ){1,3}had \w+(?:ed|en)\b") is not None
    )
