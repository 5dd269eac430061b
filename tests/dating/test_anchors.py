# ruff: noqa: E501
import random
import re
import sys

import pytest

from spacy_tempord.bounds import Bounds
from spacy_tempord.dating.anchors import (
    KINDS,
    Anchor,
    Mention,
    dating_anchor,
    find_anchors,
    heading_timex,
    start_bounds,
)
from spacy_tempord.dating.clauses import clause_ranges
from spacy_tempord.errors import TempordError

TOKEN = re.compile(r"\n+|\u00a0|n't|'s|\w+(?=n't)|\d+(?:[:.,/]\d+)+|\w+|--|``|''|\S")


def read(marked):
    """Read <events> and {timexes}. A clock makes a TIME; {D ...} and {S ...} give other types."""
    words, events, timexes = [], [], []
    for token in TOKEN.findall(marked):
        if token == "<":
            event = len(words)
        elif token == ">":
            events.append((event, len(words)))
        elif token == "{":
            timex, kind = len(words), "DATE"
        elif token in ("D", "S"):
            kind = {"D": "DURATION", "S": "SET"}[token]
        elif token == "}":
            clock = any(":" in word or word == "noon" for word in words[timex:])
            timexes.append(Mention(timex, len(words), "TIME" if clock else kind, None))
        else:
            words.append(token)
    return words, events, timexes


def anchored(marked):
    """Write anchors as "verb kind date", naming an event and a timex by their last word."""
    words, events, timexes = read(marked)
    return "; ".join(
        f"{words[events[event][1] - 1]} {kind} {words[timexes[timex].end - 1]}"
        for event, timex, kind in find_anchors(words, events, timexes)
    )


def table(text):
    rows = [line.split(" =>") for line in text.splitlines() if line]
    return [(marked.strip().replace("¶", "\n"), wanted.strip()) for marked, wanted in rows]


FRONTED = """
In {1994} she <left>. => left in 1994
In {1994} divers <found> it. => found in 1994
{Two years later} divers <found> it. => found in later
On {3 May 1940}, after a long march, the army <attacked>. => attacked in 1940
On {3 May}, after the bridge <fell>, the army <attacked>. => attacked in May
On {3 May}, having <crossed> the river, the army <attacked>. => attacked in May
On {Monday} the mayor, who <won> by a landslide, <resigned>. => resigned in Monday
In {1990} the man who <built> the mill <died>. => died in 1990
In {1990}, Ana Ruiz, 45, a baker from Leon, <moved> to Lima. => moved in 1990
In {1990} the firm, <founded> by two sisters, <moved>. => moved in 1990
In {2000} the law <passed> in {1990} was <repealed>. => passed in 1990; repealed in 2000
At a meeting on {Monday}, the board <voted>. => voted in Monday
In a {1994} interview she <denied> it. => denied in 1994
At the end of {1990} she <left>. => left in 1990
The firm {yesterday} <said> sales <fell>. => said in yesterday
The mayor on {Monday} <opened> the bridge. => opened in Monday
The mayor, on {Monday}, <opened> the bridge. => opened in Monday
She was in {1990} <elected> mayor. => elected in 1990
It was in {1990} that she <left>. => left in 1990
In {1990} she <said> that he <left>. => said in 1990
She <said> that in {1990} he <left>. => left in 1990
In {1990}, police <said>, he <left>. => left in 1990
In {1990} she planned to <open> a shop. =>
In {1990} she did not leave, but he <stayed>. =>
After the flood in {1953}, the town <built> a wall. =>
Unlike in {1990}, the river <froze>. =>
Despite a loss in {1990}, the firm <grew>. =>
As in {1990}, the river <froze>. =>
Hi Tom, {yesterday} I <spoke> to Ana. => spoke in yesterday
On or about {3 May 2019}, Defendant <signed> the lease. => signed in 2019
Starting at {14:02}, users <saw> errors. => saw from 14:02
In {1990} armed men <seized> the building. => seized in 1990
LIMA, {May 3} (Wire) - Rebels <seized> a town. =>
"""
TRAILING = """
He <died> in {1996}. => died in 1996
She was <elected> in {May 1990}. => elected in 1990
She <sold> the old mill to a rival from Leeds in {1990}. => sold in 1990
He was <born> in Lima, Peru, on {3 May 1901}. => born in 1901
She <bought> tea, rice and salt on {Monday}. => bought in Monday
It <earned> $5 million, or 7 cents a share, in {1990}. => earned in 1990
They <launched> an attack on {Monday}. => launched in Monday
He was <sentenced> to death in {1990}. => sentenced in 1990
He was <charged> with murder {Thursday}. => charged in Thursday
She <moved> to Chile {three years ago}. => moved in ago
It <failed> on\u00a0{4 May} at {3:27}. => failed in May; failed in 3:27
On {Monday} it <failed> at {10:00}. => failed in Monday; failed in 10:00
It <rang> on {06/21/2018 3:05} and <stopped> at {12:10} {the next day}. => rang in 3:05; stopped in 12:10; stopped in day
He <met> Ana, who lives in Rome, on {Monday}. => met in Monday
The army <took> Rome ({4 June 1944}) and <moved> north. => took in 1944
The mill (<built> in {1820}) <burned> in {1901}. => built in 1820; burned in 1901
He <died> in the {1918} epidemic. => died in 1918
The {3 May} storm <killed> four. => killed in May
Its {third-quarter} profit <fell>. => fell in quarter
She <married> Tom Ames, a lawyer, in {1990}. => married in 1990
It was <named> after its founder in {1990}. => named in 1990
A scan <taken> on {3 May} <showed> a mass. => taken in May; showed in May
It <opens> on {Monday}. => opens in Monday
It will <open> on {Monday}. => open in Monday
It <leaked> in {2004} and {2011}. => leaked in 2004; leaked in 2011
It <leaked> on {Monday} and again on {Friday}. => leaked in Monday; leaked in Friday
It <leaked> for {D three years}. =>
It <leaked> {S every Monday}. =>
It <leaked> {recently}. =>
"""
REPORTED = """
She <said> {Monday} it will close in {May}. => said in Monday
She <said> on {Monday} that it <closed> in {May}. => said in Monday; closed in May
She <said> {Monday} police <found> the car. => said in Monday
She <told> reporters on {Monday} the plant <closed>. => told in Monday
She <said> the plant <closed> on {Monday}. => closed in Monday
She <said> the plant was idle on {Monday}. =>
She <said> the plant opens on {Monday}. =>
She <said> {Monday}'s vote was fair. =>
It <reported> {third-quarter} profit doubled. =>
The plant <closed>, officials <said> {Monday}. => said in Monday
`` We <won>, '' <said> the coach on {Monday}. => said in Monday
The plant <closed> on {Friday}, she <said>. => closed in Friday
The owner, police <said>, <fled> in {1990}. => fled in 1990
She <planned> to open in {2020}. =>
She <asked> them to respond by {Friday}. =>
She <hoped> to emigrate in {2020}. =>
She <agreed> on {Monday} to sell in {May}. => agreed in Monday
It <began> to <fall> in {1990}. => began in 1990; fall in 1990
She was <forced> to resign in {1990}. => forced in 1990
It <stopped> <working> in {1990}. => stopped in 1990
She <declined> to comment {Monday}. => declined in Monday
"""
COORDINATED = """
She <toured> Peru in {1994} and <moved> to Chile in {1961}. => toured in 1994; moved in 1961
She <toured> Peru and moved to Chile in {1961}. =>
She toured Peru in {1994} and <moved> to Chile. =>
She <left> in {1990} and in {1995} <returned>. => left in 1990; returned in 1995
She <left> in {1990}, and in {1995} her son <returned>. => left in 1990; returned in 1995
In {1994} she <sold> the mill and <moved> to Chile. => sold in 1994; moved in 1994
In {1994} she <sold> up, <packed> and <left>. => sold in 1994; packed in 1994; left in 1994
In {1994} she <sold> the mill and later <moved> to Chile. => sold in 1994
In {1994} she <sold> the mill and <moved> in {1996}. => sold in 1994; moved in 1996
In {1994} she <sold> the mill and <moved> {D two years} later. => sold in 1994
He was <tried> and <hanged> in {1701}. => tried in 1701; hanged in 1701
He was <born> in {1901} and <died> in {1980}. => born in 1901; died in 1980
They <drained> it in {the 1960s}; monks <dug> it in {1750}. => drained in 1960s; dug in 1750
The wall <fell> in {44 BC} and was <rebuilt> in {AD 12}. => fell in BC; rebuilt in 12
The jury <met> on {Thursday} and will resume on {Monday}. => met in Thursday
About 2000 people <fled> in {2003}, and each <received> $1950. => fled in 2003
It <opened> in {1990}, <closed> in {1995} and <reopened> in {2001}. => opened in 1990; closed in 1995; reopened in 2001
He <stayed> but did not vote in {1990}. =>
A bomb <exploded> on {Monday}, <killing> two. => exploded in Monday; killing in Monday
He <joined> in {1990}, <becoming> its head. => joined in 1990
"""
SUBORDINATE = """
<Founded> in {1901}, the firm <moved> to Leeds. => Founded in 1901
Founded in {1901}, the firm <moved> to Leeds. =>
<Born> in {1901} in Lima, she <moved> to Chile in {1930}. => Born in 1901; moved in 1930
The firm, <founded> in {1901}, <moved> in {1950}. => founded in 1901; moved in 1950
The man who <left> in {1990} <died>. => left in 1990
The mayor, who was <elected> in {1990}, <resigned> {Monday}. => elected in 1990; resigned in Monday
She <bought> a mill that <closed> in {1990}. => closed in 1990
She <bought> a mill built in {1820}. =>
She <bought> the mill he built in {1820}. =>
She <met> a man who was mayor in {1990}. =>
Revenue <fell> {last quarter} after <rising> in {Q2 2023}. => fell in quarter; rising in 2023
She <taught> before <moving> to Chile in {1990}. => moving in 1990
After <leaving> Peru in {1990}, she <taught>. => leaving in 1990
After she <left> in {1990} the mill <closed>. => left in 1990
She <left> after the mill <closed> in {1990}. => closed in 1990
She <left> because the mill was idle in {1990}. =>
He <died> on {Monday} when his car <crashed>. => died in Monday; crashed in Monday
It was calm until {1990}, when the dam <broke>. => broke in 1990
"""
OF_A_NOUN = """
She <visited> the {1994} memorial. =>
She <visited> a memorial to the {1994} flood. =>
She <reviewed> the report of {3 May}. =>
She <read> {Monday}'s paper. =>
It <sold> in {1994} prices. =>
Sales <rose> 5% compared with {a year earlier}. =>
Sales <rose> from {a year earlier}. =>
Sales <rose> from 5% in {1990}. =>
Sales <rose> from about 5% in {1990}. =>
Sales <rose> to 9% in {1995} from 5% in {1990}. => rose in 1995
Sales <grew> faster than in {1990}. =>
Sales <hit> their highest level since {1990}. =>
The vote was <scheduled> for {Monday}. =>
They <postponed> the vote until {May}. =>
They <moved> the vote from {Monday} to {Friday}. =>
They <set> {Monday} as the deadline. =>
They <issued> bonds due {May 2030}. =>
She <recalled> the flood in {1953}. =>
He was <jailed> for a robbery in {1990}. =>
He was <charged> in the {1988} bombing. =>
She <resigned> after the crash on {Monday}. =>
A survivor of the crash in {1990} <spoke>. =>
She <married> Tom Reed ({1900}-{1950}). =>
She <cited> Reed ({2004}). =>
She <resigned> on {Monday} over her expenses in {1990}. => resigned in Monday
She <remembered> {1994}. =>
It was <paid> on {3 May} to holders of record {1 April}. => paid in May
"""
PREPOSITIONS = """
She <left> before {1990}. => left before 1990
She <left> shortly after {noon}. => left after noon
Prior to {1990} she <taught>. => taught before 1990
She <left> {D three days} before {5 May}. => left before May
{D Three days} after {5 May} she <left>. => left after May
She <left> after {10:00} on {Monday}. => left after 10:00; left onward Monday
She <taught> until {1990}. => taught until 1990
She did not <leave> until {1990}. => leave in 1990
She didn't <leave> before {1990}. => leave onward 1990
It was not until {1990} that she <left>. => left in 1990
Not until {1990} did she <leave>. => leave in 1990
She had <left> by {1990}. => left by 1990
By {1990} she had <left>. => left by 1990
In {1939} the army had <invaded>. => invaded in 1939
On {Monday} she had already <left>. => left by Monday
At {10:00} the fire had <spread>. => spread by 10:00
{Two years earlier} she had <left>. => left in earlier
She has <lived> here since {1990}. => lived since 1990
She has been <painting> since {1990}. => painting since 1990
Since {1990} she has <married> twice. => married onward 1990
She <ran> the mill from {1990} to {1995}. => ran from 1990; ran to 1995
From {1990} until {1995} she <taught>. => taught from 1990; taught to 1995
She <ran> the mill {1990}-{95}. => ran from 1990; ran to 95
She <ran> the port {1998–02}. => ran in 02
It <burned> between {1990} and {1995}. => burned between 1990; burned to 1995
It <burned> in {1990} or {1991}. => burned between 1990; burned to 1991
It <burned> on or before {3 May}. => burned by May
It <burned> after {1990} but before {1995}. => burned after 1990; burned before 1995
It <burned> at about {10:00}. => burned in 10:00
"""
LOGS = """
{2023-05-02 03:45:00} ERROR worker <crashed> => crashed in 03:45:00
{2023-05-02} {03:45:00} [main] WARN db.pool: connection <refused> by host => refused in 02; refused in 03:45:00
[{10:32}] Ana <restarted> the queue => restarted in 10:32
[{10:32}] <Restarting> the queue => Restarting in 10:32
ERROR {10:32:07} worker <crashed> => crashed in 10:32:07
[ERROR] [{10:32}] worker <crashed> => crashed in 10:32
{3 May 2020}: <Visited> Rome and <met> Ana. => Visited in 2020; met in 2020
{3 May 2020}: <Arrived> late, the hotel <lost> our bags. => Arrived in 2020; lost in 2020
- {14:05} - pager <fired>; Ana <answered> => fired in 14:05; answered in 14:05
{14:05} | api | deploy <failed>, <rolled> back => failed in 14:05; rolled in 14:05
{14:05} Ana <noticed> that the disk had <filled> => noticed in 14:05
{14:05} the key <expired> at {09:00} => expired in 09:00
{14:05} <Restored> the backup from {3 May} => Restored in 14:05
{14:05} alert <fires> and Ana <pages> the team => fires in 14:05; pages in 14:05
{14:05}-{14:20} Ana <drained> the queue => drained from 14:05; drained to 14:20
{10:00} job <started>¶{10:05} job <failed>¶{10:09} job <ended> => started in 10:00; failed in 10:05; ended in 10:09
{10:32} INFO Scheduled job <started> => started in 10:32
{10:32} ERROR <Failed> to connect, <retrying> => Failed in 10:32; retrying in 10:32
Timeline¶- {10:00} job <started>¶- job <failed> => started in 10:00
She <said>¶{Monday} that it closed. => said in Monday
The war <spreads>¶On {3 May} the army <attacked>. => attacked in May
"""
SPANS = """
They regretted the {1994} <merger>. => merger in 1994
They regretted <the {1994} merger>. => merger in 1994
{Monday}'s <attack> shocked them. => attack in Monday
The <attack> on {Monday} shocked them. => attack in Monday
The <attack> in Lima on {Monday} shocked them. => attack in Monday
The <flood> of {1953} <ruined> them. => flood in 1953
The <siege> ({1941}-{44}) ruined it. => siege from 1941; siege to 44
After the <crash> on {Monday}, she <resigned>. => crash in Monday
The <explosion> occurred on {Monday}. => explosion in Monday
The <wedding> was on {Monday}. => wedding in Monday
The <hearing> is scheduled for {Monday}. => hearing in Monday
She underwent <surgery> on {Monday}. => surgery in Monday
On {Monday} they <launched> an <attack>. => launched in Monday; attack in Monday
In {1990} the <merger> collapsed. =>
On {Monday} she <condemned> the <attack>. => condemned in Monday
On {Monday} <the roof collapsed>. => collapsed in Monday
The plane <took off> at {10:00}. => off in 10:00
She <was elected> in {1990}. => elected in 1990
{10:32} <failure> of pump 2 => failure in 10:32
<Admission>: {3 May 2020} => Admission in 2020
"""
PROSE = table(FRONTED + TRAILING + REPORTED + COORDINATED + SUBORDINATE + OF_A_NOUN + PREPOSITIONS)


@pytest.mark.parametrize(("marked", "wanted"), [*PROSE, *table(LOGS + SPANS)])
def test_anchors(marked, wanted):
    assert anchored(marked) == wanted


def test_lower_case_changes_nothing():
    for marked, wanted in PROSE:
        if "Reed" not in marked and not re.search(r"\{[DS] ", marked):
            assert anchored(marked.lower()) == wanted.lower(), marked


def test_a_verb_gets_the_same_anchors_when_it_is_the_only_event():
    for marked, _ in PROSE:
        words, events, timexes = read(marked)
        together = find_anchors(words, events, timexes)
        for number, event in enumerate(events):
            alone = [a._replace(event=number) for a in find_anchors(words, [event], timexes)]
            assert alone == [a for a in together if a.event == number], marked


def test_a_duration_anchors_only_with_bounds():
    words = ["It", "grew", "in", "the", "past", "two", "years"]
    assert find_anchors(words, [(1, 2)], [Mention(3, 7, "DURATION", None)]) == []
    placed = Mention(3, 7, "DURATION", Bounds(0, 9))
    assert find_anchors(words, [(1, 2)], [placed]) == [Anchor(0, 0, "in")]


def test_indices_follow_the_arguments_in_any_order():
    words, events, timexes = read("She <left> in {1990} and <died> in {1995}.")
    assert find_anchors(words, events[::-1], timexes) == [(0, 1, "in"), (1, 0, "in")]
    assert find_anchors(words, events, timexes[::-1]) == [(0, 1, "in"), (1, 0, "in")]


@pytest.mark.parametrize("span", [(1, 1), (-1, 1), (1, 3)])
def test_ranges_outside_the_sentence_are_refused(span):
    with pytest.raises(TempordError, match="event"):
        find_anchors(["It", "fell"], [span], [])
    with pytest.raises(TempordError, match="time expression"):
        find_anchors(["It", "fell"], [], [Mention(*span, "DATE", None)])


def test_any_jumble_of_words_gives_valid_anchors_and_clauses():
    rng = random.Random(0)
    pool = [word for marked, _ in PROSE + table(LOGS) for word in read(marked)[0]]
    pool += [" ", "\n\n", '"', "(", ")", ",", ""] * 40
    for _ in range(1500):
        words = rng.choices(pool, k=rng.randint(1, 14))
        starts = rng.choices(range(len(words)), k=6)
        spans = [(i, min(i + rng.choice([1, 1, 1, 3]), len(words))) for i in starts]
        timexes = [Mention(*span, rng.choice(["DATE", "TIME"]), None) for span in spans[3:]]
        for event, timex, kind in find_anchors(words, spans[:3], timexes):
            assert event < 3 and timex < 3 and kind in KINDS
        for (start, end), (first, last) in zip(spans, clause_ranges(words, spans), strict=True):
            assert 0 <= first <= start < end <= last <= len(words)


def lines_run(marked):
    arguments = read(marked)
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        find_anchors(*arguments)
        clause_ranges(*arguments[:2])
    finally:
        sys.settrace(previous)
    return count


@pytest.mark.parametrize(
    "unit",
    [
        "she <left> in {1990} and ",
        "in {1990}, <left>, ",
        "who <said> that ( ",
        "{10:00} job <failed>\n",
        "the <attack> on {Monday}, ",
        "<left> {1990} {1991} ",
    ],
)
def test_cost_is_linear(unit):
    assert lines_run(unit * 240) < 3.6 * lines_run(unit * 80)


A, B, C = Bounds(10, 19), Bounds(30, 39), Bounds(12, 13)
FLOATING = Bounds(1, 2, "no year")


@pytest.mark.parametrize(
    ("anchors", "bounds", "dating"),
    [
        ([], None, None),
        ([("in", None)], None, 0),
        ([("in", A)], A, 0),
        ([("since", A)], A, 0),
        ([("before", A)], Bounds(None, 9), None),
        ([("after", A)], Bounds(20, None), None),
        ([("onward", A)], Bounds(10, None), None),
        ([("by", A)], Bounds(None, 19), None),
        ([("until", A)], Bounds(None, 19), None),
        ([("before", Bounds(None, 5))], None, None),
        ([("from", A), ("to", B)], A, 0),
        ([("between", A), ("to", B)], Bounds(10, 39), None),
        ([("between", A), ("to", None)], Bounds(10, None), None),
        ([("in", A), ("in", C)], C, 1),
        ([("in", None), ("in", A)], A, 1),
        ([("in", B), ("in", A)], A, 1),
        ([("in", A), ("in", Bounds(31, 31))], A, 0),
        ([("after", A), ("before", B)], Bounds(20, 29), None),
        ([("in", B), ("before", A)], Bounds(30, 9), 0),
        ([("from", B), ("to", A)], Bounds(30, 19), 0),
        ([("in", FLOATING)], FLOATING, 0),
        ([("in", FLOATING), ("in", A)], A, 1),
    ],
)
def test_start_bounds_and_dating_anchor(anchors, bounds, dating):
    assert start_bounds(anchors) == bounds
    assert dating_anchor(anchors) == dating


def test_an_unknown_kind_is_refused():
    with pytest.raises(TempordError, match="no kind of anchor"):
        start_bounds([("near", A)])


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("{3 May 2020}", 0),
        ("## {Monday 4 May}:\n", 0),
        ("**{Monday}, {4 May}**", 1),
        ("Date: {4 May} {10:00}", 0),
        ("Day 3 - {4 May}", 0),
        ("{Tuesday}", 0),
        ("{4 May}: we left.", None),
        ("{1990}-{1995}", None),
        ("{D Three days}.", None),
        ("{Now}.", None),
        ("On {Monday}?", None),
        ("", None),
    ],
)
def test_heading_timex(marked, wanted):
    words, _, timexes = read(marked)
    assert heading_timex(words, timexes) == wanted
