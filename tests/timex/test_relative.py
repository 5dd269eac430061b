"""Dates that depend on the reference date or on the story."""

import pytest


@pytest.mark.parametrize(
    "marked",
    [
        "It leaked {yesterday|2024-03-12}, is shut {today|2024-03-13} and opens {the day after"
        " tomorrow|2024-03-15}.",
        "It leaked {last week|2024-W10}, {last month|2024-02}, {last quarter|2023-Q4} and {last"
        " year|2023}.",
        "It opens {next week|2024-W12}, {later this month|2024-03} or {early next year|2025}.",
        "It leaked {three days ago|2024-03-10}, {two weeks ago|2024-W09} and {a decade ago|2014}.",
        "It leaked {a year and a half ago|2022-09} and {twenty-five years ago|1999}.",
        "It will open in {two weeks|2024-W13}, or {three days from now|2024-03-16}.",
        "It will open in {two days' time|2024-03-15}.",
        "It was posted {2d ago|2024-03-11}.",
        "It was shut at {the weekend|2024-W10-WE} {this year|2024}.",
        "It leaked {a year ago today|2023-03-13} and {two weeks ago on Monday|2024-02-26}.",
        "It leaked {last Wednesday|2024-03-06} and opens {next Wednesday|2024-03-20}.",
        "It leaked on {Tuesday last week|2024-03-05} and in {May last year|2023-05}.",
        "It leaked {last March|2023-03} and opens {next March|2025-03}.",
        "It leaked over {the weekend|2024-W10-WE} and opens {this weekend|2024-W11-WE}.",
        "It will open in {the week of April 8|2024-W15}.",
        "It will open by {the end of the month|2024-03}.",
        "It leaked {a few years ago|PAST_REF} and {recently|PAST_REF}; {now|PRESENT_REF} it is"
        " shut.",
        "It sank on {4 May 1904|1904-05-04}. Divers found it {yesterday|2024-03-12}.",
    ],
)
def test_from_the_reference_date(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "The jury met on {Thursday|2024-03-07} and will resume on {Monday|2024-03-18}.",
        "On {Thursday|2024-03-07} the jury met. On {Friday|2024-03-15} it will resume.",
        "She said on {Tuesday|2024-03-12} that the trial starts on {Monday|2024-03-18}.",
        "The vote is scheduled for {Friday|2024-03-15}.",
        "The vote was postponed until {Monday|2024-03-18}.",
        "We'll meet on {Tuesday|2024-03-19}.",
        "The report is due {Monday|2024-03-18}.",
        "The deadline is {Tuesday|2024-03-19}.",
        "Can we meet {Fri at 3pm|2024-03-15T15:00}? Let's say {Thursday|2024-03-14}.",
        "They are meeting on {Monday|2024-03-18}.",
        "It has been shut since {Friday|2024-03-08}.",
        "She spoke on {Wednesday|2024-03-13}.",
        "The plant shut in {October|2023-10} and will reopen in {February|2025-02}.",
        "The plant shut in {April|2023-04}.",
        "The plant shut on {March 20|2023-03-20}.",
        "The offer was extended to {March 20|2024-03-20}.",
        "The plant shut on {the 20th|2024-02-20}.",
    ],
)
def test_tense_picks_the_direction(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It sailed on {28 February 1904|1904-02-28}. It sank {the next day|1904-02-29}. {Two"
        " years later|1906} divers found it.",
        "It sailed on {31 December 1999|1999-12-31} and sank {the following"
        " morning|2000-01-01TMO}.",
        "It sailed on {1 March 1900|1900-03-01}. It had been loaded {the day before|1900-02-28}.",
        "It sailed on {4 May 1904|1904-05-04}. {Three days later|1904-05-07} it sank, and {that"
        " night|1904-05-07TNI} it broke up.",
        "It sailed in {January 1904|1904-01}. {Six months later|1904-07} it sank. In"
        " {September|1904-09} it was found.",
        "It sailed in {November 1904|1904-11}. In {February|1905-02} it sank.",
        "It sailed in {1904|1904}. In {October|1904-10} it sank, and {the following"
        " spring|1905-SP} it was found.",
        "It sailed in {June 1904|1904-06}. It had been built in {March|1904-03}.",
        "It sailed on {4 May 1904|1904-05-04}. On {the 9th|1904-05-09} it sank. {Later that"
        " year|1904} it was found.",
        "It sailed in {May 1904|1904-05} (it was built in {1890|1890}). In {June|1904-06} it sank.",
        "It sailed in {May 1904|1904-05}. {Three days later|1904-XX-XX} it sank.",
        "It sailed in {1904|1904}. At {10:30|XXXX-XX-XXT10:30} it sank.",
        "It sailed in {2 BC|BC0002}. {Two years later|0001} it sank.",
        "She married in {May 1975|1975-05}. In {June|1975-06} she moved. {Today|2024-03-13} she"
        " lives in Peru.",
        "The firm began in {1987|1987}. It said on {Monday|2024-03-11} that sales fell in"
        " {January|2024-01}.",
        "He arrived. {The next day|XXXX-XX-XX} he left.",
        "He died on {19 April 1906|1906-04-19}. {That May|1906-05} she took his chair.",
    ],
)
def test_from_the_story(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It leaked {yesterday|XXXX-XX-XX}, {last week|XXXX-WXX}, {last month|XXXX-XX} and {last"
        " year|XXXX}.",
        "It leaked on {Thursday|XXXX-WXX-4} and again {the next day|XXXX-WXX-5}.",
        "It leaked on {4 May|XXXX-05-04} and again {two days later|XXXX-05-06}.",
        "It leaked on {28 February|XXXX-02-28} and again {the next day|XXXX-XX-XX}.",
        "It leaked on {29 February|XXXX-02-29}, not {30 February|None}.",
        "It leaked in {October|XXXX-10}, at {Christmas|XXXX-12-25} and at {Easter|XXXX-XX-XX}.",
        "It leaked at {10:30 am|XXXX-XX-XXT10:30}.",
        "It leaked on {6/15/52|XX52-06-15}.",
        "It was built in {1950|1950} and leaked on {6/15/52|1952-06-15}.",
        "It sailed in {May 1904|1904-05}. In {June|1904-06} it sank. Divers found it"
        " {yesterday|XXXX-XX-XX}.",
    ],
)
def test_without_a_reference_date(check, marked):
    check(marked, None)


@pytest.mark.parametrize(
    "marked",
    [
        "It took {three days|P3D}, {90 minutes|PT90M}, {a fortnight|P2W} or {two decades|P20Y}.",
        "It took {half an hour|PT30M}, {an hour and a half|PT1H30M} or {2.5 years|P2Y6M}.",
        "It took {2 hours and 15 minutes|PT2H15M}, or {2h30m|PT2H30M}.",
        "It took {one hundred and twenty days|P120D}, or {1,000 years|P1000Y}.",
        "It took {several weeks|PXW}, {nearly four years|P4Y} or {3-5 days|PXD}.",
        "A {two-year|P2Y} term followed {a week-long|P1W} strike that went on for {months|PXM}.",
        "They built it in {two weeks|P2W}, within {the past five years|P5Y}.",
        "Pay within {thirty (30) days|P30D}, or {5 business days|P5D}.",
        "It ran for {1500 hours|PT1500H}.",
        "It ran for between {2 and 3 hours|PTXH}.",
        "She has had a cough {x3 days|P3D}.",
        "Take it {daily|P1D}, {every 8 hours|PT8H}, {twice a week|P1W} or {every other day|P2D}.",
        "It meets {every Monday|XXXX-WXX-1}, {each July|XXXX-07} and on {Friday"
        " nights|XXXX-WXX-5TNI}.",
        "It runs {every day at 9 am|XXXX-XX-XXT09:00}.",
    ],
)
def test_durations_and_sets(check, marked):
    check(marked)
