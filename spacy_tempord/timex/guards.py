"""Tests that tell times from the amounts, codes and names that look like them."""

from .lexicon import words
from .parts import COUNTED, DASH, JOINER, one_of
from .text import PlainText

#: Words after which a number or an ambiguous name is very likely a time.
TIME_CUES = words(
    "in since until till during before after by from through throughout early late mid circa"
    " between of for to on last next this fiscal year dated born died"
)
CLOCK_CUES = words(
    "at by until till til from around about approx approximately since before after between to and"
)
_STRONG_YEAR_CUES = words("in since until till during circa early late mid year fiscal born died")
_LONG_YEAR_CUE = (
    r"(?:\b(?:since|until|from) at least|\bas (?:early|late|recently|far back) as|\babt\.?"
    r"|[,;(] ?[bdm]\.) "
)
_LAST_OF_CUES = words("least as abt abt. b. d. m.")

_AMOUNT_VERBS = words("at hit reached numbered were are equals exceeded topped averaged")
_HAVING = words("has have had sent sold bought made built lost took employs holds contains got")
_PLURAL = r" (?!(?:was|has|its|his|this|thus|levels|prices|results|earnings|sales)\b)[a-z]{3,}s\b"

_MEASURES = one_of(
    words(
        "mg mcg g kg lb lbs oz ml l cc iu mmol mm cm m km ft mi sq mph kph rpm psi hz khz mhz ghz"
        " kb mb gb tb kw mw kwh mah v w ms px dpi kcal cal pct percent ppm usd eur gbp chf yen"
        " yuan dollars euros pounds francs rupees pesos cents bytes bits feet foot metres meters"
        " miles kilometres kilometers yards acres hectares tons tonnes litres liters gallons grams"
        " kilograms calories degrees volts watts units points times million billion trillion"
        " thousand hundred tablet tablets tab tabs cup cups tsp tbsp inch inches"
    )
)
#: Any unit for each of another, such as U/mL or cells/mm3.
_RATIO = r"[a-zµμ]{1,6}/(?:[dmuµμ]?l|[mk]?g|[cm]?m[23²³]?|h|hr|min|s|sec|day|hpf)"
_MEASURE = rf" ?[%°€£¢]|[ -](?!w/)(?:{_RATIO}|{_MEASURES}|per cent|square|cubic)(?![\w'])"
_THINGS = rf" {COUNTED}\b"
#: Only these take a full stop; after "line." a new sentence starts.
_SHORT_LABEL = one_of(words("no nos nr num p pp para sec art ch ver v rev ref ext tel fig apt"))
_LABEL = one_of(
    words(
        "number id pid uid code error errno status port room suite unit flat box flight route bus"
        " train line row page pages paragraph section article rule chapter clause item order"
        " invoice ticket case docket issue bug pr build version revision release model type form"
        " serial part lot batch reference account extension phone fax pin zip iso iec ieee rfc bs"
        " din resolution bill gate exit score scored scores rated ratio table figure step level"
        " grade size windows office server russell boeing node job task sku badge exhibit channel"
        " highway platform verse site"
    )
)
# "Port 2020" is a label, but "she ran the port 1998-2002" is not.
_LABELLED = (
    rf"\b(?<!\b(?:the|his|her|its) )(?:{_LABEL}|{_SHORT_LABEL}\.?)(?: ?[:=#]? ?| (?:is|was) )"
    r"|[#§№] ?"
)
#: These number things too, but "the contract is 2 years" and "claim 03/04/2020" are times.
_NUMBERED = one_of(
    words(
        "building bldg block ward bay hangar shed cell locker lab laboratory dock berth pier"
        " terminal studio cabin apartment plot parcel floor tank pump valve machine vehicle truck"
        " lorry engine car wagon carriage tram locomotive trailer container shipment consignment"
        " pallet receipt cheque voucher permit file sample specimen patient"
        " host rack store station track precinct zone mailbox po"
    )
)
#: With capitals these are often named by their year, as in "Travel Policy 2019".
_NUMBERED_IN_LOWER_CASE = one_of(words("policy claim contract licence license certificate"))
_NUMBERED_THING = rf"\b(?<!\b(?:the|his|her|its) )(?:{_NUMBERED}|bldg\.) "
_LISTED = r"\b(?:building|room|unit|flight|route|invoice|case|ticket|suite|flat|block|order)"
_AND = r"(?:,? and |,? or | to | ?[-&] ?)"
_CURRENCY = r"[$€£¥₹] ?|\b(?:usd|eur|gbp|chf|rs\.?) ?"
_STREET = (
    r" (?:(?:[NSEW]\.?){1,2} )?(?:[A-Z][a-z]+ |\d+(?:st|nd|rd|th) ){1,3}"
    r"(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Lane|Way|Place|Parkway|Pkwy|Hwy)\b"
)
_QUANTITY = (
    r"\b(?:about|approximately|roughly|nearly|almost|some|over|under|than|least|most|only|up to"
    r"|total(?:s|led|ed|ing)?(?: of)?|costs?|paid|pay|worth|weigh(?:s|ed)|count(?:ed)?|sum of"
    r"|(?:population|price|salary|fee|fine|score|height|length|capacity|limit|rate|force|army"
    r"|average|maximum|minimum|value|balance|altitude) (?:of|is|was)|x|×|\+|=|\*) "
)
_LEVEL = (
    r"\b(?:closed|ended|opened|st(?:ood|ands?)|pric\w+|rate[ds]?|valued?|trad\w+|quoted|peak\w*"
    r"|settled|estimated|capped|steady|stable|unchanged|rose|index|shares?|stock"
    r"|yield\w*|dollar|ph|levels?|scores?|count|ratio|version) (?:[\w$.,/%-]+ ){0,3}"
    r"|\b(?:set|fixed|(?:up|down) [\w.%/]+) at "
)
_PERSON_BEFORE = (
    r"\b(?:mr|mrs|ms|miss|dr|prof|aunt|sister|nurse|dear|hi|hello|thanks|named|called|minister"
    r"|daughter|wife|friend|colleague|told|asked|met|with|cape)[.,]? "
)
_PERSON_AFTER = (
    r" (?:said|says|told|asked|wrote|replied|smiled|thinks|thought|agreed|called"
    r"|and (?:i|her|his))\b"
    r"|, who\b"
)
_FIRST_NAME = (
    r"\b(?!(?:The|A|An|And|But|Its|His|Her|Their|Our|That|Each|Around|Then|Only) )[A-Z][a-z]+ \Z"
)
_NAME = r" (?!I\b)[A-Z][a-z]"
_END_OF_NAME = r"\b(?!(?:In|At|On|To|From|Near|Then) )[A-Z][a-z]+ [A-Z][a-z]+ \Z"
_NAME_BEFORE = r"(?<![.!?\"] )(?<=\s)[A-Z][a-z]+ \Z"


def is_glued(text: PlainText, start: int, end: int) -> bool:
    """Say whether a number is a piece of a longer code, version, sum or file name."""
    return bool(
        text.before(start, r"\w|[\w.][._]|\d[,:/]|\d-|\w\[|[#$€£¥₹@^\\+]", 2)
        or text.after(end, r"\w|[-/.:,_#]\d|[_@\\]|\.[a-z]{2,4}\b(?<!\.the)")
    )


def is_amount(text: PlainText, start: int, end: int) -> bool:
    """Say whether a currency or unit of measure stands beside a number."""
    return bool(text.after(end, _MEASURE) or text.before(start, _CURRENCY, 5))


def counts_things(text: PlainText, end: int) -> bool:
    """Say whether what follows a number is something that gets counted or measured."""
    return bool(text.after(end, _MEASURE) or text.after(end, _THINGS))


def is_level(text: PlainText, start: int) -> bool:
    """Say whether the clause before a number speaks of a price, a reading or a limit."""
    return text.before(start, _LEVEL, 48) is not None


def is_labelled(text: PlainText, start: int) -> bool:
    """Say whether a word such as "room" or "version" introduces a number."""
    return text.before(start, _LABELLED, 16) is not None and not opens_entry(text, start)


def _numbers_thing(text: PlainText, start: int, end: int) -> bool:
    """Say whether what looks like a year is the number of a building, a vehicle or a paper."""
    if opens_entry(text, start):
        return False
    if text.cased_before(start, rf"\b(?:under|on|to|for|of) {_NUMBERED_IN_LOWER_CASE} \Z"):
        return True
    if text.before(start, rf"{_LISTED}s? (?:\d{{4}}(?:, |{_AND})){{0,5}}\d{{4}}{_AND}", 60):
        return True
    if text.before(start, rf"{_LISTED}s (?:\d{{4}}, ){{0,5}}", 60):
        return text.after(end, rf"(?:, |{_AND})\d{{4}}\b") is not None
    # "Leeds store 1998-2002" gives a period, and "Empire State Building 1931" a year.
    if text.after(end, rf"{DASH}\d") or text.cased_before(start, _END_OF_NAME):
        return False
    return bool(
        text.before(start, _NUMBERED_THING, 20)
        or text.cased_before(start, r"\bthe (?:Building|Room|Unit|Flight|Route|Block) \Z")
    )


def opens_entry(text: PlainText, start: int) -> bool:
    """Say whether a position opens its line or a table's cell."""
    return text.starts_line(start) or text.before(start, r"\| ?", 2) is not None


def is_year(text: PlainText, start: int, end: int) -> bool:
    """Say whether a number by itself is a year."""
    number, cue = int(text.lower[start:end]), text.word_before(start)
    if cue in _STRONG_YEAR_CUES or (cue in _LAST_OF_CUES and text.before(start, _LONG_YEAR_CUE)):
        # "In 2003 people fled" is a year; "in 1500 homes" and "in 2000 mg" are not.
        unlikely = not 1700 <= number <= 2050 and number % 50 == 0
        if unlikely and counts_things(text, end):
            return False
        return not text.after(end, _MEASURE) or bool(text.after(end, " (?:dollars|times)"))
    if is_amount(text, start, end) or is_labelled(text, start) or text.cased_after(end, _STREET):
        return False
    if _numbers_thing(text, start, end):
        return False
    if text.before(start, r"\b[a-z]{1,5}-|\w[=/:]|(?<!\w)-|\d{3}\)? |u\.s\.(?:c\.)? |\.\dd ", 8):
        return text.before(start, r"\b(?:mid|pre|post|early|late|then)-|\n-", 7) is not None
    if text.after(end, r" \d{3}| ?[x×*+=] ?\d| (?:u\.s\.|f\.) ?\d"):
        return False
    if cue in _AMOUNT_VERBS and not text.after(end, r"'s| (?:levels?|prices|highs?|lows?)\b"):
        return False
    if (cue.endswith("ed") or cue in _HAVING) and cue not in TIME_CUES and text.after(end, _PLURAL):
        return False
    if number % 100 == 0 and text.after(end, rf"{JOINER}\d\d00(?:{_PLURAL}| [a-z]+ed\b)"):
        return False
    if number % 100 == 0 and text.before(start, rf"\d00{JOINER}", 12) and text.after(end, _PLURAL):
        return False
    modern = 1800 <= number <= 2060
    if text.after(end, _THINGS):
        return modern and number % 50 != 0 and cue in ("the", "its", "by", "after", "before")
    if text.before(start, _QUANTITY):
        return modern and number % 50 != 0 and cue in ("about", "than", "over", "only")
    if modern:
        return number % 100 != 0 or cue in TIME_CUES or not text.after(end, _PLURAL)
    if cue in TIME_CUES or cue in ("around", "c.", "ca."):
        return number % 50 != 0 or not text.after(end, r" (?:[a-z]+ )?[a-z]{3,}s\b")
    if text.before(start, r"\(|\b(?:the|and) ", 5) or text.starts_line(start):
        return number % 50 != 0 and not text.after(end, _PLURAL)
    return text.after(end, rf"{DASH}1\d\d\d\b") is not None and number % 50 != 0


def is_in_name(text: PlainText, start: int, end: int) -> bool:
    """Say whether a capitalised word is part of a longer name, as in "USA Today"."""
    if not text.cased[start].isupper():
        return False
    return bool(text.cased_after(end, _NAME) or text.cased_before(start, _NAME_BEFORE))


def is_title(text: PlainText, start: int, end: int) -> bool:
    """Say whether capitals mark the name of a paper or programme: USA Today, "60 Minutes"."""
    last_word = text.cased[start:end].rsplit(" ", 1)[-1]
    if not (text.has_case and last_word.istitle()):
        return False
    if " " in text.cased[start:end]:
        return text.before(start, r"[\"'`]", 1) is not None
    return text.cased_before(start, r"\b(?:USA|[A-Z]{3}|[a-z] [A-Z][a-z]+|the) \Z") is not None


def is_month(text: PlainText, start: int, end: int) -> bool:
    """Say whether a month's name by itself means the month, not a verb or a person."""
    name, cue = text.lower[start:end].rstrip("."), text.word_before(start)
    if name in ("january", "february", "july", "september", "october", "november", "december"):
        return True
    capital = text.has_case and text.cased[start].isupper()
    cued = cue in TIME_CUES or text.before(start, r"\b(?:mid|late|early) ?- ?", 8) is not None
    if name in ("may", "march") and not capital:
        if cue in ("to", "this", "for", "on", "year") or text.after(end, r" (?:be|have|not)\b"):
            return False
        return cued
    if text.after(end, _PERSON_AFTER) and cue not in _STRONG_YEAR_CUES:
        return False
    if cued:
        return cue in _STRONG_YEAR_CUES or not text.cased_after(end, r" [A-Z][a-z]+(?![\w'])")
    if name not in ("march", "april", "may", "june", "august") or is_in_name(text, start, end):
        return False
    if capital and text.cased_before(start, _FIRST_NAME):
        return False
    if text.before(start, _PERSON_BEFORE, 12) or (
        name == "august" and cue in ("an", "the", "most")
    ):
        return capital and cue in ("an", "the")
    if start == 0 or text.before(start, r"[.!?:\n\"] ?", 2):
        return name != "may" and bool(text.after(end, r" (?:was|is|saw|brought|\w+s)\b|:"))
    return not text.after(end, " (?:on|for) ") or name != "march" or cue != "the"
