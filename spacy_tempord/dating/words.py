"""The closed word classes, and the few nouns, that clause splitting and anchoring rely on."""

from ..timex import lexicon


def wordset(text: str) -> frozenset[str]:
    return frozenset(text.split())


#: Stands for a whole time expression.
STAMP = "<time>"
#: Stands for a line break that ends a paragraph, a list item or a log line.
BREAK = "<break>"

ARTICLES = wordset("a an the his its their our my your every another whose")
DETERMINERS = ARTICLES | wordset("her this that these those some any no each both all several")
SUBJECTS = wordset("i he she we they it you")
OBJECTS = wordset("me him them us himself herself itself themselves")
NEGATIONS = wordset("not n't never")
CONJUNCTIONS = wordset("and but or nor &")
RELATIVES = wordset("who whom whose which where")
#: Words that always open a clause.
SUBORDINATORS = wordset("""
    when whenever while whilst because although though if unless whereas whether whereupon what
    why how
""")
#: Prepositions that can also open a clause.
LINKS = wordset("after before since until till as once than")
PREPOSITIONS = (LINKS - {"once"}) | wordset("""
    aboard about above according across against along alongside amid among around at behind below
    beneath beside besides between beyond by concerning despite during except excluding following
    for from in including inside into like near of on onto outside over past pending per
    prior regarding through throughout to toward towards under unlike upon versus via vs vs. with
    within without
""")
#: Adverbs that put a verb at another time than the one before it.
SEQUENCERS = wordset("""
    later then subsequently eventually afterwards afterward thereafter soon finally ultimately
    previously earlier formerly originally since never now still
""")
_ADVERBS = (SEQUENCERS - {"since"}).union(
    NEGATIONS,
    wordset("""
    abroad again ago ahead almost alone already also always anyway apart aside away back down due
    early even ever first further furthermore here home however indeed instead just late likewise
    long meanwhile moreover nevertheless nonetheless off often once only onward onwards out
    overnight overseas perhaps rather so sometime sometimes therefore thus together too twice up
    unable very well yet
    """),
)
_NOT_ADVERBS = wordset("""
    ally anomaly apply assembly comply family fly imply italy july kelly monopoly multiply rally
    rely reply sicily supply
""")
_ADJECTIVES = wordset("""
    new old big small large major minor heavy fierce huge massive great recent previous former
    second third final deadly fatal sudden brief strong severe own many few other such
""")
_CLOSED = DETERMINERS.union(
    *(SUBJECTS, OBJECTS, CONJUNCTIONS, RELATIVES, SUBORDINATORS, PREPOSITIONS),
    wordset("there am is are was were be been has have had would could should"),
)

COMMAS = wordset(", -- --- — – _")
DASHES = wordset("- – — -- --- − /")
OPENING = wordset("( [ { -lrb-")
CLOSING = wordset(") ] } -rrb-")
QUOTES = wordset("\" ' `` '' ` “ ” ‘ ’ « »")
STOPS = wordset("; : . ! ? | ... …") | {BREAK}
BULLETS = wordset("- – — * • · # ## ### > +")

MONTHS, WEEKDAYS = frozenset(lexicon.MONTHS), frozenset(lexicon.WEEKDAYS)
UNITS = wordset("""
    minute hour day week month year decade century morning afternoon evening night spring summer
    autumn winter
""")
DAY_WORDS = WEEKDAYS | wordset("yesterday today tomorrow tonight")

_EVENT_NOUNS = wordset("""
    accident acquisition admission agreement ambush appointment arrest assassination assault
    attack attempt ban bankruptcy battle birth blast bombing breach campaign ceasefire ceremony
    clash collapse collision conference conviction coup crash crime crisis deal death debate
    decision defeat demonstration departure disappearance disaster discovery earthquake election
    epidemic eruption execution expedition explosion failure fighting fire flood funeral game
    hearing incident injury inspection interview invasion killing kidnapping landing launch loss
    massacre match meeting merger murder offensive operation outage outbreak protest raid rally
    rebellion referendum release resignation revolt revolution riot robbery ruling sale scandal
    shooting siege slaying speech storm strike summit surgery surrender takeover talk theft treaty
    trial trip uprising victory visit vote war wedding withdrawal
""")
#: Words that a date completes: "due Monday".
TAKE_DATES = wordset("""
    due payable effective dated deadline anniversary available valid scheduled planned slated
    expected ended ending
""")
#: Things said or written on one day: "in a 1994 interview".
STATEMENTS = wordset("interview letter speech statement memo report filing address article")
#: Figures that are reported for a period: "posted a loss in the third quarter".
FIGURES = wordset("earnings income loss losses profit profits results revenue revenues sales")


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (len(word) > 4 and word.endswith("ly") and word not in _NOT_ADVERBS)


def is_adjective(word: str) -> bool:
    return word in _ADJECTIVES or word.endswith(("ous", "ful"))


def is_content(word: str) -> bool:
    """Say whether a word can be a noun, an adjective or a main verb."""
    return word[:1].isalpha() and word not in _CLOSED and not is_adverb(word)


def is_event_noun(word: str) -> bool:
    return word in _EVENT_NOUNS or word.removesuffix("s") in _EVENT_NOUNS


def has_noun_ending(word: str) -> bool:
    return word.removesuffix("s").endswith(("tion", "sion", "ment", "ance", "ence", "ity", "val"))


def looks_like_time(word: str) -> bool:
    """Guess, for callers that have no time expressions to give."""
    return word == STAMP or word[:1].isdigit() or word in MONTHS or word in DAY_WORDS
