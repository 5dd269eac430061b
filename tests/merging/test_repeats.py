"""Repeated text counts once, with no help from the matcher."""

import textwrap

import pytest

from spacy_tempord import export_doc
from spacy_tempord.annotations.source import SourceRow, write_source

BODY = (
    "The compressor in the north hall failed yesterday with a loud bang. "
    "Our fitter replaced its bearing on 12 March, as the manual says."
)
ROWS = [("failed", "11 Mar 2024"), ("replaced", "12 Mar 2024")]
HEAD = "From: Ann Roe\nTo: Bo Chen\nDate: Tue, 12 Mar 2024 16:00\nSubject: Hall\n\n"
LATER = "From: Bo Chen\nTo: Cy Diaz\nDate: Wed, 20 Mar 2024 09:00\nSubject: Re: Hall\n\nThanks.\n\n"
INTRODUCTION = "On Tue, 12 Mar 2024 at 16:00, Ann Roe <ann@mill.example> wrote:\n"


def quoted(text, marks="> "):
    return textwrap.indent(textwrap.fill(text, 40), marks)


REPLY = LATER + INTRODUCTION + quoted(BODY)
OUTLOOK = "-----Original Message-----\nFrom: Ann Roe\nSent: Tuesday, March 12, 2024 4:00 PM\n"
COPIES = {
    "the same file": (HEAD + BODY, "2024-03-12"),
    "wrapped otherwise": (HEAD + textwrap.fill(BODY, 45), "2024-03-12"),
    "without its head": (BODY, None),
    "a reply": (REPLY, "2024-03-20"),
    "a reply with no reference date": (REPLY, None),
    "a bare quote": (LATER + quoted(BODY, ">> "), "2024-03-20"),
    "a forward": (f"{LATER}{OUTLOOK}To: Bo Chen\nSubject: Hall\n\n{BODY}", "2024-03-20"),
}


def rows(timeline):
    return [(entry.event.text, entry.when) for entry in timeline]


@pytest.fixture(scope="module")
def original(annotate):
    return annotate(HEAD + BODY, "2024-03-12", "original")


@pytest.mark.parametrize("kind", COPIES)
def test_a_copy_adds_a_citation_and_nothing_else(annotate, merged, original, kind):
    timeline = merged(annotate(*COPIES[kind], "the second"), original, chance=0)
    assert rows(timeline) == ROWS
    assert [x.id for x in timeline] == [x.id for x in original._.timeline]
    for entry in timeline:
        cited = [(one.source, one.when) for one in entry.citations]
        assert cited == [("original", entry.when), ("the second", entry.when)]


def test_quotes_count_once_without_their_original(annotate, merged):
    kinds = ("a reply", "a bare quote", "a forward")
    assert rows(merged(*(annotate(*COPIES[x], x) for x in kinds), chance=0)) == ROWS


def test_a_thread_in_one_file_counts_once(annotate, merged):
    assert rows(merged(annotate(f"{HEAD}{BODY}\n\n{REPLY}", "2024-03-12"), chance=0)) == ROWS


def test_a_reply_keeps_its_own_events(annotate, merged, original):
    reply = annotate(REPLY.replace("Thanks.", "I inspected it today."), "2024-03-20")
    assert rows(merged(original, reply, chance=0)) == [*ROWS, ("inspected", "20 Mar 2024")]


def test_what_is_found_only_in_a_quote_gets_a_row_only_if_the_user_gave_it(annotate, merged):
    first, reply = annotate(HEAD + BODY, "2024-03-12"), annotate(REPLY, "2024-03-20")
    first.spans["events"] = [first.spans["events"][0]]
    for key in [key for key in first.user_data if key[1] in ("tempord_links", "tempord_far")]:
        del first.user_data[key]
    assert rows(merged(first, reply, chance=0)) == ROWS[:1]
    reply._.timeline[-1].event._.given_status = "planned"
    assert rows(merged(first, reply, chance=0)) == ROWS


def test_a_quote_dates_an_original_that_has_no_date(annotate, merged):
    timeline = merged(annotate(BODY, None, "note"), annotate(REPLY, "2024-03-20"), chance=0)
    assert rows(timeline) == ROWS
    assert not any(entry.disputed for entry in timeline)


@pytest.mark.parametrize("chance", [0, 1])
def test_the_same_words_on_another_day_tell_another_event(annotate, merged, chance):
    text = BODY.partition(". ")[0] + " and a smell of hot oil."
    timeline = merged(*(annotate(text, f"2024-03-{x}") for x in (12, 19)), chance=chance)
    assert rows(timeline) == [("failed", "11 Mar 2024"), ("failed", "18 Mar 2024")]


def test_the_same_words_in_the_records_of_two_people_stay_apart(annotate, merged):
    docs = [annotate(BODY, "2024-03-12") for _ in range(2)]
    for doc, name in zip(docs, "AB", strict=True):
        write_source(doc, SourceRow(name, kept=[("client", name)]))
    assert [x["client"] for x in merged(*docs).to_records()] == ["A", "B", "A", "B"]


def test_the_plainest_name_is_cited_first(annotate, merged):
    names = "a.eml/letter.txt", "copy of letter.txt", "letter.txt"
    timeline = merged(*(annotate(BODY, "2024-03-12", name) for name in names), chance=0)
    assert "[letter.txt, line 1 | Repeated in a.eml/letter.txt; copy of" in export_doc(
        timeline, "text"
    )


def test_a_subject_counts_once_in_a_thread(annotate, merged):
    subjects = "Hall flooded", "Re: Hall flooded", "[EXT] FW: Re: Hall flooded"
    docs = [annotate(f"{HEAD.replace('Hall', subject)}See me.") for subject in subjects]
    assert all(len(doc._.timeline) == 1 for doc in docs)
    assert [x.context for x in merged(*docs, chance=0)] == ["Subject: Hall flooded"]


def test_a_quote_does_not_bound_the_reply_above_it(annotate, merged, original):
    reply = annotate(REPLY.replace("Thanks.", "I called."), "2024-03-20")
    assert reply._.timeline[0].when.startswith("by ")
    assert rows(merged(original, reply, chance=0)) == [*ROWS, ("called", "")]
