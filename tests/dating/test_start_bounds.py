import pytest

from spacy_tempord.bounds import Bounds
from spacy_tempord.dating.start_bounds import dating_anchor, start_bounds
from spacy_tempord.errors import TempordError

A, B, C = Bounds(10, 19), Bounds(30, 39), Bounds(12, 13)
FLOATING = Bounds(1, 2, "no year")


@pytest.mark.parametrize(
    ("anchors", "bounds", "dating"),
    [
        ([], None, None),
        ([("in", None)], None, 0),
        ([("in", A)], A, 0),
        ([("since", A)], A, 0),
        ([("before", A)], Bounds(None, 9), None),
        ([("after", A)], Bounds(20, None), None),
        ([("onward", A)], Bounds(10, None), None),
        ([("by", A)], Bounds(None, 19), None),
        ([("until", A)], Bounds(None, 19), None),
        ([("before", Bounds(None, 5))], None, None),
        ([("from", A), ("to", B)], A, 0),
        ([("between", A), ("to", B)], Bounds(10, 39), None),
        ([("between", A), ("to", None)], Bounds(10, None), None),
        ([("in", A), ("in", C)], C, 1),
        ([("in", None), ("in", A)], A, 1),
        ([("in", B), ("in", A)], A, 1),
        ([("in", A), ("in", Bounds(31, 31))], A, 0),
        ([("after", A), ("before", B)], Bounds(20, 29), None),
        ([("in", B), ("before", A)], Bounds(30, 9), 0),
        ([("from", B), ("to", A)], Bounds(30, 19), 0),
        ([("in", FLOATING)], FLOATING, 0),
        ([("in", FLOATING), ("in", A)], A, 1),
    ],
)
def test_start_bounds_and_dating_anchor(anchors, bounds, dating):
    assert start_bounds(anchors) == bounds
    assert dating_anchor(anchors) == dating


def test_an_unknown_kind_is_refused():
    with pytest.raises(TempordError, match="no kind of anchor"):
        start_bounds([("near", A)])
