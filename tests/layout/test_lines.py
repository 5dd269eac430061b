"""The kind of each line, and the heading that it lies under."""

import pytest

from spacy_tempord.layout import KINDS, read_layout


def kinds(text):
    return [line.kind for line in read_layout(text).lines]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "blank"),
        ("# Outage\nThe pump failed.", "heading text"),
        ("Outage\n======\nThe pump failed.", "heading blank text"),
        ("Early life\n\nShe was born in Tartu.", "heading blank text"),
        ("Early life\nShe was born in Tartu, the third of five children.", "heading text"),
        ("```\n# a comment\n```", "blank text blank"),
        ("- one\n* two\n3. three\n(a) four\n\n5.2 Five", "item item item item blank item"),
        ("| When | What |\n|---|---|\n| 09:05 | Declared |", "row row row"),
        ("09:19 pump on\n[2024-05-03 10:00] Ana: off\n- 4 May: fixed", "stamp stamp stamp"),
        ("Ana Ruiz  9:03 AM\nmorning all", "stamp text"),
        ("2012 Moved to Oslo\n2015–19: Editor", "stamp stamp"),
        ("From: Ana\nTo: Bo,\n  Cy\nSubject: pump\n\nIt failed.", "header " * 4 + "blank text"),
        ("From: 3 May 2020\nTo: 9 May 2020", "text text"),
        ("On 3 May 2020, Ana\nRuiz wrote:\n> It failed.", "attribution attribution text"),
        ("On 3 May 1850, Darwin wrote:\nIt rained.", "text text"),
        ("Leeds, 4 May 1907\n\nDear Edmund,", "date_line blank text"),
        ("Incident date: 2019-02-20\nDate of birth: 1950-03-04", "date_line text"),
        ("It failed.\nPage 2 of 9\nIt was fixed.", "text running text"),
        ("Acme report\nIt failed.\fAcme report\nIt was fixed.", "running text running text"),
    ],
)
def test_kinds(text, expected):
    assert kinds(text) == expected.split()
    assert set(expected.split()) <= set(KINDS)


@pytest.mark.parametrize(
    "text",
    [
        "The pump was checked and failed at\n09:19 without any warning.",
        "The count was finished by September\n30. We consider the matter closed.",
        "Jon Berg (born in Oslo, 5 May 1909\n– 11 February 1977) played chess.",
        "The mill closed after a long strike.\n4 May 1904 was its last day of work.",
        "The scan showed a mass of size\n> 3 cm in the left lung\nand nothing else.",
        "5 March\n2021 was a Friday.",
    ],
)
def test_wrapped_prose_is_only_text(text):
    lines = read_layout(text).lines
    assert {line.kind for line in lines} == {"text"}
    assert all(line.continues for line in lines[1:])


def test_headings_nest():
    text = "# Report\n## Timeline\n\n4 May\n\n- 09:00 on\n## Lessons\nNone."
    assert [line.heading for line in read_layout(text).lines] == [None, 0, 1, 1, 3, 3, 0, 6]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_offsets_and_depths(newline):
    text = newline.join(["one", "> two", ">> three", "> > four"])
    layout = read_layout(text)
    assert [(text[line.body : line.end], line.depth) for line in layout.lines] == [
        ("one", 0),
        ("two", 1),
        ("three", 2),
        ("four", 2),
    ]
    assert [layout.line_at(text.index(word)) for word in ("one", ">", "three", "r")] == [0, 1, 2, 2]
