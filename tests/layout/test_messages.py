"""The parts of a text that have a "now" of their own."""

import pytest

from spacy_tempord.layout import read_layout


def told(text):
    """Return the date and author of each line of plain text."""
    layout = read_layout(text)
    messages = [layout.messages[line.message] for line in layout.lines if line.kind == "text"]
    return [(message.date and text[slice(*message.date)], message.author) for message in messages]


def test_nested_and_interleaved_replies():
    text = (
        "From: Ana Ruiz <ana@example.com>\nDate: 8 May 2020\n\n"
        "On 7 May 2020, Bo wrote:\n> On 6 May 2020 at 9:10, Cy <cy@example.com> wrote:\n"
        ">> Is it on?\n> It is.\nGood.\n> And it is loud.\n"
    )
    cy, bo = ("6 May 2020 at 9:10", "Cy"), ("7 May 2020", "Bo")
    assert told(text) == [cy, bo, ("8 May 2020", "Ana Ruiz"), bo]
    assert [message.parent for message in read_layout(text).messages] == [None, 0, 1, 2]


def test_a_forwarded_mail_runs_to_the_end():
    text = "See below.\n\n-----Original Message-----\nFrom: Bo\nSent: 7 May 2020\n\nIt failed."
    assert told(text) == [(None, None), ("7 May 2020", "Bo")]


def test_an_entry_holds_what_lies_before_the_next():
    text = "3 May: It failed.\n\nIt was loud.\n\n4 May: It was fixed.\n\nWe learned a lot."
    assert told(text) == [("3 May", None), (None, None)]


def test_a_dated_heading_holds_its_section():
    text = "## 3 May 2020\nIt failed.\n### Cause\nRust.\n## The hearing of 9 May\nIt was short."
    assert told(text) == [("3 May 2020", None), ("3 May 2020", None), (None, None)]


@pytest.mark.parametrize(
    ("line", "author"),
    [
        ("[14/06/2024, 18:02] Priya Nair: landed", "Priya Nair"),
        ("3/8/22, 7:41 PM - Mom: call me", "Mom"),
        ("22:04 <@moth> unmount it", "moth"),
        ("saltmarsh — Today at 7:36 AM", "saltmarsh"),
        ("22:04 The disk filled", None),
    ],
)
def test_who_speaks(line, author):
    assert read_layout(line).messages[1].author == author


def test_the_author_of_a_memo():
    assert read_layout("Author: Ana Ruiz\n\nIt failed.").messages[0].author == "Ana Ruiz"
