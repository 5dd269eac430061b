"""Clauses, and the short looks ahead and behind that decide where they begin and end."""

from dataclasses import dataclass, field
from enum import Enum, auto

from . import words as lex
from .tokens import Tokens
from .verb_lists import REPORTING
from .verbs import Form, Verb
from .words import STAMP, is_adverb, is_content, looks_like_time

#: No rule looks further than this many words, or clauses, which keeps the cost linear.
MAX_LOOK = 30
OPENERS = lex.RELATIVES | lex.SUBORDINATORS | {"that"}
_PAUSES = lex.COMMAS | lex.STOPS | lex.CLOSING


class Role(Enum):
    """How a clause hangs on its parent."""

    MAIN = auto()
    JOINED = auto()  # "... and he stayed"
    SHARED = auto()  # "... and stayed", with the parent's subject
    ADVERBIAL = auto()  # "after he left", "after leaving"
    RELATIVE = auto()  # "who left"
    COMPLEMENT = auto()  # "said he left"
    PHRASE = auto()  # "to leave", "leaving", "founded in 1901"
    ASIDE = auto()  # in brackets


@dataclass(eq=False)
class Clause:
    """A verb group and the words that depend on it. Its children lie inside or after it."""

    role: Role
    start: int
    parent: "Clause | None" = field(default=None, repr=False)
    opener: str = ""
    verb: Verb | None = None
    #: Where the subject begins, if the clause has its own.
    subject: int | None = None
    #: Past its last own word.
    end: int = 0
    children: list["Clause"] = field(default_factory=list, repr=False)


class Scanner:
    """Answers questions about the words near a place, and changes nothing."""

    def __init__(self, tokens: Tokens, verbs: list[Verb]) -> None:
        self.at = tokens.at
        self.length = len(tokens.words)
        self.verbs = {verb.start: verb for verb in verbs}

    def ahead(self, start: int, passing: frozenset[str] = frozenset()) -> Verb | None:
        """Return the next verb, unless the clause may end first."""
        depth = 0
        for i in range(start, min(start + MAX_LOOK, self.length)):
            word = self.at(i)
            if word in lex.OPENING or (depth and word in lex.CLOSING):
                depth += 1 if word in lex.OPENING else -1
            elif depth or word in passing:
                continue
            elif i in self.verbs:
                return self.verbs[i]
            elif (
                word in _PAUSES
                or word in OPENERS
                or word in lex.CONJUNCTIONS
                or (word in lex.LINKS and i > start and not looks_like_time(self.at(i + 1)))
            ):
                break
        return None

    def skip_adjuncts(self, start: int) -> int:
        """Pass over adverbs and dates, as in "and, in May 1990, finally left"."""
        i = start
        while i < start + MAX_LOOK and i not in self.verbs:
            word = self.at(i)
            leads = word in lex.PREPOSITIONS and self.opens_time(i + 1)
            if not (leads or is_adverb(word) or self.opens_time(i) or word == ","):
                break
            i += 1
        return i

    def opens_time(self, i: int) -> bool:
        """Spot a date, even one that the caller did not mark: "the next day", "two years"."""
        if looks_like_time(self.at(i)) or (self.at(i) == "the" and self.at(i + 1) == STAMP):
            return True
        for j in range(i, i + 3):
            if self.at(j).removesuffix("s") in lex.UNITS:
                return self.at(j + 1) in (",", "later", "after") or j + 1 in self.verbs
            if j in self.verbs or not (is_content(self.at(j)) or self.at(j) in lex.DETERMINERS):
                break
        return False

    def encloses_name(self, i: int) -> bool:
        """Say whether a comma opens a one-word apposition: "in Lima, Peru, in 1990"."""
        word = self.at(i + 1)
        named = (is_content(word) or word.isdigit()) and i + 1 not in self.verbs
        return self.at(i) == "," and named and self.at(i + 2) == ","

    def is_reduced(self, verb: Verb, clause: Clause) -> bool:
        """Say whether a past form is a participle, because the clause's own verb is yet to come."""
        after = self.at(verb.head + 1)
        if verb.form is not Form.PAST or clause.role in (Role.RELATIVE, Role.SHARED):
            return False
        commas = [
            i for i in range(verb.head, min(verb.head + MAX_LOOK, self.length)) if self.at(i) == ","
        ]
        first = self.skip_adjuncts(max(clause.start, verb.start - MAX_LOOK)) == verb.start
        stamped = self.at(verb.start - 1) == STAMP
        if first and not stamped and clause.role is Role.MAIN:  # "Founded in 1901, it moved"
            return any(i + 1 not in self.verbs and self.ahead(i + 1) for i in commas[:2])
        if not (after in lex.PREPOSITIONS or after == STAMP or is_adverb(after)):
            return False
        if clause.subject is not None and self.at(verb.start - 1) == ",":
            since = range(max(clause.subject, verb.start - MAX_LOOK), verb.start - 1)
            if not any(self.at(i) == "," for i in since):  # "The firm, founded in 1901, moved"
                return bool(commas)
        following = self.ahead(verb.head + 1)
        if not following or verb.lemma in REPORTING or clause.role is Role.ADVERBIAL:
            return False
        before = self.at(following.start - 1)  # "The law passed in 1990 was repealed"
        return before not in lex.SUBJECTS and (
            following.form is Form.FINITE or (following.form is Form.PAST and before == STAMP)
        )

    def interrupts(self, verb: Verb, clause: Clause) -> int | None:
        """Return the first comma of ", police said," within a clause."""
        if verb.lemma not in REPORTING or not verb.tensed or self.at(verb.head + 1) != ",":
            return None
        if self.at(verb.head + 2) in lex.CONJUNCTIONS or not self.ahead(verb.head + 2):
            return None
        places = range(verb.start - 2, max(verb.start - 6, clause.start), -1)
        return next((i for i in places if self.at(i) == ","), None)

    def comma_before(self, verb: Verb) -> int | None:
        for i in range(verb.start - 1, max(verb.start - 4, -1), -1):
            if not is_adverb(self.at(i)):
                return i if self.at(i) in lex.COMMAS else None
        return None

    def subject_start(self, verb: Verb, floor: int) -> int:
        i = verb.start
        while i - 1 > max(floor, verb.start - MAX_LOOK):
            word = self.at(i - 1)
            if word in lex.SUBJECTS or word in lex.DETERMINERS:
                return i - 1
            if not (is_content(word) or is_adverb(word)):
                break
            i -= 1
        return i
