"""Extents that a user marks."""

import pytest

from spacy_tempord.errors import TempordError
from spacy_tempord.timex import Timex, resolve_extents


@pytest.mark.parametrize(
    ("text", "marked", "values"),
    [
        ("It shut  on\n4 May 2020.", ["on\n4 May 2020"], ["2020-05-04"]),
        (
            "It shut on 4 May 2020 at 10:00.",
            ["4 May 2020", "10:00"],
            ["2020-05-04", "2020-05-04T10:00"],
        ),
        ("It shut on 4 May 2020 at 10:00.", ["4 May"], ["2020-05-04"]),
        ("It shut two years ago.", ["two years"], ["P2Y"]),
        ("See order 1999.", ["1999"], ["1999"]),
        ("It sailed on 4 May 1904 and sank the next day.", ["the next day"], ["1904-05-05"]),
        ("It sailed in 1904 and sank a year later.", ["a year later", "1904"], ["1905", "1904"]),
        ("It sailed in 1904 and sank a year later.", ["a year later"] * 2, ["1905", "1905"]),
        ("She ran it 1998–02.", ["1998–02"], ["1998/2002"]),
        ("She ran it 1998–02.", ["02"], ["2002"]),
        ("She ran it from May to July 2019.", ["May to July 2019"], ["2019-05/2019-07"]),
        ("It will open on Monday.", ["Monday"], ["2024-03-18"]),
    ],
)
def test_values(text, marked, values):
    extents = [(text.index(words), text.index(words) + len(words)) for words in marked]
    assert [timex.value for timex in resolve_extents(text, extents, "2024-03-13")] == values


def test_unreadable_extents():
    assert resolve_extents("at harvest time", [(3, 15), (0, 0)]) == [Timex("DATE", None)] * 2


@pytest.mark.parametrize("extent", [(-1, 2), (3, 2), (0, 99)])
def test_extents_outside_the_text(extent):
    with pytest.raises(TempordError, match="character offsets"):
        resolve_extents("in May", [extent])
