"""Anchor events to the time expressions that date them, with no tagger or parser.

Dates outrank the ordering model, so a wrong anchor is worse than none: where a date may belong
to a noun or to another verb, the rules abstain.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import verb_lists as verbs
from . import words as lex
from .attachment import Attacher, Site
from .phrases import Mention, Phrase, read_phrases
from .scanner import MAX_LOOK, Clause, Role
from .start_bounds import KINDS, dating_anchor, start_bounds
from .syntax import Sentence, parse
from .tokens import read_tokens
from .verbs import MODALS, Form
from .words import STAMP

__all__ = [
    "KINDS",
    "Anchor",
    "Mention",
    "dating_anchor",
    "find_anchors",
    "heading_timex",
    "start_bounds",
]

Parts = list[tuple[int, str]]

#: A date passes on to other verbs with at most this many of its time expressions.
_MAX_SHARED = 4
_BACKWARD = lex.wordset("ago earlier before previous previously last prior yesterday")
_LATER = lex.wordset("later after afterwards age aged")
_HEADING_WORDS = lex.wordset("date dated day entry log diary journal notes on of for at")


class Anchor(NamedTuple):
    """An event and a time expression, by index, and how the one bounds the other."""

    event: int
    timex: int
    kind: str


def _shareable(phrases: list[Phrase]) -> list[Phrase]:
    size = sum(len(phrase.parts) for phrase in phrases[: _MAX_SHARED + 1])
    return phrases if size <= _MAX_SHARED else []


class _Dater:
    """Gives each clause its own dates, then those that it shares with a neighbour."""

    def __init__(self, sentence: Sentence, timexes: Sequence[Mention]) -> None:
        self.sentence, self.timexes, self.at = sentence, timexes, sentence.tokens.at
        self.fronted: dict[Clause, list[Phrase]] = defaultdict(list)
        self.trailing: dict[Clause, list[Phrase]] = defaultdict(list)
        #: Clauses with some date after their verb, even one that they did not get.
        self.busy: set[Clause] = set()
        self.dates: dict[Clause, Parts] = {}
        #: Dates that a comma follows, by the place after the comma.
        self.before_comma: dict[int, Phrase] = {}

    def add(self, phrase: Phrase, clause: Clause, site: Site | None) -> None:
        if self.at(phrase.end) == "," and phrase.kind and phrase.kind not in ("before", "after"):
            self.before_comma[phrase.end + 1] = phrase
        if site is Site.FRONTED:
            self.fronted[clause].append(phrase)
        elif site is Site.TRAILING and not self.is_second_date(phrase, clause):
            self.trailing[clause].append(phrase)
        elif site is Site.DOUBTFUL:
            self.busy.add(clause)

    def is_second_date(self, phrase: Phrase, clause: Clause) -> bool:
        """Spot a noun's date in "resigned on Monday over remarks in 1990"; lists are repeats."""
        if not self.trailing[clause]:
            return False
        first = self.trailing[clause][-1]
        if any(p.kind not in ("in", "from") or self.is_clock(p) for p in (first, phrase)):
            return False
        gap = self.sentence.tokens.words[first.end : phrase.start]
        return "," not in gap and "and" not in gap

    def settle(self) -> None:
        for clause in self.sentence.clauses:
            self.pass_fronted(clause)
        for clause in reversed(self.sentence.clauses):
            self.pass_back(clause)
        for clause in self.sentence.clauses:
            self.dates[clause] = self.own_dates(clause) or self.shared_dates(clause)

    def lead_in(self, clause: Clause) -> list[str]:
        end = clause.verb.head if clause.verb else clause.start
        return self.sentence.tokens.words[max(clause.start, end - MAX_LOOK) : end]

    def moves_on(self, clause: Clause) -> bool:
        """Say whether a clause shows that it happens at another time than its parent."""
        if not clause.verb or clause in self.busy or self.trailing[clause] or self.fronted[clause]:
            return True
        tail = self.sentence.tokens.words[
            clause.verb.head : min(clause.end, clause.start + MAX_LOOK)
        ]
        if not lex.SEQUENCERS.isdisjoint(self.lead_in(clause)) or _LATER & set(tail):
            return True
        shifted = MODALS | {"had", "has", "have", "having"}
        return not shifted.isdisjoint(clause.verb.helpers)

    def pass_fronted(self, clause: Clause) -> None:
        """Pass "In 1990 she sold up and left" on to "left", and a log stamp along its line."""
        parent = clause.parent
        if clause.opener in (";", ":", "|", ".") and clause.start:
            parent = self.sentence.owners[clause.start - 1]
        if not parent or not (phrases := _shareable(self.fronted[parent])):
            return
        first = next((c for c in parent.children[:MAX_LOOK] if c.role is Role.PHRASE), None)
        if not parent.verb and clause is first:  # "10:32 restarting the worker"
            self.fronted[clause] = phrases
        elif not self.moves_on(clause) or not (clause.verb or self.fronted[clause]):
            listed = clause.role is Role.PHRASE and self.at(clause.start - 1) == ","
            joined = listed or clause.role in (Role.JOINED, Role.MAIN)
            if (joined and phrases[0].is_stamp) or (
                clause.role is Role.SHARED and clause.opener != "but"
            ):
                self.fronted[clause] = phrases

    def pass_back(self, clause: Clause) -> None:
        """Give the date in "began to fall in May" or "shot and killed on Monday" to both verbs."""
        parent, verb = clause.parent, clause.verb
        if not (parent and parent.verb and verb) or self.trailing[parent] or self.fronted[parent]:
            return
        if clause.role is Role.SHARED:
            passes = clause.start == parent.verb.head + 1 and verb.start == clause.start + 1
            passes = passes and verb.start == verb.head and clause.opener != ","
        elif clause.role is Role.PHRASE and verb.start < parent.verb.start:
            # "A scan taken on Monday showed"
            passes = verb.lemma in verbs.PRODUCING and parent.verb.lemma in verbs.SHOWING
            passes = passes and self.at(clause.start - 1) != "," and clause.start > parent.start
        else:
            passes = self.completes(clause, verbs.IMPLICATIVE | verbs.DATE_TAKING)
        if passes:
            self.trailing[parent] = _shareable(self.trailing[clause])
        if self.completes(clause, verbs.DATE_TAKING):
            self.trailing[clause] = []

    def completes(self, clause: Clause, lemmas: frozenset[str]) -> bool:
        """Say whether a clause directly follows, and depends on, one of some verbs."""
        governor = clause.parent.verb if clause.parent else None
        if not (governor and clause.verb and clause.role is Role.PHRASE):
            return False
        return governor.lemma in lemmas and clause.verb.start == governor.head + 1

    def own_dates(self, clause: Clause) -> Parts:
        trailing, fronted = self.trailing[clause], self.fronted[clause]
        dated = [phrase for phrase in trailing if phrase.kind not in ("until", "by", "before")]
        if dated and not all(map(self.is_clock, dated)):
            fronted = []
        elif dated:  # "On Monday it failed at 10:00"
            fronted = [p for p in fronted if self.timexes[p.parts[0][0]].type == "DATE"]
        return [
            (number, self.adjust(kind, phrase, clause))
            for phrase in (*fronted, *trailing)
            for number, kind in phrase.parts
            if kind
        ]

    def is_clock(self, phrase: Phrase) -> bool:
        timed = all(self.timexes[number].type == "TIME" for number, _ in phrase.parts)
        days = lex.DAY_WORDS | lex.MONTHS | {"day", "next", "last", "following", "previous"}
        dated = sum(character in "/-" for character in "".join(phrase.text)) > 1
        return timed and days.isdisjoint(phrase.text) and not dated

    def adjust(self, kind: str, phrase: Phrase, clause: Clause) -> str:
        """Let the verb's tense, aspect and negation change what a preposition means."""
        verb = clause.verb
        if not verb:
            return kind
        if kind == "until" and (verb.negated or self.at(phrase.start - 1) in lex.NEGATIONS):
            return "in"
        if kind == "before" and verb.negated:
            return "onward"
        if kind == "since":
            ongoing = "been" in verb.helpers and self.at(verb.head).endswith("ing")
            lasting = verb.lemma in verbs.LASTING or ongoing
            return "since" if lasting and not verb.negated else "onward"
        if kind == "in" and "had" in verb.helpers and phrase.start < verb.start:
            looks_back = not _BACKWARD.isdisjoint(phrase.text)
            done = "already" in verb.helpers or verb.lemma in verbs.LASTING
            if not looks_back and (done or phrase.cue not in ("in", "on", "during")):
                return "by"
        return kind

    def shared_dates(self, clause: Clause) -> Parts:
        """Date "when it crashed", ", killing two" and "began to fall" by their parent."""
        parent, verb = clause.parent, clause.verb
        if not (parent and verb) or self.moves_on(clause):
            return []
        accompanies = (
            verb.form is Form.GERUND
            and verb.lemma in verbs.ACCOMPANYING
            and (self.at(clause.start - 1) == "," or clause.role is Role.SHARED)
            and (clause.role is Role.PHRASE or clause.role is Role.SHARED)
        )
        when = clause.opener == "when" and verb.lemma != "be"
        if when and (phrase := self.before_comma.get(clause.start)):  # "until 1990, when"
            return [(number, "in") for number, _ in phrase.parts[-1:]]
        if accompanies or when or self.completes(clause, verbs.IMPLICATIVE):
            return [part for part in self.dates[parent][:_MAX_SHARED] if part[1] == "in"]
        return []


def _noun_dates(sentence: Sentence, dater: _Dater, start: int, end: int) -> Parts:
    """Date a noun by its verb: "the blast occurred on Monday", "held a vote on Monday"."""
    clause, words = sentence.owners[end - 1], sentence.tokens.words
    verb = clause.verb
    if not verb:
        between = words[max(clause.start, start - MAX_LOOK) : start]
        return [] if "after" in between or "before" in between else dater.dates[clause]
    if end <= verb.start:
        first = start if clause.subject is None else clause.subject
        between, lemmas = words[max(first, start - MAX_LOOK) : start], verbs.OCCURRING
        if clause.subject is None or start < clause.subject:
            return []
    else:
        between, lemmas = words[max(verb.head + 1, start - MAX_LOOK) : start], verbs.PERFORMING
    direct = lex.PREPOSITIONS.isdisjoint(between) and "," not in between
    return dater.dates[clause] if direct and verb.lemma in lemmas else []


def _verb_clauses(sentence: Sentence) -> Iterator[Clause | None]:
    """Yield for each event the clause whose verb it holds, or None for a noun."""
    for start, end in sentence.events:
        places = range(start, min(end, start + MAX_LOOK))
        owners = ((i, sentence.owners[i]) for i in places)
        yield next((c for i, c in owners if c.verb and c.verb.start <= i <= c.verb.head), None)


def find_anchors(
    words: Sequence[str], events: Sequence[tuple[int, int]], timexes: Sequence[Mention]
) -> list[Anchor]:
    """Return the anchors of one sentence, sorted by event and then by place in the text.

    `events` are half-open token ranges: verbs, nouns or longer spans. Verbs that are not among
    them still keep their own dates from going to an event.
    """
    sentence = parse(words, events, [(timex.start, timex.end) for timex in timexes])
    if not (events and sentence.tokens.timexes):
        return []
    clauses = list(_verb_clauses(sentence))
    nouns = {n: sentence.events[n] for n, clause in enumerate(clauses) if not clause}
    attacher, dater = Attacher(sentence, nouns), _Dater(sentence, timexes)
    by_noun: dict[int, Parts] = defaultdict(list)
    for phrase in read_phrases(words, sentence, timexes):
        for event, parts in attacher.nouns_of(phrase, timexes):
            by_noun[event].extend(parts)
        dater.add(phrase, *attacher.site_of(phrase))
    dater.settle()
    anchors: list[Anchor] = []
    for event, clause in enumerate(clauses):
        if clause:
            parts = dater.dates[clause]
        else:
            parts = by_noun[event] or _noun_dates(sentence, dater, *nouns[event])[:_MAX_SHARED]
        in_order = sorted(dict(parts).items(), key=lambda part: timexes[part[0]].start)
        anchors.extend(Anchor(event, number, kind) for number, kind in in_order)
    return anchors


def heading_timex(words: Sequence[str], timexes: Sequence[Mention]) -> int | None:
    """Return the time expression of a sentence that is only a date heading, such as "## 4 May:".

    Of several ("Monday, 4 May") it is the one with a number, and a date before a clock time.
    """
    tokens = read_tokens(words, [(timex.start, timex.end) for timex in timexes])
    rest = [
        word
        for i, word in enumerate(tokens.words)
        if word not in (STAMP, lex.BREAK) and not (word.isdigit() and tokens.at(i - 1) == "day")
    ]
    if any(word not in _HEADING_WORDS and any(map(str.isalnum, word)) for word in rest):
        return None
    found = list(tokens.timexes.values())
    if "?" in rest or any(timexes[n].type not in ("DATE", "TIME") for n in found):
        return None
    texts = {n: " ".join(words[timexes[n].start : timexes[n].end]).lower() for n in found}
    numbered = [n for n in found if any(map(str.isdigit, texts[n]))]
    dates = [n for n in numbered if timexes[n].type == "DATE"]
    named = [n for n in found if not (lex.DAY_WORDS | lex.MONTHS).isdisjoint(texts[n].split())]
    best = dates or numbered or named
    return best[0] if len(best) == 1 else None
