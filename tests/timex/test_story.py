"""Which day, year and week a story means. The reference date is Wednesday 13 March 2024."""

import pytest


@pytest.mark.parametrize(
    "marked",
    [
        "{4 May 2020|2020-05-04}\n{1900|2020-05-04T19:00} Took over.\n{2030|2020-05-04T20:30} Tests"
        " done.\n{0110|2020-05-05T01:10} Rounds.\n{0600|2020-05-05T06:00} Meters read.",
        "Outage of {12 June 2017|2017-06-12}\n\n* {9 June|2017-06-09}: an upload begins\n"
        "* {11:48|2017-06-12T11:48} the disk is full",
        "It ran aground at {04:12 on 17 January 2017|2017-01-17T04:12}. It was freed"
        " {3 days later|2017-01-20}. The mate had dozed off at {03:00|2017-01-17T03:00}.",
        "[{2022-08-09 00:48|2022-08-09T00:48}] Ana: it began at {9:30 pm|2022-08-08T21:30}",
        "I woke at {5|2024-03-13T05:00}.",
        "Visit on {14 February 2023|2023-02-14}, time in {1010|2023-02-14T10:10}.",
        "The loss occurred {2/26 approx 5:15pm|2024-02-26T17:15}.",
    ],
)
def test_the_day_of_a_bare_time(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It was built in {1912|1912}. In {1919|1919} it lay in port. On {3 March|1919-03-03} the"
        " crew refused fish from {1913|1913}.",
        "The firm was founded in {May 2021|2021-05}. It has been shut since {January|2024-01}.",
        "The gala was to have been held on {9 May|2024-05-09}.",
        "The call was booked for {20 March|2024-03-20}.",
        "He did not see the order until {7 March|2024-03-07}.",
        "We have money until {November|2024-11}.",
        "It began in {May 2021|2021-05}. Next meeting: {14 June|2024-06-14}.",
        "She died on {20 March|2023-03-20}.",
        "The lifts were not due to be fixed until {June|2024-06}.",
        "It has closed until at least {Easter|2024-03-31}.",
        "She sued in {October 2021|2021-10}. The shop had closed {the summer before|2021-SU}.",
        "It ended on {24 April 1996|1996-04-24}. He had until {one year after that date|1997}.",
        "They were culled on {20 May 2022|2022-05-20}. Cleaning began {48 hours later|2022-05-22}.",
    ],
)
def test_the_year_of_a_date(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "We won't ship on {Friday|2024-03-15}.",
        "It didn't start on {Friday|2024-03-08}.",
        "The funeral is {a week tomorrow|2024-03-21}.",
        "I start on {8 April|2024-04-08}. My old job ends the {Friday before|2024-04-05}.",
        "Could you feed the cat on {Sunday|2024-03-17}?",
        "I read the policy over {the weekend|2024-W10-WE}.",
        "We reach port on {Monday|2024-03-18}.",
        "It got off to a bright start on {Saturday|2024-03-09}.",
        "It moved, and the demo is on {Friday|2024-03-15}.",
        "It happened on a {Sunday|XXXX-WXX-7} in {February 2021|2021-02}.",
        "See you {Tue 13th|2024-02-13}. Not {Sun 13th|XXXX-XX-13}.",
    ],
)
def test_the_week_of_a_weekday(check, marked):
    check(marked)


def test_a_mail_that_lost_its_line_breaks_keeps_its_date(check):
    check(
        "See below. Ana Ruiz {11/15/2000 11:58 AM|2000-11-15T11:58} We spoke {last week|2000-W45}.",
        None,
    )
    check(
        "It was signed by Ana Ruiz on {11/15/2000 11:58 AM|2000-11-15T11:58}. We spoke"
        " {last week|XXXX-WXX}.",
        None,
    )


def test_a_short_year_is_not_put_far_ahead(check):
    check("It was sold in {2015|2015}. We came over in {fifty-eight|1958}.", None)


@pytest.mark.parametrize(
    "marked",
    [
        "He came on {4 May 2020|2020-05-04}. On another occasion he rang at {3"
        " pm|XXXX-XX-XXT15:00}.",
        "He came {yesterday|2024-03-12}. On another occasion he rang at {3 pm|XXXX-XX-XXT15:00}.",
        "He came on {4 May 2020|2020-05-04}. Some time later he fell ill. {The next"
        " day|2020-XX-XX} he died.",
        "He came on {4 May 2020|2020-05-04}. One evening he rang."
        " {The next morning|XXXX-XX-XXTMO} he left.",
        "He came on {4 May 2020|2020-05-04}. At a later date he fell ill. {Two days"
        " later|2020-XX-XX} he died.",
        "He came on {4 May 2020|2020-05-04}. {Weeks|PXW} after the wedding he fell. {The next"
        " day|2020-XX-XX} he died.",
        "He came on {4 May 2020|2020-05-04}. At a later date he fell ill. In {June|2020-06} he"
        " died.",
    ],
)
def test_a_story_moves_on_to_a_day_that_it_does_not_name(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It failed on {4 May 2020 at 10:00|2020-05-04T10:00}. Some time later the alarm rang. At"
        " {10:40|2020-05-04T10:40} we left.",
        "It failed on {4 May 2020 at 10:00|2020-05-04T10:00}. At some point during the restart a"
        " disk died. At {10:40|2020-05-04T10:40} we left.",
        "It failed on {4 May 2020|2020-05-04}, {days|PXD} after the audit. At"
        " {10:40|2020-05-04T10:40} we left.",
        "He came on {4 May 2020|2020-05-04}. One day was enough. {The next day|2020-05-05} he"
        " left.",
    ],
)
def test_a_story_stays_on_its_day(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "We came on {4 May 2020|2020-05-04}. We left on the {Thursday|2020-05-07}.",
        "We left on the {Thursday|XXXX-WXX-4}.",
        "We met in {2019|2019}. We left on the {Thursday morning|XXXX-WXX-4TMO}.",
        "We came on {4 May 2020|2020-05-04}. The {Monday|XXXX-WXX-1} after the game he left.",
        "We met {yesterday|2024-03-12}. I will come on the {Friday|2024-03-15}.",
        "I missed the {Thursday|2024-03-07} meeting.",
        "We agreed on the {Thursday|2024-03-07} meeting.",
    ],
)
def test_a_weekday_with_the(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "The lease renews on {1 February|2025-02-01}.",
        "She retires in {January|2025-01}.",
        "We anticipate a ruling in {January|2025-01}.",
        "The firm made several moves on {Monday|2024-03-11}.",
        "She was on leave on {Friday|2024-03-08}.",
        "It froze in {May|2023-05} and in {June|2023-06}.",
        "We had to let him go on {Friday|2024-03-08}.",
        "Let him go on {Friday|2024-03-15}.",
        "I'm away from {Friday|2024-03-15}.",
        "I'm sore from {Monday|2024-03-11}.",
    ],
)
def test_words_that_show_the_tense_and_words_that_seem_to(check, marked):
    check(marked)


def test_since_gives_no_year_to_a_story_that_has_none(check):
    check(
        "On {4 May|XXXX-05-04} he fell. He had worked there since {2007|2007}."
        " On {6 May|XXXX-05-06} he left.",
        None,
    )


@pytest.mark.parametrize(
    "marked",
    [
        "He joined in {May 2019|2019-05}. He slipped on {20 February|2024-02-20}.",
        "He joined in {May 2019|2019-05}. He was promoted on {3 June|2019-06-03}.",
        "He joined on {6 May 2019|2019-05-06}. He slipped on {20 August|2019-08-20}.",
    ],
)
def test_a_day_after_a_month_long_ago_takes_the_shorter_step(check, marked):
    check(marked)
