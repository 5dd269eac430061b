"""Clock times, zones and logs."""

import pytest


@pytest.mark.parametrize(
    "marked",
    [
        "It rang on {06/21/2018 3:05 PM|2018-06-21T15:05} and stopped at {12:10 a.m. the next"
        " day|2018-06-22T00:10}.",
        "It rang at {10:30pm on 4 May 2020|2020-05-04T22:30}.",
        "It rang at {10.30 a.m.|2024-03-13T10:30} and at {12 pm|2024-03-13T12:00}.",
        "It rang at {noon yesterday|2024-03-12T12:00} and at {midnight|2024-03-12T24:00}.",
        "It rang at {five o'clock in the afternoon|2024-03-13T17:00}.",
        "It rang at {half past six in the morning|2024-03-13T06:30}.",
        "It rang {yesterday evening at 8:15|2024-03-12T20:15}.",
        "It rang at {9 last night|2024-03-12T21:00}.",
        "At {15.30|2024-03-13T15:30} the pump failed. At {1645|2024-03-13T16:45} we left.",
        "{10:00|2024-03-13T10:00} left the site",
        "It rang at {0530 hours on 6 June 1944|1944-06-06T05:30}.",
        "It rang at {1430 GMT|2024-03-13T14:30} and at {15h45|2024-03-13T15:45}.",
        "It rang at {10 p.m. EST Monday|2024-03-11T22:00}.",
        "It rang at {5:34 AM Baghdad time on March 20, 2003|2003-03-20T05:34}.",
        "It rang at {about 3 pm on Tuesday|2024-03-12T15:00}.",
        "It rang {Tuesday night|2024-03-12TNI} and {this morning|2024-03-13TMO}.",
        "It rang on {the evening of 4 May 2020|2020-05-04TEV}.",
        "It rang {early Monday morning|2024-03-11TMO}.",
        "It will open {tomorrow at 9|2024-03-14T09:00}.",
        "It ran {3|2020-05-04T15:00}-{5 pm on 4 May 2020|2020-05-04T17:00}.",
        "It ran {11|2024-03-13T11:00} to {2 pm|2024-03-13T14:00}.",
        "It ran from {22:00|2020-05-04T22:00} to {02:00 on 5 May 2020|2020-05-05T02:00}.",
        "It ran on {4 May 2020|2020-05-04} from {22:00|2020-05-04T22:00}-{02:00|2020-05-05T02:00}.",
        "It rang at {3 p.m.|2024-03-12T15:00} ({2000 GMT|2024-03-12T20:00}) {Tuesday|2024-03-12}.",
        "At {10:30|2020-05-04T10:30} the pump failed on {4 May 2020|2020-05-04}.",
    ],
)
def test_spellings(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "{2023-05-02T03:45:00Z|2023-05-02T03:45:00Z} stalled",
        "{2023-05-02T09:00:00.250+05:30|2023-05-02T09:00:00.250+05:30} stalled",
        "{2023-05-02 03:45:00,123|2023-05-02T03:45:00.123} INFO 2000 rows",
        "{2023-05-02 03:45:00 UTC|2023-05-02T03:45:00} stalled",
        "{2023-05-02 03:45:00+00|2023-05-02T03:45:00+00:00} stalled",
        "{2023/05/02 03:45:00|2023-05-02T03:45:00} [error] 1999#0",
        "{20230502T034500Z|2023-05-02T03:45:00Z} stalled",
        "{03-04 23:58:01.123|2024-03-04T23:58:01.123}  1234  1999 I Net: stalled",
        "{2023-05-02T03:45:00Z|2023-05-02T03:45:00Z} worker 2019 read the file from {2021|2021}",
        "{Mar  4 06:25:01|2024-03-04T06:25:01} web1 cron[2011]: started",
        '10.0.0.1 - - [{10/Oct/2000:13:55:36 -0700|2000-10-10T13:55:36-07:00}] "GET /a/2019'
        ' HTTP/1.1" 200 2014',
        "Date: {Tue, 02 May 2023 03:45:00 +0200|2023-05-02T03:45:00+02:00}",
        "{Tue May  2 03:45:00 UTC 2023|2023-05-02T03:45:00} stalled",
        "[{Tue May 02 03:45:00.123456 2023|2023-05-02T03:45:00.123456}] stalled",
        "Sent: {Tuesday, May 2, 2023 3:45 PM|2023-05-02T15:45}",
        "ts={2023-05-02T03:45:00Z|2023-05-02T03:45:00Z} level=warn",
        "[{5/2/23, 3:45:10 PM|2023-05-02T15:45:10}] Sam: it stalled",
        "{2023-05-02T03:45:00Z|2023-05-02T03:45:00Z}: stalled",
    ],
)
def test_timestamps(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "{2023-12-31 23:50|2023-12-31T23:50} alarm\n{23:58|2023-12-31T23:58}"
        " paged\n{00:10|2024-01-01T00:10} fixed",
        "{4 May 2020|2020-05-04}\n{22:00|2020-05-04T22:00} shut\n{06:00|2020-05-05T06:00}"
        " open\n{05:55|2020-05-05T05:55} checked",
        "{4 May 2020|2020-05-04}\n{09:00|2020-05-04T09:00} shut\n{6 May"
        " 2020|2020-05-06}\n{08:00|2020-05-06T08:00} open",
        "{2020-05-05 00:20|2020-05-05T00:20} fixed\n{00:10|2020-05-05T00:10}"
        " paged\n{23:50|2020-05-04T23:50} alarm\n{23:40|2020-05-04T23:40} slow",
        "{Dec 31 23:59:58|2023-12-31T23:59:58} stop 3\n{Jan  1 00:00:02|2024-01-01T00:00:02} start",
        "On {4 May 2020|2020-05-04} it failed at {11:40 pm|2020-05-04T23:40}. It was fixed at"
        " {1:15 am|2020-05-05T01:15}.",
        "On {4 May 2020|2020-05-04} it failed at {2 pm|2020-05-04T14:00}. It was fixed at"
        " {3:15|2020-05-04T15:15}.",
        "It failed on {4 May 2020 at 00:10|2020-05-04T00:10}. It had been checked at"
        " {23:30|2020-05-03T23:30}.",
        "It failed on {4 May 2020 at 23:30|2020-05-04T23:30}. {45 minutes"
        " later|2020-05-05T00:15} it was fixed.",
        "It failed on {4 May 2020 at 11 pm EDT|2020-05-04T23:00} ({0300 GMT|2020-05-05T03:00}).",
        "It failed on {4 May 2020 at 22:00|2020-05-04T22:00}. In {the morning|2020-05-05TMO} it"
        " was fixed.",
    ],
)
def test_across_midnight(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "line",
    [
        "{}",
        "### {}",
        "# {} paged",
        "| {} | paged |",
        "| 3 |{}|",
        "[{}] paged",
        "- {} - paged",
        "> **{}** paged",
        "{}:paged",
        "1. {} paged",
    ],
)
@pytest.mark.parametrize("above", ["The score", "We logged in", "See the ticket"])
def test_a_bare_time_opens_an_entry(check, above, line):
    check(above + "\n" + line.format("{09:19|2024-03-13T09:19}"))


@pytest.mark.parametrize(
    "marked",
    [
        "On {4 May 2020|2020-05-04} we had dinner at {8|2020-05-04T20:00}.",
        "On {4 May 2020|2020-05-04} we went to bed at {10:30|2020-05-04T22:30}.",
        "On {4 May 2020|2020-05-04}, after supper, we left at {about 9:30|2020-05-04T21:30}.",
        "On {4 May 2020|2020-05-04} we went to bed at {9:30 am|2020-05-04T09:30}.",
        "On {4 May 2020|2020-05-04} I went to bed late and left at {7:30|2020-05-04T07:30}.",
        "On {4 May 2020|2020-05-04} it was still dark at {7:15|2020-05-04T07:15}.",
        "I woke {about 5:30|2024-03-13T05:30}.",
    ],
)
def test_which_half_of_the_day(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It rang at {09.47|2024-03-13T09:47}.",
        "It rang on {4 May 2020 at 15.49|2020-05-04T15:49}. The crew came at"
        " {16.02|2020-05-04T16:02}.",
        "It rang at 15.49.",
        "Gold was sold at 15.49 and silver at 16.02.",
    ],
)
def test_times_with_a_dot(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "He died at {0530 hours|2024-03-13T05:30} after the crash.",
        "He died at {1430 hours|2024-03-13T14:30} after the crash.",
        "It failed {1430 hours after|PT1430H} the overhaul.",
        "At {1430 hours|2024-03-13T14:30} units arrived.",
        "It ran from {0900 hours|2024-03-13T09:00} to {1430 hours|2024-03-13T14:30}.",
        "We left at {0900 hours|2024-03-13T09:00}. Engine time: {1430 hours|PT1430H}.",
        "We left at {0900 hours|2024-03-13T09:00}. The lamp lasts {2000 hours|PT2000H}.",
    ],
)
def test_military_hours_and_numbers_of_hours(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Sent {4 May 2020 07:52 (GMT+01:00)|2020-05-04T07:52+01:00}",
        "Call on {4 May 2020 at 2:00 PM (UTC-05:00)|2020-05-04T14:00-05:00}.",
    ],
)
def test_an_offset_in_brackets(check, marked):
    check(marked)
