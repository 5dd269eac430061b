"""Forms that real documents use, each with the near misses that must stay apart from it."""

import pytest


@pytest.mark.parametrize(
    "marked",
    [
        "On {2 March 2024|2024-03-02} he fell {around 1130|2024-03-02T11:30}.",
        "It rang {last night at 2310|2024-03-12T23:10}.",
        "{02/08/22 1915|2022-02-08T19:15} Assumed care.",
        "He was paged at {0245|2024-03-13T02:45}, repaged {0310|2024-03-13T03:10} and seen at"
        " {1752|2024-03-13T17:52}.",
        "It rang at {ten past six in the evening|2024-03-13T18:10}.",
        "It rang at {20 min past eight in the evening|2024-03-13T20:20}.",
        "It rang at {5 minutes to midnight|2024-03-13T23:55}.",
        "It rang at {a quarter after two pm|2024-03-13T14:15}.",
        "It rang {90 minutes after 3 pm|2024-03-13T16:30}.",
        "We will meet {tomorrow evening at 7|2024-03-14T19:00}.",
        "We will meet in {the morning at 7|2024-03-13T07:00}.",
        "We will meet {tomorrow at 8:45a|2024-03-14T08:45}, or {Friday at 7p|2024-03-15T19:00}.",
        "We will meet {tomorrow at 14.20|2024-03-14T14:20}, or {Friday at nine"
        " forty|2024-03-15T09:40}.",
        "They went home at {18.00|2024-03-13T18:00} intending to finish.",
        "It will come {Thurs am|2024-03-14TMO}, not {tmrw eve|2024-03-14TEV}.",
    ],
)
def test_clock_forms(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "On {2 March 2024|2024-03-02} they showed a vase made around {1130|1130}.",
        "On {Monday|2024-03-11} the index closed at 1850 and shares were quoted at 10.45.",
        "It will be done by {2030|2030}, and they said so {yesterday|2024-03-12}.",
        "The pH was at 7.35, and the cap is set at 1500.",
        "It was sold {yesterday|2024-03-12} at 7p a share.",
        "They cut it from {10 minutes|PT10M} to 6.",
        "The odds went from ten to six.",
        "It grew {today|2024-03-13} at 5 per cent.",
        "He came {yesterday|2024-03-12} at 3 different sites.",
    ],
)
def test_near_misses_of_clock_forms(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "They will come on {Fri 3/29|2024-03-29}, or {Monday (1 April)|2024-04-01}.",
        "It shut on {4 May 2020 (Mon)|2020-05-04}.",
        "They will come on {Thursday 21|2024-03-21}.",
        "It will come on {Thursday the twenty-eighth|2024-03-28}, or {Fri 29th|2024-03-29}.",
        "It shut on {the 3rd of May in 2019|2019-05-03}, and opened in {June in 2020|2020-06}.",
        "It shut on {May thirty one, nineteen hundred and four|1904-05-31}.",
        "It shut on {fifteen August twenty twelve|2012-08-15}.",
        "It shut on {Dec31, 1994|1994-12-31} and opened on {January, 2nd 1995|1995-01-02}.",
        "It shut on {1.08.2019|2019-08-01} and opened in {11.2019|2019-11}.",
        "It shut on {03.25.2019|2019-03-25} and opened on {04.01.2019|2019-04-01}.",
        "Onset {2/26|2024-02-26}, admitted {3/4|2024-03-04}, well by {3/11|2024-03-11}.",
        "We had yours of {the 29th ult.|2024-02-29} and wrote on {the 1st inst.|2024-03-01} to"
        " say so.",
        "It was signed on {the 12th of October last|2023-10-12}.",
        "He was born in {April of 87|1987-04}.",
        "Assets rose at {December 31, 2023|2023-12-31}, {2022|2022-12-31} and {2021|2021-12-31}.",
        "It stood from {312|BC0312}/{11 BC|BC0311}, and he lived {100|BC0100}-{44 BC|BC0044}.",
        "Jerome ({c. 347|0347} - {30 September 420|0420-09-30}) wrote it.",
    ],
)
def test_days(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Output fell by 2/3, she scored 12/20, and we gave 1/2 of it.",
        "The 5th man took the 3rd of them.",
        "See patch 20260701-kasan, or call 0113 496 0822.",
        "We held that line. {2026|2026} is next.",
        "Version 11.2019 is out, and the rate rose from 10.2015 to 10.31.",
        "The risk is one in fifty-eight.",
        "She sat morning and evening exams, and the prince weds a nurse.",
        "Write to 2010 SW Oak Street or 1985 N.E. 3rd Ave.",
        "It was 1850 ng/mL, with 1900 cells/mm3.",
        "It was born on {4 May 1990|1990-05-04}, and {2005|2005} was its best year.",
    ],
)
def test_near_misses_of_days(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It will open on {the second Tuesday of next month|2024-04-09}.",
        "It shut on {the last Friday of May last year|2023-05-26}.",
        "It shut on {the last day of February 2024|2024-02-29}.",
        "It shut on {the first day of last month|2024-02-01}.",
        "It shut in {the 3rd week of 2018|2018-W03} and {the last week of 2020|2020-W53}.",
        "It shut in {the third month of 2021|2021-03} and on {the last day of Q2 2021|2021-06-30}.",
        "It shut on {the first weekend of June 2021|2021-W22-WE}.",
        "It shut in {week 27 of last year|2023-W27}, or {calendar week 9|2024-W09}.",
        "It will shut in {the week commencing 8 April|2024-W15}.",
        "It shut on {the fifth Monday of February 2021|None}.",
        "It died on the final day of {last year|2023}'s session.",
    ],
)
def test_parts_of_periods(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It will come {two weeks on Monday|2024-04-01}, or {Friday week|2024-03-22}.",
        "It came {the Monday before last|2024-03-04}, or {two Tuesdays ago|2024-03-05}.",
        "It came {the summer before last|2022-SU}, or {the Christmas before last|2022-12-25}.",
        "It will come {Monday two weeks from now|2024-03-25}.",
        "It came {ten business days after 1 March 2024|2024-03-15}.",
        "He left on {3 May 2020|2020-05-03}, {the day after|2020-05-03} the vote.",
        "The review is in {three months|2024-06}, and we're getting married in {two years|2026}.",
        "It was built in {six months|P6M}.",
        "It shut {3 days ago|2024-03-10}, and leaked {2 days prior to that|2024-03-08}.",
        "It will shut on {the last day of the month|2024-03-31}.",
        "We hired {last mth|2024-02} and will hire {next wk|2024-W12}, for {the current"
        " qtr|2024-Q1}.",
    ],
)
def test_further_steps(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It ran for {1 1/2 hours|PT1H30M}, {½ hour|PT30M}, {three quarters of an hour|PT45M} or"
        " {2¼ hours|PT2H15M}.",
        "It ran for {one hour and half|PT1H30M}, for {3d|P3D} or {all week|P1W}.",
        "Book {an hour|PT1H} {later this week|2024-W11}, or {30 minutes|PT30M} {earlier"
        " today|2024-03-13}.",
        "Give it {q12h|PT12H} {x5d|P5D}, {q4-6h|PTXH}, or 500 mg {bid|P1D}, and review in"
        " {2/52|P2W}.",
        "It is held on {1 May each year|XXXX-05-01}, or {annually in June|XXXX-06}.",
        "Rent is due on {the 5th of each month|XXXX-XX-05}.",
        "Pay no later than {the 10th day of every month|XXXX-XX-10}.",
        "It meets {every second Tuesday|XXXX-WXX-2}, or {every 3rd day|P3D}.",
        "Sales rose in {2H19|2019-H2}, {Q3FY20|2020-Q3}, {the 1st qtr of 2021|2021-Q1} and"
        " {CY22|2022}.",
    ],
)
def test_lengths_and_sets(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "They bid for 3D printers, a 60 W bulb and 5 m of cable.",
        "The Q8 plant won the bid.",
        "The course will last {three days|P3D}.",
    ],
)
def test_near_misses_of_lengths(check, marked):
    check(marked)
