"""Decide whether a time phrase belongs to its clause's verb, to a noun, or to neither."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from . import verb_lists as verbs
from . import words as lex
from .phrases import Mention, Phrase
from .scanner import MAX_LOOK, Clause, Role
from .syntax import Sentence
from .tokens import Range
from .verbs import Verb
from .words import STAMP, is_adverb, is_content, wordset

#: After these a date belongs to what is compared or referred to.
_OTHER_TIME = wordset("""
    after before since until than versus vs vs. following despite unlike like including ahead
    prior due compared about regarding concerning
""")
_EXTREMES = wordset("first most least worst best record only")
_AMOUNTS = wordset("""
    $ % £ € percent million billion half one two three four five six seven eight nine ten twenty
""")


def _is_amount(word: str) -> bool:
    return word[:1].isdigit() or word in _AMOUNTS


class Site(Enum):
    """Where a phrase stands to the verb that it dates."""

    FRONTED = auto()
    TRAILING = auto()
    DOUBTFUL = auto()  # It may date the verb, so no other date should.


class Attacher:
    """Attaches the time phrases of one sentence. `nouns` are the events that are not verbs."""

    def __init__(self, sentence: Sentence, nouns: dict[int, Range]) -> None:
        self.sentence, self.at = sentence, sentence.tokens.at
        self.noun_at: dict[int, int] = {}
        for event, (start, end) in nouns.items():
            self.noun_at.update(dict.fromkeys(range(max(start, end - MAX_LOOK), end), event))

    def own_words(self, clause: Clause, start: int, end: int) -> list[str]:
        owners = self.sentence.owners
        return [self.at(i) for i in range(max(start, end - MAX_LOOK), end) if owners[i] is clause]

    def is_modifier(self, phrase: Phrase) -> bool:
        """Say whether a phrase stands before a noun: "the 1994 memorial", "Monday's vote"."""
        before, after = self.at(phrase.start - 1), self.at(phrase.end)
        if after == "'s" or (after == "-" and before in lex.ARTICLES):
            return True
        if not phrase.cue and (before in lex.ARTICLES or before == "'s"):
            return True
        clause = self.sentence.owners[phrase.end - 1]
        if not is_content(after):
            return False
        if not clause.verb or phrase.end <= clause.verb.head:
            return not phrase.cue and phrase.is_attributive and clause.subject == phrase.end
        if self.sentence.owners[phrase.end] is not clause:
            return not phrase.cue and phrase.is_attributive
        days = not lex.DAY_WORDS.isdisjoint(phrase.text) or phrase.text[-1:] == ["ago"]
        days = days or (phrase.is_stamp and not phrase.is_coarse and "-" not in phrase.text)
        return not (days or phrase.cue in ("on", "at") or after.endswith(("ing", "ed")))

    def nouns_of(
        self, phrase: Phrase, timexes: Sequence[Mention]
    ) -> Iterator[tuple[int, list[tuple[int, str]]]]:
        """Yield the noun event, if any, that a phrase modifies, and the dates that it gets."""
        if not self.noun_at:
            return
        parts = [part for part in phrase.parts if part[1]]
        number = phrase.parts[0][0]
        plain = [(number, "in")] if timexes[number].type in ("DATE", "TIME") else []
        before = self.at(phrase.start - 1)
        if self.is_modifier(phrase) or (phrase.cue and self.at(phrase.start + 1) == "the"):
            for i in range(phrase.end, phrase.end + 5):
                if i in self.noun_at:
                    yield self.noun_at[i], plain
                    return
                if not (is_content(self.at(i)) or self.at(i) in ("'s", "-")):
                    break
            if self.is_modifier(phrase):
                return
        if phrase.end - 1 in self.noun_at:
            yield self.noun_at[phrase.end - 1], parts or (plain if phrase.cue == "of" else [])
            return
        clause = self.sentence.owners[phrase.end - 1]
        last = phrase.start - (2 if before in lex.OPENING or before == ":" else 1)
        if phrase.cue == "of" or before in lex.OPENING or before == ":":
            if last in self.noun_at:
                yield self.noun_at[last], parts or plain
            return
        verb = clause.verb
        if verb and verb.head == last and phrase.cue == "for" and verb.lemma in verbs.BOOKING:
            if verb.start - 1 in self.noun_at:  # "The hearing is set for Monday"
                yield self.noun_at[verb.start - 1], plain
            return
        for i in range(last, max(last - 7, -1), -1):
            if i in self.noun_at:
                # In "sued over the crash on Monday" either may be meant; see `site_of`.
                if not verb or i < verb.start or i == last or verb.lemma in verbs.PERFORMING:
                    yield self.noun_at[i], parts
                return
            word = self.at(i)
            ends = word in _OTHER_TIME or word in (",", STAMP) or word in lex.CONJUNCTIONS
            if ends or self.sentence.owners[i] is not clause:
                return
            if verb and i == verb.head:
                return

    def site_of(self, phrase: Phrase) -> tuple[Clause, Site | None]:
        """Return the clause that holds a phrase, and how the phrase dates its verb, if it does."""
        clause = self.sentence.owners[phrase.end - 1]
        if not phrase.kind:
            return clause, None
        if self.is_modifier(phrase):
            return clause, self.through_noun(phrase, clause)
        if clause.role is Role.ASIDE and not clause.verb and clause.parent:
            return clause.parent, self.bracketed(phrase, clause, clause.parent)
        if cleft := self.cleft(phrase, clause):
            return cleft, Site.FRONTED
        if clause.verb and phrase.end > clause.verb.head:
            return clause, self.trailing(phrase, clause, clause.verb, phrase.start)
        return clause, self.leading(phrase, clause, phrase.start, phrase.end)

    def through_noun(self, phrase: Phrase, clause: Clause) -> Site | None:
        """Date a verb by "in the 1918 flood", "Monday's storm killed" or "its 1990 sales fell"."""
        verb = clause.verb
        end = first = phrase.end + (self.at(phrase.end) == "'s")
        while end < first + 3 and is_content(self.at(end)) and not (verb and end == verb.start):
            end += 1
        if not verb or end == first or phrase.kind != "in":
            return None
        noun = self.at(end - 1)
        start = phrase.start - (self.at(phrase.start - 1) in lex.ARTICLES)
        if end == verb.start and start <= (clause.subject or 0):
            strikes = lex.is_event_noun(noun) and verb.lemma in verbs.STRIKING
            moves = noun in lex.FIGURES and verb.lemma in verbs.MOVING
            return Site.FRONTED if strikes or moves else None
        if phrase.cue not in ("in", "at", "during"):
            if phrase.cue or self.at(start - 1) not in ("in", "at", "during"):
                return None
            start -= 1
        if not (lex.is_event_noun(noun) or noun in lex.STATEMENTS):
            return None
        if start == clause.start + bool(clause.opener) and start < verb.start:
            return Site.FRONTED
        return Site.TRAILING if start == verb.head + 1 and verb.lemma not in verbs.BLAMING else None

    def cleft(self, phrase: Phrase, clause: Clause) -> Clause | None:
        """Return the clause that "It was in 1990 that" or "Not until 1990 did" announces."""
        verb, owners = clause.verb, self.sentence.owners
        if not verb or not phrase.cue:
            return None
        if verb.lemma == "be" and self.at(verb.start - 1) == "it":
            opens = self.at(phrase.end) in ("that", "when") and phrase.start - verb.head <= 2
            return owners[phrase.end] if opens else None
        inverted = self.at(phrase.start - 1) in ("not", "only") and verb.start == phrase.end
        if inverted and verb.start == verb.head and clause.children:
            return clause.children[0]
        return None

    def bracketed(self, phrase: Phrase, aside: Clause, clause: Clause) -> Site | None:
        if phrase.start != aside.start + 1 or self.at(phrase.end) not in lex.CLOSING:
            return None
        if not clause.verb or aside.start < clause.verb.head:
            first = clause.subject is None or aside.start < clause.subject or aside.opener == "["
            return Site.FRONTED if first else None
        # A bare year after a name is a citation, a title's date or a life span.
        if not phrase.cue and phrase.is_coarse:
            named = self.sentence.tokens.names[aside.start - 1]
            if named or len(phrase.parts) > 1:
                return None
        return self.trailing(phrase, clause, clause.verb, aside.start)

    def leading(self, phrase: Phrase, clause: Clause, start: int, end: int) -> Site | None:
        """Judge a phrase that comes before the verb."""
        verb, subject = clause.verb, clause.subject
        if verb and start > verb.start:
            return Site.FRONTED
        first = clause.start + bool(clause.opener)
        before = self.own_words(clause, first, start)
        if subject is None or start <= subject:
            stretch = before[len(before) - before[::-1].index(",") :] if "," in before else before
            if not any(map(is_content, stretch)):
                apposed = before[-1:] == [","] and not phrase.cue and any(map(is_content, before))
                compared = not {"as", "unlike", "like", "than"}.isdisjoint(stretch)
                return None if apposed or compared else Site.FRONTED
            # "At a meeting on Monday, ..." but not "After a meeting on Monday, ...".
            setting = stretch[0] in ("in", "at", "on", "during") and "of" not in stretch
            return Site.FRONTED if setting and _OTHER_TIME.isdisjoint(stretch) else None
        before = self.own_words(clause, subject, start)
        if not phrase.cue and ":" in "".join(phrase.text) and len(before) <= 3:
            return Site.FRONTED  # "ERROR 10:32:07 worker crashed"
        if not verb or self.at(start - 1) in lex.TAKE_DATES or phrase.kind in ("from", "since"):
            return None
        after = self.at(end)
        if self.at(start - 1) == "," and (after in lex.SUBJECTS or (phrase.cue and after == ",")):
            return Site.FRONTED
        if not all(
            is_adverb(word) or word == "," for word in self.own_words(clause, end, verb.start)
        ):
            return None
        if self.at(start - 1) == "," and phrase.cue:
            return Site.FRONTED
        if not phrase.cue and phrase.is_coarse:
            return None
        inner = next((i for i, word in enumerate(before) if word in lex.PREPOSITIONS), None)
        if inner is not None:
            if phrase.is_coarse or any(map(lex.is_event_noun, before[inner:])):
                return None
        elif any(map(lex.is_event_noun, before)) and phrase.is_coarse:
            return Site.FRONTED if verb.lemma not in verbs.REPORTING else None
        return Site.FRONTED if _OTHER_TIME.isdisjoint(before) else None

    def trailing(self, phrase: Phrase, clause: Clause, verb: Verb, start: int) -> Site | None:
        """Judge a phrase that comes after the verb."""
        if start - verb.head > MAX_LOOK:
            return None
        between = self.own_words(clause, verb.head + 1, start)
        near = all(map(is_adverb, between))
        if (between and between[-1] in lex.TAKE_DATES) or between[-2:] == ["of", "record"]:
            return None
        if verb.lemma in verbs.NAMING and not phrase.cue and self.at(phrase.end) in ("as", "a"):
            return None
        if verb.lemma in verbs.SCHEDULING and not (near and phrase.kind == "in"):
            return None
        if verb.lemma == "compare" or (verb.lemma == "expect" and near):
            return None
        bracketed = start < phrase.start
        if not phrase.cue and phrase.is_coarse and len(phrase.parts) == 1 and not bracketed:
            return Site.TRAILING if verb.lemma in ("bear", "die") and near else None
        if phrase.kind == "from" and phrase.cue == "from":
            ranged = len(phrase.parts) > 1 or self.at(phrase.end) in ("on", "onward", "onwards")
            ranged = ranged or self.at(phrase.end) in ("to", "until")
            if verb.lemma in ("move", "change", "shift") or not (
                ranged or verb.lemma in verbs.LASTING
            ):
                return None
        if near:
            return Site.TRAILING
        if phrase.kind == "since" and any(w in _EXTREMES or w.endswith("est") for w in between):
            return None
        if between[-1] in lex.CONJUNCTIONS:
            return Site.DOUBTFUL
        if self.refers_elsewhere(
            between[1:] if verb.lemma in ("name", "rename", "look") else between
        ):
            return None
        apposed = between[-1] == "," and between.count(",") == 2  # "Ana, a lawyer, in 1990"
        if "," in between and not (apposed or self.is_list(between)):
            return Site.DOUBTFUL
        if self.has_rival(phrase, verb, between, start):
            return Site.DOUBTFUL
        return Site.TRAILING

    def refers_elsewhere(self, between: list[str]) -> bool:
        """Say whether the words since the verb set up a comparison or a second time."""
        for i, word in enumerate(between):
            after = between[i + 1 : i + 4]
            counted = any(map(_is_amount, after if word == "from" else after[:1]))
            if word in ("from", "against") and counted:
                return True
            harmless = after[:1] == [STAMP] or (counted and word in ("about", "than"))
            if word in _OTHER_TIME and not harmless:
                return True
        return False

    def is_list(self, between: list[str]) -> bool:
        """Say whether commas only part names: "in Lima, Peru, in 1990", "tea, rice and salt"."""
        stretches = " ".join(between).split(",")[1:]
        return all(
            (len(words := stretch.split()) <= 4 and lex.ARTICLES.isdisjoint(words[:1]))
            or words[0] == "or"
            for stretch in stretches
        )

    def has_rival(self, phrase: Phrase, verb: Verb, between: list[str], start: int) -> bool:
        """Say whether a noun between the verb and the date may be what is dated."""
        preposition = ""
        marked = start - 1 in self.noun_at
        if not phrase.cue and not lex.DAY_WORDS.isdisjoint(phrase.text):
            return False  # A bare "Thursday" is how news dates its main verb.
        for i, word in enumerate(between):
            if word in lex.PREPOSITIONS:
                preposition = preposition if word == "of" and preposition else word
            elif (
                lex.is_event_noun(word) or word in lex.FIGURES or (marked and i + 1 == len(between))
            ):
                if preposition in ("", "of") and verb.lemma in verbs.LOOKING_BACK:
                    return True
                if preposition in ("for", "over", "with", "on", "of") and word not in lex.FIGURES:
                    return preposition != "of" or i < 4
        return False
