"""The words of time expressions and what they stand for."""


def words(text: str) -> frozenset[str]:
    """Make a set from words written with spaces between them."""
    return frozenset(text.split())


def _numbered(text: str, first: int = 1, step: int = 1) -> dict[str, int]:
    return {
        word: first + step * index
        for index, spellings in enumerate(text.split())
        for word in spellings.split("/")
    }


MONTHS = _numbered(
    "january/jan february/feb march/mar april/apr may june/jun july/jul august/aug"
    " september/sept/sep october/oct november/nov december/dec"
)
#: The twelve full names, as they are written.
MONTH_NAMES = [max((x for x in MONTHS if MONTHS[x] == n), key=len).title() for n in range(1, 13)]
WEEKDAYS = _numbered("monday tuesday wednesday thursday friday saturday sunday")
SHORT_WEEKDAYS = _numbered("mon tue/tues wed/weds thu/thur/thurs fri sat sun")
#: After these, "last" means "final" and "next" does not count from today.
OWNERS = words("the his her its their my our your a every each")
#: Words that a number does not count, so that one before them stands by itself.
FUNCTION_WORDS = words(
    "and but or so as when while after before then that with without for from to on at in by under"
    " the a an he she they we it i you was were is are had has have will would"
)
SEASONS = {"spring": "SP", "summer": "SU", "autumn": "FA", "fall": "FA", "winter": "WI"}
DAY_PARTS = {
    **dict.fromkeys(["morning", "dawn", "daybreak", "sunrise"], "MO"),
    **dict.fromkeys(["evening", "dusk", "sunset", "nightfall"], "EV"),
    **dict.fromkeys(["afternoon", "lunchtime"], "AF"),
    "night": "NI",
}

#: Days from today, with the spellings of chat.
NEAR_DAYS = {
    **dict.fromkeys(["yesterday", "yday", "yest"], -1),
    "today": 0,
    **dict.fromkeys(["tomorrow", "tmrw", "tmr", "tmw", "tmrrw", "tomoz", "tomorow", "tommorow"], 1),
    "tommorrow": 1,
}

ONES = _numbered(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
ORDINALS = _numbered(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
    " fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
) | {"thirtieth": 30}
DECADES = _numbered("twenties thirties forties fifties sixties seventies eighties nineties", 20, 10)

#: Each way to write a unit, as a multiple of the unit that values use.
UNITS = {
    spelling: (size, unit)
    for size, unit, spellings in [
        (1, "second", "second seconds sec secs"),
        (1, "minute", "minute minutes min mins"),
        (1, "hour", "hour hours hr hrs"),
        (1, "day", "day days night nights"),
        (1, "week", "week weeks wk wks"),
        (2, "week", "fortnight fortnights"),
        (1, "month", "month months mo mos mth mths"),
        (1, "quarter", "quarter quarters qtr qtrs"),
        (1, "year", "year years yr yrs"),
        (1, "decade", "decade decades"),
        (1, "century", "century centuries"),
        (10, "century", "millennium millennia"),
    ]
    for spelling in spellings.split()
}

UNIT_LETTERS = {unit[0]: unit for unit in ("second", "minute", "hour", "day", "week", "year")}
#: Words that number the days of a stay, and the event whose own day is day 1.
STAYS = {
    **dict.fromkeys(["hospital", "hospitalization", "hospitalisation", "inpatient"], "admission"),
    **{word: word for word in ("admission", "icu", "illness", "treatment", "study", "cycle")},
}

#: Minutes east of UTC. `None` marks a name that several zones share or that shifts with the season.
ZONES: dict[str, int | None] = {
    name: None if hours is None else round(hours * 60)
    for hours, names in [
        (0, "utc gmt zulu"),
        (1, "bst cet"),
        (2, "cest eet sast"),
        (3, "eest msk"),
        (8, "hkt sgt awst"),
        (9, "jst kst"),
        (9.5, "acst"),
        (10, "aest"),
        (11, "aedt"),
        (12, "nzst"),
        (13, "nzdt"),
        (-3, "brt"),
        (-4, "edt"),
        (-5, "est cdt"),
        (-6, "cst mdt"),
        (-7, "mst pdt"),
        (-8, "pst akdt"),
        (-9, "akst"),
        (-10, "hst"),
        (None, "ist et ct mt pt"),
    ]
    for name in names.split()
}

#: Month and day.
FIXED_HOLIDAYS = {
    "new year": (1, 1),
    "new year's day": (1, 1),
    "valentine's day": (2, 14),
    "st patrick's day": (3, 17),
    "anzac day": (4, 25),
    "may day": (5, 1),
    "juneteenth": (6, 19),
    "bastille day": (7, 14),
    "michaelmas": (9, 29),
    "halloween": (10, 31),
    "veterans day": (11, 11),
    "armistice day": (11, 11),
    "christmas eve": (12, 24),
    "christmas": (12, 25),
    "christmas day": (12, 25),
    "xmas": (12, 25),
    "xmas eve": (12, 24),
    "xmas day": (12, 25),
    "boxing day": (12, 26),
    "new year's eve": (12, 31),
    "hogmanay": (12, 31),
}
#: The first such weekday on or after a month and day, as kept in the United States.
WEEKDAY_HOLIDAYS = {
    "martin luther king day": (1, 1, 15),
    "mlk day": (1, 1, 15),
    "presidents' day": (1, 2, 15),
    "memorial day": (1, 5, 25),
    "labor day": (1, 9, 1),
    "columbus day": (1, 10, 8),
    "thanksgiving": (4, 11, 22),
    "thanksgiving day": (4, 11, 22),
    "black friday": (5, 11, 23),
    "cyber monday": (1, 11, 26),
}
#: Days after Western Easter.
EASTER_HOLIDAYS = {
    "shrove tuesday": -47,
    "ash wednesday": -46,
    "palm sunday": -7,
    "maundy thursday": -3,
    "good friday": -2,
    "easter": 0,
    "easter day": 0,
    "easter sunday": 0,
    "easter monday": 1,
    "pentecost": 49,
    "whit sunday": 49,
}
