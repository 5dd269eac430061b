"""Split a sentence into nested clauses in one pass, from its verbs and function words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from . import anchors_words as lex
from .anchors_tokens import Range, Tokens, check_ranges, read_tokens
from .anchors_words import STAMP, is_adverb, is_content, looks_like_time
from .verbs import REPORTING, Form, Verb, find_verbs

#: No rule looks further than this many words, or clauses, which keeps the cost linear.
REACH = 30
_OPENERS = lex.RELATIVES | lex.SUBORDINATORS | {"that"}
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


@dataclass
class Sentence:
    """The words, the clause that each belongs to, and the events as ranges of words."""

    tokens: Tokens
    clauses: list[Clause]
    owners: list[Clause]
    events: list[Range]


class _Splitter:
    def __init__(self, tokens: Tokens, verbs: list[Verb]) -> None:
        self.at = tokens.at
        self.length = len(tokens.words)
        self.verbs = {verb.start: verb for verb in verbs}
        self.clauses: list[Clause] = []
        self.owners: list[Clause] = []
        self.stack: list[Clause] = []
        #: The current comma-delimited stretch opens with a preposition or an adverb.
        self.in_adjunct = False
        self.open(Role.MAIN, 0)

    def run(self) -> None:
        i = 0
        while i < self.length:
            word, end, owner = self.at(i), i + 1, None
            if verb := self.verbs.get(i):
                self.place(verb)
                end = verb.head + 1
            elif word in lex.OPENING:
                self.open(Role.ASIDE, i, word)
            elif word in lex.CLOSING:
                owner = self.close_aside()
            elif word in lex.STOPS:
                self.stop(i)
            elif word in lex.COMMAS:
                self.pause(i)
            elif word in lex.CONJUNCTIONS or word in ("then", "so", "yet"):
                self.join(i)
            elif word in _OPENERS or word in lex.LINKS:
                self.subordinate(i)
            else:
                self.note_subject(i)
            self.owners.extend([owner or self.stack[-1]] * (end - i))
            i = end
        for i, clause in enumerate(self.owners):
            if self.at(i) not in lex.COMMAS and self.at(i) not in lex.STOPS:
                clause.end = i + 1

    def open(self, role: Role, start: int, opener: str = "") -> Clause:
        """Begin a clause, taking over the words from `start` that were already read."""
        parent = self.stack[-1] if self.stack else None
        clause = Clause(role, start, parent, opener, end=start)
        if parent:
            parent.children.append(clause)
        self.owners[start:] = [clause] * (len(self.owners) - start)
        self.clauses.append(clause)
        self.stack.append(clause)
        del self.stack[:-REACH]
        self.in_adjunct = False
        return clause

    def return_to(self, clause: Clause) -> None:
        while self.stack[-1] is not clause:
            self.stack.pop()

    def waiting(self) -> Clause | None:
        """Return the nearest open clause that still lacks its verb."""
        return next((clause for clause in reversed(self.stack) if not clause.verb), None)

    def ahead(self, start: int, passing: frozenset[str] = frozenset()) -> Verb | None:
        """Return the next verb, unless the clause may end first."""
        depth = 0
        for i in range(start, min(start + REACH, self.length)):
            word = self.at(i)
            if word in lex.OPENING or (depth and word in lex.CLOSING):
                depth += 1 if word in lex.OPENING else -1
            elif depth or word in passing:
                continue
            elif i in self.verbs:
                return self.verbs[i]
            elif word in _PAUSES or word in _OPENERS or word in lex.CONJUNCTIONS:
                break
            elif word in lex.LINKS and i > start and not looks_like_time(self.at(i + 1)):
                break
        return None

    def skip_adjuncts(self, start: int) -> int:
        """Pass over adverbs and dates, as in "and, in May 1990, finally left"."""
        i = start
        while i < start + REACH and i not in self.verbs:
            word, after = self.at(i), self.at(i + 1)
            leads = word in lex.PREPOSITIONS and (looks_like_time(after) or after == "the")
            if not (leads or is_adverb(word) or looks_like_time(word) or word == ","):
                break
            i += 1
        return i

    def note_subject(self, i: int) -> None:
        clause, word, before = self.stack[-1], self.at(i), self.at(i - 1)
        if clause.verb or clause.subject is not None:
            return
        if word in lex.PREPOSITIONS:
            self.in_adjunct = True
        elif word == STAMP:
            self.in_adjunct = before in lex.DETERMINERS or self.at(i + 1) == "'s"
        elif word in lex.SUBJECTS or (
            word[0].isalpha() and not (self.in_adjunct or is_adverb(word))
        ):
            clause.subject = i
        elif word in lex.ARTICLES and before not in lex.PREPOSITIONS:
            clause.subject = i

    def close_aside(self) -> Clause | None:
        for depth in range(len(self.stack) - 1, 0, -1):
            if (aside := self.stack[depth]).role is Role.ASIDE:
                del self.stack[depth:]
                return aside
        return None

    def stop(self, i: int) -> None:
        word, top = self.at(i), self.stack[-1]
        aside = next((c for c in reversed(self.stack) if c.role is Role.ASIDE), None)
        if aside and word != lex.BREAK:
            self.return_to(aside)
        elif word in (":", "|") and top.role is Role.MAIN and not top.verb:
            self.in_adjunct = False  # A label: "10:32 ERROR db: lost the link".
        elif i + 1 < self.length:
            self.stack.clear()
            self.open(Role.MAIN, i, word)

    def pause(self, i: int) -> None:
        self.in_adjunct = False
        top, waiting, after = self.stack[-1], self.waiting(), self.at(i + 1)
        if not top.verb or after in lex.CONJUNCTIONS or after in lex.RELATIVES:
            return
        if self.at(i - 1)[:1].isdigit() and after[:1].isdigit():
            return
        verb = self.verbs.get(self.skip_adjuncts(i + 1))
        if self.encloses_name(i) or (self.encloses_name(i - 2) and after in lex.PREPOSITIONS):
            return
        if waiting:
            # "After he ate, washed and left, ..." goes on; "The man who ate, left" does not.
            if not (verb and waiting.subject is None and top.role is not Role.PHRASE):
                self.return_to(waiting)
            return
        for clause in reversed(self.stack[1:]):
            set_off = self.at(clause.start - 1) in lex.COMMAS
            if set_off and clause.role in (Role.RELATIVE, Role.PHRASE):
                self.return_to(clause)
                self.stack.pop()
                break
        if not verb and after not in _OPENERS and after not in lex.PREPOSITIONS:
            verb = self.ahead(i + 1)
            if verb and verb.tensed:
                self.open(Role.JOINED, i, ",")

    def encloses_name(self, i: int) -> bool:
        """Say whether a comma opens a one-word apposition: "in Lima, Peru, in 1990"."""
        word = self.at(i + 1)
        named = (is_content(word) or word.isdigit()) and i + 1 not in self.verbs
        return self.at(i) == "," and named and self.at(i + 2) == ","

    def join(self, i: int) -> None:
        word = self.at(i)
        if not self.stack[-1].verb:
            return
        start = self.skip_adjuncts(i + 1)
        if verb := self.verbs.get(start):
            # "in 1990 and 1991 rose" continues a list of dates.
            if start > i + 1 and self.at(i - 1) == self.at(i + 1) == STAMP == self.at(start - 1):
                if self.waiting():
                    return
            self.share(verb, i, word)
            return
        firm = word == "but" or self.at(i - 1) in lex.COMMAS
        verb = self.ahead(start, frozenset({"and", ","} if firm else ()))
        if firm and (self.at(start) in lex.SUBORDINATORS or self.at(start) in lex.LINKS):
            self.open(Role.JOINED, i, word)
        elif verb and verb.tensed and (word in lex.CONJUNCTIONS or firm):
            waiting = self.waiting()
            if firm or not waiting or waiting.subject is None:
                self.leave_phrases()
                self.open(Role.JOINED, i, word)

    def leave_phrases(self) -> None:
        while len(self.stack) > 1 and self.stack[-2].verb:
            verb = self.stack[-1].verb
            if self.stack[-1].role is not Role.PHRASE and (not verb or verb.tensed):
                break
            self.stack.pop()

    def share(self, verb: Verb, start: int, opener: str) -> None:
        """Open a clause for a verb that is coordinated with an earlier one of its form."""
        top = self.stack[-1].verb
        bare = self.at(verb.head) == verb.lemma and verb.form is Form.FINITE and not verb.helpers
        if verb.tensed and not bare and not (top and top.head == start - 1):
            self.leave_phrases()
        self.open(Role.SHARED, start, opener)

    def subordinate(self, i: int) -> None:
        word, top = self.at(i), self.stack[-1]
        if word in lex.RELATIVES:
            self.open(Role.RELATIVE, i, word)
            return
        if word in lex.SUBORDINATORS:
            if self.ahead(i + 1, lex.COMMAS | lex.CONJUNCTIONS):
                self.open(Role.ADVERBIAL, i, word)
            return
        if word == "that":
            fronted = self.at(i + 1) in lex.PREPOSITIONS or self.at(i + 1) in (",", STAMP)
            if self.ahead(i + 1, lex.CONJUNCTIONS | (lex.COMMAS if fronted else frozenset())):
                if top.verb or top.subject is not None:
                    relative = self.skip_adjuncts(i + 1) in self.verbs
                    self.open(Role.RELATIVE if relative else Role.COMPLEMENT, i, word)
                    return
            elif top.verb and top.verb.lemma in REPORTING:
                self.open(Role.COMPLEMENT, i, word)
                return
        elif not looks_like_time(self.at(i + 1)) or (top.verb and self.at(i + 1) != STAMP):
            verb = self.ahead(i + 1, frozenset({"and"} if not top.verb else ()))
            ends_subject = not top.verb and top.subject is not None and self.at(i - 1) != ","
            if verb and (verb.start == i + 1 or (verb.tensed and not ends_subject)):
                if verb.start > i + 1 or not verb.tensed or word == "as":
                    self.open(Role.ADVERBIAL, i, word)
                    return
        self.note_subject(i)

    def is_reduced(self, verb: Verb, clause: Clause) -> bool:
        """Say whether a past form is a participle, because the clause's own verb is yet to come."""
        after = self.at(verb.head + 1)
        if verb.form is not Form.PAST or clause.role in (Role.RELATIVE, Role.SHARED):
            return False
        commas = [
            i for i in range(verb.head, min(verb.head + REACH, self.length)) if self.at(i) == ","
        ]
        first = self.skip_adjuncts(max(clause.start, verb.start - REACH)) == verb.start
        if first and clause.role is Role.MAIN:  # "Founded in 1901, the firm moved"
            return any(i + 1 not in self.verbs and self.ahead(i + 1) for i in commas[:2])
        if not (after in lex.PREPOSITIONS or after == STAMP or is_adverb(after)):
            return False
        if clause.subject is not None and self.at(verb.start - 1) == ",":
            since = range(max(clause.subject, verb.start - REACH), verb.start - 1)
            if not any(self.at(i) == "," for i in since):  # "The firm, founded in 1901, moved"
                return bool(commas)
        following = self.ahead(verb.head + 1)
        if not following or verb.lemma in REPORTING or clause.role is Role.ADVERBIAL:
            return False
        before = self.at(following.start - 1)  # "The law passed in 1990 was repealed"
        return before not in lex.SUBJECTS and (
            following.form is Form.FINITE or (following.form is Form.PAST and before == STAMP)
        )

    def place(self, verb: Verb) -> None:
        """Give a verb to the clause that waits for it, or open one."""
        top, waiting = self.stack[-1], self.waiting()
        before = self.at(verb.start - 1)
        if not top.verb:
            takes_any = top.subject is None and top.role in (Role.ADVERBIAL, Role.SHARED)
            if takes_any or (verb.tensed and not self.is_reduced(verb, top)):
                if top.subject is None and self.in_adjunct:
                    top.subject = verb.start - 1
                top.verb = verb
                return
            self.open(Role.PHRASE, verb.start)
        elif not verb.tensed:
            self.open(Role.PHRASE, verb.start)
        elif (comma := self.comma_before(verb)) is not None:
            after = self.at(verb.head + 1)
            if verb.lemma in REPORTING and top.verb.lemma not in REPORTING and is_content(after):
                self.open(Role.JOINED, comma, ",")  # ", said Smith"
            elif verb.form is Form.PAST and verb.lemma in ("compare", "follow", "base"):
                self.open(Role.PHRASE, verb.start)
            else:
                self.share(verb, comma, ",")
        elif top.verb.lemma in REPORTING and top.role is not Role.PHRASE:
            start = min(self.skip_adjuncts(top.verb.head + 1), verb.start)
            dates = [i for i in range(start, verb.start - 1) if self.at(i) == STAMP]
            if dates and (top.verb.lemma == "tell" or self.at(start - 1) in lex.PREPOSITIONS):
                start = dates[0] + 1  # "told reporters on Monday he would"
            start = max(start, top.children[-1].start + 1 if top.children else 0)
            self.open(Role.COMPLEMENT, min(start, verb.start)).subject = start
        elif waiting and (verb.form is Form.FINITE or not self.is_reduced(verb, waiting)):
            self.return_to(waiting)
            if waiting.subject is None:  # "When he left she cried"
                waiting.subject = start = self.subject_start(verb, top.verb.head)
                self.owners[start:] = [waiting] * (len(self.owners) - start)
        elif verb.form is Form.PAST and before not in lex.SUBJECTS:
            self.open(Role.PHRASE, verb.start)
        else:
            self.open(Role.RELATIVE, self.subject_start(verb, top.verb.head))
        self.stack[-1].verb = verb

    def comma_before(self, verb: Verb) -> int | None:
        for i in range(verb.start - 1, max(verb.start - 4, -1), -1):
            if not is_adverb(self.at(i)):
                return i if self.at(i) in lex.COMMAS else None
        return None

    def subject_start(self, verb: Verb, floor: int) -> int:
        i = verb.start
        while i - 1 > max(floor, verb.start - REACH):
            word = self.at(i - 1)
            if word in lex.SUBJECTS or word in lex.DETERMINERS:
                return i - 1
            if not (is_content(word) or is_adverb(word)):
                break
            i -= 1
        return i


def parse(words: Sequence[str], events: Sequence[Range], timexes: Sequence[Range]) -> Sentence:
    """Split one sentence into clauses."""
    check_ranges("event", events, len(words))
    tokens = read_tokens(words, timexes)
    located = [tokens.locate(event) for event in events]
    marked = {start for start, end in located if end - start == 1}
    splitter = _Splitter(tokens, find_verbs(tokens.words, tokens.names, marked))
    splitter.run()
    return Sentence(tokens, splitter.clauses, splitter.owners, located)
