"""Find the verb groups of a sentence from word lists and endings, with no tagger."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from . import anchors_words as lex
from .anchors_words import STAMP, is_adverb, is_content, wordset

#: Base, past and participle forms, where they are not made with -ed.
_IRREGULAR = wordset("""
    arise/arose/arisen awake/awoke/awoken bear/bore/born beat/beat/beaten become/became/become
    begin/began/begun bend/bent bite/bit/bitten bleed/bled blow/blew/blown break/broke/broken
    bring/brought build/built burn/burnt buy/bought catch/caught choose/chose/chosen cling/clung
    come/came/come creep/crept deal/dealt dig/dug do/did/done draw/drew/drawn drink/drank/drunk
    drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt fight/fought find/found
    flee/fled fling/flung fly/flew/flown forbid/forbade/forbidden foresee/foresaw/foreseen
    forget/forgot/forgotten forgive/forgave/forgiven freeze/froze/frozen get/got/gotten
    give/gave/given go/went/gone grow/grew/grown hang/hung hear/heard hide/hid/hidden hold/held
    keep/kept know/knew/known lay/laid lead/led leap/leapt learn/learnt leave/left lend/lent
    lie/lay/lain light/lit lose/lost make/made mean/meant meet/met mislead/misled
    overcome/overcame/overcome overrun/overran/overrun oversee/oversaw/overseen
    overtake/overtook/overtaken overthrow/overthrew/overthrown pay/paid rebuild/rebuilt
    repay/repaid retake/retook/retaken rewrite/rewrote/rewritten ride/rode/ridden ring/rang/rung
    rise/rose/risen run/ran/run say/said see/saw/seen seek/sought sell/sold send/sent
    shake/shook/shaken shine/shone shoot/shot show/showed/shown shrink/shrank/shrunk
    sing/sang/sung sink/sank/sunk sit/sat slay/slew/slain sleep/slept slide/slid
    speak/spoke/spoken speed/sped spend/spent spin/spun spring/sprang/sprung stand/stood
    steal/stole/stolen stick/stuck strike/struck swear/swore/sworn sweep/swept swim/swam/swum
    swing/swung take/took/taken teach/taught tear/tore/torn tell/told think/thought
    throw/threw/thrown undergo/underwent/undergone understand/understood
    undertake/undertook/undertaken uphold/upheld wake/woke/woken wear/wore/worn weep/wept win/won
    withdraw/withdrew/withdrawn withhold/withheld write/wrote/written
    broadcast/broadcast burst/burst cast/cast cut/cut hit/hit hurt/hurt let/let put/put quit/quit
    read/read reset/reset set/set shut/shut split/split spread/spread
""")
_FORMS = [entry.split("/") for entry in sorted(_IRREGULAR)]
_BASE_OF = {form: forms[0] for forms in _FORMS for form in forms}
_PAST = frozenset(forms[1] for forms in _FORMS) - {"bit"}
_PARTICIPLES = frozenset(forms[2] for forms in _FORMS if len(forms) == 3 and forms[2] != forms[0])
_ONLY_PAST = frozenset(forms[1] for forms in _FORMS if len(forms) == 3) - {"got", "beat", "bit"}

#: Verbs whose object can be a clause with no "that".
REPORTING = wordset("""
    acknowledge add admit agree allege announce argue assert assume believe claim complain
    concede conclude confirm decide declare deny disclose discover doubt ensure estimate expect
    explain fear feel find forecast hear hope indicate insist know learn mean note predict
    promise prove realise realize recall remember report reveal say show state suggest suspect
    tell testify think understand vow warn write
""")
#: What these govern happens when they do: "began to fall in 1990".
IMPLICATIVE = wordset("begin start commence manage force resume continue help try attempt stop")
#: These name the date of something else: "postponed until May".
SCHEDULING = wordset("""
    adjourn book defer delay expect extend forecast plan postpone predict project reschedule
    schedule slate
""")
#: A date after the object of these is often the object's: "recalled the flood in 1953".
LOOKING_BACK = wordset("""
    accuse admit analyse analyze blame celebrate cite commemorate compare concern confirm deny
    describe discuss estimate examine exceed explain follow include investigate mark match
    mention probe promise propose recall recount reflect regret remember report review study
""")
#: These date their subject: "the blast occurred on Monday".
OCCURRING = wordset("""
    be begin come commence conduct erupt happen hit hold launch occur open perform start strike
    take break carry
""")
#: These date their object: "launched an attack on Monday".
PERFORMING = wordset("""
    begin carry commit conduct give have hold launch lead lose make mount open perform stage start
    suffer undergo win attend
""")
#: States, which "since" gives a start.
LASTING = wordset("""
    be belong chair control edit employ exist govern head hold keep know lead live maintain
    manage occupy operate own remain reside rule run serve stand stay suffer teach use wait work
""")
#: As participles after a comma these share their clause's date: "exploded, killing two".
ACCOMPANYING = wordset("""
    accuse add call capture cause cite claim damage defeat destroy force injure kill leave say
    send take tell trigger wound
""")
#: Verbs that are seldom nouns, so they count as verbs in the present tense too.
_PLAIN_VERBS = wordset("""
    accept achieve acknowledge acquire add admit adopt agree allege allow announce appear apply
    appoint approve argue arrive ask assume attend avoid become begin believe belong bring build
    buy carry choose come compete complete confirm consider consist contain continue create
    decide declare defend deliver deny depart depend describe destroy determine develop die
    discuss eat emerge enter establish exceed exist expand expect expire explain fail find follow
    get give go grow happen hear hold improve include indicate insist intend invade involve join
    keep kill know learn lose maintain make marry mature meet occur operate owe own pay prepare
    prevent produce propose protect prove provide publish qualify raise reach receive recover
    reduce refuse reject remain remove reopen replace represent require resign resume retire say
    see seek seem sell send serve settle speak spend submit succeed suffer suggest survive take
    tell tend think threaten understand want warn withdraw write
""")
_OTHER_VERBS = wordset("""
    act aim answer appeal arrest attack ban block boost call capture cease change charge check
    close collapse cost cover crash cross decline defeat drop end face file fill finish fire fix
    form free halt hand hire increase inspect install issue land last launch lift limit look
    lower merge move need offer order pass pick play post press pull purchase push reboot record
    release repair rest restart restore return sail save secure ship sign stop supply support
    surrender talk test total tour trade train transfer travel turn visit vote walk watch
""")
BASES = frozenset(_BASE_OF.values()).union(
    *(REPORTING, IMPLICATIVE, SCHEDULING, LOOKING_BACK, OCCURRING, PERFORMING, LASTING),
    *(ACCOMPANYING, _PLAIN_VERBS, _OTHER_VERBS),
)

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
    beijing sterling ceiling sibling outstanding ongoing bring sing swing viking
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
    if word in _BASE_OF:
        return _BASE_OF[word]
    if word in _BE or word in _HAVE:
        return "be" if word in _BE else "have"
    for ending in ("ed", "ing", "es", "s"):
        if word.endswith(ending):
            stem = word[: -len(ending)]
            undoubled = stem[:-1] if stem[-1:] == stem[-2:-1] else stem
            for base in (stem, stem + "e", undoubled, stem[:-1] + "y"):
                if base in BASES:
                    return base
    return word


def _is_past(word: str) -> bool:
    return word in _PAST or (len(word) > 3 and word.endswith("ed") and word not in _NOT_PAST)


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
            return word in ("be", "have", "do") or (
                is_content(word) and verbal and not self.names[i]
            )
        if helper in _BE or helper in _HAVE or helper == "'s":
            if word in _PARTICIPLES or word in ("come", "become", "run") or _is_past(word):
                return True
            return word in ("been", "being", "had") or (helper not in _HAVE and _is_gerund(word))
        return word in ("be", "have", "do") or is_content(word)

    def group(self, start: int) -> Verb | None:
        """Read a chain such as "had not yet been sold" or "to be sold"."""
        head = start
        while self.at(head) in _AUXILIARIES or head == start:
            i = head + 1
            while i < head + 5 and (is_adverb(self.at(i)) or self.at(i) in (STAMP, "since", "all")):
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

    def lone_form(self, i: int) -> Form | None:
        """Return the form of a verb with no auxiliary, or None if the word is no verb."""
        word, before, after = self.at(i), self.before(i), self.at(i + 1)
        marked = i in self.marked
        if not is_content(word) or (self.names[i] and not marked):
            return None
        if before in lex.ARTICLES or (before == "'s" and not marked):
            return None
        if not marked and (after == "-" or (before == "-" and is_content(self.at(i - 2)))):
            return None
        governed = before in lex.PREPOSITIONS and self.at(i - 1) == before
        if _is_past(word) or word in _PARTICIPLES:
            adjective = governed or (i > 0 and lex.is_adjective(before))
            if not marked and adjective and (is_content(after) or word in BASES):
                return None
            agent = after == "by" and self.at(i + 2) != STAMP and not self.at(i + 2)[:1].isdigit()
            if word in _ONLY_PAST or before in lex.SUBJECTS:
                return Form.FINITE
            return Form.PARTICIPLE if agent or word in _PARTICIPLES else Form.PAST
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
        if lemma(word) in _PLAIN_VERBS:
            return True
        if i in self.marked:
            if lemma(word) in BASES and (after in lex.ARTICLES or after in lex.OBJECTS):
                return True
            subject = after in _AUXILIARIES or (_is_past(after) and after != word)
            return not (subject or lex.is_event_noun(word) or lex.has_noun_ending(word))
        if lemma(word) not in BASES:
            return False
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
