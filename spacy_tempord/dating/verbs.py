"""Find the verb groups of a sentence from word lists and endings, with no tagger."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from . import words as lex
from .verb_lists import (
    BASE_OF,
    BASES,
    CONTROLLING,
    ONLY_PAST,
    PARTICIPLES,
    PAST,
    PLAIN_VERBS,
    SCHEDULED,
)
from .words import STAMP, is_adverb, is_content, wordset

_BE = wordset("am is are was were be been being 'm 're")
_HAVE = wordset("have has had having 've")
MODALS = wordset("will would shall should can could may might must 'll 'd wo ca cannot")
_AUXILIARIES = _BE | _HAVE | MODALS | wordset("do does did")
_NOT_PAST = wordset("""
    hundred indeed need speed seed feed breed creed greed deed weed exceed proceed succeed bleed
    hatred sacred naked wicked united unprecedented detailed ahmed mohammed mohamed alfred fred
    armed unidentified undisclosed unspecified unchanged related so-called shed sled
""")
_NOT_GERUNDS = wordset("""
    king thing something nothing anything everything morning evening spring string ring wing
    during including according following regarding concerning pending excluding notwithstanding
    beijing trading sterling ceiling sibling outstanding ongoing bring sing swing viking
""")


class Form(Enum):
    """What a verb group can be in its clause."""

    FINITE = auto()
    PAST = auto()  # Finite or a participle: "founded".
    PARTICIPLE = auto()
    GERUND = auto()
    INFINITIVE = auto()


@dataclass(frozen=True, slots=True)
class Verb:
    """Auxiliaries and adverbs from `start`, then the main verb at `head`."""

    start: int
    head: int
    form: Form
    lemma: str
    helpers: frozenset[str]

    @property
    def tensed(self) -> bool:
        return self.form in (Form.FINITE, Form.PAST)

    @property
    def negated(self) -> bool:
        return not self.helpers.isdisjoint(lex.NEGATIONS)


def lemma(word: str) -> str:
    """Return the base form of a listed verb, and any other word unchanged."""
    if word in BASE_OF:
        return BASE_OF[word]
    if word in _BE or word in _HAVE:
        return "be" if word in _BE else "have"
    for ending in ("ed", "ing", "es", "s"):
        if word.endswith(ending):
            stem = word[: -len(ending)]
            if ending == "es" and not stem.endswith(("s", "x", "h", "o", "i")):
                continue
            undoubled = stem[:-1] if stem[-1:] == stem[-2:-1] else stem
            with_y = stem[:-1] + "y" if stem.endswith("i") else stem
            for base in (stem, with_y) if ending == "s" else (stem + "e", stem, undoubled, with_y):
                if base in BASES:
                    return base
    return word


def _is_past(word: str) -> bool:
    return word in PAST or (len(word) > 3 and word.endswith("ed") and word not in _NOT_PAST)


def _is_gerund(word: str) -> bool:
    return len(word) > 4 and word.endswith("ing") and word not in _NOT_GERUNDS


class _Finder:
    """One left-to-right pass over lower-cased words."""

    def __init__(self, words: Sequence[str], names: Sequence[bool], marked: set[int]) -> None:
        self.words, self.names, self.marked = words, names, marked

    def at(self, i: int) -> str:
        return self.words[i] if 0 <= i < len(self.words) else ""

    def before(self, i: int) -> str:
        """Return the word before, passing over a few adverbs."""
        for j in range(i - 1, i - 4, -1):
            if not is_adverb(self.at(j)):
                break
        return self.at(j)

    def is_auxiliary(self, i: int) -> bool:
        word, before = self.at(i), self.at(i - 1)
        if word == "'s":
            return before in lex.SUBJECTS or before in ("that", "there", "who", "what")
        if word in ("may", "will", "can", "might"):
            after = self.at(i + 1)
            noun = before in lex.ARTICLES or before in lex.PREPOSITIONS or self.names[i]
            return not noun and (after[:1].isalpha() or after == ",") and after != "of"
        return word in _AUXILIARIES and not (word == "am" and before[:1].isdigit())

    def completes(self, helper: str, i: int) -> bool:
        """Say whether word `i` is the verb that an auxiliary or "to" leads up to."""
        word = self.at(i)
        if i in self.marked and not lex.is_event_noun(word):
            return True
        if helper == "to":
            takes_object = self.at(i + 1) in lex.ARTICLES or self.at(i + 1) in lex.OBJECTS
            verbal = word in BASES or takes_object or word.endswith(("ize", "ise", "ify", "ate"))
            verbal = verbal or self.expects_verb(i)
            return word in ("be", "have", "do") or (
                is_content(word) and verbal and not self.names[i]
            )
        if helper in _BE or helper in _HAVE or helper == "'s":
            if word in PARTICIPLES or word in ("come", "become", "run") or _is_past(word):
                return True
            return word in ("been", "being", "had") or (helper not in _HAVE and _is_gerund(word))
        return word in ("be", "have", "do") or is_content(word)

    def expects_verb(self, i: int) -> bool:
        """Say whether "to" follows a verb such as "hoped", or "asked" and a short object."""
        before = [self.at(j) for j in range(i - 2, i - 5, -1)]
        if self.at(i).endswith("s") or lex.is_event_noun(self.at(i)):
            return False
        governs = any(lemma(word) in CONTROLLING and _is_past(word) for word in before)
        return governs or lemma(before[0]) in CONTROLLING or before[0] in ("able", "due", "likely")

    def can_intervene(self, i: int) -> bool:
        """Say whether a word can part an auxiliary from its verb: "was in 1990 duly elected"."""
        word = self.at(i)
        dated = word in ("in", "on") and self.at(i + 1) == STAMP
        return dated or is_adverb(word) or word in (STAMP, "since", "all")

    def group(self, start: int) -> Verb | None:
        """Read a chain such as "had not yet been sold" or "to be sold"."""
        head = start
        while self.at(head) in _AUXILIARIES or head == start:
            i = head + 1
            while i < head + 5 and self.can_intervene(i):
                i += 1
            if self.at(head) == "to" and STAMP in self.words[head:i]:
                break
            if i >= len(self.words) or not self.completes(self.at(head), i):
                break
            head = i
        first = self.at(start)
        if first == "to" and head == start:
            return None
        forms = {"to": Form.INFINITIVE, "having": Form.GERUND, "being": Form.GERUND}
        helpers = {*self.words[start:head], *({self.at(head + 1)} & lex.NEGATIONS)}
        form = forms.get(first, Form.FINITE)
        return Verb(start, head, form, lemma(self.at(head)), frozenset(helpers))

    def is_disguised(self, i: int) -> bool:
        """Spot compounds ("state-owned"), prepositions ("starting on") and log adjectives."""
        word, before, after = self.at(i), self.at(i - 1), self.at(i + 1)
        if "-" in word or after == "-" or (before == "-" and is_content(self.at(i - 2))):
            return True
        if word in ("starting", "beginning"):
            return STAMP in (after, self.at(i + 2)) and before not in lex.LINKS
        opens = not before[:1].isalpha() or (self.names[i - 1] and self.at(i - 2) == STAMP)
        modifies = word.endswith("ed") and is_content(after) and i + 2 in self.marked
        return opens and modifies and before != ","  # "Scheduled job started"

    def lone_form(self, i: int) -> Form | None:
        """Return the form of a verb with no auxiliary, or None if the word is no verb."""
        word, before, after = self.at(i), self.before(i), self.at(i + 1)
        marked = i in self.marked
        if not is_content(word) or (self.names[i] and not marked):
            return None
        if before in lex.ARTICLES or (before == "'s" and not marked):
            return None
        if not marked and self.is_disguised(i):
            return None
        governed = before in lex.PREPOSITIONS and self.at(i - 1) == before
        if _is_past(word) or word in PARTICIPLES:
            adjective = governed or lex.is_adjective(before) or before in ("some", "no", "any")
            if not marked and adjective and (is_content(after) or word in BASES):
                return None
            agent = after == "by" and self.at(i + 2) != STAMP and not self.at(i + 2)[:1].isdigit()
            if word in ONLY_PAST or before in lex.SUBJECTS:
                return Form.FINITE
            return Form.PARTICIPLE if agent or word in PARTICIPLES else Form.PAST
        if _is_gerund(word):
            if after == "of" or lex.is_adjective(before):
                return None
            if lex.is_event_noun(word) and after not in lex.ARTICLES and before != ",":
                return None
            modifier = is_content(after) and lemma(word) == word and before not in lex.LINKS
            return None if modifier and not marked else Form.GERUND
        return Form.FINITE if self.is_present(i, before, after, governed) else None

    def is_present(self, i: int, before: str, after: str, governed: bool) -> bool:
        word = self.at(i)
        if before in lex.SUBJECTS and (before not in ("it", "you") or lemma(word) in BASES):
            return True
        if governed or after == "of" or lex.is_adjective(before):
            return False
        if word in lex.TAKE_DATES:
            return False
        if lemma(word) in PLAIN_VERBS:
            return True
        if i in self.marked:
            if lemma(word) in BASES and (after in lex.ARTICLES or after in lex.OBJECTS):
                return True
            subject = after in _AUXILIARIES or (_is_past(after) and after != word)
            if not subject and word.endswith("s") and lemma(word) in BASES and is_content(before):
                return True
            return not (subject or lex.is_event_noun(word) or lex.has_noun_ending(word))
        if lemma(word) not in BASES:
            return False
        dated = after == STAMP or (after in ("on", "in", "at") and self.at(i + 2) == STAMP)
        if dated and word.endswith("s") and lemma(word) in SCHEDULED and is_content(before):
            return True
        if before in ("who", "which") or after in lex.OBJECTS:
            return True
        return after in lex.ARTICLES or (after == "to" and lemma(word) in ("plan", "aim", "hope"))


def find_verbs(words: Sequence[str], names: Sequence[bool], marked: set[int]) -> list[Verb]:
    """Return the verb groups in text order.

    `words` are lower case, `names` says which were capitalised in mid-sentence, and `marked`
    holds one-word events, which are taken for verbs unless they stand where nouns do.
    """
    finder = _Finder(words, names, marked)
    verbs: list[Verb] = []
    i = 0
    while i < len(words):
        verb = None
        if words[i] == "to" or finder.is_auxiliary(i):
            verb = finder.group(i)
        elif form := finder.lone_form(i):
            follows_verb = bool(verbs) and verbs[-1].head == i - 1 and i not in marked
            # "sold used cars": an adjective, unless a clause or a phrase ends here.
            if not (follows_verb and form is Form.PAST and is_content(finder.at(i + 1))):
                helpers = frozenset({finder.at(i - 1)} & lex.NEGATIONS)
                verb = Verb(i, i, form, lemma(words[i]), helpers)
        if verb:
            verbs.append(verb)
        i = verb.head + 1 if verb else i + 1
    return verbs
