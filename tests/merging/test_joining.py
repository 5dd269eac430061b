"""What an entry says when several documents tell its event."""

import pytest


@pytest.mark.parametrize(
    ("first", "second", "when", "days"),
    [
        ("in May 2022", "on 3 May 2022", "3 May 2022", ("2022-05-03", "2022-05-03")),
        ("at last", "in 2022", "2022", ("2022-01-01", "2022-12-31")),
        ("on 3 May", "on 3 May 2022", "3 May 2022", ("2022-05-03", "2022-05-03")),
        ("in May 2022", "by 9 May 2022", "between 1 and 9 May 2022", ("2022-05-01", "2022-05-09")),
    ],
)
def test_it_takes_the_narrowest_shared_date(annotate, merged, first, second, when, days):
    a, b = (
        annotate(f"The dam burst {first}.", None, "a"),
        annotate(f"It burst {second}.", None, "b"),
    )
    (entry,) = merged(a, b)
    assert (entry.when, (entry.earliest[:10], entry.latest[:10])) == (when, days)
    assert ({x.source for x in entry.citations}, entry.disputed) == ({"a", "b"}, False)
    assert {span.doc for span in entry.mentions} == {a, b}


@pytest.mark.parametrize("year", [" 2022", ""])
def test_dates_that_exclude_each_other_are_both_shown(annotate, merged, year):
    texts = {
        "a": f"The dam burst on 3 May{year}.",
        "b": f"It burst on 9 May{year}.",
        "c": "Ours burst.",
    }
    (entry,) = merged(*(annotate(text, None, name) for name, text in texts.items()))
    assert (entry.disputed, entry.date, entry.date_score) == (True, None, None)
    assert entry.when == f"3 May{year} (a) or 9 May{year} (b)"
    assert [x.when for x in entry.citations] == [f"3 May{year}", f"9 May{year}", ""]
    if year:
        assert (entry.earliest[:10], entry.latest[:10]) == ("2022-05-03", "2022-05-09")


def test_a_given_date_settles_a_dispute(annotate, merged):
    a, b = annotate("The dam burst on 3 May 2022."), annotate("It burst on 9 May 2022.")
    b.spans["events"][0]._.given_date = "2022-05-05"
    (entry,) = merged(a, b)
    assert (entry.when, entry.disputed, entry.date_basis) == ("5 May 2022", False, "given")


def test_an_unsure_match_is_only_offered(annotate, merged):
    docs = annotate("The dam burst in 2022."), annotate("It burst in May 2022.")
    first, second = merged(*docs, chance=0.2)
    assert (first.similar, second.similar) == ((second.id,), (first.id,))
    assert first.likely == second.likely == ()
    assert [x.likely for x in merged(*docs, chance=0.5)] == [first.similar, second.similar]


def test_two_events_of_one_document_stay_two(annotate, merged):
    twice = annotate("The pump failed in 2020. Its spare failed in 2021.")
    timeline = merged(twice, annotate("Something failed."))
    assert sorted(len(entry.citations) for entry in timeline) == [1, 2]


def test_times_in_different_zones_agree_and_share_a_clock(annotate, merged):
    timeline = merged(
        annotate("The server crashed at 2024-03-10T09:00-05:00.", None, "east"),
        annotate("It crashed at 2024-03-10T14:00Z. We restarted it at 2024-03-10T14:30Z."),
        annotate("A disk filled at 2024-03-10T15:10+02:00."),
    )
    assert [(x.event.text, x.when[-9:], x.disputed) for x in timeline] == [
        ("filled", "13:10 UTC", False),
        ("crashed", "14:00 UTC", False),
        ("restarted", "14:30 UTC", False),
    ]


def test_a_time_gains_no_zone_and_no_precision(annotate, merged):
    mail = "The valve burst yesterday afternoon. We left today at 07:00 UTC."
    docs = annotate(mail, "2024-03-11T09:12+00:00"), annotate("I came on 6 May 2024 at 08:30.")
    assert [x.when for x in merged(*docs)] == [x.when for doc in docs for x in doc._.timeline]
