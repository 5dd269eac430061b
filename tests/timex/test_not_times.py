"""Things that look like times and are not."""

import pytest


@pytest.mark.parametrize(
    "marked",
    [
        "The board may object, and the crews march on regardless.",
        "You may want to march in step, as this may help.",
        "Up to 3 may fail, and 20 march behind.",
        "They march 20 miles and may 1 of them stay.",
        "May I come in? May the best team win.",
        "It was an august body.",
        "The second pump failed after the first was drained.",
        "A second attempt failed, and a second man left.",
        "He won a quarter of the vote and three quarters of the seats.",
        "The fall of the city followed a fall in prices.",
        "The spring broke, so we fitted a new spring.",
        "She sat in the sun and was wed soon after.",
        "Dents mar the finish.",
        "The minutes of the meeting were approved.",
        "He scored a touchdown in the fourth quarter.",
        "They led in the first half.",
        "Cells 3 and 4 in the 5th row are empty.",
        "We took the last quarter of the cake.",
    ],
)
def test_verbs_and_ordinals(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Theresa May resigned.",
        "Mrs May and Dr. March agreed.",
        "April said that June Carter sang.",
        "We spoke with April and gave it to June Smith.",
        "August Wilson wrote it.",
        "May told the house that she would go.",
        "It was in the Sunday Times and USA Today.",
        "The Daily Mail and the Evening Standard ran it.",
        'She appeared on "60 Minutes".',
        "They sailed to Christmas Island.",
        "Jan and Sun Li joined 20th Century Fox.",
        "Summer Jones joined the March for Life.",
    ],
)
def test_names(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "About 2000 people fled, and each received $1950.",
        "It cost £1999, or €2015, or 1985 euros, or USD 2020.",
        "Pain was 7/10 and pressure 130/85, so we gave 1/2 tablet and 2000 mg.",
        "She is on 1/2 tablet and on 3/4 strength feeds.",
        "The peak is 1987 m high and the engine has 1998 cc.",
        "The screen is 1920x1080, or 1920 x 1080.",
        "It holds 2048 bytes and 1024 rows.",
        "They sent 1500 troops and 1200-1500 horses.",
        "The price rose to 1999.99 from 1,999.",
        "It has a population of 1850.",
        "Output fell 1.5% in 1500 homes.",
        "The dose is 1000-2000 mg.",
        "The index closed at 1987, gold hit 1850 and the crowd numbered 2000.",
        "We received 1950 complaints, from 1200 to 1800 callers.",
        "She was aged 12 years.",
        "A 52-year-old man and a girl, 6 years old, were hurt.",
        "It ran at 60 miles per hour and cost $5 a day.",
        "He is in his 60s, and highs were in the 80s.",
        "The shop is open 24/7 and splits profits 50/50.",
    ],
)
def test_amounts(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "They won 3-1 and then lost 21-19.",
        "She won 6-4 6-3, for a record of 10-2-1.",
        "Mix it at a ratio of 1:10, on a 1:25 scale.",
        "The odds were 5:1 and the screen 16:9.",
        "He quoted John 3:16.",
        "He ran it in 2:03:59, and with 2:30 left they scored.",
        "The vote was 12-10, and vision was 20/20.",
    ],
)
def test_scores_and_ratios(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Upgrade from 2.10.12 to version 1.2.2019 or v3.11.20.",
        "Python 3.11.12 and build 2019.3.1 work.",
        "Call 555-1999, (212) 555-2010 or +44 20 7946 2018.",
        "Call 1-800-555-2020, ext. 1984.",
        "See ticket #2019, order 1999, room 2004 and flight 1549.",
        "A fire broke out in building 1802, and spread to Block 1950 and Bldg. 2011.",
        "Truck 2019 took container 1987 to bay 2004 under contract 1998.",
        "We searched rooms 1802, 1803 and 1805, and paid invoices 2019 and 2021.",
        "The Ward 7 nurse saw the Building 1802 fire from rooms 1902 to 1905.",
        "It fixes CVE-2021-44228 and JIRA-2020, under ISO 9001:2015 and RFC 2045.",
        "The host 10.12.20.15 listens on port 2020, at 10.0.0.1:2019.",
        "The MAC is 00:12:34:56:10:20 and the id 550e8400-2019-41d4-a716-446655440000.",
        "ISBN 978-1-2019-1234-5, SSN 123-45-1999, sort code 12-10-20.",
        "She lives at 1600 Pennsylvania Avenue, not 1999 Elm Street.",
        "See 42 U.S.C. § 1983 and Regulation 2016/679, pp. 1990-1995.",
        "The process sshd[2019] exited with status=1999.",
    ],
)
def test_codes(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "See https://example.org/2011/05/04/may-2020 or www.example.org/2019.",
        "Write to june.2019@example.org.",
        "It is in /var/log/2020-05-04/app.log and C:\\logs\\2020\\may.",
        "Open report_2020-05-04.pdf or 2019.csv.",
    ],
)
def test_links(check, marked):
    check(marked)
