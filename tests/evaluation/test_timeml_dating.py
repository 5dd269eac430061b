import pytest

from spacy_tempord.dating.start_bounds import KINDS
from spacy_tempord.errors import TempordError
from spacy_tempord.evaluation.timeml_dating import AGREEING, AnchorCounts, gold_links, score_anchors
from spacy_tempord.inputs.timeml import read_timeml

TIMEML = """<TimeML>
<DCT><TIMEX3 tid="t0" type="DATE" value="2020" functionInDocument="CREATION_TIME"/></DCT>
<TEXT>It <EVENT eid="e1">opened</EVENT> in <TIMEX3 tid="t1" type="DATE">1990</TIMEX3>,
<EVENT eid="e2">grew</EVENT> and <EVENT eid="e3">closed</EVENT>
before <TIMEX3 tid="t2" type="DATE">1995</TIMEX3>. Ana <EVENT eid="e4">wept</EVENT>.</TEXT>
<MAKEINSTANCE eiid="ei9" eventID="e1"/><MAKEINSTANCE eiid="ei2" eventID="e2"/>
<MAKEINSTANCE eiid="ei3" eventID="e3"/><MAKEINSTANCE eiid="ei4" eventID="e4"/>
<TLINK eventInstanceID="ei9" relatedToTime="t1" relType="IS_INCLUDED"/>
<TLINK timeID="t2" relatedToEventInstance="ei3" relType="AFTER"/>
<TLINK timeID="t2" relatedToEventInstance="ei4" relType="INCLUDES"/>
<TLINK eventInstanceID="ei2" relatedToTime="t0" relType="BEFORE"/>
<TLINK eventInstanceID="ei2" relatedToEventInstance="ei3" relType="BEFORE"/>
<TLINK timeID="t1" relatedToTime="t2" relType="BEFORE"/>
</TimeML>"""


@pytest.fixture
def document(tmp_path):
    path = tmp_path / "mill.tml"
    path.write_text(TIMEML)
    return read_timeml(path)


def span(document, text):
    start = document.text.index(text)
    return start, start + len(text)


def score(document, *anchors, events=None):
    stop = document.text.index(".") + 1
    triples = [(span(document, e), span(document, t), kind) for e, t, kind in anchors]
    return score_anchors(document, triples, [(0, stop), (stop, len(document.text))], events)


def test_links_are_read_from_the_side_of_the_event(document):
    wanted = [
        ("opened", "1990", "IS_INCLUDED"),
        ("closed", "1995", "BEFORE"),
        ("wept", "1995", "IS_INCLUDED"),
    ]
    assert gold_links(document) == [(span(document, e), span(document, t), r) for e, t, r in wanted]


@pytest.mark.parametrize(
    ("anchor", "counts"),
    [
        (("opened", "1990", "in"), AnchorCounts(right=1, gold=1, found=1)),
        (("It opened", "in 1990", "in"), AnchorCounts(right=1, gold=1, found=1)),
        (("closed", "1995", "before"), AnchorCounts(right=1, gold=1)),
        (("closed", "1995", "in"), AnchorCounts(wrong=1, gold=1)),
        (("opened", "1995", "in"), AnchorCounts(wrong=1, gold=1)),
        (("grew", "1990", "in"), AnchorCounts(unjudged=1, gold=1)),
    ],
)
def test_judging(document, anchor, counts):
    assert score(document, anchor) == counts


def test_recall_can_be_limited_to_some_events(document):
    assert score(document, events=[span(document, "closed")]).gold == 0
    assert score(document, events=[span(document, "opened")]).gold == 1


def test_counts_add_up_to_rates():
    total = AnchorCounts(2, 1, 0, 4, 1) + AnchorCounts(1, 0, 2, 4, 1)
    assert (total.precision, total.strict_precision, total.recall) == (0.75, 0.5, 0.25)
    assert AnchorCounts().precision == 0


def test_every_kind_can_be_judged_and_no_other(document):
    assert set(AGREEING) == set(KINDS) - {"then", "for"}  # The rules give neither.
    with pytest.raises(TempordError, match="no kind of anchor"):
        score(document, ("opened", "1990", "near"))
