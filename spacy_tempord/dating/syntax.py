"""Split a sentence into nested clauses in one pass, from its verbs and function words."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import words as lex
from .scanner import MAX_LOOK, OPENERS, Clause, Role, Scanner
from .tokens import Range, Tokens, check_ranges, read_tokens
from .verb_lists import REPORTING
from .verbs import Form, Verb, find_verbs
from .words import STAMP, is_adverb, is_content, looks_like_time


@dataclass
class Sentence:
    """The words, the clause that each belongs to, and the events as ranges of words."""

    tokens: Tokens
    clauses: list[Clause]
    owners: list[Clause]
    events: list[Range]


class _Splitter(Scanner):
    """Keeps a stack of open clauses. Each word goes to the top one, opens one or closes some."""

    def __init__(self, tokens: Tokens, verbs: list[Verb]) -> None:
        super().__init__(tokens, verbs)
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
            elif word in OPENERS or word in lex.LINKS:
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
        del self.stack[:-MAX_LOOK]
        self.in_adjunct = False
        return clause

    def return_to(self, clause: Clause) -> None:
        while self.stack[-1] is not clause:
            self.stack.pop()

    def waiting(self) -> Clause | None:
        """Return the nearest open clause that still lacks its verb."""
        return next((clause for clause in reversed(self.stack) if not clause.verb), None)

    def note_subject(self, i: int) -> None:
        clause, word, before = self.stack[-1], self.at(i), self.at(i - 1)
        if clause.verb or clause.subject is not None:
            return
        if word in lex.PREPOSITIONS:
            self.in_adjunct = True
        elif word == STAMP:
            self.in_adjunct = before in lex.DETERMINERS or self.at(i + 1) == "'s"
        elif word in lex.ARTICLES:
            clause.subject = None if before in lex.PREPOSITIONS else i
        elif word in lex.SUBJECTS or (
            word[0].isalpha() and not (self.in_adjunct or is_adverb(word))
        ):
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
        if not verb and after not in OPENERS and after not in lex.PREPOSITIONS:
            verb = self.ahead(i + 1)
            if verb and verb.tensed:
                self.open(Role.JOINED, i, ",")

    def join(self, i: int) -> None:
        word = self.at(i)
        if not self.stack[-1].verb:
            return
        start = self.skip_adjuncts(i + 1)
        if verb := self.verbs.get(start):
            # "in 1990 and 1991 rose" continues a list of dates.
            if not (self.at(i - 1) == self.at(i + 1) == STAMP and self.waiting()):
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
            phrase = next((c for c in reversed(self.stack[1:]) if c.role is Role.PHRASE), None)
            if phrase and self.at(phrase.start - 1) == self.at(start - 1) == ",":
                self.return_to(phrase)  # "left, saying that it hurt, and went home"
                self.leave_phrases()
        self.open(Role.SHARED, start, opener)

    def subordinate(self, i: int) -> None:
        word, top = self.at(i), self.stack[-1]
        if word in lex.RELATIVES:
            self.open(Role.RELATIVE, i - (self.at(i - 1) in lex.PREPOSITIONS), word)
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
            adjacent = verb and verb.start == i + 1 and (not verb.tensed or word == "as")
            if adjacent or (verb and verb.start > i + 1 and verb.tensed and not ends_subject):
                self.open(Role.ADVERBIAL, i, word)
                return
        self.note_subject(i)

    def place(self, verb: Verb) -> None:
        """Give a verb to the clause that waits for it, or open one."""
        top, waiting = self.stack[-1], self.waiting()
        before = self.at(verb.start - 1)
        if not top.verb and (comma := self.interrupts(verb, top)):
            self.open(Role.JOINED, comma, ",")
        elif not top.verb:
            takes_any = top.subject is None and top.role in (
                Role.ADVERBIAL,
                Role.SHARED,
                Role.RELATIVE,
            )
            if takes_any or (verb.tensed and not self.is_reduced(verb, top)):
                if top.subject is None and self.in_adjunct and top.role is not Role.JOINED:
                    top.subject = verb.start - 1
                top.verb = verb
                return
            self.open(Role.PHRASE, verb.start)
        elif not verb.tensed:
            if before == "," and top.verb.form is Form.INFINITIVE:
                self.leave_phrases()
            self.open(Role.PHRASE, verb.start)
        elif (comma := self.comma_before(verb)) is not None:
            after = self.at(verb.head + 1)
            speaker = is_content(after) or (after in lex.ARTICLES and verb.lemma == "say")
            if verb.lemma in REPORTING and top.verb.lemma not in REPORTING and speaker:
                self.open(Role.JOINED, comma, ",")  # ", said Smith"
            elif verb.form is Form.PAST and verb.lemma in ("compare", "follow", "base"):
                self.open(Role.PHRASE, verb.start)
            else:
                self.share(verb, comma, ",")
        elif top.verb.lemma in REPORTING and top.role is not Role.PHRASE:
            start = self.report_start(top, top.verb, verb)
            self.open(Role.COMPLEMENT, start).subject = start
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

    def report_start(self, clause: Clause, reporting: Verb, verb: Verb) -> int:
        """Return where the reported clause begins in "told us on Monday the plant closed"."""
        start = verb.start
        floor = max(reporting.head + 1, start - MAX_LOOK)
        while start > floor and self.owners[start - 1] is clause:
            start -= 1
        start = min(self.skip_adjuncts(start), verb.start)
        dates = [i for i in range(start, verb.start - 1) if self.at(i) == STAMP]
        preamble = self.at(start) in lex.PREPOSITIONS or self.at(start - 1) in lex.PREPOSITIONS
        if dates and (reporting.lemma == "tell" or preamble) and self.at(dates[0] + 1) != "'s":
            return dates[0] + 1
        return start


def parse(words: Sequence[str], events: Sequence[Range], timexes: Sequence[Range]) -> Sentence:
    """Split one sentence into clauses."""
    check_ranges("event", events, len(words))
    tokens = read_tokens(words, timexes)
    located = [tokens.locate(event) for event in events]
    marked = {start for start, end in located if end - start == 1}
    splitter = _Splitter(tokens, find_verbs(tokens.words, tokens.names, marked))
    splitter.run()
    return Sentence(tokens, splitter.clauses, splitter.owners, located)
