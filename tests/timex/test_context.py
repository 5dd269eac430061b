"""Dates that depend on the part of the text in which they stand."""

import pytest

from spacy_tempord.timex import message_dates, own_date


@pytest.mark.parametrize("reference", [None, "2024-03-13"])
@pytest.mark.parametrize(
    "marked",
    [
        "[{2023-06-02 10:15|2023-06-02T10:15}] Lee: I signed {yesterday|2023-06-01}.",
        "{8/14/22, 9:05 AM|2022-08-14T09:05} - Mo: we will leave {tomorrow|2022-08-15}",
        "From: Ann\nSubject: {Friday|2023-03-03}'s crash\nDate: {6 Mar 2023|2023-03-06}\n\n"
        "It began in {December|2022-12}. I'm away on {Thursday|2023-03-09}.",
        "On {Mar 6, 2023 at 8:42 AM|2023-03-06T08:42} Ann wrote:\n> On {2 Mar 2023|2023-03-02}, Bo"
        " wrote:\n>> It broke {today|2023-03-02}.\n> I fixed it {yesterday|2023-03-05}.",
        "{6 February 1977|1977-02-06}\n\nIt rained {yesterday|1977-02-05}.\n\n"
        "{9 February|1977-02-09}\n\nIt snowed {last night|1977-02-08TNI}.",
        "## {4 May 2020|2020-05-04}\n\n- {23:18|2020-05-04T23:18} It failed, as on"
        " {2 May|2020-05-02}.\n- {00:40|2020-05-05T00:40} It was fixed.\n\n"
        "On {9 May|2020-05-09}:\n\n- {08:00|2020-05-09T08:00} It failed again.",
        "# Outage of {4 May 2020|2020-05-04}\n\n| {23:18|2020-05-04T23:18} | Down |\n"
        "| {00:05|2020-05-05T00:05} | Up |",
    ],
)
def test_a_message_has_its_own_now(check, marked, reference):
    check(marked, reference)


def test_the_reference_date_rules_outside_messages(check):
    check(
        "It came {yesterday|2024-03-12}.\n\nOn {6 Mar 2023|2023-03-06}, Ann wrote:\n"
        "> It left {yesterday|2023-03-05}.\n\nI open it {today|2024-03-13}."
    )


def test_a_date_line_serves_only_without_a_reference_date(check):
    check("Date: {6 March 2023|2023-03-06}\n\nIt came {yesterday|2023-03-05}.", None)
    check("It came {yesterday|2023-03-05}.\n\nDated: {6 March 2023|2023-03-06}", None)
    check("Date: {6 March 2023|2023-03-06}\n\nIt came {yesterday|2024-03-12}.")


def test_an_undated_reply_was_written_on_an_unknown_day(check):
    check("Ann wrote:\n> It left {yesterday|XXXX-XX-XX}.\n\nIt came {today|2024-03-13}.")


@pytest.mark.parametrize("reference", [None, "2024-03-13"])
def test_quoted_words_count_from_the_day_of_the_story(check, reference):
    check(
        'On {4 May 1904|1904-05-04} she wrote, "I saw him {yesterday|1904-05-03}." {The next'
        " day|1904-05-05} she left.",
        reference,
    )


def test_a_schedule_was_not_written_on_its_days(check):
    check("- {22 May 2024|2024-05-22}: Opening, as agreed {yesterday|2024-03-12}")


def test_a_log_takes_its_day_from_a_later_stamp(check):
    check("{23:50|2020-05-03T23:50} down\n{2020-05-04 00:10|2020-05-04T00:10} up", None)


@pytest.mark.parametrize("reference", [None, "2024-03-13"])
@pytest.mark.parametrize(
    "marked",
    [
        "She was admitted on {10 March 2021|2021-03-10}; asthma had been diagnosed in {2015|2015}."
        " Surgery was performed on {13 March|2021-03-13}.",
        "The dam opened on {10 March 1952|1952-03-10}. The church, built in {1679|1679}, was"
        " flooded on {28 April|1952-04-28}.",
        "He enlisted in {May 1943|1943-05}. He had married in {1931|1931} and divorced {two years"
        " later|1933}. In {June|1943-06} he sailed.",
        "He died in {May 1980|1980-05}. In {1925|1925} he went to sea. In {June|1925-06} he sank.",
        "The town fell on {10 March 1975|1975-03-10}, ahead of the plan for {1976|1976}. On {11"
        " March|1975-03-11} the army fled. The war ended on {30 April 1975|1975-04-30}.",
        "He played on {February 11|1931-02-11} and again on {February 13, 1931|1931-02-13}.",
        "It sank on {4 May 1904|1904-05-04}.\nPrinted {2 June 2020|2020-06-02}  Page 1 of 2\n"
        "On {9 May|1904-05-09} it was found.",
    ],
)
def test_an_aside_does_not_move_the_story(check, marked, reference):
    check(marked, reference)


@pytest.mark.parametrize(
    "marked",
    [
        "We opened at {6:02 pm on 11 March|2024-03-11T18:02}. We will meet again on {10"
        " May|2024-05-10}. We closed at {8:55 pm|2024-03-11T20:55}.",
        "The fair will be on {10 May|2024-05-10}. Doors open at {7 pm|2024-05-10T19:00}.",
        "It failed on {26 January|2024-01-26}. It had been checked on the {Monday|2024-01-22}.",
        "The party isn't till {Sunday|2024-03-17}.",
        "We met on {11 March at 4:00|2024-03-11T16:00}.",
    ],
)
def test_plans_and_scenes(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It failed on {4 March|2024-03-04}. It failed on {8 March|2024-03-08}. Nobody knew why."
        " The alarm rang at {14:05|XXXX-XX-XXT14:05}.",
        "She joined in {January 2020|2020-01}. She liked it. She was good at it. She left on {3"
        " August|XXXX-08-03}.",
    ],
)
def test_real_doubt_leaves_xs(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It failed on {Tuesday 11/02/2020|2020-02-11} and on {03/04/2020|2020-04-03}.",
        "It began on {1.08.2023|2023-08-01}.",
        "Incident report, {11/03/2024|2024-03-11}\nIt failed.",
        "It failed on {11/03/2023|2023-11-03}.",
    ],
)
def test_lesser_signs_of_which_number_is_the_day(check, marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "It reopened on \u200e{March \u200e5, \u200e2022|2022-03-05}.",
        "> The mill closed on {5 March\n> 2021|2021-03-05} and the crew left.",
        "It closed on **{5 March** 2021|2021-03-05} and again on [{2 June 2022|2022-06-02}](a.md).",
    ],
)
def test_marks_do_not_break_a_date(check, marked):
    check(marked)


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("---\ntitle: Outage\ndate: 2023-12-04\n---\nIt failed.", "2023-12-04"),
        ("Incident date: 3 May 2020\nDate: 9 May 2020", "2020-05-09"),
        ("Incident date: 3 May 2020\n\nIt failed.", "2020-05-03"),
        ("From: Ann\nDate: Tue, 05 Mar 2024 23:30:00 -0500\n\nIt failed.", "2024-03-05"),
        ("Acme Ltd\n\n3 November 2019\n\nDear Sir,", "2019-11-03"),
        ("OSLO, Norway, May 6, 2021 — A plant opened.", "2021-05-06"),
        ("Board meeting, 6 May 2021\n\nIt was short.", "2021-05-06"),
        ("It failed on 3 May 2020.", None),
        ("Hale & Co\n4 Harbour Road\n5 March 2024\n\nDear Ian,", "2024-03-05"),
        ("Ms Oke\nLeeds LS1 4AB\nMarch 5, 2024\nDear Ian,", "2024-03-05"),
        ("The keys were handed over on\n5 March 2024\n\nThey were lost.", None),
        ("## Weekly call 2025-02-04\n\nIt shipped.", "2025-02-04"),
        ("Date of birth: 3 May 1950", None),
        ("Date: 3 May", None),
        ("Date: 30 February 2020", None),
        ("Thanks.\n\nOn 3 May 2020, Ann wrote:\n> Date: 1 May 2020", None),
        ("See below.\n\nFrom: Ann\nSent: 3 May 2020\n\nIt failed.", None),
    ],
)
def test_own_date(text, date):
    found = own_date(text)
    assert (found and found.date) == date


def test_own_date_names_its_line():
    assert own_date("Memo\nDate: 03/04/2020\n", day_first=True) == (
        "2020-04-03",
        "Date: 03/04/2020",
    )


def test_message_dates():
    text = "## 4 May 2020\n23:50 Ana: down\n00:10 Bo: up\n\nCy wrote:\n> Why?"
    assert message_dates(text) == [None, "2020-05-04", "2020-05-04T23:50", "2020-05-05T00:10", None]
